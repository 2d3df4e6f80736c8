#include "app/desktop/panels/groups_page.h"

#include "widgets/plot/plot_viewport.h"
#include "widgets/study/spread_delegate.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>
#include <QTableWidget>

namespace espalier {
namespace {

constexpr int mostRows = 500;

} // namespace

GroupsPage::GroupsPage(RunBrowser& browser, PlotViewport& viewport)
    : browser_(browser), viewport_(viewport), metric_(new MenuButton("groupMetric", tr("Metric"))),
      moment_(makeSearchField("moment", tr("last, best or a step"))),
      group_(new ArrangementButton(browser, ArrangementButton::Kind::GroupAlways, "groupsGroup")),
      controls_(makeRow({metric_, makeLabel(tr("At"), "muted"), moment_, group_,
                         new TableButton("copyGroups", std::bind_front(&GroupsPage::asText, this))})),
      problem_(makeParagraph("error")), table_(new QTableWidget), spreads_(new SpreadDelegate(this)) {
    moment_->setFixedWidth(moment_->fontMetrics().horizontalAdvance(moment_->placeholderText()) + 30);
    problem_->setObjectName("groupsProblem");
    table_->setObjectName("groupTable");
    table_->setAccessibleName(tr("Groups"));
    table_->setEditTriggers(QTableWidget::NoEditTriggers);
    table_->setSelectionBehavior(QTableWidget::SelectRows);
    table_->setSelectionMode(QTableWidget::SingleSelection);
    table_->setTabKeyNavigation(false);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setMouseTracking(true);
    table_->setHorizontalScrollMode(QTableWidget::ScrollPerPixel);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->viewport()->installEventFilter(this);
    connect(table_, &QTableWidget::cellEntered, this,
            [this](int row) { viewport_.setHovered(groups_->runs.at(row)); });
    connect(moment_, &QLineEdit::textChanged, this,
            [this](const QString& text) { browser_.set(&StudyOptions::moment, text.toStdString()); });
    const auto follow = [this] {
        if (moment_->text() != qs(browser_.study().moment)) {
            moment_->setText(qs(browser_.study().moment));
        }
    };
    connect(&browser, &RunBrowser::changed, this, follow);
    follow();
    connect(metric_->menu(), &QMenu::aboutToShow, this, [this] {
        QMenu* menu = metric_->emptyMenu();
        for (const QString& key : metrics_) {
            MenuButton::addChoice(menu, key, key == qs(groups_->metric),
                                  [this, key] { browser_.set(&StudyOptions::metric, key.toStdString()); });
        }
    });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 0);
    layout->addWidget(problem_, 0, Qt::AlignTop);
    layout->addWidget(table_, 1);
    problem_->setAlignment(Qt::AlignRight);
    problem_->hide();
    setFocusProxy(table_);
}

bool GroupsPage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave) {
        viewport_.setHovered({});
    } else if (event->type() == QEvent::StyleChange) {
        fillTable();
    }
    return false;
}

study::TextTable GroupsPage::asText(study::TextTable::Format format) const {
    return study::tableOf(groups_->results, groups_->metric, groups_->lowerIsBetter,
                          browser_.study().statistic, format);
}

void GroupsPage::present(const WorkspaceView& view) {
    group_->present(view);
    metrics_.clear();
    std::ranges::transform(view.plots, std::back_inserter(metrics_), &PlotData::key);
    if (view.groups && std::exchange(groups_, view.groups) != view.groups) {
        metric_->setCaption(groups_->metric.empty() ? tr("Metric") : qs(groups_->metric), 180);
        setOrHide(problem_,
                  std::ssize(groups_->results) > mostRows
                      ? tr("Only the first %1 groups are listed here. A copy has all.").arg(mostRows)
                      : groups_->problem);
        setRole(moment_, groups_->blamesMoment ? "error" : "");
        fillTable();
    }
}

void GroupsPage::fillTable() {
    const study::TextTable& text = groups_->table;
    const auto columns = static_cast<int>(text.header.size());
    table_->setRowCount(std::min(static_cast<int>(text.rows.size()), mostRows));
    // The text's columns are followed by one for the spread, and one for the caveats.
    table_->setItemDelegateForColumn(std::max(0, table_->columnCount() - 2), nullptr);
    table_->setColumnCount(columns > 0 ? columns + 2 : 0);
    table_->setItemDelegateForColumn(columns, spreads_);
    std::vector<SpreadDelegate::Row> spreads;
    spreads.reserve(table_->rowCount());
    for (int row = 0; row < table_->rowCount(); ++row) {
        spreads.push_back({groups_->results[row].values, groups_->estimates[row]});
    }
    spreads_->setRows(std::move(spreads));
    const auto cell = [](const std::string& words, bool right, const QColor& colour) {
        auto* item = new QTableWidgetItem(right ? qs(words).replace(QRegularExpression("(?<!e)-(?=\\d)"), "−")
                                                : oneLine(qs(words)));
        item->setToolTip(plainTip(qs(words)));
        item->setTextAlignment((right ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
        item->setForeground(colour);
        return item;
    };
    for (int column = 0; column < table_->columnCount(); ++column) {
        const bool right = column < columns && !text.rows.empty() && text.rows.front()[column].isNumber;
        table_->setHorizontalHeaderItem(
            column, cell(column < columns ? text.header[column] : "", right, theme().muted));
        for (int row = 0; row < table_->rowCount(); ++row) {
            QTableWidgetItem* item =
                column < columns
                    ? cell(text.rows[row][column].text, right, theme().text)
                    : cell(column > columns ? groups_->results[row].caveat : "", false, theme().warning);
            item->setFont(column < columns && text.rows[row][column].bold ? bolder(font()) : font());
            table_->setItem(row, column, item);
        }
    }
    table_->resizeColumnsToContents();
}

} // namespace espalier
