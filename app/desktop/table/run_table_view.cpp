#include "app/desktop/table/run_table_view.h"

#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"
#include "widgets/timeline/timeline_marks.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace espalier {
namespace {

constexpr int padding = 8;
constexpr int markRoom = 18;

/// Where the row's dot or chevron ends. The first column is always the name.
int markEnd(const RunTable::Row& row) {
    return padding + markRoom * (row.indented && !row.heading ? 2 : 1);
}

class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(const RunTableModel& model, const PlotViewport& plots, QObject* parent)
        : QStyledItemDelegate(parent), model_(model), plots_(plots) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const RunTable::Row& row = model_.table().rows.at(index.row());
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, theme().selection);
        } else if (!plots_.hovered().isEmpty() &&
                   std::ranges::any_of(model_.runsAt(index.row()), [&](const RunId& run) {
                       return plots_.hovered().contains(qs(run));
                   })) {
            painter->fillRect(option.rect, theme().grid);
        }
        if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
            painter->setPen(theme().accent);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        QRect room = option.rect.adjusted(padding, 0, -padding, 0);
        painter->setRenderHint(QPainter::Antialiasing);
        if (index.column() == 0) {
            const QPointF centre(option.rect.left() + markEnd(row) - 12, QRectF(room).center().y());
            const QColor colour = theme().run(model_.tintAt(index.row()));
            if (row.heading) {
                paintChevron(*painter, centre, row.heading->folded,
                             row.heading->sweep.empty() ? colour : theme().muted);
            } else {
                painter->setPen(QPen(colour, 1.5));
                painter->setBrush(model_.isShown(index.row()) ? QBrush(colour) : QBrush());
                painter->drawEllipse(centre, 3.8, 3.8);
            }
            room.setLeft(option.rect.left() + markEnd(row));
        }
        painter->setFont(row.heading ? bolder(option.font) : option.font);
        painter->setPen(index.data(Qt::ForegroundRole).value<QBrush>().color());
        painter->drawText(
            room,
            static_cast<int>(Qt::AlignVCenter |
                             (model_.isNumeric(index.column()) ? Qt::AlignRight : Qt::AlignLeft)),
            painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, room.width()));
        painter->restore();
    }

private:
    const RunTableModel& model_;
    const PlotViewport& plots_;
};

} // namespace

RunTableView::RunTableView(RunBrowser& browser, PlotViewport& plots)
    : browser_(browser), plots_(plots), model_(new RunTableModel(this)) {
    setObjectName("runTable");
    setAccessibleName(tr("Table of runs"));
    QTableView::setModel(model_);
    setItemDelegate(new CellDelegate(*model_, plots, this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    horizontalHeader()->setDefaultSectionSize(60);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setTextElideMode(Qt::ElideLeft);
    // A click on a column's title sorts, and selects nothing.
    disconnect(horizontalHeader(), SIGNAL(sectionPressed(int)), this, nullptr);
    disconnect(horizontalHeader(), SIGNAL(sectionEntered(int)), this, nullptr);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &RunTableView::sortAt);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column) {
        if (!updating_) {
            resized_.insert(model_->table().columns.at(column));
        }
    });
    connect(&plots, &PlotViewport::hoveredChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QTableView::pressed, this, &RunTableView::announce);
    connect(this, &QTableView::activated, this, [this](const QModelIndex& index) {
        const std::shared_ptr<const RunTable::Heading> heading = model_->table().rows.at(index.row()).heading;
        if (heading) {
            heading->sweep.empty() ? toggle(index.row()) : Q_EMIT sweepRequested(heading->sweep);
        }
    });
}

void RunTableView::present(const WorkspaceView& view) {
    const QScopedValueRollback guard(updating_, true);
    const bool same = view.table.get() == &model_->table();
    if (view.table->columns != model_->table().columns) {
        resized_.clear();
    }
    model_->present(view);
    if (const std::pair shown(view.focus.list.project, view.focus.list.sweep);
        std::exchange(collection_, shown) != shown) {
        scrollToTop();
        selection_.reveal();
    }
    if (!same) {
        fitColumns();
        applySelection();
    }
}

