#include "app/desktop/runs/filter_field.h"

#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QLabel>
#include <QRegularExpression>
#include <QStringListModel>

#include <ranges>

namespace espalier {
namespace {

QString quoted(const std::string& word) {
    return word.find_first_of(" <>=!:") != std::string::npos ? '"' + qs(word) + '"' : qs(word);
}

} // namespace

FilterField::FilterField(RunBrowser& browser)
    : QLineEdit(qs(browser.list().filter)), browser_(browser), remark_(makeParagraph()),
      terms_(new QStringListModel(this)), completer_(new QCompleter(terms_, this)),
      applied_(browser.list().filter) {
    setObjectName("filter");
    setPlaceholderText(tr("Filter: name, tag:paper, lr < 1e-3"));
    setAccessibleName(placeholderText());
    setToolTip(plainTip(tr(
        "All terms must hold. A minus sign before one reverses it.\nA word: in the name, tags or notes\n"
        "lr < 1e-3, eval/return > 400, step >= 50k\nstate:failed, tag:paper, project:drones, sweep:search\n"
        "is:fork, is:branch, is:archived, is:troubled")));
    remark_->setObjectName("filterError");
    completer_->setWidget(this);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &FilterField::accept);
    connect(this, &QLineEdit::textEdited, this, &FilterField::suggest);

    // A term that is half typed is often wrong, so this waits for a pause.
    pause_.setSingleShot(true);
    const auto apply = [this] { browser_.set(&ListOptions::filter, applied_ = text().toStdString()); };
    connect(&pause_, &QTimer::timeout, this, apply);
    connect(this, &QLineEdit::textChanged, this,
            [this, apply](const QString& typed) { typed.isEmpty() ? apply() : pause_.start(150); });
    connect(&browser, &RunBrowser::changed, this, [this] {
        if (std::exchange(applied_, browser_.list().filter) != browser_.list().filter) {
            setText(qs(applied_));
        }
    });
}

void FilterField::present(const WorkspaceView& view) {
    collections_ = view.collections;
    variation_ = view.variation;
    const ListOptions& list = view.focus.list;
    const bool empty = view.table ? view.table->runs.empty() : view.matchCount == 0;
    setOrHide(remark_, !view.filterError.empty()                     ? qs(view.filterError)
                       : !empty                                      ? QString()
                       : !list.filter.empty() || view.matchCount > 0 ? tr("No run matches.")
                       : !list.sweep.empty() || !list.project.empty()
                           ? tr("No run is listed here.")
                           : tr("All runs are archived. Type is:archived to list them."));
    setRole(remark_, view.filterError.empty() ? "muted" : "error");
    setRole(this, view.filterError.empty() ? "" : "error");
}

qsizetype FilterField::termStart() const {
    const qsizetype start = text().left(cursorPosition()).lastIndexOf(' ') + 1;
    return start + (text().mid(start).startsWith('-') ? 1 : 0);
}

/// The settings that differ come first, because they are the likely ones.
QStringList FilterField::vocabulary() const {
    QStringList terms;
    const auto add = [&](const QString& prefix, const auto& words) {
        for (const std::string& word : words) {
            terms << (word.empty() ? QString() : prefix + quoted(word));
        }
    };
    add({}, variation_->chosen);
    add({}, collections_->metrics);
    add({}, collections_->settings);
    add({}, variation_->keys);
    add("tag:", collections_->tags);
    add("project:", collections_->projects | std::views::keys);
    add("sweep:", collections_->sweepSizes | std::views::keys);
    std::ranges::transform(history::RunFilter::fixedTerms(), std::back_inserter(terms), qs);
    terms.removeDuplicates();
    return terms;
}

void FilterField::suggest() {
    const QString typed = text().left(cursorPosition()).mid(termStart());
    // What follows a relation is a value.
    const bool isValue = text().left(termStart()).contains(QRegularExpression("[<>=] *-?$"));
    QStringList found;
    for (const QString& term : typed.isEmpty() || isValue || !collections_ ? QStringList() : vocabulary()) {
        const qsizetype at = term.indexOf(typed, 0, Qt::CaseInsensitive);
        if (at == 0 || (at > 0 && !term[at - 1].isLetterOrNumber())) {
            found << term;
        }
    }
    terms_->setStringList(found.mid(0, 50));
    found.isEmpty() || found.contains(typed) ? completer_->popup()->hide() : completer_->complete();
}

void FilterField::accept(const QString& term) {
    const auto start = static_cast<int>(termStart());
    setSelection(start, cursorPosition() - start);
    insert(term.endsWith(':') ? term : term + " ");
}

void FilterField::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (completer_->popup()->isVisible() &&
        (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape || key == Qt::Key_Tab)) {
        event->ignore(); // The completer acts on it.
    } else if (key == Qt::Key_Escape) {
        clear();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

} // namespace espalier
