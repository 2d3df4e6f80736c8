#pragma once

#include "widgets/episode/scenes.h"

namespace espalier {

/// Paints what happened in a frame beside what a world model imagined for it. `scene` may be null.
void paintDream(QPainter& painter, const QRectF& area, const Scene* scene, const Episode::Frame& frame,
                const QColor& colour);

} // namespace espalier
