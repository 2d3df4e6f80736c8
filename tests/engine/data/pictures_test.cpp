#include "engine/data/examples.h"
#include "engine/data/pictures/picture.h"
#include "tests/engine/data/fixtures.h"

#include <numeric>

using namespace espalier;
using namespace espalier::test;

namespace {

using Floats = std::vector<float>;
using Names = std::vector<std::string>;
using Pixels = std::vector<std::uint8_t>;

const Path fashion = "/usr/share/datasets/fashion-mnist";

std::string idx(const std::vector<std::uint32_t>& shape, std::string_view data) {
    ByteWriter file;
    file.put<std::uint16_t>(0).put<std::uint8_t>(8).put(static_cast<std::uint8_t>(shape.size()));
    for (const std::uint32_t extent : shape) {
        file.put(__builtin_bswap32(extent));
    }
    return file.putRaw(data).data();
}

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT

    TemporaryFolder samples_;

    /// Copies samples to the given places.
    void place(const TemporaryFolder& folder,
               std::initializer_list<std::pair<const char*, const char*>> files) const {
        for (const auto& [to, sample] : files) {
            create_directories((folder / to).parent_path());
            copy_file(samples_ / sample, folder / to);
        }
    }

private Q_SLOTS:
    void initTestCase() { writeWithPython("pictures", samples_.path()); }

