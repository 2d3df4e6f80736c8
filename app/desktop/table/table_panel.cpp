#include "app/desktop/table/table_panel.h"

#include "app/desktop/runs/filter_field.h"
#include "app/desktop/runs/presentation.h"
#include "app/desktop/table/column_chooser.h"
#include "app/desktop/table/run_table_view.h"
#include "engine/history/runs/saved_views.h"
#include "widgets/forms/dialogs.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QLabel>

namespace espalier {
namespace {

QString brushText(const QString& axis, const Brush& brush) {
    if (!brush.names.isEmpty()) {
        return axis + " = " + brush.names.join(", ");
    }
    return (std::isfinite(brush.low) ? metricText(brush.low) + " ≤ " : QString()) + axis +
           (std::isfinite(brush.high) ? " ≤ " + metricText(brush.high) : QString());
}

} // namespace

TablePanel::TablePanel(EngineClient& engine, RunBrowser& browser, PlotViewport& plots)
    : engine_(engine), browser_(browser), count_(makeLabel({}, "muted")), filter_(new FilterField(browser)),
      brushes_(makeButton({}, "brushes", "chip")),
      group_(new ArrangementButton(browser, ArrangementButton::Kind::Group, "tableGroup")),
      save_(makeButton(tr("Save view…"), "saveView", "flat")), table_(new RunTableView(browser, plots)) {
    setProperty("role", "card");
    count_->setObjectName("tableCount");
    filter_->setMinimumWidth(80);
    filter_->remark()->setContentsMargins(14, 0, 14, 2);
    brushes_->setMinimumWidth(40);
    QPushButton* columns = makeButton(tr("Columns…"), "columns", "flat");
    auto* copy = new TableButton("copyRuns", std::bind_front(&RunTableModel::asText, &table_->runs()));
    QPushButton* close = makeButton(tr("List"), "closeTable", "flat");
    close->setToolTip(tr("Closes the table, and lists the runs as a tree"));
    connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
    connect(brushes_, &QPushButton::clicked, this, [this] { browser_.set(&StudyOptions::brushes, {}); });
    connect(columns, &QPushButton::clicked, this, [this] {
        if (view_) {
            (new ColumnChooser(window(), browser_, *view_))->open();
        }
    });
    connect(save_, &QPushButton::clicked, this, &TablePanel::saveView);
    connect(table_, &RunTableView::copyRequested, copy,
            [copy] { copy->copy(study::TextTable::Format::Tabs); });
    connect(close, &QPushButton::clicked, this, [this] { browser_.setTableOpen(false); });
    connect(&browser, &RunBrowser::changed, this, &TablePanel::showBrushes);
    showBrushes();

    auto* header = new QHBoxLayout;
    header->setContentsMargins(14, 6, 8, 2);
    header->setSpacing(6);
    for (QWidget* part : std::initializer_list<QWidget*>{makeLabel(tr("Runs"), "title"), count_, filter_,
                                                         brushes_, group_, columns, save_, copy, close}) {
        header->addWidget(part, part == filter_ ? 1 : 0);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 1, 1, 4);
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(filter_->remark());
    layout->addWidget(table_, 1);
}

void TablePanel::present(const std::shared_ptr<const WorkspaceView>& view) {
    if (!view->table) {
        return;
    }
    view_ = view;
    const ListOptions& list = view->focus.list;
    const std::map<std::string, std::int64_t>& sizes =
        list.sweep.empty() ? view->collections->projects : view->collections->sweepSizes;
    const auto size = sizes.find(list.sweep.empty() ? list.project : list.sweep);
    count_->setText(Presentation::share(view->table->runs.size(), size != sizes.end() ? size->second
                                                                  : list.sweep.empty() && list.project.empty()
                                                                      ? view->runCount
                                                                      : 0));
    filter_->present(*view);
    group_->present(*view);
    save_->setEnabled(view->writable);
    table_->present(*view);
}

void TablePanel::showBrushes() {
    QStringList texts;
    for (const auto& [axis, brush] : browser_.study().brushes) {
        texts << brushText(axis, brush);
    }
    brushes_->setText(
        brushes_->fontMetrics().elidedText(texts.join("; "), Qt::ElideRight, 260).replace("&", "&&") + "  ×");
    brushes_->setToolTip(plainTip(texts.join('\n') + "\n" + tr("Click to clear these ranges.")));
    brushes_->setVisible(!texts.isEmpty());
}

void TablePanel::saveView() {
    auto* dialog = new LineDialog(window(), tr("Save this view as"), qs(browser_.viewName()));
    connect(dialog, &LineDialog::submitted, this, [this, dialog](const QString& typed) {
        const std::string name = typed.trimmed().toStdString();
        const std::string definition = browser_.definition();
        if (name != browser_.viewName() && view_ && view_->savedViews.contains(name)) {
            dialog->showError(tr("Another view has this name. Open that view to replace it."));
            return;
        }
        engine_.perform(
            EngineClient::Pace::Quick,
            [=](const service::Session& session) {
                history::saveView(session.workspace(), name, definition);
            },
            [=, this] {
                dialog->accept();
                browser_.showView(name, definition);
            },
            [dialog](const Problem& problem) { dialog->showError(problem.text); }, dialog);
    });
    dialog->open();
}

void TablePanel::deleteView(const std::string& name) {
    confirm(window(), tr("Delete the view %1?").arg(qs(name)), tr("Its runs stay."), tr("Delete"),
            [this, name] {
                browser_.showCollection("", "");
                engine_.perform(EngineClient::Pace::Quick, [name](const service::Session& session) {
                    history::deleteView(session.workspace(), name);
                });
            });
}

} // namespace espalier
