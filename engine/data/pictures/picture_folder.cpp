#include "engine/data/pictures/picture_folder.h"

#include "engine/data/pictures/picture.h"
#include "engine/data/reading.h"
#include "engine/data/tables/names.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace espalier::data {
namespace {

constexpr std::int64_t maxPictures = 5'000'000;

/// Unreadable picture formats count too, so that their files are refused rather than skipped.
bool isNamedAsPicture(const Path& path) {
    static const std::set<std::string> extensions{".png", ".jpg",  ".jpeg", ".jpe",  ".jfif", ".bmp", ".gif",
                                                  ".tif", ".tiff", ".webp", ".heic", ".avif", ".ppm", ".pgm"};
    return extensions.contains(lowered(path.extension().native()));
}

bool hasFolders(const Path& folder) {
    return std::ranges::any_of(entriesOf(folder), isFolder);
}

/// A folder's name without what people add to train and test, as in training_set, seg_test or TrainImages.
std::string roleOf(const Path& folder) {
    std::string role = nameKey(folder.filename().native());
    std::erase_if(
        role, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '.' || (c >= '0' && c <= '9'); });
    for (const std::string_view filler :
         {"dataset", "data", "sets", "set", "images", "image", "imgs", "img", "split", "seg"}) {
        if (const std::size_t at = role.find(filler); at != std::string::npos) {
            role.erase(at, filler.size());
        }
    }
    return role;
}

using Roles = std::span<const std::string_view>;
constexpr std::array<std::string_view, 2> trainingRoles{"train", "training"};
constexpr std::array<std::string_view, 7> testRoles{"test",       "testing", "val", "valid",
                                                    "validation", "eval",    "dev"};

class FolderReader {
public:
    explicit FolderReader(const ExampleSource& source) : source_(source) {}

    Examples read() {
        const Path train = partNamed(trainingRoles);
        if (train.empty()) {
            listTraining(source_.path);
        } else {
            listTraining(train);
            listTest(train);
        }
        if (skipped_ > 0) {
            result_.notices.push_back(
                i18n("Files that are not pictures in a class's folder are skipped, %1 in all, such as %2.",
                     skipped_, firstSkipped_));
        }
        result_.count = std::ssize(files_);
        const int deepest = readPictures(DeepGrey::Scaled);
        if (deepest > 0 && deepest <= 255) {
            readPictures(DeepGrey::Clipped);
            result_.notices.push_back(
                i18n("The grey pictures with 16 bits reach only %1, so their values are used as they are.",
                     deepest));
        } else if (constexpr int quarter = 65535 / 4; deepest > 0 && deepest <= quarter) {
            result_.notices.push_back(i18n(
                "The grey pictures with 16 bits reach only %1 of 65,535, so only %2 levels remain in 8 bits. "
                "Stretch their values to the full range.",
                deepest, (deepest + 128) / 257 + 1));
        }
        return std::move(result_);
    }

private:
    /// Returns the greatest value in the grey pictures with 16 bits.
    int readPictures(DeepGrey deepGrey) {
        result_.shape.clear();
        result_.pixels.clear();
        int deepest = 0;
        for (const Path& file : files_) {
            checkCancelled(source_);
            Picture picture = readPicture(file, deepGrey);
            deepest = std::max(deepest, picture.deepestGrey);
            result_.corrected = picture.corrected.empty() ? result_.corrected : picture.corrected;
            add(file, source_.pictureSize > 0
                          ? scaled(std::move(picture), static_cast<int>(source_.pictureSize))
                          : std::move(picture));
        }
        return deepest;
    }

    /// The first folder of folders that has one of these roles, or an empty path. A plain name comes first.
    Path partNamed(Roles roles) {
        const std::vector<Path> entries = entriesOf(source_.path);
        for (const bool plain : {true, false}) {
            for (const std::string_view role : plain || !source_.firstRules ? roles : Roles()) {
                for (const Path& entry : entries) {
                    if ((plain ? nameKey(entry.filename().native()) : roleOf(entry)) == role &&
                        isFolder(entry) && hasFolders(entry)) {
                        result_.corrected = plain ? result_.corrected
                                                  : i18n("it did not know the role of %1", entry.filename());
                        return entry;
                    }
                }
            }
        }
        return {};
    }

    void refusePartsAsClasses(const std::multimap<std::string, Path>& folders) const {
        const auto withRole = [&](Roles roles) {
            return std::ranges::find_if(folders, [&](const auto& entry) {
                return std::ranges::count(roles, roleOf(entry.second)) > 0;
            });
        };
        if (const auto train = withRole(trainingRoles), test = withRole(testRoles);
            train != folders.end() && test != folders.end() && !source_.firstRules) {
            throwInvalidField("data.path",
                              "%1 and %2 look like the training and the test set, and not like classes. "
                              "Give each of them a folder of pictures for each class.",
                              train->second, test->second);
        }
    }

