#pragma once

#include "app/desktop/backend/view.h"

#include <QJsonObject>
#include <QObject>

namespace espalier {

/// Holds which runs are listed and how they are set side by side, for all the panels that show or change
/// that. Each project and each sweep remembers its own arrangement.
class RunBrowser : public QObject {
    Q_OBJECT

public:
    /// Goes on from where the workspace's last window left off.
    RunBrowser(const QString& workspace, QObject* parent);

    [[nodiscard]] const ListOptions& list() const { return list_; }
    [[nodiscard]] const StudyOptions& study() const { return study_; }

    /// The name of the saved view that was opened last, unless a project or a sweep has been chosen since.
    [[nodiscard]] const std::string& viewName() const { return viewName_; }

    template <class T>
    void set(T ListOptions::* option, const std::type_identity_t<T>& value) {
        changeIf(std::exchange(list_.*option, value) != value);
    }

    template <class T>
    void set(T StudyOptions::* option, const std::type_identity_t<T>& value) {
        changeIf(std::exchange(study_.*option, value) != value);
    }

    void sortBy(const std::string& column, bool descending);
    void setTableOpen(bool open);
    void toggleFold(const RunId& run);
    void toggleHeading(const std::string& key);

    /// Lists one project's or one sweep's runs, or with two empty names all runs.
    void showCollection(const std::string& project, const std::string& sweep);
    void showView(const std::string& name, const std::string& definition);
    [[nodiscard]] std::string definition() const;

    /// Lifts whatever would keep a new run of this project out of sight.
    void reveal(const std::string& project);

    /// Returns to all runs if the project or the sweep is gone.
    void follow(const WorkspaceView& view);
    void save() const;

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] QJsonObject toJson() const;
    void apply(const QJsonObject& json);
    [[nodiscard]] QString collectionKey() const;
    void remember();
    void changeIf(bool differs);

    QString settingsKey_;
    ListOptions list_;
    StudyOptions study_;
    std::string viewName_;
    QJsonObject remembered_; ///< By collectionKey().
};

} // namespace espalier
