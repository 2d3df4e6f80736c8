#include "widgets/dialogs.h"

#include "widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace espalier {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QStringList& filters) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters(filters);
    return dialog;
}

QDialog* confirm(QWidget* parent, const QString& question, const QString& details, const QString& verb,
                 const std::function<void()>& act) {
    // A QMessageBox would read markup in the details.
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(verb);
    QLabel* title = makeParagraph("title");
    QLabel* text = makeParagraph();
    title->setText(question);
    text->setObjectName("confirmText");
    text->setText(details);
    QPushButton* cancel = makeButton(QDialog::tr("Cancel"), "decline");
    QPushButton* agree = makeButton(verb, "confirm");
    cancel->setDefault(true);
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(agree, &QPushButton::clicked, dialog, [=] {
        act();
        dialog->accept();
    });

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(agree);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->setSpacing(10);
    layout->addWidget(title);
    layout->addWidget(text);
    layout->addLayout(buttons);
    const int width = std::clamp(text->fontMetrics().size(0, details).width() / 2, 440, 760);
    dialog->resize(width, layout->heightForWidth(width));
    dialog->open();
    return dialog;
}

} // namespace espalier
