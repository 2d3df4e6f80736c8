#include "app/desktop/table/column_chooser.h"

#include "app/desktop/runs/presentation.h"
#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>

namespace espalier {

ColumnChooser::ColumnChooser(QWidget* parent, RunBrowser& browser, const WorkspaceView& view)
    : QDialog(parent), chosen_(view.table->columns) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Columns"));
    resize(380, 480);
    auto* list = new QListWidget;
    list->setObjectName("columnList");
    list->setAccessibleName(tr("Columns"));
    std::set<std::string> offered = {":name"}; // A row always begins with its name.
    const auto offer = [&](const std::string& key) {
        if (offered.insert(key).second) {
            const QString title = Presentation::columnTitle(key, {});
            auto* item = new QListWidgetItem(metricOf(key) ? tr("%1 (metric)").arg(title) : title, list);
            item->setData(Qt::UserRole, qs(key));
            item->setCheckState(std::ranges::count(chosen_, key) > 0 ? Qt::Checked : Qt::Unchecked);
        }
    };
    std::ranges::for_each(chosen_, offer);
    std::ranges::for_each(ownColumns(), offer);
    std::ranges::for_each(view.variation->chosen, offer);
    for (const std::string& metric : view.collections->metrics) {
        offer(std::string(metricColumn) + metric);
    }
    std::ranges::for_each(view.variation->keys, offer);
    connect(list, &QListWidget::itemChanged, this, [this, &browser](const QListWidgetItem* item) {
        const std::string key = item->data(Qt::UserRole).toString().toStdString();
        std::erase(chosen_, key);
        chosen_.insert(key.starts_with(':') && !metricOf(key) ? chosen_.end()
                                                              : std::ranges::find(chosen_, ":step"),
                       item->checkState() == Qt::Checked ? 1 : 0, key);
        browser.set(&StudyOptions::columns, chosen_);
    });

    QLineEdit* search = makeSearchField("findColumn", tr("Find a column"));
    connect(search, &QLineEdit::textChanged, list, [list](const QString& text) {
        for (int row = 0; row < list->count(); ++row) {
            list->setRowHidden(row, !list->item(row)->text().contains(text.trimmed(), Qt::CaseInsensitive));
        }
    });
    QPushButton* automatic = makeButton(tr("Those that differ"), "automaticColumns");
    connect(automatic, &QPushButton::clicked, this, [this, &browser] {
        browser.set(&StudyOptions::columns, {});
        accept();
    });
    QPushButton* close = makeButton(tr("Close"), "close", "primary");
    close->setDefault(true);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(automatic);
    buttons->addStretch();
    buttons->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(search);
    layout->addWidget(list, 1);
    layout->addLayout(buttons);
}

} // namespace espalier
