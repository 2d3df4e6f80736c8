#pragma once

#include "engine/history/db/catalog.h"
#include "engine/history/db/records.h"

#include <set>

namespace espalier::script {

/// What a segment records of the code that trained it.
struct Provenance {
    std::string script;                       ///< The script's key in `files`.
    std::map<std::string, std::string> files; ///< The user's own source, by path from the script's folder.
    std::string commit;
    bool dirty = false;
    std::string python;
    std::map<std::string, std::string> packages; ///< The version of each installed package.
    std::set<std::string> imported;              ///< The packages that were in use.
    Settings defaults;
    std::int64_t format =
        1;                 ///< The format in which the client saves a lineage that begins with this segment.
    Settings derived = {}; ///< The settings that the script has worked out, in place of their defaults.
    bool apart = false;    ///< The script's frameworks write into the run's own folder.

    /// The file of each module of the user's own, by the module's name. A package that the script is going to
    /// import is here too, although `files` lacks it.
    std::map<std::string, std::string> modules = {};

    /// A digest of each imported module that is not installed, wherever it lies, by the module's name.
    std::map<std::string, std::string> digests = {};

    [[nodiscard]] std::string encode() const;

    /// Throws a Fault::Damage if the record is malformed, or names a file by a path that is not plain.
    static Provenance decode(std::string_view json);

    /// Where writeSource() puts the script.
    [[nodiscard]] Path scriptIn(const Path& folder) const;
    void writeSource(store::Files& disk, const Path& folder, bool replace) const;

    /// One line, such as "train.py at commit 1a2b3c4, Python 3.11.2, torch 2.11.0".
    [[nodiscard]] std::string summary() const;
};

/// Names the modules whose digests differ, apart from those whose source both records have. Empty if there
/// are none.
std::string moduleChanges(const Provenance& before, const Provenance& after);

/// How the interpreter and the imported packages differ: "torch was 2.10.0 and is now 2.11.0".
std::vector<std::string> softwareChanges(const Provenance& before, const Provenance& after);

std::optional<Provenance> findProvenance(history::Catalog& catalog, const SegmentId& segment);
void storeProvenance(history::Catalog& catalog, const SegmentId& segment, const Provenance& provenance);

// A segment's command, and the pickles in its checkpoints, can do anything. So both are used only if
// the segment was made here, or the user has agreed.
void trust(history::Catalog& catalog, const SegmentId& segment, const std::string& command);
void distrust(history::Catalog& catalog, const SegmentId& segment);
std::set<std::string> trustedCommands(history::Catalog& catalog, const SegmentId& segment);

/// Whether the command is trusted for any segment. That is enough where no checkpoint is loaded.
bool hasAgreedTo(history::Catalog& catalog, const std::string& command);

} // namespace espalier::script
