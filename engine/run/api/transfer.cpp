#include "engine/run/api/transfer.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/core/pattern.h"
#include "engine/data/weight_file.h"
#include "engine/history/db/record_codec.h"
#include "engine/history/runs/runs.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace espalier::run {
namespace {

const std::string prefix = "model/";

std::string listOf(std::vector<std::string> names) {
    constexpr std::size_t most = 24;
    const std::size_t count = names.size();
    names.resize(std::min(count, most));
    return count > most ? i18n("%1 and %2 more", joined(names), count - most) : joined(names);
}

std::vector<std::string> namesOf(const std::vector<store::ArrayInfo>& arrays) {
    std::vector<std::string> names(arrays.size());
    std::ranges::transform(arrays, names.begin(), &store::ArrayInfo::name);
    return names;
}

double takeReal(ByteReader& in, store::ElementType type) {
    if (type == store::ElementType::F16) {
        return store::halfValue(in.take<std::uint16_t>());
    }
    if (type == store::ElementType::BF16) {
        return store::bfloatValue(in.take<std::uint16_t>());
    }
    return type == store::ElementType::F32 ? in.take<float>() : in.take<double>();
}

/// The weights of a checkpoint or of a file, by their names without "model/".
class Source {
public:
    explicit Source(std::unique_ptr<history::CheckpointReader> reader) : reader_(std::move(reader)) {
        for (const store::StoredArray& array : reader_->manifest().arrays) {
            if (array.info.name.starts_with(prefix)) {
                arrays_.push_back({array.info.name.substr(prefix.size()), array.info.type, array.info.shape});
            }
        }
    }

    explicit Source(const Path& path)
        : file_(std::make_unique<data::WeightFile>(path)), arrays_(file_->arrays()) {}

    /// The model's weights that init.load matches and that this source has. Refuses what cannot be loaded.
    [[nodiscard]] std::vector<store::ArrayInfo> chosen(const Settings& settings,
                                                       const std::vector<store::ArrayInfo>& model) const {
        const Pattern pattern(settings.text("init.load"), "init.load");
        const bool otherColumns =
            reader_ &&
            settings.changedSince(history::Label::decode(reader_->manifest().label).segment.settings)
                .contains("data.meaning");
        std::vector<store::ArrayInfo> loaded;
        for (const store::ArrayInfo& ours : model) {
            if (file_ && pattern.foundIn(ours.name)) {
                file_->requireReadable(ours.name);
            }
            const auto theirs = std::ranges::find(arrays_, ours.name, &store::ArrayInfo::name);
            if (theirs == arrays_.end() || !pattern.foundIn(ours.name) ||
                (otherColumns && ours.name.starts_with("encoding."))) {
                continue;
            }
            if (theirs->shape != ours.shape || theirs->type > store::ElementType::BF16) {
                throwInvalidField(
                    "init.load",
                    "%1 is %2 there, but %3 with these settings. Give a pattern that leaves it out.",
                    ours.name, theirs->layout(), ours.layout());
            }
            loaded.push_back(ours);
        }
        if (loaded.empty()) {
            throwInvalidField("init.load",
                              "The pattern '%1' matches no weight that both have. There: %2. Here: %3.",
                              settings.text("init.load"), listOf(namesOf(arrays_)), listOf(namesOf(model)));
        }
        return loaded;
    }

