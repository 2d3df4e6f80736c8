#include "app/desktop/runs/run_browser.h"

#include "app/desktop/shell/preferences.h"
#include "widgets/style/format.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSettings>

namespace espalier {
namespace {

template <class Texts>
QJsonArray arrayOf(const Texts& texts) {
    QJsonArray array;
    std::ranges::transform(texts, std::back_inserter(array), qs);
    return array;
}

template <class Texts>
Texts textsIn(const QJsonValue& json) {
    Texts texts;
    for (const auto text : json.toArray()) {
        texts.insert(texts.end(), text.toString().toStdString());
    }
    return texts;
}

template <class T>
void toggle(std::set<T>& members, const T& member) {
    if (members.erase(member) == 0) {
        members.insert(member);
    }
}

} // namespace

RunBrowser::RunBrowser(const QString& workspace, QObject* parent)
    : QObject(parent), settingsKey_(workspaceKey(workspace, "runs")) {
    const QJsonObject saved = QJsonDocument::fromJson(QSettings().value(settingsKey_).toByteArray()).object();
    remembered_ = saved["collections"].toObject();
    viewName_ = saved["view"].toString().toStdString();
    study_.asTable = saved["table"].toBool();
    apply(saved["now"].toObject());
}

void RunBrowser::save() const {
    const QJsonObject saved{
        {"collections", remembered_}, {"view", qs(viewName_)}, {"table", study_.asTable}, {"now", toJson()}};
    QSettings().setValue(settingsKey_, QJsonDocument(saved).toJson(QJsonDocument::Compact));
}

QJsonObject RunBrowser::toJson() const {
    QJsonObject brushes;
    for (const auto& [axis, brush] : study_.brushes) {
        // JSON has no infinity, so an open end is written as null.
        brushes[axis] = QJsonArray{brush.low, brush.high, QJsonArray::fromStringList(brush.names)};
    }
    return {{"project", qs(list_.project)},
            {"sweep", qs(list_.sweep)},
            {"filter", qs(list_.filter)},
            {"sort", qs(list_.sortBy)},
            {"descending", list_.descending},
            {"archived", list_.withArchived},
            {"folded", arrayOf(list_.folded)},
            {"columns", arrayOf(study_.columns)},
            {"flipped", arrayOf(study_.flipped)},
            {"brushes", brushes},
            {"group", arrayOf(study_.groupBy)},
            {"statistic", static_cast<int>(study_.statistic)},
            {"colour", qs(study_.colourBy)},
            {"metric", qs(study_.metric)},
            {"at", qs(study_.moment)}};
}

void RunBrowser::apply(const QJsonObject& json) {
    const auto text = [&](const char* key, const char* usual = "") {
        return json[key].toString(usual).toStdString();
    };
    list_ = {text("project"),
             text("sweep"),
             text("filter"),
             text("sort", json["sweep"].toString().isEmpty() ? ":created" : ":score"),
             json["descending"].toBool(true),
             json["archived"].toBool(),
             textsIn<std::set<RunId>>(json["folded"]),
             list_.deleted};
    study_ = {
        study_.asTable,
        textsIn<std::vector<std::string>>(json["columns"]),
        textsIn<std::set<std::string>>(json["flipped"]),
        {},
        textsIn<std::vector<std::string>>(json["group"]),
        static_cast<Statistic>(std::clamp(json["statistic"].toInt(), 0, static_cast<int>(Statistic::Iqm))),
        text("colour"),
        text("metric"),
        text("at")};
    const QJsonObject brushes = study_.asTable ? json["brushes"].toObject() : QJsonObject();
    for (const QString& axis : brushes.keys()) {
        const QJsonValue brush = brushes[axis];
        study_.brushes[axis] = {brush[0].toDouble(-HUGE_VAL), brush[1].toDouble(HUGE_VAL),
                                brush[2].toVariant().toStringList()};
    }
}

void RunBrowser::changeIf(bool differs) {
    if (differs) {
        Q_EMIT changed();
    }
}

void RunBrowser::sortBy(const std::string& column, bool descending) {
    list_.sortBy = column;
    list_.descending = descending;
    Q_EMIT changed();
}

void RunBrowser::setTableOpen(bool open) {
    // Without the table, nothing would show that a brush hides runs.
    study_.brushes = open ? study_.brushes : Brushes();
    set(&StudyOptions::asTable, open);
}

void RunBrowser::toggleFold(const RunId& run) {
    toggle(list_.folded, run);
    Q_EMIT changed();
}

void RunBrowser::toggleHeading(const std::string& key) {
    toggle(study_.flipped, key);
    Q_EMIT changed();
}

QString RunBrowser::collectionKey() const {
    return qs(list_.sweep.empty() ? "project " + list_.project : "sweep " + list_.sweep);
}

void RunBrowser::remember() {
    if (std::exchange(viewName_, {}).empty()) {
        remembered_[collectionKey()] = toJson();
    }
}

void RunBrowser::showCollection(const std::string& project, const std::string& sweep) {
    remember();
    list_.project = project;
    list_.sweep = sweep;
    QJsonObject next = remembered_.value(collectionKey()).toObject();
    next["project"] = qs(project);
    next["sweep"] = qs(sweep);
    apply(next);
    Q_EMIT changed();
}

void RunBrowser::showView(const std::string& name, const std::string& definition) {
    remember();
    viewName_ = name;
    study_.asTable = true;
    apply(QJsonDocument::fromJson(QByteArray::fromStdString(definition)).object());
    Q_EMIT changed();
}

std::string RunBrowser::definition() const {
    return QJsonDocument(toJson()).toJson(QJsonDocument::Compact).toStdString();
}

void RunBrowser::reveal(const std::string& project) {
    if (!list_.sweep.empty() || !viewName_.empty() || (!list_.project.empty() && list_.project != project)) {
        showCollection(list_.project == project ? project : "", "");
    }
    list_.filter.clear();
    study_.brushes.clear();
    Q_EMIT changed();
}

void RunBrowser::follow(const WorkspaceView& view) {
    const bool gone = !list_.sweep.empty()
                          ? view.sweepNamed(list_.sweep) == nullptr
                          : !list_.project.empty() && !view.collections->projects.contains(list_.project) &&
                                std::ranges::none_of(view.sweeps, [&](const sweep::Sweep& each) {
                                    return each.definition.project == list_.project;
                                });
    if (gone && view.complete && view.focus.list == list_ && viewName_.empty()) {
        const QString key = collectionKey();
        showCollection("", "");
        remembered_.remove(key);
    }
}

} // namespace espalier
