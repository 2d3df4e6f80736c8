#include "app/desktop/table/run_table_model.h"

#include "app/desktop/runs/presentation.h"
#include "widgets/style/format.h"

#include <QApplication>
#include <QDateTime>

namespace espalier {
namespace {

QDateTime dateOf(const Value& value) {
    return QDateTime::fromSecsSinceEpoch(std::llround(numberIn(value).value_or(0)));
}

std::vector<bool> numericColumns(const RunTable& table) {
    std::vector<bool> numeric;
    for (const std::string& key : table.columns) {
        Value value;
        for (auto row = table.runs.begin();
             row != table.runs.end() && value == Value() && row - table.runs.begin() < 200; ++row) {
            value = cellOf(*row->info, *row->measures, key);
        }
        numeric.push_back(key == ":score" || metricOf(key) || numberIn(value));
    }
    return numeric;
}

} // namespace

void RunTableModel::present(const WorkspaceView& view) {
    colouring_ = view.colouring;
    shown_ = {view.shown.begin(), view.shown.end()};
    sweeps_ = view.sweeps;
    sortBy_ = view.focus.list.sortBy;
    descending_ = view.focus.list.descending;
    const auto after = static_cast<int>(view.table->rows.size());
    // Rows come and go at the end, and the others change in place, so the scroll position and a drag survive.
    const bool resets = view.table->columns != table_->columns;
    if (resets) {
        beginResetModel();
    } else if (after < rows_) {
        beginRemoveRows({}, after, rows_ - 1);
        rows_ = after;
        endRemoveRows();
    }
    table_ = view.table;
    numeric_ = numericColumns(*table_);
    if (resets) {
        rows_ = after;
        endResetModel();
    } else if (after > rows_) {
        beginInsertRows({}, rows_, after - 1);
        rows_ = after;
        endInsertRows();
    }
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    if (after > 0) {
        Q_EMIT dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
    }
}

std::span<const RunId> RunTableModel::runsAt(int row) const {
    const RunTable::Row& entry = table_->rows.at(row);
    return entry.heading ? std::span(entry.heading->runs) : std::span(&entry.info->run.id, 1);
}

Tint RunTableModel::tintAt(int row) const {
    return colouring_->tintOf(table_->rows.at(row).info->run);
}

bool RunTableModel::isShown(int row) const {
    return std::ranges::any_of(runsAt(row), [&](const RunId& run) { return shown_.contains(run); });
}

Value RunTableModel::valueAt(const RunTable::Row& row, int column) const {
    return row.heading ? row.heading->cells.at(column)
                       : cellOf(*row.info, *row.measures, table_->columns.at(column));
}

QString RunTableModel::textAt(const RunTable::Row& row, int column) const {
    const std::string& key = table_->columns.at(column);
    if (row.heading && key == ":name") {
        const auto count = static_cast<int>(row.heading->runs.size());
        return (row.heading->sweep.empty() ? tr("%1 · %n runs", nullptr, count)
                                           : tr("%1 · sweep of %n", nullptr, count))
            .arg(row.heading->title);
    }
    if (const auto sweep =
            row.heading ? std::ranges::find(sweeps_, row.heading->sweep, &sweep::Sweep::name) : sweeps_.end();
        key == ":state") {
        const QString word = sweep != sweeps_.end() ? engineText(history::stateName(sweep->state))
                             : row.heading          ? Presentation::cellText(key, valueAt(row, column))
                                                    : Presentation::state(*row.info);
        return word.left(1).toUpper() + word.mid(1);
    }
    // Runs of different kinds are scored by different metrics.
    const QString text = Presentation::cellText(key, valueAt(row, column));
    return key == ":score" && table_->ranking.metric.empty() && !text.isEmpty()
               ? qs(row.info->ranking.metric) + "  " + text
               : text;
}

study::TextTable RunTableModel::asText(study::TextTable::Format format) const {
    study::TextTable text;
    for (const std::string& column : table_->columns) {
        text.header.push_back(Presentation::columnTitle(column, table_->ranking).toStdString());
    }
    const bool exact = study::TextTable::isForSpreadsheets(format);
    for (const RunTable::Row& row : table_->runs) {
        std::vector<study::TextTable::Cell>& cells = text.rows.emplace_back();
        for (int column = 0; column < columnCount(); ++column) {
            const std::string& key = table_->columns[column];
            Value value = valueAt(row, column);
            if (key == ":created") {
                value = dateOf(value).toString(Qt::ISODate).toStdString();
            } else if (!exact && (key == ":size" || key == ":seconds" || key == ":state")) {
                value = textAt(row, column).toStdString();
            } else if (const std::optional<double> number = numberIn(value);
                       number && !exact && (key == ":score" || metricOf(key))) {
                value = parseReal(shortNumber(*number, 4)).value_or(*number);
            }
            cells.push_back(value == Value() ? study::TextTable::Cell{{}, true}
                                             : study::TextTable::Cell::of(value, format));
        }
    }
    return text;
}

int RunTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : rows_;
}

int RunTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_->columns.size());
}

QVariant RunTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const RunTable::Row& row = table_->rows.at(index.row());
    const std::string& key = table_->columns.at(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return textAt(row, index.column());
    case Qt::ToolTipRole: {
        const Value value = valueAt(row, index.column());
        const QString whose =
            !row.heading ? QString()
            : row.heading->sweep.empty()
                ? tr("A group's row has the means of its metrics.")
                : tr("A sweep's row has the values of its best run, %1.").arg(qs(row.info->run.name));
        const QString exact = !row.heading && (key == ":name" || key == ":state")
                                  ? Presentation::tip(*row.info)
                              : value == Value() || key == ":name" ? QString()
                              : key == ":created" ? QLocale().toString(dateOf(value), QLocale::ShortFormat)
                                                  : qs(valueText(value));
        return plainTip((exact + "\n" + whose).trimmed());
    }
    case Qt::FontRole:
        return row.heading ? bolder(QApplication::font()) : QVariant();
    case Qt::ForegroundRole: {
        const std::array tones = {theme().muted, theme().warning, theme().error};
        return QBrush(key == ":state" && !row.heading
                          ? tones.at(static_cast<std::size_t>(Presentation::tone(row.info->run)))
                      : key == ":created" ? theme().muted
                                          : theme().text);
    }
    default:
        return {};
    }
}

QVariant RunTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const std::string& key = table_->columns[section];
    const QString title = Presentation::columnTitle(key, table_->ranking);
    // Sorting by the score puts the best first, which may be the lowest.
    const bool falls = descending_ != (key == ":score" && table_->ranking.lowerIsBetter);
    switch (role) {
    case Qt::DisplayRole:
        return key != sortBy_ ? title : title + (falls ? " ↓" : " ↑");
    case Qt::ToolTipRole:
        return plainTip(title);
    case Qt::TextAlignmentRole:
        return QVariant::fromValue((isNumeric(section) ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    case Qt::ForegroundRole:
        return QBrush(key == sortBy_ ? theme().text : theme().muted);
    default:
        return {};
    }
}

} // namespace espalier
