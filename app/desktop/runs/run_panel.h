#pragma once

#include "app/desktop/runs/collection_list.h"

class QLabel;

namespace espalier {

class FilterField;
class MenuButton;
class PlotViewport;
class RunList;

/// The list of runs, with its filter and its order.
class RunPanel : public QFrame {
    Q_OBJECT

public:
    RunPanel(RunBrowser& browser, PlotViewport& plots);

    void present(const WorkspaceView& view);

    [[nodiscard]] RunList* list() const { return list_; }
    [[nodiscard]] FilterField* filter() const { return filter_; }

private:
    struct Order {
        QString name;
        std::string column;
        bool descending;
    };

    static std::vector<Order> usualOrders();
    void fillOrders();
    void relabel();

    RunBrowser& browser_;
    std::shared_ptr<const study::Variation> variation_ = std::make_shared<study::Variation>();
    std::vector<Collection> collections_;
    QLabel* title_;
    QLabel* count_;
    MenuButton* order_;
    FilterField* filter_;
    RunList* list_;
};

} // namespace espalier