    void eachKindOfPictureIsDecoded() {
        const Pixels colour{200, 100, 50};
        for (const auto& [name, expected] :
             std::initializer_list<std::pair<const char*, Pixels>>{{"grey.png", {100}},
                                                                   {"grey.jpg", {100}},
                                                                   {"deep.png", {100}},
                                                                   {"bits.png", {255}},
                                                                   {"faint.png", {100}},
                                                                   {"colour.png", colour},
                                                                   {"colour.jpg", colour},
                                                                   {"palette.png", colour},
                                                                   {"inks.jpg", colour},
                                                                   {"clear.png", {255, 255, 255}}}) {
            const data::Picture picture = data::readPicture(samples_ / name);
            QVERIFY2(picture.height == 4 && picture.width == 6 &&
                         picture.pixels.size() == 24 * expected.size(),
                     name);
            for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
                QVERIFY2(std::abs(picture.pixels[i] - expected[i % expected.size()]) <= 1, name);
            }
        }
        const std::string raw = readFile(samples_ / "noise.raw");
        QCOMPARE(data::readPicture(samples_ / "noise.png").pixels, Pixels(raw.begin(), raw.end()));
    }

    void foldersAreClassesInAFixedOrder() {
        const TemporaryFolder folder;
        place(folder, {{"Zebra/2.PNG", "colour.png"},
                       {"Zebra/1.png", "bits.png"},
                       {"ant/more/a.jpg", "grey.png"},
                       {"ant/._a.png", "noise.raw"},
                       {"ant/Thumbs.db", "noise.raw"},
                       {"ant/notes.txt", "noise.raw"},
                       {".cache/a.png", "grey.png"},
                       {"__MACOSX/a.png", "grey.png"}});
        const data::Examples examples = data::readExamples({folder.path()});
        QCOMPARE(examples.classes, (Names{"ant", "Zebra"}));
        QCOMPARE(examples.targets, (Floats{0, 1, 1}));
        QCOMPARE(examples.shape, (Integers{4, 6, 3}));
        QCOMPARE(examples.pixels.size(), 3 * 72);
        QCOMPARE((Pixels{examples.pixels[71], examples.pixels[72], examples.pixels[215]}),
                 (Pixels{100, 255, 50}));
        VERIFY_CONTAINS(joined(examples.notices), "skipped, 1 in all");
        VERIFY_BLAMES("data.task", "regression",
                      data::readExamples({.path = folder.path(), .task = "regression"}));
        VERIFY_BLAMES("data.image_size", "of memory",
                      data::readExamples({.path = folder.path(), .memoryLimit = 100}));
    }

    void aFolderOfTestsIsTheTestSet() {
        const TemporaryFolder folder;
        place(folder, {{"train/a/1.png", "colour.png"},
                       {"train/b/1.png", "grey.png"},
                       {"Val/B/1.png", "bits.png"},
                       {"test/unlabelled.png", "grey.png"}});
        const data::Examples examples = data::readExamples({folder.path()});
        QCOMPARE(examples.targets, (Floats{0, 1, 1}));
        QCOMPARE(examples.testCount, 1);
        QCOMPARE(examples.pixels.size(), 3 * 72);
        QCOMPARE(examples.pixels.back(), 255);
        VERIFY_CONTAINS(joined(examples.notices), "test is not used");
        place(folder, {{"Val/c/1.png", "grey.png"}});
        VERIFY_REFUSED("Val/c is a class that", data::readExamples({folder.path()}));
    }

    void differingSizesNeedTheSetting() {
        const TemporaryFolder folder;
        place(folder, {{"a/1.png", "colour.png"}, {"b/1.png", "noise.png"}});
        VERIFY_BLAMES("data.image_size", "b/1.png has 64 × 64 pixels", data::readExamples({folder.path()}));
        const data::Examples examples = data::readExamples({.path = folder.path(), .pictureSize = 2});
        QCOMPARE(examples.shape, (Integers{2, 2, 3}));
        QCOMPARE(Pixels(examples.pixels.begin(), examples.pixels.begin() + 3), (Pixels{200, 100, 50}));
        for (const int value : std::span(examples.pixels).last(12)) {
            QVERIFY(std::abs(value - 128) < 10); // Noise is averaged, and not sampled.
        }
    }

    void everySizeCanBeScaled() {
        for (int width = 1; width < 200; ++width) {
            const std::vector<std::uint8_t> grey(width, 77);
            QCOMPARE(data::scaled({1, width, 1, grey}, 64).pixels,
                     std::vector<std::uint8_t>(std::size_t{64} * 64, 77));
        }
    }

    void brokenFoldersAreRefused() {
        const TemporaryFolder folder;
        place(folder, {{"a/1.png", "noise.png"}});
        VERIFY_REFUSED("two at least", data::readExamples({folder.path()}));
        create_directory(folder / "b");
        VERIFY_REFUSED("b would be a class", data::readExamples({folder.path()}));
        for (const char* sample : {"noise.png", "noise.jpg"}) {
            const std::string whole = readFile(samples_ / sample);
            writeFile(folder / "b/cut.png", whole.substr(0, whole.size() / 2));
            VERIFY_BLAMES("data.path", "b/cut.png cannot be read as a picture",
                          data::readExamples({folder.path()}));
        }
        writeFile(folder / "a/2.gif", "GIF89a");
        VERIFY_REFUSED("a/2.gif is not a PNG", data::readExamples({folder.path()}));
    }

    void idxFilesAreRead() {
        const TemporaryFolder folder;
        writeFile(folder / "train-images.idx3-ubyte", idx({2, 1, 2}, "abcd"));
        writeFile(folder / "train-labels.idx1-ubyte", idx({2}, "\7\3"));
        writeFile(folder / "t10k-images-idx3-ubyte", idx({1, 1, 2}, "ef"));
        writeFile(folder / "t10k-labels-idx1-ubyte", idx({1}, "\7"));
        const data::Examples examples = data::readExamples({folder.path()});
        QCOMPARE(examples.shape, (Integers{1, 2, 1}));
        QCOMPARE(examples.pixels, (Pixels{'a', 'b', 'c', 'd', 'e', 'f'}));
        QCOMPARE(examples.classes, (Names{"3", "7"}));
        QCOMPARE(examples.targets, (Floats{1, 0, 1}));
        QCOMPARE(examples.testCount, 1);
        const data::Examples one =
            data::readExamples({.path = folder / "train-images.idx3-ubyte", .pictureSize = 3});
        QVERIFY(one.count == 2 && one.testCount == 0 && one.pixels.size() == 18);
    }

    void brokenIdxFilesAreRefused() {
        const TemporaryFolder folder;
        const auto read = [&](const std::string& pictures) {
            writeFile(folder / "images-idx3-ubyte", pictures);
            return data::readExamples({folder.path()});
        };
        VERIFY_REFUSED("no labels beside it", read(idx({2, 1, 2}, "abcd")));
        writeFile(folder / "labels-idx1-ubyte", idx({2}, "\1\2"));
        VERIFY_REFUSED("images-idx3-ubyte is cut short or damaged at row 2 of 2",
                       read(idx({2, 1, 2}, "abc")));
        VERIFY_REFUSED("within its header", read(idx({2, 1, 2}, "").substr(0, 9)));
        VERIFY_REFUSED("more than its header says", read(idx({2, 1, 2}, "abcde")));
        VERIFY_REFUSED("holds 3 pictures, but the labels", read(idx({3, 1, 1}, "abc")));
        VERIFY_REFUSED("the limits are", read(idx({2, ~0U, ~0U}, "")));
        VERIFY_REFUSED("the limit for data", read(idx({50'000'000, 1000, 1000}, "")));
        VERIFY_REFUSED("not an IDX file", read("<html>"));
        VERIFY_REFUSED("does not hold pictures", data::readExamples({folder / "labels-idx1-ubyte"}));
        VERIFY_REFUSED("apt-get install dataset-fashion-mnist", data::readExamples({fashion / "absent"}));
    }

    void fashionMnistIsRead() {
        if (!exists(fashion)) {
            QSKIP("Debian's dataset-fashion-mnist is not installed.");
        }
        const data::Examples examples = data::readExamples({fashion / ""});
        QVERIFY(examples.count == 70'000 && examples.testCount == 10'000);
        QCOMPARE(examples.shape, (Integers{28, 28, 1}));
        QCOMPARE(examples.classes[static_cast<std::size_t>(examples.targets[0])], "Ankle boot");
        QCOMPARE(std::ranges::count(examples.targets, 3), 7000);
        const auto training = std::span(examples.pixels).first(std::size_t{60'000} * 784);
        const double mean = std::accumulate(training.begin(), training.end(), 0.0) / 255 / 60'000 / 784;
        QVERIFY(std::abs(mean - 0.2860) < 1e-4); // The figure that is commonly used to normalize it.

        const TemporaryFolder folder;
        copy(fashion / "t10k-labels-idx1-ubyte.gz", folder.path());
        const Path pictures = folder / "t10k-images-idx3-ubyte.gz";
        std::string packed = readFile(fashion / pictures.filename());
        writeFile(pictures, packed.substr(0, packed.size() / 2));
        VERIFY_REFUSED("cut short or damaged at row", data::readExamples({pictures}));
        writeFile(pictures, packed.substr(0, packed.size() - 6));
        VERIFY_REFUSED("at its end", data::readExamples({pictures}));
        packed[packed.size() - 6] ^= 1; // In the checksum.
        writeFile(pictures, packed);
        VERIFY_REFUSED("cut short or damaged", data::readExamples({pictures}));
    }
};

ESPALIER_SUITE(PicturesTest)
#include "pictures_test.moc"
