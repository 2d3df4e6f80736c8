#pragma once

#include "widgets/run_delegate.h"

#include <QAbstractListModel>
#include <QListView>

namespace espalier {

class RunListModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// Tells views only what changed, so that they keep their place.
    void setRows(std::vector<RunRow> rows);

    [[nodiscard]] QModelIndex indexOf(const QString& run) const;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<RunRow> rows_;
};

class RunList : public QListView {
    Q_OBJECT

public:
    RunList();

    void setRuns(std::vector<RunRow> rows, const QString& selected);

Q_SIGNALS:
    void picked(const QString& run);
    void toggled(const QString& run); ///< By a click on its dot, or by Space.

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    RunListModel* model_;
    bool updating_ = false;
};

} // namespace espalier