    /// Reads the weight that has the name of `ours`, converted to the element type of `ours`.
    [[nodiscard]] std::string read(const store::ArrayInfo& ours) const {
        std::string bytes = file_ ? file_->read(ours.name) : reader_->readWhole(prefix + ours.name);
        if (const store::ElementType type =
                std::ranges::find(arrays_, ours.name, &store::ArrayInfo::name)->type;
            type != ours.type) {
            ByteWriter out;
            for (ByteReader in(bytes); in.left() > 0;) {
                const double value = takeReal(in, type);
                ours.type == store::ElementType::F64 ? out.put(value) : out.put(static_cast<float>(value));
            }
            bytes = out.data();
        }
        if (!store::allFinite(ours.type, bytesOf(bytes))) {
            throwInvalidField("init.load", "%1 holds a NaN or an infinity there.", ours.name);
        }
        return bytes;
    }

private:
    std::unique_ptr<history::CheckpointReader> reader_;
    std::unique_ptr<data::WeightFile> file_;
    std::vector<store::ArrayInfo> arrays_;
};

/// A run may have any name, so only a file that exists makes the other endings count.
bool namesFile(InputCheck inputCheck) {
    const std::string ending = lowered(Path(inputCheck.settings.text("init.from")).extension().native());
    const std::set<std::string> others = {".json", ".pt",  ".pth",  ".bin", ".ckpt",
                                          ".pkl",  ".npz", ".onnx", ".h5"};
    std::error_code ignored;
    return ending == ".safetensors" ||
           lowered(inputCheck.settings.text("init.from")).ends_with(".index.json") ||
           (others.contains(ending) &&
            std::filesystem::is_regular_file(inputCheck.anchor("init.from"), ignored));
}

void inspectSource(InputCheck& inputCheck, const std::vector<store::ArrayInfo>& model) {
    Settings& settings = inputCheck.settings;
    std::string origin;
    const Source source = [&] {
        if (namesFile(inputCheck)) {
            try {
                return Source(origin = inputCheck.anchor("init.from"));
            } catch (const Error& error) {
                throwInvalidField("init.from", "%1", error.what());
            }
        }
        std::unique_ptr<history::CheckpointReader> reader =
            inputCheck.open("init.from", settings.text("init.from"));
        const history::Checkpoint& checkpoint = reader->checkpoint();
        settings["init.checkpoint"] = checkpoint.id;
        origin = i18n(
            "'%1' at step %2",
            history::findRun(inputCheck.request.references(), checkpoint.run).value_or(history::Run()).name,
            checkpoint.step());
        return Source(std::move(reader));
    }();
    const std::vector<store::ArrayInfo> loaded = source.chosen(settings, model);
    for (const store::ArrayInfo& array : loaded) {
        std::ignore = source.read(array);
    }
    std::vector<store::ArrayInfo> fresh = model;
    std::erase_if(fresh,
                  [&](const store::ArrayInfo& array) { return std::ranges::count(loaded, array) > 0; });
    std::vector<std::string>& notices = inputCheck.result.notices;
    notices.push_back(i18n("Loads from %1: %2.", origin, listOf(namesOf(loaded))));
    notices.push_back(
        fresh.empty() ? i18n("All but the weights starts fresh, at step 0.")
                      : i18n("Starts fresh, at step 0: %1, and all other state.", listOf(namesOf(fresh))));
}

} // namespace

std::vector<Setting> transferSettings() {
    using namespace declare;
    return {fixed(input({"init.from", "Start from", std::string(),
                         "A safetensors file, an index of its shards, or a checkpoint such as base@best, "
                         "whose weights a new run begins with."},
                        Refers::ToPath)),
            fixed(input(
                {"init.load", "Load only", std::string(),
                 "A regular expression for the names of the weights to take from there; if empty, all."})),
            found("init.checkpoint", "Loaded from", "The id of the checkpoint that init.from named."),
            input({"optimizer.freeze", "Freeze", std::string(),
                   "A regular expression for the names of the weights that training leaves as they are."})};
}

void inspectTransfer(InputCheck& inputCheck) {
    Settings& settings = inputCheck.settings;
    const std::vector<store::ArrayInfo> model = inputCheck.result.type.weights(settings);
    if (!inputCheck.fromCheckpoint()) {
        settings["init.checkpoint"] = std::string();
        if (!settings.text("init.from").empty()) {
            inspectSource(inputCheck, model);
        } else if (!settings.text("init.load").empty()) {
            throwInvalidField("init.from", "init.load needs init.from: a safetensors file or a checkpoint.");
        }
    }
    if (!settings.text("optimizer.freeze").empty()) {
        std::vector<std::string> names = namesOf(model);
        std::erase_if(names, std::not_fn(frozenBy(settings)));
        if (names.empty()) {
            throwInvalidField("optimizer.freeze", "The pattern '%1' matches none of the weights: %2.",
                              settings.text("optimizer.freeze"), listOf(namesOf(model)));
        }
        inputCheck.result.notices.push_back(i18n("Frozen: %1.", listOf(names)));
    }
}

bool loadInitialWeights(history::Workspace& workspace, const Settings& settings, StateRegistry& state) {
    if (!settings.contains("init.checkpoint") || settings.text("init.from").empty()) {
        return false;
    }
    const Source source = settings.text("init.checkpoint").empty()
                              ? Source(Path(settings.text("init.from")))
                              : Source(std::make_unique<history::CheckpointReader>(
                                    workspace, settings.text("init.checkpoint")));
    std::vector<store::ArrayInfo> model = state.arraysUnder(prefix);
    std::erase_if(model, [](const store::ArrayInfo& array) { return array.type > store::ElementType::F64; });
    for (const store::ArrayInfo& array : source.chosen(settings, model)) {
        state.overwrite(prefix + array.name, bytesOf(source.read(array)));
    }
    return true;
}

Frozen frozenBy(const Settings& settings) {
    if (settings.text("optimizer.freeze").empty()) {
        return [](const std::string& /*name*/) { return false; };
    }
    return [pattern = Pattern(settings.text("optimizer.freeze"), "optimizer.freeze")](
               const std::string& name) { return pattern.foundIn(name); };
}

} // namespace espalier::run
