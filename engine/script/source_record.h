#pragma once

#include "engine/run/api/trainer.h"
#include "engine/script/connection.h"
#include "engine/script/provenance.h"

namespace espalier::script {

/// Whether the trainer only repeats or evaluates a run, and so must leave that run's files and records alone.
inline bool visits(const run::TrainerContext& context) {
    return context.reproduces || !context.trains;
}

/// Fails if a segment that is recorded as exact would train with other code than was checked at planning.
/// `edited` says that the source differs from that which saved the starting checkpoint.
void requireAsPlanned(const run::TrainerContext& context, const Provenance& planned, const Provenance& now,
                      bool edited);

/// Keeps a segment's provenance up to date while its script trains.
class SourceRecord {
public:
    /// `ready` are the ranks' messages of that name. `fresh` says that no checkpoint was restored.
    SourceRecord(const run::TrainerContext& context, const Provenance& planned,
                 std::span<const Connection::Json> ready, bool fresh);

    /// The settings that the script has worked out, which are not the user's.
    [[nodiscard]] const Settings& derived() const { return provenance_.derived; }
    void addDerived(const Settings& derived);

    /// Takes what the ranks have imported since their last reports.
    void addImports(std::span<const Connection::Json> imports);

private:
    void note(const Connection::Json& imports);
    void addIntervals();
    void store() const;

    const run::TrainerContext* context_;
    Provenance provenance_;
    Provenance before_; ///< The modules as they were when the starting checkpoint was saved.
};

} // namespace espalier::script
