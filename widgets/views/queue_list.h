#pragma once

#include <QListWidget>

#include <optional>

namespace espalier {

/// Headings, runs with their progress, and numbered runs that can be dragged. A drop moves nothing by itself.
class QueueList : public QListWidget {
    Q_OBJECT

public:
    struct Line {
        QString text;
        bool heading = false;
        std::int64_t number = 0; ///< A line with a number can be dragged.
        std::optional<double> share;
        bool faint = false;
        QString tip;
    };

    QueueList();

    void setLines(const std::vector<Line>& lines);
    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 7; }

Q_SIGNALS:
    /// The dragged line was dropped before this row, which may be one beyond the last.
    void dropped(int row);

protected:
    void dropEvent(QDropEvent* event) override;
};

} // namespace espalier
