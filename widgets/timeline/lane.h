#pragma once

#include "widgets/plot/step_axis.h"
#include "widgets/style/theme.h"
#include "widgets/timeline/timeline_marks.h"

#include <memory>
#include <optional>

namespace espalier {

struct Mark {
    QString id;
    Place at;
    MarkShape shape = MarkShape::Kept;
    bool selectable = true;
    std::optional<double> score = {};
    QString note = {}; ///< Says what the mark's shape does not.
};

/// A run's own part of its lineage.
struct Lane {
    QString run;
    QString name;
    QString label;  ///< What changed at the fork.
    QString metric; ///< The metric of the marks' scores.
    Tint colour = {};
    int parent = -1; ///< The index of the lane that this one branches from, which comes earlier.
    Place from;
    Place to;
    bool live = false;
    bool pale = false;
    int descendants = 0;
    bool folded = false;
    std::shared_ptr<const std::vector<Mark>> marks = std::make_shared<std::vector<Mark>>(); ///< In order.
    std::vector<std::pair<Place, QString>> changes = {}; ///< What changed at resumes.

    bool operator==(const Lane&) const = default;
};

/// A mark as it is drawn: alone, or as a cluster of checkpoints that are too close to tell apart.
struct Spot {
    const Mark* first = nullptr;
    const Mark* last = nullptr;
    int count = 0;
    double x = 0;

    [[nodiscard]] QString tip(const Lane& lane) const;
};

/// Returns a lane's spots in view, in drawing order. Best and pinned checkpoints never join a cluster.
std::vector<Spot> spotsOf(const Lane& lane, const StepAxis& axis);

} // namespace espalier
