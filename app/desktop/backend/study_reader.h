#pragma once

#include "app/desktop/backend/shown_run.h"

#include <unordered_set>

namespace espalier {

/// Fills the parts of a view that describe many runs together. Each is worked out again only if the runs or
/// the options that it depends on have changed.
class StudyReader {
public:
    StudyReader(history::Workspace& workspace, const run::Registry& registry, RunIndex& index)
        : workspace_(workspace), registry_(registry), index_(index) {}

    /// Takes in the runs that the index lists, and applies the brushes to them. In a hurry, a table of
    /// thousands keeps the columns and the colours that it had.
    void readListed(WorkspaceView& view, bool hurried);

    /// Whether the brushes leave the run in.
    [[nodiscard]] bool admits(const RunIndex::Slot* slot) const { return !brushedOut_.contains(slot); }

    /// Fills the variation, the colouring, the table and the tabs Study and Groups.
    void readRest(WorkspaceView& view, std::span<ShownRun* const> shownRuns);

private:
    using Records = std::vector<const history::Run*>;

    /// A value that is kept for as long as its key stays the same.
    template <class Key, class T>
    class Memo {
    public:
        template <class Make>
        const std::shared_ptr<const T>& operator()(const Key& key, const Make& make) {
            if (!value_ || key != key_) {
                value_ = std::make_shared<const T>(make());
                key_ = key;
            }
            return value_;
        }

    private:
        Key key_{};
        std::shared_ptr<const T> value_;
    };

    using Keys = std::vector<std::string>;
    using Ids = std::vector<RunId>;

    Colouring colour(const WorkspaceView& view, const Records& subject, const Records& shown);
    GroupsView tabulate(const StudyOptions& options, const Records& all);

    history::Workspace& workspace_;
    const run::Registry& registry_;
    RunIndex& index_;
    study::Grouper group_{workspace_.catalog(), registry_};
    Records listed_;
    std::shared_ptr<const study::Variation> listedVariation_;
    bool lags_ = false; ///< The next view brings the columns and the colours up to date.
    Keys columns_;
    std::shared_ptr<const StudyView> uncoloured_;
    std::unordered_set<const RunIndex::Slot*> brushedOut_;
    std::shared_ptr<const Colouring> coloured_ = std::make_shared<Colouring>(); ///< The last view's.

    Memo<std::tuple<std::int64_t, bool, Ids>, study::Variation> variation_;
    Memo<std::tuple<std::int64_t, Keys, bool>, StudyView> layout_;
    Memo<std::tuple<std::int64_t, bool, Ids, RunId, Keys, std::string>, Colouring> colouring_;
    Memo<std::tuple<std::shared_ptr<const StudyView>, std::shared_ptr<const Colouring>>, StudyView> study_;
    Memo<std::tuple<std::int64_t, ListOptions, StudyOptions, Keys>, RunTable> table_;
    Memo<std::tuple<std::int64_t, StudyOptions, Ids>, GroupsView> groups_;

    std::tuple<history::Ranking, study::Moment> sampled_; ///< What the samples are of.
    std::unordered_map<RunId, std::pair<std::int64_t, history::Score>, std::hash<Id>>
        samples_; ///< With revisions.
};

} // namespace espalier
