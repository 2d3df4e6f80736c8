#include "app/desktop/runs/study_menus.h"

#include "widgets/style/format.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace espalier {

ArrangementButton::ArrangementButton(RunBrowser& browser, Kind kind, const QString& name)
    : MenuButton(name, kind == Kind::Colour ? tr("Colour runs") : tr("Group runs")), browser_(browser),
      kind_(kind) {
    connect(menu(), &QMenu::aboutToShow, this,
            kind == Kind::Colour ? &ArrangementButton::fillColours : &ArrangementButton::fillGroups);
    connect(&browser, &RunBrowser::changed, this, &ArrangementButton::relabel);
    relabel();
}

void ArrangementButton::relabel() {
    const StudyOptions& options = browser_.study();
    if (kind_ == Kind::Colour) {
        setCaption(tr("Colour"));
        setEnabled(options.groupBy.empty());
        setToolTip(isEnabled() ? QString() : tr("Groups have colours of their own."));
        return;
    }
    QStringList keys;
    for (const std::string& key : options.groupBy) {
        keys << qs(study::shortKey(key, options.groupBy));
    }
    setCaption(keys.isEmpty() && kind_ == Kind::Group ? tr("Group")
               : keys.isEmpty() || options.groupBy.front() == study::overSeeds
                   ? tr("Over seeds")
                   : tr("By %1").arg(keys.join(", ")));
}

void ArrangementButton::addSettings(const std::function<void(QMenu*, const std::string&)>& add) {
    menu()->addSeparator();
    for (const std::string& key : variation_->chosen) {
        add(menu(), key);
    }
    QMenu* others = menu()->addMenu(tr("Other settings"));
    for (const std::string& key : variation_->keys) {
        if (std::ranges::count(variation_->chosen, key) == 0) {
            add(others, key);
        }
    }
}

void ArrangementButton::fillGroups() {
    using Keys = std::vector<std::string>;
    const Keys now = browser_.study().groupBy;
    const Keys seeds = {study::overSeeds};
    const auto choose = [this](const Keys& keys) {
        return [this, keys] { browser_.set(&StudyOptions::groupBy, keys); };
    };
    emptyMenu();
    if (kind_ == Kind::Group) {
        addChoice(menu(), tr("No groups"), now.empty(), choose({}));
    }
    addChoice(menu(), tr("Runs that differ only in their seed"),
              now == seeds || (now.empty() && kind_ != Kind::Group), choose(seeds));
    addSettings([&](QMenu* into, const std::string& key) {
        // A setting joins those that are chosen already, or leaves them.
        Keys next = now == seeds ? Keys() : now;
        const bool chosen = std::erase(next, key) > 0;
        next.insert(next.end(), chosen ? 0 : 1, key);
        addChoice(into, qs(key), chosen, choose(next));
    });
    menu()->addSeparator();
    for (const Statistic statistic :
         {Statistic::Confidence, Statistic::Deviation, Statistic::Error, Statistic::Median, Statistic::Iqm}) {
        const QString text = qs(statisticText(statistic));
        addChoice(menu(), text.left(1).toUpper() + text.mid(1), statistic == browser_.study().statistic,
                  [this, statistic] { browser_.set(&StudyOptions::statistic, statistic); });
    }
}

void ArrangementButton::fillColours() {
    const auto add = [this](QMenu* into, const QString& text, const std::string& key) {
        addChoice(into, text, key == browser_.study().colourBy,
                  [this, key] { browser_.set(&StudyOptions::colourBy, key); });
    };
    add(emptyMenu(), tr("By run, or by score if there are many"), {});
    add(menu(), tr("By run"), ":name");
    add(menu(), tr("By score"), ":score");
    addSettings([&](QMenu* into, const std::string& key) { add(into, qs(key), key); });
}

TableButton::TableButton(const QString& name, Maker make)
    : MenuButton(name, tr("Copy or save the table")), make_(std::move(make)) {
    using Format = study::TextTable::Format;
    setCaption(tr("Copy table"), 200);
    for (const auto& [text, format] : {std::pair{tr("For a spreadsheet"), Format::Tabs},
                                       {tr("As CSV"), Format::Csv},
                                       {tr("As Markdown"), Format::Markdown},
                                       {tr("As LaTeX"), Format::Latex}}) {
        menu()->addAction(text, this, [this, chosen = format] { copy(chosen); });
    }
    menu()->addSeparator();
    menu()->addAction(tr("Save to a file…"), this, [this] { Q_EMIT saveRequested(make_); });
}

void TableButton::copy(study::TextTable::Format format) const {
    QApplication::clipboard()->setText(qs(make_(format).write(format)));
}

} // namespace espalier
