#pragma once

#include <QComboBox>
#include <QFrame>

class QLabel;
class QPushButton;
class QScrollArea;
class QToolButton;

// Small parts in the application's look. A role picks a rule of resources/style.qss.
namespace espalier {

void setRole(QWidget* widget, const char* role);

/// Shows its text as typed, never as markup.
QLabel* makeLabel(const QString& text = {}, const char* role = "");

/// As makeLabel, but it wraps, and never widens its parent.
QLabel* makeParagraph(const char* role = "");

/// Hides the label when there is nothing to say.
void setOrHide(QLabel* label, const QString& text);

QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
QToolButton* makeButton(QAction* action, const char* role = "plain");
QFrame* makeCard();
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

/// A message that stays until it is dismissed or replaced.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();

    /// Empty text hides it.
    void notice(const QString& text) { present(text, "notice"); }
    void problem(const QString& text) { present(text, "problem"); }

private:
    void present(const QString& text, const char* role);

    QLabel* label_;
};

} // namespace espalier
