#pragma once

#include "app/desktop/backend/view.h"

#include <QAbstractTableModel>

namespace espalier {

class RunTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Only other columns reset the model, so that a view keeps its place while runs come and go.
    void present(const WorkspaceView& view);

    [[nodiscard]] const RunTable& table() const { return *table_; }

    /// The ids of the row's run, or of all runs under its heading.
    [[nodiscard]] std::span<const RunId> runsAt(int row) const;
    [[nodiscard]] Tint tintAt(int row) const;
    [[nodiscard]] bool isShown(int row) const;
    [[nodiscard]] bool isNumeric(int column) const { return numeric_.at(column); }

    /// Has a row for each run, folded or not.
    [[nodiscard]] study::TextTable asText(study::TextTable::Format format) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] Value valueAt(const RunTable::Row& row, int column) const;
    [[nodiscard]] QString textAt(const RunTable::Row& row, int column) const;

    std::shared_ptr<const RunTable> table_ = std::make_shared<RunTable>();
    std::shared_ptr<const Colouring> colouring_;
    int rows_ = 0;
    std::vector<bool> numeric_; ///< For each column.
    std::set<RunId> shown_;
    std::vector<sweep::Sweep> sweeps_;
    std::string sortBy_;
    bool descending_ = false;
};

} // namespace espalier
