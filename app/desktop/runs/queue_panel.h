#pragma once

#include "app/desktop/backend/queue_rows.h"

#include <QFrame>

namespace espalier {

class EngineClient;
class QueueList;

/// The machine's queue by device. A waiting run can be dragged to another position, or be run now.
class QueuePanel : public QFrame {
    Q_OBJECT

public:
    explicit QueuePanel(EngineClient& engine);

    void present(const std::vector<QueueRow>& rows);

    [[nodiscard]] bool isEmpty() const { return rows_.empty(); }
    [[nodiscard]] bool hasWaiting() const { return !rows_.empty() && rows_.back().position > 0; }
    [[nodiscard]] QSize sizeHint() const override;

    /// Has other runs give way to the waiting run with this head, and reports how that went.
    void runNow(const SegmentId& head, const std::string& name);

Q_SIGNALS:
    void runPicked(const RunId& run);

private:
    [[nodiscard]] QueueRow current() const;
    void moveRun(const QueueRow& row, std::int64_t position);
    void dropAt(int row);

    EngineClient& engine_;
    QueueList* list_;
    std::vector<QueueRow> rows_;
    QueueRow dragged_;
};

} // namespace espalier
