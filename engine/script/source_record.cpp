#include "engine/script/source_record.h"

#include "engine/core/error.h"
#include "engine/history/db/workspace.h"
#include "engine/script/script_settings.h"

#include <algorithm>

namespace espalier::script {

void requireAsPlanned(const run::TrainerContext& context, const Provenance& planned, const Provenance& now,
                      bool edited) {
    const history::Segment& head = context.run.head;
    // A segment that has trained also lists the files that its script imported later.
    const auto differs = [&](const auto& file) {
        return planned.files.contains(file.first) && planned.files.at(file.first) != file.second;
    };
    if (context.trains && !head.start.empty() && head.inexact.empty() &&
        ((edited && !context.reproduces) || std::ranges::any_of(now.files, differs) ||
         !softwareChanges(planned, now).empty())) {
        fail(Fault::Work,
             "%1 or its packages changed while the run was queued. Resume it to go on with the new code.",
             now.script);
    }
}

SourceRecord::SourceRecord(const run::TrainerContext& context, const Provenance& planned,
                           std::span<const Connection::Json> ready, bool fresh)
    : context_(&context), provenance_(Provenance::decode(ready.front().at("provenance").dump())) {
    provenance_.defaults = planned.defaults;
    provenance_.apart = planned.apart;
    // The script may import any of the earlier modules again, long after this segment's last checkpoint.
    const history::Segment& head = context.run.head;
    before_.files = planned.files;
    before_.digests = planned.digests;
    if (std::optional<Provenance> earlier = findProvenance(context.workspace.catalog(), head.parent);
        earlier && !head.start.empty()) {
        before_.files.merge(earlier->files);
        before_.digests.merge(earlier->digests);
        provenance_.modules.merge(earlier->modules);
        provenance_.digests.insert(before_.digests.begin(), before_.digests.end());
    }
    for (const Connection::Json& each : ready) {
        note(each.value("imports", Connection::Json()));
    }
    if (fresh && provenance_.derived.contains("steps")) {
        addIntervals();
    }
    store();
}

void SourceRecord::addDerived(const Settings& derived) {
    provenance_.derived = provenance_.derived.with(derived);
    store();
}

void SourceRecord::addImports(std::span<const Connection::Json> imports) {
    std::ranges::for_each(imports, [this](const Connection::Json& each) { note(each); });
    if (!imports.empty()) {
        store();
    }
}

void SourceRecord::note(const Connection::Json& imports) {
    // A script that is only recorded tells of none.
    if (imports.is_null()) {
        return;
    }
    const auto update = [&](std::map<std::string, std::string>& known, const char* kind) {
        for (const auto& entry : imports.at(kind).items()) {
            known[entry.key()] = entry.value();
        }
    };
    update(provenance_.files, "files");
    update(provenance_.modules, "modules");
    update(provenance_.digests, "digests");
    const history::Segment& head = context_->run.head;
    if (const std::string changes = moduleChanges(before_, provenance_);
        !changes.empty() && (context_->reproduces || (!head.start.empty() && head.inexact.empty()))) {
        before_ = {};
        context_->lose(changes);
    }
    provenance_.imported.merge(imports.at("imported").get<std::set<std::string>>());
    for (const std::string& name : imports.at("edited").get<std::vector<std::string>>()) {
        if (!head.start.empty()) {
            context_->lose(i18n("%1 was edited before the script imported it again", name));
        }
    }
}

/// The intervals that were left at their defaults follow the number of steps that the script has given.
void SourceRecord::addIntervals() {
    const Settings& settings = context_->run.settings;
    const Settings usual = intervalsFor(settings.integer("steps"));
    for (const auto& [key, value] : intervalsFor(provenance_.derived.integer("steps"))) {
        if (!provenance_.defaults.contains(key) && settings.value(key) == usual.value(key)) {
            provenance_.derived[key] = value;
        }
    }
}

void SourceRecord::store() const {
    if (!visits(*context_)) {
        history::Catalog& catalog = context_->workspace.catalog();
        catalog.write(history::Catalog::Durable::No,
                      [&] { storeProvenance(catalog, context_->run.head.id, provenance_); });
    }
}

} // namespace espalier::script
