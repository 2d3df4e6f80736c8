#pragma once

#include <QComboBox>
#include <QFrame>
#include <QPushButton>
#include <QTimer>

class QLabel;
class QLineEdit;
class QMenu;
class QScrollArea;
class QToolButton;

// Small parts in the application's look. A role picks a rule of resources/style.qss.
namespace espalier {

void setRole(QWidget* widget, const char* role);

/// Makes a label that shows its text as typed, never as markup.
QLabel* makeLabel(const QString& text = {}, const char* role = "");

/// Like makeLabel(), but the label wraps, and never widens its parent.
QLabel* makeParagraph(const char* role = "");

/// Hides the label when there is nothing to say.
void setOrHide(QLabel* label, const QString& text);

QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
QToolButton* makeButton(QAction* action, const char* role = "plain");
QFrame* makeCard();

/// Lines the widgets up at the right. A field of text takes what room is left.
QWidget* makeRow(std::initializer_list<QWidget*> widgets);

QScrollArea* makeScroller(QWidget* contents);

/// A combo box that leaves the wheel to the form around it.
class Choice : public QComboBox {
    Q_OBJECT

public:
    Choice();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
};

/// A quiet button that shows a choice, and opens a menu of the others.
class MenuButton : public QPushButton {
    Q_OBJECT

public:
    MenuButton(const QString& name, const QString& accessibleName);

    // addChoice() and setCaption() show their text as typed, ampersands included.
    static void addChoice(QMenu* into, const QString& text, bool chosen, const std::function<void()>& choose);
    void setCaption(const QString& text, int widest = 130);

    /// Clears the button's menu, and returns it to be filled anew.
    QMenu* emptyMenu();

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// Makes a search field that Escape clears.
QLineEdit* makeSearchField(const QString& name, const QString& placeholder);

/// A message that stays until it is dismissed or replaced.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();

    /// An empty text hides the banner.
    void notice(const QString& text) { present(text, "notice"); }
    void problem(const QString& text) { present(text, "problem"); }

    /// Shows a notice with a button. The notice goes away after `lasting`.
    void offer(const QString& text, const QString& verb, std::chrono::milliseconds lasting,
               std::function<void()> act);

    /// Shows a problem with a button. The problem stays until it is dismissed or replaced.
    void remedy(const QString& text, const QString& verb, std::function<void()> act);

private:
    void present(const QString& text, const char* role);

    QLabel* label_;
    QPushButton* offer_;
    std::function<void()> act_;
    QTimer expiry_;
};

} // namespace espalier
