#include "widgets/timeline/lane.h"

#include "widgets/style/format.h"

#include <QCoreApplication>

#include <algorithm>

namespace espalier {
namespace {

constexpr double tooClose = 11;
constexpr double clusterWidth = 36;

} // namespace

QString Spot::tip(const Lane& lane) const {
    const auto step = [](const Mark* mark) { return groupedText(static_cast<qint64>(mark->at.step())); };
    if (count > 1) {
        return QCoreApplication::translate("Timeline", "%n checkpoints from %1 to %2. Click to zoom in.",
                                           nullptr, count)
            .arg(step(first), step(last));
    }
    QStringList lines;
    if (first->shape != MarkShape::Failure) {
        lines << QCoreApplication::translate("Timeline", "Checkpoint at %1").arg(step(first));
    }
    if (first->score) {
        lines << lane.metric + " " + metricText(*first->score);
    }
    lines << (first->note.isEmpty() ? meaningOf(first->shape) : first->note);
    return lines.join('\n').trimmed();
}

std::vector<Spot> spotsOf(const Lane& lane, const StepAxis& axis) {
    std::vector<Spot> ticks;
    std::vector<Spot> ordinary;
    std::vector<Spot> special;
    double lastX = 0;
    const auto inView = std::ranges::lower_bound(*lane.marks, axis.left - 1, {},
                                                 [&](const Mark& mark) { return axis.x(mark.at); });
    for (const Mark& mark : std::ranges::subrange(inView, lane.marks->end())) {
        const Spot spot{&mark, &mark, 1, axis.x(mark.at)};
        if (spot.x > axis.right + 1) {
            break;
        }
        if (mark.shape != MarkShape::Kept && mark.shape != MarkShape::NextToGo) {
            std::vector<Spot>& kind = mark.shape == MarkShape::Pruned ? ticks : special;
            if (kind.empty() || spot.x - kind.back().x >= 5 || kind.back().first->shape != mark.shape) {
                kind.push_back(spot);
            }
            continue;
        }
        // A cluster takes in all that its label would cover.
        Spot* open = ordinary.empty() ? nullptr : &ordinary.back();
        const double begin = open != nullptr ? axis.x(open->first->at) : 0;
        if (open != nullptr &&
            ((spot.x - lastX < tooClose && spot.x - begin < clusterWidth) ||
             (open->count > 1 && spot.x - open->x < 16 && spot.x - begin < clusterWidth))) {
            *open = {open->first, &mark, open->count + 1, (begin + spot.x) / 2};
        } else {
            ordinary.push_back(spot);
        }
        lastX = spot.x;
    }
    // An interruption is at a checkpoint, and is drawn beside it.
    std::ranges::stable_partition(special,
                                  [](const Spot& spot) { return spot.first->shape == MarkShape::Failure; });
    ticks.insert(ticks.end(), ordinary.begin(), ordinary.end());
    ticks.insert(ticks.end(), special.begin(), special.end());
    return ticks;
}

} // namespace espalier
