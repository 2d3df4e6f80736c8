#pragma once

#include "engine/core/schema.h"
#include "widgets/plot/drawing.h"
#include "widgets/plot/legend.h"

namespace espalier {

/// The options of a figure. Their keys are also those of `espalier plot`.
Schema figureSchema();

/// Lays a figure's options for the vertical axis over a style. `options` may be empty.
PlotStyle styled(PlotStyle style, const Settings& options);

/// One plot on white, at a size in millimetres, with labels and a legend. It needs no widget.
struct Figure {
    enum class Format : std::uint8_t { Svg, Pdf, Png };

    /// Refuses a file whose extension is none of the three.
    static Format formatOf(const QString& file);

    PlotData data;
    Legend legend;
    PlotStyle style;
    Measure measure = Measure::Steps;
    std::optional<StepRange> zoom = {}; ///< The range to draw where the options give none.
    Settings options = figureSchema().resolve({});

    // These two refuse options that make no figure, and name the option in the error.
    [[nodiscard]] QImage image(double dotsPerInch) const;
    [[nodiscard]] QByteArray contents(Format format) const;
};

} // namespace espalier
