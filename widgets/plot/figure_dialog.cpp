#include "widgets/plot/figure_dialog.h"

#include "engine/core/error.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/settings_form.h"
#include "widgets/style/format.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>

namespace espalier {

FigureDialog::FigureDialog(QWidget* parent, Figure figure)
    : QDialog(parent), figure_(std::move(figure)), form_(new SettingsForm(false)), preview_(makeLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Figure of %1").arg(figure_.data.key));
    form_->addSettings(figureSchema().settings());
    form_->setValues(figure_.options, true);
    for (const auto& [key, usual] :
         {std::pair{"xlabel", measureName(figure_.measure)}, {"ylabel", figure_.data.key}}) {
        form_->findChild<QLineEdit*>(key)->setPlaceholderText(usual);
    }
    for (const char* key : {"xmin", "xmax", "ymin", "ymax"}) {
        auto* field = form_->findChild<QLineEdit*>(key);
        field->setPlaceholderText(tr("automatic"));
        if (!figure_.options.optionalReal(key)) {
            field->clear();
        }
    }
    preview_->setObjectName("figurePreview");
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QPushButton* close = makeButton(tr("Close"), "close");
    QPushButton* save = makeButton(tr("Save as SVG, PDF or PNG…"), "saveFigure", "primary");
    save->setDefault(true);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 8, 0);
    column->addWidget(form_);
    column->addStretch();
    QScrollArea* fields = makeScroller(page);
    fields->setFixedWidth(300);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(close);
    buttons->addWidget(save);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->addWidget(fields, 0, 0);
    layout->addWidget(preview_, 0, 1);
    layout->addLayout(buttons, 1, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    resize(QSize(1040, 540).boundedTo(parent->size()));

    pause_.setSingleShot(true);
    pause_.setInterval(120);
    connect(&pause_, &QTimer::timeout, this, &FigureDialog::refresh);
    connect(form_, &SettingsForm::edited, &pause_, qOverload<>(&QTimer::start));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(this, &QDialog::finished, this, &FigureDialog::refresh);
    connect(save, &QPushButton::clicked, this, [this] {
        if (refresh()) {
            Q_EMIT saveRequested(figure_);
        }
    });
}

void FigureDialog::resizeEvent(QResizeEvent* /*event*/) {
    pause_.start();
}

bool FigureDialog::refresh() {
    const std::optional<Settings> options = form_->read();
    if (!options) {
        return false;
    }
    try {
        Figure next = figure_;
        next.options = *options;
        const double dotsPerMillimetre = std::min(preview_->width() / options->real("width"),
                                                  preview_->height() / options->real("height"));
        QImage image = next.image(std::max(25.4 * dotsPerMillimetre, 10.0) * devicePixelRatioF());
        image.setDevicePixelRatio(devicePixelRatioF());
        preview_->setPixmap(QPixmap::fromImage(image));
    } catch (const Error& error) {
        form_->showError(error.field(), qs(error.what()));
        return false;
    }
    if (std::exchange(figure_.options, *options) != *options) {
        Q_EMIT optionsChanged(*options);
    }
    return true;
}

} // namespace espalier
