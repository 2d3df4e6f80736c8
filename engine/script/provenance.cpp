#include "engine/script/provenance.h"

#include "engine/core/error.h"
#include "engine/store/output_file.h"

#include <nlohmann/json.hpp>

#include <ranges>

namespace espalier::script {
namespace {

using Json = nlohmann::json;

std::ptrdiff_t levelsUp(const Path& path) {
    return std::count(path.begin(), path.end(), "..");
}

/// A plain path is relative and normalized. It has ".." only at its start, and no more than a real tree has.
bool isPlain(const std::string& name) {
    const Path path(name);
    return path.is_relative() && path.lexically_normal().string() == name && path.has_stem() &&
           path.filename() != "." && path.filename() != ".." && levelsUp(path) < 50 &&
           name.find('\0') == std::string::npos;
}

} // namespace

std::string Provenance::encode() const {
    Json record = {{"script", script},     {"files", files},
                   {"commit", commit},     {"dirty", dirty},
                   {"python", python},     {"packages", packages},
                   {"imported", imported}, {"defaults", Json::parse(toJson(defaults))}};
    // The hash of an older record names the folder of its script's copy, so that record must encode as it
    // did.
    if (format > 1) {
        record["format"] = format;
    }
    if (!derived.empty()) {
        record["derived"] = Json::parse(toJson(derived));
    }
    if (apart) {
        record["apart"] = true;
    }
    if (!modules.empty() || !digests.empty()) {
        record["modules"] = modules;
        record["digests"] = digests;
    }
    return record.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Provenance Provenance::decode(std::string_view json) {
    try {
        const Json record =
            Json::parse(json, [](int depth, auto /*event*/, Json& /*value*/) { return depth < 5; });
        Provenance provenance{record.at("script"),
                              record.at("files"),
                              record.at("commit"),
                              record.at("dirty"),
                              record.at("python"),
                              record.at("packages"),
                              record.at("imported"),
                              settingsFromJson(record.value("defaults", Json::object()).dump()),
                              record.value("format", 1),
                              settingsFromJson(record.value("derived", Json::object()).dump()),
                              record.value("apart", false),
                              record.value("modules", Json::object()),
                              record.value("digests", Json::object())};
        if (isPlain(provenance.script) && levelsUp(provenance.script) == 0 &&
            std::ranges::all_of(std::views::keys(provenance.files), isPlain) &&
            std::ranges::all_of(std::views::values(provenance.modules), isPlain)) {
            return provenance;
        }
    } catch (const Json::exception& error) {
        fail(Fault::Damage, "the record of the script's source is malformed: %1", error.what());
    }
    fail(Fault::Damage, "the record of the script's source has a path that leads elsewhere");
}

Path Provenance::scriptIn(const Path& folder) const {
    std::ptrdiff_t depth = 0;
    for (const auto& [name, text] : files) {
        depth = std::max(depth, levelsUp(name));
    }
    Path path = folder;
    while (depth-- > 0) {
        path /= "source";
    }
    return path / script;
}

void Provenance::writeSource(store::Files& disk, const Path& folder, bool replace) const {
    std::vector<std::unique_ptr<store::OutputFile>> written;
    for (const auto& [name, text] : files) {
        const Path path = (scriptIn(folder).parent_path() / name).lexically_normal();
        if (std::error_code error; !std::filesystem::create_directories(path.parent_path(), error) && error) {
            store::failOnFile(error.value(), "The folder %1 cannot be made: %2.", path.parent_path());
        }
        written.emplace_back(std::make_unique<store::OutputFile>(disk, path, replace))->append(text);
    }
    std::ranges::for_each(written, &store::OutputFile::commit);
}

std::string Provenance::summary() const {
    std::vector<std::string> parts = {
        commit.empty()
            ? script
            : i18n(dirty ? "%1 at commit %2 with changes" : "%1 at commit %2", script, commit.substr(0, 8)),
        "Python " + python};
    for (const auto& [name, version] : packages) {
        if (imported.contains(name)) {
            parts.push_back(joined({name, version}, " "));
        }
    }
    return joined(parts);
}

std::string moduleChanges(const Provenance& before, const Provenance& after) {
    std::vector<std::string> changed;
    for (const auto& [name, digest] : after.digests) {
        const auto was = before.digests.find(name);
        const auto file = after.modules.find(name);
        const bool recorded = file != after.modules.end() && before.files.contains(file->second) &&
                              after.files.contains(file->second);
        if (was != before.digests.end() && was->second != digest && !recorded) {
            changed.push_back(name);
        }
    }
    return changed.empty() ? ""
           : changed.size() == 1
               ? i18n("the module %1 has changed", changed.front())
               : i18n("%1 modules have changed, among them %2", changed.size(), changed.front());
}

std::vector<std::string> softwareChanges(const Provenance& before, const Provenance& after) {
    std::vector<std::string> changes;
    const auto compare = [&](const std::string& name, const std::string& was, const std::string& is) {
        if (was != is) {
            changes.push_back(i18n("%1 was %2 and is now %3", name, was, is));
        }
    };
    compare("Python", before.python, after.python);
    for (const auto& [name, version] : before.packages) {
        if (before.imported.contains(name) || after.imported.contains(name)) {
            compare(name, version,
                    after.packages.contains(name) ? after.packages.at(name) : i18n("not installed"));
        }
    }
    if (std::string modules = moduleChanges(before, after); !modules.empty()) {
        changes.push_back(std::move(modules));
    }
    return changes;
}

std::optional<Provenance> findProvenance(history::Catalog& catalog, const SegmentId& segment) {
    history::Catalog::Rows row = catalog.query("SELECT record FROM provenance WHERE segment = ?", segment);
    return row.next() ? std::optional(Provenance::decode(row.text())) : std::nullopt;
}

void storeProvenance(history::Catalog& catalog, const SegmentId& segment, const Provenance& provenance) {
    catalog.run("INSERT OR REPLACE INTO provenance VALUES (?, ?)", segment, provenance.encode());
}

void trust(history::Catalog& catalog, const SegmentId& segment, const std::string& command) {
    catalog.run("INSERT INTO trusted VALUES (?, ?) ON CONFLICT DO NOTHING", segment, command);
}

void distrust(history::Catalog& catalog, const SegmentId& segment) {
    catalog.run("DELETE FROM trusted WHERE segment = ?", segment);
}

bool hasAgreedTo(history::Catalog& catalog, const std::string& command) {
    return catalog.integer("SELECT 1 FROM trusted WHERE command = ?", command) != 0;
}

std::set<std::string> trustedCommands(history::Catalog& catalog, const SegmentId& segment) {
    const auto commands =
        history::firstColumn(catalog.query("SELECT command FROM trusted WHERE segment = ?", segment));
    return {commands.begin(), commands.end()};
}

} // namespace espalier::script
