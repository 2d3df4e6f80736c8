#include "engine/trainers/supervised/data_settings.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/core/random.h"
#include "engine/data/tables/names.h"
#include "engine/devices/host.h"
#include "engine/run/api/data_findings.h"
#include "engine/trainers/supervised/encoding.h"

#include <mutex>
#include <numeric>

namespace espalier::trainers {
namespace {

/// Data that is in use, so that runs share one copy.
class ExampleCache {
public:
    static std::shared_ptr<const data::Examples> find(const std::string& key) {
        const std::scoped_lock lock(mutex);
        return entries.contains(key) ? entries.at(key).lock() : nullptr;
    }

    static std::shared_ptr<const data::Examples> put(data::Examples examples) {
        const std::scoped_lock lock(mutex);
        std::erase_if(entries, [](const auto& entry) { return entry.second.expired(); });
        std::weak_ptr<const data::Examples>& entry =
            entries[examples.fingerprint.hex() + examples.meaning.hex()];
        std::shared_ptr<const data::Examples> held = entry.lock();
        entry = held = held ? held : std::make_shared<data::Examples>(std::move(examples));
        return held;
    }

private:
    static inline std::mutex mutex;
    static inline std::map<std::string, std::weak_ptr<const data::Examples>> entries;
};

/// The values of data.reading.
enum Reading : std::uint8_t {
    Unknown,    ///< The run was stored by one of the first releases.
    FirstRules, ///< It goes on with their columns and classes, although they are wrong.
    Present,
};

data::ExampleSource sourceOf(const Settings& settings) {
    return {.path = settings.text("data.path"),
            .target = settings.text("data.target"),
            .task = settings.text("data.task"),
            .ignore = settings.text("data.ignore"),
            .decimal = settings.text("data.decimal"),
            .pictureSize = settings.integer("data.image_size"),
            .memoryLimit = devices::hostDevice().freeBytes,
            .encoding = settings.text("data.encoding").empty()
                            ? "auto"
                            : lowered(trimmed(settings.text("data.encoding"))),
            .header = settings.text("data.header"),
            .categorical = settings.text("data.categorical"),
            .keepCase = settings.flag("data.keep_case"),
            .firstRules = settings.integer("data.reading") == FirstRules};
}

Settings layoutOf(const data::Examples& examples) {
    return {{"data.meaning", examples.meaning.hex()},
            {"data.shape", examples.shape},
            {"data.features", std::ssize(featuresOf(examples))},
            {"data.classes", std::ssize(examples.classes)}};
}

data::Examples readBy(Reading reading, run::InputCheck& inputCheck) {
    inputCheck.settings["data.reading"] = std::int64_t{reading};
    data::ExampleSource source = sourceOf(inputCheck.settings);
    source.cancelled = inputCheck.request.cancelled;
    return data::readExamples(source);
}

/// Reads by the present rules, unless only the first rules give what the checkpoint was trained on.
data::Examples readToFit(run::InputCheck& inputCheck) {
    const Settings saved = inputCheck.fromCheckpoint() ? inputCheck.savedWith() : Settings();
    if (saved.empty() || saved.integer("data.reading") != Unknown) {
        return readBy(!saved.empty() && saved.integer("data.reading") == FirstRules ? FirstRules : Present,
                      inputCheck);
    }
    std::string cause = i18n("its classes are other than that version found");
    try {
        data::Examples examples = readBy(Present, inputCheck);
        if (layoutOf(examples).changedSince(saved).empty()) {
            return examples;
        }
    } catch (const Error& error) {
        cause = error.field() == "data.header"
                    ? i18n("its first row looks like data, and was taken for a header")
                    : cause;
    }
    data::Examples examples = readBy(FirstRules, inputCheck);
    inputCheck.result.inexact =
        i18n("an earlier version misread %1: %2, and the run goes on so to fit its checkpoint",
             inputCheck.settings.text("data.path"), cause);
    return examples;
}

std::int64_t validationCount(const data::Examples& examples, const Settings& settings) {
    const std::int64_t count = examples.count - examples.testCount;
    return std::min(count - 1, static_cast<std::int64_t>(
                                   std::ceil(settings.real("data.validation") * static_cast<double>(count))));
}

std::string tableOf(const std::vector<data::Column>& columns) {
    std::vector<std::vector<std::string>> rows = {
        {i18n("Column"), i18n("Use"), i18n("Type"), i18n("Missing"), i18n("Values")}};
    for (const data::Column& column : columns) {
        const std::string type = !column.text ? i18n("numbers")
                                 : column.categories.empty()
                                     ? i18n("text")
                                     : i18n("%1 categories", column.categories.size());
        rows.push_back({column.name,
                        column.use == data::Column::Use::Input    ? i18n("input")
                        : column.use == data::Column::Use::Target ? i18n("target")
                                                                  : i18n("ignored"),
                        type, groupedNumber(column.missing), column.sample});
    }
    return columns.empty() ? "" : run::alignedText(rows);
}

std::string previewOf(const data::Examples& examples, const Settings& settings) {
    const Integers& shape = examples.shape;
    const std::int64_t held = validationCount(examples, settings);
    const std::string inputs = examples.arePictures() ? i18n("%1 pictures of %2 × %3 × %4", examples.count,
                                                             shape[0], shape[1], shape[2])
                                                      : i18n("%1 rows", examples.count);
    const std::string summary =
        i18n("%1, %2: %3 to train on, %4 to validate, %5 to test.", inputs,
             examples.classes.empty() ? i18n("with a number to predict")
                                      : i18n("in %1 classes", examples.classes.size()),
             examples.count - examples.testCount - held, held, examples.testCount);
    const std::string classes =
        examples.classes.empty() ? "" : "\n" + i18n("Classes: %1.", data::someOf(examples.classes));
    return summary + classes + (examples.arePictures() ? "" : "\n" + tableOf(examples.columns));
}

} // namespace

std::vector<Setting> exampleSettings() {
    using namespace declare;
    const auto number = [](std::string key, std::string label, std::string help) {
        return input(whole(std::move(key), std::move(label), 0, 0, 1e15, std::move(help)), Refers::ToFinding);
    };
    return {
        prominent(
            input({"data.path", "Data", std::string(),
                   "A CSV or TSV table, a folder with a folder of pictures for each class, or IDX files."},
                  Refers::ToPath)),
        prominent(input({"data.target", "Target column", std::string(),
                         "The column of a table that is to be predicted."})),
        fixed(input(choice("data.task", "Task", {"auto", "classification", "regression"},
                           "auto classifies by text, and by a few whole numbers."))),
        fixed(input({"data.ignore", "Ignored columns", std::string(),
                     "A table's columns that are no inputs, with commas between them."})),
        fixed(input({"data.categorical", "Categorical columns", std::string(),
                     "A table's columns that hold categories although they look like numbers or identifiers, "
                     "with commas between them."})),
        fixed(input({"data.keep_case", "Keep letter case", false,
                     "Whether a table's values that differ only in letter case, such as AA and Aa, are "
                     "different categories."})),
        input(choice(
            "data.header", "Header row", {"auto", "yes", "no"},
            "Whether a table's first row names its columns. Without one, the columns are numbered from 1.")),
        input({"data.encoding", "Encoding", std::string("auto"),
               "A table's encoding, such as gbk or shift_jis. auto reads UTF-8, UTF-16 and Windows-1252."}),
        input(choice("data.decimal", "Decimal mark", {"auto", "point", "comma"},
                     "Settles a table whose numbers, such as 1,234, can be read either way.")),
        fixed(
            input(whole("data.image_size", "Picture size", 0, 0, 4096,
                        "Scales a folder's pictures to a square of this side; 0 leaves them as they are."))),
        fixed(input(real("data.validation", "Validation share", 0.1, 0.9,
                         "The share of the examples that is held out, and evaluated on."))),
        fixed(whole("data.split_seed", "Split seed", 0, 0, 1e15,
                    "Picks those. It is apart from the seed, so that all runs are judged on the same.")),
        run::fingerprintSetting(),
        found("data.meaning", "Meaning", "Identifies the kinds of inputs, their categories and the classes."),
        input(widths("data.shape", "Input shape", {1},
                     "Of one example: its columns, or a picture's height, width and channels."),
              Refers::ToFinding),
        number("data.features", "Features", "The network's inputs for a table's row."),
        number("data.classes", "Classes", "How many there are; 0 for regression."),
        number("data.reading", "Reading",
               "The version of the rules by which the data's columns and classes are found."),
        number("data.count", "Examples", "How many there are, those held out included."),
        number("data.test_count", "Test examples", "How many of them are the data's own test set.")};
}

void inspectExamples(run::InputCheck& inputCheck) {
    Settings& settings = inputCheck.settings;
    run::ProbeResult& result = inputCheck.result;
    if (settings.text("data.path").empty()) {
        throwInvalidField("data.path", "Set data.path to a table, a folder of pictures, or IDX files.");
    }
    run::locateData(inputCheck);
    std::shared_ptr<const data::Examples> examples;
    try {
        examples = ExampleCache::put(readToFit(inputCheck));
    } catch (const Error& error) {
        result.preview =
            error.field() == "data.target" ? tableOf(data::previewColumns(sourceOf(settings))) : "";
        throw;
    }
    const Settings layout = layoutOf(*examples);
    result.preview = previewOf(*examples, settings);
    if (inputCheck.fromCheckpoint() && !layout.changedSince(inputCheck.savedWith()).empty()) {
        throwInvalidField(
            "data.path",
            "The data in %1 has other columns, categories, classes or gaps than before, or another "
            "target, so the checkpoint does not fit. Fork with only some of the weights.",
            settings.text("data.path"));
    }
    settings = settings.with(layout).with(
        {{"data.count", examples->count}, {"data.test_count", examples->testCount}});
    run::recordFingerprint(inputCheck, examples->fingerprint,
                           inputCheck.fromCheckpoint() &&
                                   inputCheck.savedWith().integer("data.reading") == Unknown
                               ? examples->corrected
                               : "");
    std::ranges::copy(examples->notices, std::back_inserter(result.notices));
    result.inputs.push_back(examples);
}

std::shared_ptr<const data::Examples> examplesOf(const Settings& settings) {
    const std::string key = settings.text("data.fingerprint") + settings.text("data.meaning");
    std::shared_ptr<const data::Examples> examples = ExampleCache::find(key);
    examples = examples ? examples : ExampleCache::put(data::readExamples(sourceOf(settings)));
    run::requireFingerprint(
        settings, examples->meaning.hex() == settings.text("data.meaning") ? examples->fingerprint : Hash());
    return examples;
}

Split::Split(const data::Examples& examples, const Settings& settings)
    : training(examples.count - examples.testCount), test(examples.testCount) {
    std::iota(test.begin(), test.end(), std::ssize(training));
    // Each row gets its own draw, so that nearly all rows stay in their set when more are added.
    std::vector<double> draws(training.size());
    const RandomStream random(settings.integer("data.split_seed"), "validation");
    for (std::int64_t row = 0; row < std::ssize(training); ++row) {
        draws[training[row] = row] = random.uniform(0, row);
    }
    std::ranges::nth_element(training, training.end() - validationCount(examples, settings), {},
                             [&](std::int64_t row) { return draws[row]; });
    validation.assign(training.end() - validationCount(examples, settings), training.end());
    training.resize(training.size() - validation.size());
    // Rows are read faster in the file's order.
    std::ranges::sort(training);
    std::ranges::sort(validation);
}

} // namespace espalier::trainers
