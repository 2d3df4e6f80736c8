#pragma once

#include "widgets/style/theme.h"

#include <QAbstractTableModel>
#include <QTableView>

#include <memory>

namespace espalier {

/// Runs side by side: a column for each.
struct Comparison {
    struct Column {
        QString name;
        Tint colour = {};
    };

    struct Cell {
        QString text;
        QString exact = {};
        bool leads = false; ///< The cell is the best of its row.
    };

    /// A row without cells is a heading.
    struct Row {
        QString name;
        std::vector<Cell> cells = {};
    };

    std::vector<Column> columns;
    std::vector<Row> rows;
};

class CompareModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setComparison(std::shared_ptr<const Comparison> comparison);

    /// Returns the table for a spreadsheet: tab-separated, exact, and with nothing that looks like a formula.
    [[nodiscard]] QString asText() const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Comparison> table_ = std::make_shared<Comparison>();
};

class CompareTable : public QTableView {
    Q_OBJECT

public:
    CompareTable();

    void setComparison(std::shared_ptr<const Comparison> comparison);
    void copy() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    CompareModel* model_;
};

} // namespace espalier
