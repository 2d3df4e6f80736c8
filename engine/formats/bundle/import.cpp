#include "engine/formats/bundle/import.h"

#include "engine/core/error.h"
#include "engine/history/db/marks.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/history/series/metrics.h"

#include <algorithm>

namespace espalier::formats {
namespace {

/// Decides, inside the transaction, where the bundle's checkpoint belongs.
class Arrival {
public:
    Arrival(history::Workspace& workspace, const run::TrainerType& type, const BundleContents& contents)
        : workspace_(workspace), catalog_(workspace.catalog()), type_(type), contents_(contents),
          checkpoint_(contents.checkpoint) {}

    Imported settle(history::Checkpoint& record) {
        addSegments();
        const std::optional<history::Checkpoint> known = history::findCheckpoint(catalog_, checkpoint_.id);
        if (known && (known->digest != checkpoint_.digest || known->segment != checkpoint_.segment ||
                      known->step() != checkpoint_.step())) {
            throwInvalid(
                "The bundle's checkpoint has the id of another in this workspace, so nothing was imported.");
        }
        if (!known || !known->stored()) {
            // The checkpoint's data now comes from outside, even if its segment was trained here.
            script::distrust(catalog_, checkpoint_.segment);
        }
        Imported imported;
        if (const std::optional<history::Run> owner = known ? living(known->run) : std::nullopt;
            owner && known && history::isOn(history::lineageOf(catalog_, *owner), *known)) {
            imported = restore(*owner, *known);
        } else if (const std::optional<history::Run> run = living(contents_.run.id); run && continues(*run)) {
            imported = advance(*run);
        } else {
            imported = addRun();
        }
        record.run = imported.run;
        history::setMark(catalog_, record.id, history::SyncMark::Absent, false);
        return imported;
    }

private:
    std::optional<history::Run> living(const RunId& id) {
        std::optional<history::Run> run = history::findRun(workspace_, id);
        return run && !run->deleted ? run : std::nullopt;
    }

    void addSegments() {
        for (const history::SegmentRange& range : contents_.lineage) {
            history::Segment segment = range.segment;
            segment.settings = type_.schema.resolve(segment.settings);
            std::optional<history::Segment> known = history::findSegment(catalog_, segment.id);
            if (known) {
                known->settings = type_.schema.resolve(known->settings);
            }
            if (known && *known != segment) {
                throwInvalid(
                    "A segment of the bundle has the id of another in this workspace, so nothing was "
                    "imported.");
            }
            history::insertSegment(catalog_, segment);
        }
        lineage_ = history::lineageTo(catalog_, checkpoint_.segment, checkpoint_.step());
    }

    /// Whether the bundle continues an idle run: the run's whole lineage is the beginning of the bundle's.
    [[nodiscard]] bool continues(const history::Run& run) const {
        return !run.active() && run.progress.step < checkpoint_.step() &&
               std::ranges::any_of(
                   lineage_,
                   [&](const history::SegmentRange& range) {
                       return range.segment.id == run.head.id && range.endStep >= run.progress.step;
                   });
    }

    /// The run as it stands at the bundle's checkpoint.
    [[nodiscard]] history::Run arrived(history::Run run) const {
        run.head = lineage_.back().segment;
        run.settings = run.head.settings.with(
            type_.schema.only(Change::Anytime, type_.schema.accept(contents_.run.settings)));
        run.progress = checkpoint_.progress;
        run.state = checkpoint_.step() >= run.settings.integer("steps") ? history::RunState::Finished
                                                                        : history::RunState::Stopped;
        run.note.clear();
        return run;
    }

    void addRecords(const RunId& run, std::int64_t afterStep) {
        for (history::Checkpoint record : contents_.earlier) {
            if (record.step() > afterStep) {
                record.run = run;
                history::insertRecord(catalog_, record);
            }
        }
    }

