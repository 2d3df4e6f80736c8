#include "engine/data/weight_file.h"
#include "tests/engine/data/fixtures.h"

using namespace espalier;
using namespace espalier::test;

class WeightFileTest : public QObject {
    Q_OBJECT

    TemporaryFolder folder_;

    data::WeightFile opened(std::string_view contents) const {
        writeFile(folder_ / "made.safetensors", contents);
        return data::WeightFile(folder_ / "made.safetensors");
    }

    /// With one tensor, 'a', and eight bytes of data.
    data::WeightFile withEntry(const std::string& type, const std::string& shape,
                               const std::string& offsets) const {
        const std::string header =
            substitute(R"({"a": {"dtype": "%1", "shape": %2, "data_offsets": %3}})", {type, shape, offsets});
        return opened(
            ByteWriter().put<std::uint64_t>(header.size()).putRaw(header).putRaw("12345678").data());
    }

private Q_SLOTS:
    void initTestCase() { writeWithPython("weights", folder_.path()); }

    void readsWhatTheLibraryWrote() {
        const data::WeightFile file(folder_ / "weights.safetensors");
        std::vector<std::string> found;
        for (const store::ArrayInfo& array : file.arrays()) {
            found.push_back(array.name + " " + array.layout());
        }
        QCOMPARE(joined(found),
                 "empty F32[0, 4], half F16[2], layer.weight F32[2, 3], mask BOOL[3], steps I64[]");
        QCOMPARE(file.read("layer.weight"), ByteWriter().put(std::array<float, 6>{0, 1, 2, 3, 4, 5}).data());
        QCOMPARE(file.read("half"), std::string("\x00\x3C\x00\xC0", 4));
        QCOMPARE(file.read("steps"), ByteWriter().put<std::int64_t>(7).data());
        QCOMPARE(file.read("empty"), "");
        VERIFY_REFUSED("no tensor 'layer'", file.read("layer"));
    }

    void everyCutIsRefused() {
        const std::string whole = readFile(folder_ / "weights.safetensors");
        for (std::size_t size = 0; size < whole.size(); ++size) {
            VERIFY_REFUSED(size > 8 ? "made.safetensors is cut short" : "not a safetensors file",
                           opened(whole.substr(0, size)));
        }
        VERIFY_REFUSED("1 B after its last tensor", opened(whole + "x"));
    }

    void aWrongHeaderIsRefused() {
        QCOMPARE(withEntry("F32", "[2]", "[0, 8]").read("a"), "12345678");
        VERIFY_REFUSED("does not match its 8 bytes", withEntry("F32", "[3]", "[0, 8]"));
        VERIFY_REFUSED("does not match", withEntry("F32", "[4294967296, 4294967296]", "[0, 0]"));
        VERIFY_REFUSED("follows a gap", withEntry("F32", "[1]", "[4, 8]"));
        VERIFY_REFUSED("type, shape and offsets", withEntry("F32", "[-2]", "[0, 8]"));
        VERIFY_REFUSED("type, shape and offsets", withEntry("F32", "[2]", "[0]"));
        VERIFY_REFUSED("the type F8_E4M3", withEntry("F8_E4M3", "[8]", "[0, 8]").read("a"));
        VERIFY_REFUSED("not valid JSON", withEntry("F32", "[", "[0, 8]"));
        VERIFY_REFUSED("larger than 100 MB",
                       opened(ByteWriter().put<std::uint64_t>(100'000'001).putRaw("{}").data()));
        VERIFY_REFUSED("torch.save", opened("PK\x03\x04 an archive"));
        VERIFY_REFUSED("There is no file", data::WeightFile(folder_.path()));
    }
};

ESPALIER_SUITE(WeightFileTest)
#include "weight_file_test.moc"
