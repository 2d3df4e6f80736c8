#pragma once

#include "engine/core/episode.h"

#include <QPainter>

namespace espalier {

/// How a built-in environment is drawn: around the origin, in its own units, with y upwards.
struct Scene {
    std::string_view environment;
    QSizeF size;
    void (*paint)(QPainter&, const Episode::Frame&, const QColor&);

    /// Gives a frame for an observation. Null if an observation does not say enough to draw the scene.
    Episode::Frame (*frameFor)(const std::vector<float>& observation, double action) = nullptr;

    /// Paints the scene as large as it fits, and leaves the painter in the scene's units.
    void paintIn(QPainter& painter, const QRectF& area, const Episode::Frame& frame,
                 const QColor& colour) const;
};

/// Returns null for an environment that draws itself.
const Scene* sceneOf(std::string_view environment);

/// The middle of a cell of Connect Four. The row above the top one is where a person aims.
QPointF connectFourCell(int column, int row);

} // namespace espalier