    Imported restore(const history::Run& owner, const history::Checkpoint& known) {
        if (known.hasData()) {
            return {owner.id, i18n(known.stored() ? "The checkpoint at step %1 is already here, in '%2'."
                                                  : "Repaired the checkpoint at step %1 of '%2'.",
                                   known.step(), owner.name)};
        }
        // Without a pin, the policy that pruned the checkpoint would do so again at once.
        history::pinRecord(catalog_, known.id);
        return {owner.id, i18n("Restored the pruned checkpoint at step %1 of '%2', and pinned it.",
                               known.step(), owner.name)};
    }

    Imported advance(const history::Run& run) {
        addRecords(run.id, run.progress.step);
        // The run keeps this workspace's retention policy: another could prune what the user chose to keep.
        history::Run moved = arrived(run);
        moved.settings = moved.settings.with(type_.schema.only(Change::Anytime, run.settings));
        history::moveRun(catalog_, moved);
        return {run.id, i18n("Moved '%1' forward from step %2 to %3.", run.name, run.progress.step,
                             checkpoint_.step())};
    }

    Imported addRun() {
        history::Run run = arrived(contents_.run);
        run.id = history::findRun(workspace_, run.id) ? newId() : run.id;
        run.name = history::freeName(catalog_, run.name);
        run.created = wallTime();
        // What a fork inherited stays its parent's, so that the two join up if the parent arrives later.
        for (const history::Checkpoint& record : contents_.earlier) {
            if (record.run != contents_.run.id && !history::findRun(workspace_, record.run)) {
                history::insertRecord(catalog_, record);
            }
        }
        std::int64_t originStep = -1;
        for (const history::Checkpoint& shared :
             history::checkpointsOn(catalog_, lineage_, history::Records::All)) {
            const std::optional<history::Run> owner = history::findRun(workspace_, shared.run);
            const bool anothers =
                owner ? !owner->deleted && history::isOn(history::lineageOf(catalog_, *owner), shared)
                      : shared.run != run.id;
            if (shared.step() < checkpoint_.step() && anothers) {
                run.origin = shared.id;
                originStep = shared.step();
            }
        }
        history::insertRun(catalog_, run);
        addRecords(run.id, originStep);
        return {run.id, i18n("Imported '%1' at step %2.", run.name, checkpoint_.step())};
    }

    history::Workspace& workspace_;
    history::Catalog& catalog_;
    const run::TrainerType& type_;
    const BundleContents& contents_;
    const history::Checkpoint& checkpoint_;
    history::Lineage lineage_;
};

} // namespace

Imported importBundle(history::Workspace& workspace, const run::Registry& registry, BundleReader& bundle) {
    const BundleContents& contents = bundle.contents();
    const run::TrainerType& type = registry.trainer(contents.run.trainer);
    if (!type.trainable()) {
        throwInvalid("The bundle holds a checkpoint for the trainer '%1', which has none.", type.name);
    }
    workspace.restoreReserve();
    Imported imported;
    history::addCheckpoint(workspace, [&](history::ChunkSink& sink) {
        bundle.readChunks(
            [&](store::ChunkKind kind, const Hash& hash, Bytes data) { sink.add(kind, hash, data); });
        history::Checkpoint record = contents.checkpoint;
        return sink.commit(record, bundle.manifest(), [&] {
            imported = Arrival(workspace, type, contents).settle(record);
            history::Catalog& catalog = workspace.catalog();
            bundle.readExtras(
                [&](const SegmentId& segment, const script::Provenance& provenance) {
                    if (!script::findProvenance(catalog, segment)) {
                        script::distrust(catalog, segment);
                        script::storeProvenance(catalog, segment, provenance);
                    }
                },
                [&](const SegmentId& segment, const history::Artifact& artifact) {
                    history::insertArtifact(catalog, segment, artifact);
                });
            bundle.readPoints([&](const SegmentId& segment, std::span<const history::KeyedPoint> points) {
                history::insertPoints(workspace.catalog(), segment, points);
            });
        });
    });
    return imported;
}

} // namespace espalier::formats
