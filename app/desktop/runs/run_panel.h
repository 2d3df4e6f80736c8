#pragma once

#include "app/desktop/backend/view.h"

#include <QFrame>

class QLabel;
class QLineEdit;

namespace espalier {

class MenuButton;
class RunList;

/// The list of runs, with its filter and its order.
class RunPanel : public QFrame {
    Q_OBJECT

public:
    RunPanel();

    void present(const WorkspaceView& view);
    void toggleFold(const RunId& run);
    void setDeleted(const std::set<RunId>& runs);

    [[nodiscard]] const ListOptions& options() const { return options_; }
    [[nodiscard]] RunList* list() const { return list_; }
    [[nodiscard]] QLineEdit* filter() const { return filter_; }

Q_SIGNALS:
    void optionsChanged();

private:
    void fillOrders();
    void sortBy(const std::string& key, bool descending, const QString& caption);

    ListOptions options_;
    std::vector<std::string> settingKeys_;
    QLabel* count_;
    MenuButton* order_;
    QLineEdit* filter_;
    QLabel* error_;
    QLabel* nothing_;
    RunList* list_;
};

} // namespace espalier
