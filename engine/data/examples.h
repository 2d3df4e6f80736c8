#pragma once

#include "engine/core/hash.h"
#include "engine/core/settings.h"
#include "engine/store/files.h"

#include <functional>

// Reading the user's data for supervised training. docs/data.md says what is accepted.
namespace espalier::data {

/// A table's column, as it was understood.
struct Column {
    enum class Use : std::uint8_t { Input, Target, Ignored };

    std::string name;
    Use use = Use::Input;
    bool text = false;                   ///< False if the column holds numbers.
    std::vector<std::string> categories; ///< A text input's categories; its values index these.
    std::int64_t missing = 0;
    std::string sample;    ///< Its first few values, for a preview.
    std::string key = {};  ///< Its name without what does not tell it from the table's other columns.
    bool declared = false; ///< Whether data.categorical names it.
};

/// Inputs with their targets. The last `testCount` are the data's own test set.
struct Examples {
    std::int64_t count = 0;
    std::int64_t testCount = 0;

    /// The shape of one input: [input columns] for a table, and [height, width, channels] for a picture.
    Integers shape;
    std::vector<float> values;        ///< A table's inputs, row by row, with NaN for a missing one.
    std::vector<std::uint8_t> pixels; ///< The pictures' pixels, one picture after another.

    std::vector<float> targets;       ///< A class's index, or the number to predict.
    std::vector<std::string> classes; ///< Empty for regression.

    std::vector<Column> columns; ///< All of a table's columns, in the file's order.
    std::vector<std::string> notices;
    std::string
        corrected; ///< What the first releases read wrongly in this data, if anything is known of that.

    /// A hash of the inputs and targets as read, so it does not change with how or where the data is saved.
    Hash fingerprint;

    /// A hash of what the inputs and targets mean: the shape, the columns' names and kinds, their categories
    /// and the classes.
    Hash meaning;

    [[nodiscard]] bool arePictures() const { return shape.size() == 3; }
};

struct ExampleSource {
    Path path;                    ///< data.path: a table, a folder of pictures, or IDX files.
    std::string target = {};      ///< data.target: a table's column.
    std::string task = "auto";    ///< data.task: auto, classification or regression.
    std::string ignore = {};      ///< data.ignore: a table's columns, with commas between them.
    std::string decimal = "auto"; ///< data.decimal: auto, point or comma.
    std::int64_t pictureSize = 0; ///< data.image_size: the side to scale pictures to; 0 leaves them.
    std::int64_t memoryLimit = std::numeric_limits<std::int64_t>::max(); ///< In bytes.
    std::function<bool()> cancelled = {};
    std::string encoding = "auto"; ///< data.encoding: auto, or a name that iconv knows.
    std::string header = "auto";   ///< data.header: auto, yes or no.
    std::string categorical = {};  ///< data.categorical: a table's columns, with commas between them.
    bool keepCase = false;         ///< data.keep_case

    /// Finds the columns and the classes as the first releases did, for a run whose checkpoints need those.
    /// They took any first row for a header, merged folders that differ in case, and knew few names of test
    /// folders.
    bool firstRules = false;
};

/// Refuses what is ambiguous, broken or too large. The Error names the file and the row, and its field is the
/// setting that would help.
Examples readExamples(const ExampleSource& source);

/// The columns of a table whose target is yet to be chosen, from its first rows. Empty for other data.
std::vector<Column> previewColumns(const ExampleSource& source);

} // namespace espalier::data
