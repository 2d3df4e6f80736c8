#include "app/desktop/runs/queue_panel.h"

#include "app/desktop/backend/engine_client.h"
#include "engine/run/queue/order.h"
#include "widgets/forms/controls.h"
#include "widgets/style/format.h"
#include "widgets/views/queue_list.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>

namespace espalier {

QueuePanel::QueuePanel(EngineClient& engine) : engine_(engine), list_(new QueueList) {
    setProperty("role", "card");
    setObjectName("queuePanel");
    list_->setObjectName("queue");
    list_->setAccessibleName(tr("Queue"));
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    const auto add = [this](const char* name, const QString& text, const char* keys, const auto& act) {
        auto* action = new QAction(text, list_);
        action->setObjectName(name);
        action->setShortcut(QKeySequence(keys));
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setEnabled(false);
        list_->addAction(action);
        connect(action, &QAction::triggered, this, [this, act] { act(current()); });
    };
    add("queueNow", tr("Run now"), "Ctrl+Return",
        [this](const QueueRow& row) { runNow(row.segment, row.text.toStdString()); });
    add("queueFirst", tr("Move to the front"), "Ctrl+Home", [this](const QueueRow& row) { moveRun(row, 1); });
    add("queueUp", tr("Move up"), "Ctrl+Up",
        [this](const QueueRow& row) { moveRun(row, std::max<std::int64_t>(row.position - 1, 1)); });
    add("queueDown", tr("Move down"), "Ctrl+Down",
        [this](const QueueRow& row) { moveRun(row, row.position + 1); });
    connect(list_, &QueueList::currentRowChanged, this, [this] {
        for (QAction* action : list_->actions()) {
            action->setEnabled(current().position > 0);
        }
    });
    for (const auto signal : {&QueueList::itemClicked, &QueueList::itemActivated}) {
        connect(list_, signal, this, [this] {
            if (const RunId run = current().run; !run.empty()) {
                Q_EMIT runPicked(run);
            }
        });
    }
    // The rows may change during a drag.
    connect(list_, &QueueList::itemPressed, this, [this] { dragged_ = current(); });
    connect(list_, &QueueList::dropped, this, &QueuePanel::dropAt);

    QLabel* title = makeLabel(tr("Queue"), "title");
    title->setContentsMargins(9, 3, 0, 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(5, 7, 5, 5);
    layout->setSpacing(2);
    layout->addWidget(title);
    layout->addWidget(list_);
}

QSize QueuePanel::sizeHint() const {
    constexpr std::ptrdiff_t mostRows = 10;
    const int frame = layout()->sizeHint().height() - list_->sizeHint().height();
    return {170, frame + 4 + static_cast<int>(std::min(std::ssize(rows_), mostRows)) * list_->rowHeight()};
}

QueueRow QueuePanel::current() const {
    const int row = list_->currentRow();
    return row >= 0 && row < std::ssize(rows_) ? rows_[row] : QueueRow();
}

void QueuePanel::present(const std::vector<QueueRow>& rows) {
    if (rows == rows_) {
        return;
    }
    const QueueRow chosen = current();
    rows_ = rows;
    std::vector<QueueList::Line> lines;
    for (const QueueRow& row : rows_) {
        lines.push_back({row.text, row.segment.empty(), row.position, row.share, row.run.empty(), row.tip});
    }
    list_->setLines(lines);
    if (!chosen.segment.empty() && current().segment != chosen.segment) {
        const auto found = std::ranges::find(rows_, chosen.segment, &QueueRow::segment);
        list_->setCurrentRow(found != rows_.end() ? static_cast<int>(found - rows_.begin()) : -1);
    }
    Q_EMIT list_->currentRowChanged(list_->currentRow());
    updateGeometry();
}

/// `row` is the one before which the run was dropped.
void QueuePanel::dropAt(int row) {
    const auto ahead = std::ranges::count_if(
        std::span(rows_).first(std::min<std::size_t>(row, rows_.size())),
        [this](const QueueRow& each) { return each.position > 0 && each.segment != dragged_.segment; });
    moveRun(dragged_, ahead + 1);
}

void QueuePanel::moveRun(const QueueRow& row, std::int64_t position) {
    engine_.perform(EngineClient::Pace::Quick, [=](const service::Session& /*session*/) {
        run::moveInQueue(row.segment, row.text.toStdString(), position);
    });
}

void QueuePanel::runNow(const SegmentId& head, const std::string& name) {
    engine_.perform(EngineClient::Pace::Slow, [=, &engine = engine_](const service::Session& /*session*/) {
        return Report{qs(run::runNow(head, name, [&] { return engine.closing(); }))};
    });
}

} // namespace espalier
