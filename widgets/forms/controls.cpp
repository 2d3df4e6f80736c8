#include "widgets/forms/controls.h"

#include "widgets/style/format.h"
#include "widgets/style/theme.h"
#include "widgets/timeline/timeline_marks.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QStyle>
#include <QToolButton>
#include <QWheelEvent>

namespace espalier {

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() != role) {
        widget->setProperty("role", role);
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setIndent(0);
    label->setProperty("role", role);
    return label;
}

QLabel* makeParagraph(const char* role) {
    QLabel* label = makeLabel({}, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

void setOrHide(QLabel* label, const QString& text) {
    label->setText(text);
    label->setHidden(text.isEmpty());
}

QPushButton* makeButton(const QString& text, const QString& name, const char* role) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setProperty("role", role);
    button->setAutoDefault(false);
    return button;
}

QToolButton* makeButton(QAction* action, const char* role) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setProperty("role", role);

    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    return button;
}

QFrame* makeCard() {
    auto* card = new QFrame;
    card->setProperty("role", "card");
    return card;
}

QWidget* makeRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(6);
    layout->addStretch();
    for (QWidget* widget : widgets) {
        layout->addWidget(widget, qobject_cast<QLineEdit*>(widget) != nullptr ? 100 : 0);
    }
    return row;
}

QScrollArea* makeScroller(QWidget* contents) {
    auto* scroller = new QScrollArea;
    scroller->setWidget(contents);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return scroller;
}

Choice::Choice() {
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(4);
}

void Choice::paintEvent(QPaintEvent* event) {
    QComboBox::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintChevron(painter, {width() - 12.0, height() / 2.0}, false,
                 isEnabled() ? theme().muted : theme().faint);
}

void Choice::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

MenuButton::MenuButton(const QString& name, const QString& accessibleName) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setProperty("role", "quiet");
    setFocusPolicy(Qt::TabFocus);
    setMenu(new QMenu(this));
    menu()->setObjectName(name + "Menu");
}

void MenuButton::addChoice(QMenu* into, const QString& text, bool chosen,
                           const std::function<void()>& choose) {
    QAction* action = into->addAction(QString(text).replace("&", "&&"), into, choose);
    action->setCheckable(true);
    action->setChecked(chosen);
}

void MenuButton::setCaption(const QString& text, int widest) {
    setText(fontMetrics().elidedText(text, Qt::ElideMiddle, widest).replace("&", "&&"));
}

QMenu* MenuButton::emptyMenu() {
    qDeleteAll(menu()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu()->clear();
    return menu();
}

void MenuButton::paintEvent(QPaintEvent* event) {
    QPushButton::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintChevron(painter, {width() - 8.0, height() / 2.0 + 1}, false, theme().muted);
}

QLineEdit* makeSearchField(const QString& name, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    auto* clear = new QAction(field);
    clear->setShortcut(Qt::Key_Escape);
    clear->setShortcutContext(Qt::WidgetShortcut);
    field->addAction(clear);
    // In an empty field, Escape is left to the dialog or the window.
    clear->setEnabled(false);
    QObject::connect(field, &QLineEdit::textChanged, clear,
                     [clear](const QString& text) { clear->setEnabled(!text.isEmpty()); });
    QObject::connect(clear, &QAction::triggered, field, &QLineEdit::clear);
    return field;
}

Banner::Banner() : label_(makeParagraph()), offer_(makeButton({}, "offer", "flat")) {
    connect(offer_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(act_, {})();
    });
    label_->setObjectName("banner");
    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
    QPushButton* dismiss = makeButton(tr("Dismiss"), "dismiss", "flat");
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    // A click would take the focus, and hiding would then pass it to a field whose text it selects.
    offer_->setFocusPolicy(Qt::TabFocus);
    dismiss->setFocusPolicy(Qt::TabFocus);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(label_, 1);
    layout->addWidget(offer_);
    layout->addWidget(dismiss);
    hide();
}

void Banner::offer(const QString& text, const QString& verb, std::chrono::milliseconds lasting,
                   std::function<void()> act) {
    remedy(text, verb, std::move(act));
    setRole(this, "notice");
    expiry_.start(lasting);
}

void Banner::remedy(const QString& text, const QString& verb, std::function<void()> act) {
    problem(text);
    act_ = std::move(act);
    offer_->setText(verb);
    offer_->show();
}

void Banner::present(const QString& text, const char* role) {
    constexpr int mostLines = 4;
    label_->setText(
        text.count('\n') < mostLines
            ? text
            : text.section('\n', 0, mostLines - 2) + "\n" +
                  tr("and %n more lines", nullptr, static_cast<int>(text.count('\n')) - mostLines + 2));
    label_->setToolTip(text.count('\n') < mostLines ? QString() : plainTip(text.section('\n', 0, 50)));
    offer_->hide();
    expiry_.stop();
    setRole(this, role);
    setHidden(text.isEmpty());
}

} // namespace espalier
