#include "widgets/text_view.h"

#include "widgets/theme.h"

#include <QFontDatabase>
#include <QSyntaxHighlighter>

namespace espalier {
namespace {

class Highlighter : public QSyntaxHighlighter {
public:
    explicit Highlighter(QPlainTextEdit* view) : QSyntaxHighlighter(view->document()) {
        view->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::PaletteChange) {
            rehighlight();
        }
        return false;
    }

    void highlightBlock(const QString& line) override {
        const bool inDiff =
            line.startsWith("@@ ") || (previousBlockState() == 1 && QString("+- ").contains(line.left(1)));
        setCurrentBlockState(inDiff ? 1 : 0);
        const auto length = static_cast<int>(line.size());
        if (line.startsWith("== ") || line.startsWith("@@ ")) {
            setFormat(0, length, theme().accent);
        } else if (inDiff && !line.startsWith(' ')) {
            setFormat(0, length, line.startsWith('+') ? theme().run(2) : theme().error);
        }
    }
};

} // namespace

QPlainTextEdit* makeTextView(const QString& name) {
    auto* view = new QPlainTextEdit;
    view->setObjectName(name);
    view->setReadOnly(true);
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view->setTabChangesFocus(true);
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(9);
    view->document()->setDefaultFont(font);
    view->setFont(font);
    new Highlighter(view);
    return view;
}

} // namespace espalier