/// Columns only ever widen, so that they hold still while runs train.
void RunTableView::fitColumns() {
    constexpr int sampledRows = 30;
    const QFontMetrics bold(bolder(font()));
    for (int column = 0; column < model_->columnCount(); ++column) {
        int wanted =
            fontMetrics().horizontalAdvance(model_->headerData(column, Qt::Horizontal, Qt::DisplayRole)
                                                .toString()
                                                .remove(" ↓")
                                                .remove(" ↑") +
                                            " ↓") +
            6;
        QString above;
        for (int row = 0; row < std::min(model_->rowCount(), sampledRows); ++row) {
            const RunTable::Row& entry = model_->table().rows[row];
            if (const QString text = model_->index(row, column).data().toString();
                std::exchange(above, text) != text) {
                wanted = std::max(wanted, (entry.heading ? bold : fontMetrics()).horizontalAdvance(text) +
                                              (column == 0 ? markEnd(entry) : 0));
            }
        }
        wanted = std::min(wanted + 2 * padding + 4, column == 0 ? 320 : 220);
        if (wanted > columnWidth(column) && !resized_.contains(model_->table().columns[column])) {
            setColumnWidth(column, wanted);
        }
    }
}

void RunTableView::sortAt(int column) {
    const std::string& key = model_->table().columns.at(column);
    scrollToTop();
    browser_.sortBy(key, key == browser_.list().sortBy ? !browser_.list().descending
                                                       : key.starts_with(':') && model_->isNumeric(column));
}

void RunTableView::toggle(int row) {
    const RunTable::Row entry = model_->table().rows.at(row);
    entry.heading ? browser_.toggleHeading(entry.heading->key)
                  : Q_EMIT toggled(entry.info->run.id, !model_->isShown(row));
}

void RunTableView::select(const RunId& current, const std::set<RunId>& several) {
    if (selection_.set(current, several)) {
        currentHeading_.clear();
        const QScopedValueRollback guard(updating_, true);
        applySelection();
    }
}

void RunTableView::applySelection() {
    const std::vector<RunTable::Row>& rows = model_->table().rows;
    const auto selected = [&](int row) {
        return std::ranges::all_of(model_->runsAt(row),
                                   [&](const RunId& run) { return selection_.contains(run); });
    };
    const auto found = std::ranges::find_if(rows, [&](const RunTable::Row& row) {
        return row.heading ? row.heading->key == currentHeading_ ||
                                 (row.heading->folded &&
                                  std::ranges::count(row.heading->runs, selection_.current()) > 0)
                           : row.info->run.id == selection_.current();
    });
    const QModelIndex current =
        model_->index(static_cast<int>(found - rows.begin()), std::max(0, currentIndex().column()));
    selection_.show(selected, current);
}

void RunTableView::announce() {
    std::set<RunId> selected;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            selected.insert(model_->runsAt(row).begin(), model_->runsAt(row).end());
        }
    }
    if (selected.empty() || !currentIndex().isValid()) {
        const QScopedValueRollback guard(updating_, true);
        applySelection();
        return;
    }
    const RunTable::Row& row = model_->table().rows.at(currentIndex().row());
    currentHeading_ = row.heading ? row.heading->key : "";
    selection_.adopt(selected, row.info->run.id);
    plots_.setHovered({});
    Q_EMIT picked(RunId(selection_.current()), std::set(selection_.several()));
}

void RunTableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (!updating_) {
        announce();
    }
}

bool RunTableView::viewportEvent(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Leave) {
        plots_.setHovered({});
    } else if (type == QEvent::MouseMove || type == QEvent::MouseButtonPress ||
               type == QEvent::MouseButtonDblClick) {
        const QPoint point = static_cast<QMouseEvent*>(event)->pos();
        const QModelIndex index = indexAt(point);
        QStringList runs;
        if (index.isValid() && index.row() != currentIndex().row()) {
            std::ranges::transform(model_->runsAt(index.row()), std::back_inserter(runs), qs);
        }
        plots_.setHovered(runs);
        if (type != QEvent::MouseMove && index.column() == 0 &&
            point.x() - columnViewportPosition(0) < markEnd(model_->table().rows.at(index.row()))) {
            toggle(index.row());
            return true;
        }
    }
    return QTableView::viewportEvent(event);
}

void RunTableView::keyPressEvent(QKeyEvent* event) {
    const int key = currentIndex().isValid() ? event->key() : 0;
    if (event->matches(QKeySequence::Copy)) {
        Q_EMIT copyRequested();
    } else if (key == Qt::Key_Space && event->modifiers() == Qt::NoModifier) {
        toggle(currentIndex().row());
    } else if (key == Qt::Key_S && event->modifiers() == Qt::NoModifier) {
        sortAt(currentIndex().column());
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace espalier
