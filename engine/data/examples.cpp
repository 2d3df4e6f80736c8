#include "engine/data/examples.h"

#include "engine/core/encoding.h"
#include "engine/data/pictures/idx.h"
#include "engine/data/pictures/picture_folder.h"
#include "engine/data/reading.h"
#include "engine/data/tables/names.h"
#include "engine/data/tables/table.h"

namespace espalier::data {
namespace {

void checkSettings(const ExampleSource& source) {
    if (source.task != "auto" && source.task != "classification" && source.task != "regression") {
        throwInvalidField("data.task", "data.task is '%1', and must be auto, classification or regression.",
                          source.task);
    }
    if (source.decimal != "auto" && source.decimal != "point" && source.decimal != "comma") {
        throwInvalidField("data.decimal", "data.decimal is '%1', and must be auto, point or comma.",
                          source.decimal);
    }
    if (source.encoding != "auto" && !isKnownEncoding(source.encoding)) {
        throwInvalidField(
            "data.encoding",
            "data.encoding is '%1', and must be auto or a name that iconv --list shows, such as "
            "utf-8, gbk, shift_jis or windows-1251.",
            source.encoding);
    }
    if (source.pictureSize < 0 || source.pictureSize > maxPictureSide) {
        throwInvalidField("data.image_size", "data.image_size is %1, and must be from 0 to %2.",
                          source.pictureSize, maxPictureSide);
    }
}

Examples readAny(const ExampleSource& source) {
    const bool idx = isIdx(source.path);
    if (!idx && !isFolder(source.path)) {
        return readTable(source);
    }
    if (source.task == "regression") {
        throwInvalidField("data.task", "%1 holds pictures in classes, so data.task cannot be regression.",
                          source.path);
    }
    return idx ? readIdx(source) : readPictureFolder(source);
}

void putNames(ByteWriter& record, const std::vector<std::string>& names) {
    record.put(names.size());
    for (const std::string& key : distinctKeys(names)) {
        record.putText(key);
    }
}

Hash meaningOf(const Examples& examples) {
    ByteWriter record;
    record.put(hashOf(examples.shape));
    for (const Column& column : examples.columns) {
        if (column.use != Column::Use::Ignored) {
            record.put(column.use).putText(column.key);
            putNames(record,
                     column.use == Column::Use::Input ? column.categories : std::vector<std::string>());
        }
    }
    putNames(record, examples.classes);
    return Hash::of(record.data());
}

Hash fingerprintOf(const Examples& examples) {
    ByteWriter record;
    record.put(examples.count).put(examples.testCount).put(hashOf(examples.shape));
    record.put(hashOf(examples.values)).put(hashOf(examples.pixels)).put(hashOf(examples.targets));
    return Hash::of(record.data());
}

} // namespace

Examples readExamples(const ExampleSource& source) {
    checkSettings(source);
    checkFashionMnistInstalled(source.path);
    checkDataPath(source.path);
    Examples examples = readAny(source);
    examples.fingerprint = fingerprintOf(examples);
    examples.meaning = meaningOf(examples);
    return examples;
}

std::vector<Column> previewColumns(const ExampleSource& source) {
    try {
        checkDataPath(source.path);
        return isFolder(source.path) || isIdx(source.path) ? std::vector<Column>() : previewTable(source);
    } catch (const Error&) {
        return {}; // readExamples gives the cause.
    }
}

} // namespace espalier::data