    void skip(const Path& file) {
        if (skipped_++ == 0) {
            firstSkipped_ = file;
        }
    }

    /// Returns the subfolders by the key of their class. Only letter case can tell two similar names apart.
    std::multimap<std::string, Path> classFolders(const Path& folder) {
        std::multimap<std::string, Path> folders;
        for (const Path& entry : entriesOf(folder)) {
            if (const std::string name = entry.filename(); isFolder(entry)) {
                folders.emplace(nameKey(name) + '\0' + (source_.firstRules ? "" : casedKey(name)), entry);
            } else {
                skip(entry);
            }
        }
        return folders;
    }

    void listPictures(const Path& folder, float target) {
        checkCancelled(source_);
        for (const Path& entry : entriesOf(folder)) {
            // A link to a folder is not followed here, because it could lead in a circle.
            if (std::error_code ignored; is_directory(symlink_status(entry, ignored))) {
                listPictures(entry, target);
            } else if (isNamedAsPicture(entry)) {
                files_.push_back(entry);
                result_.targets.push_back(target);
            } else {
                skip(entry);
            }
        }
        if (files_.size() > maxPictures) {
            throwInvalidField("data.path", "%1 has more than %2 pictures, which is the limit.", source_.path,
                              maxPictures);
        }
    }

    void listTraining(const Path& folder) {
        const std::multimap<std::string, Path> folders = classFolders(folder);
        if (folders.size() > maxClasses) {
            throwInvalidField("data.path", "%1 has %2 classes, and the limit is %3.", folder, folders.size(),
                              maxClasses);
        }
        refusePartsAsClasses(folders);
        for (const auto& [key, path] : folders) {
            const auto [place, added] = classes_.emplace(key, static_cast<float>(classes_.size()));
            if (added) {
                result_.classes.emplace_back(stripped(path.filename().native()));
            }
            const std::size_t before = files_.size();
            listPictures(path, place->second);
            if (files_.size() == before) {
                throwInvalidField("data.path",
                                  "%1 would be a class, but holds no pictures. Add some or remove it.", path);
            }
        }
        if (classes_.size() < 2) {
            throwInvalidField(
                "data.path",
                "%1 needs a folder of pictures for each class, and two at least. For a table, choose "
                "the file itself.",
                folder);
        }
    }

    void listTest(const Path& train) {
        const Path test = partNamed(testRoles);
        for (const Path& entry : entriesOf(source_.path)) {
            if (entry != train && entry != test && isFolder(entry)) {
                result_.notices.push_back(i18n("The folder %1 is not used.", entry));
            }
        }
        if (test.empty()) {
            return;
        }
        const std::size_t before = files_.size();
        for (const auto& [key, path] : classFolders(test)) {
            // The test folder may spell a class in another case, if that leaves no doubt.
            const std::string bare = key.substr(0, key.find('\0'));
            const auto first = classes_.lower_bound(bare);
            const bool only = std::distance(first, classes_.lower_bound(bare + '\1')) == 1;
            const auto known = only ? first : classes_.find(key);
            if (known == classes_.end()) {
                throwInvalidField("data.path", "%1 is a class that %2 does not have.%3", path, train,
                                  suggestion(bare, result_.classes));
            }
            listPictures(path, known->second);
        }
        result_.testCount = static_cast<std::int64_t>(files_.size() - before);
    }

    void setShape(const Picture& picture) {
        result_.shape = {picture.height, picture.width, picture.channels};
        const std::size_t bytes = files_.size() * picture.pixels.size();
        try {
            checkMemory(source_.path, static_cast<double>(bytes + result_.pixels.size()),
                        source_.memoryLimit);
        } catch (const Error& error) {
            throwInvalidField("data.image_size", "%1 Set data.image_size to scale the pictures down.",
                              error.what());
        }
        result_.pixels.reserve(bytes);
    }

    void add(const Path& file, Picture picture) {
        if (result_.shape.empty()) {
            setShape(picture);
        }
        if (picture.height != result_.shape[0] || picture.width != result_.shape[1]) {
            throwInvalidField(
                "data.image_size",
                "%1 has %2 × %3 pixels, and %4 has %5 × %6. Set data.image_size to scale all to one size.",
                file, picture.width, picture.height, files_.front(), result_.shape[1], result_.shape[0]);
        }
        if (picture.channels > result_.shape[2]) {
            setShape(picture);
            makeColour(result_.pixels);
        } else if (picture.channels < result_.shape[2]) {
            makeColour(picture.pixels);
        }
        result_.pixels.insert(result_.pixels.end(), picture.pixels.begin(), picture.pixels.end());
    }

    const ExampleSource& source_;
    std::map<std::string, float> classes_;
    std::vector<Path> files_;
    std::int64_t skipped_ = 0;
    Path firstSkipped_;
    Examples result_;
};

} // namespace

Examples readPictureFolder(const ExampleSource& source) {
    return FolderReader(source).read();
}

} // namespace espalier::data
