#include "engine/core/random.h"
#include "engine/data/examples.h"
#include "engine/data/tables/cells.h"
#include "tests/engine/data/fixtures.h"

#include <QRegularExpression>

using namespace espalier;
using namespace espalier::test;

namespace {

using Floats = std::vector<float>;
using Names = std::vector<std::string>;

const QString clean = "Größe,City,Price,Kind\n"
                      "1.5,Zürich,1200.25,Äpfel\n"
                      "-0.25,bern,,birnen\n"
                      "3,Zürich,15000,birnen\n"
                      "2e-3,NA,7,Äpfel\n";

std::string utf16(const QString& text, bool bigEndian) {
    std::string bytes;
    for (const QChar c : text) {
        bytes += static_cast<char>(bigEndian ? c.row() : c.cell());
        bytes += static_cast<char>(bigEndian ? c.cell() : c.row());
    }
    return bytes;
}

/// `header`, and then a line for each number from 0.
std::string table(const std::string& header, int rows, const std::function<std::string(int)>& line) {
    std::string text = header + "\n";
    for (int i = 0; i < rows; ++i) {
        text += line(i) + "\n";
    }
    return text;
}

} // namespace

class TablesTest : public QObject {
    Q_OBJECT

    TemporaryFolder folder_;

    data::ExampleSource saved(std::string_view text, data::ExampleSource source = {.target = "y"}) const {
        source.path = folder_ / "table.csv";
        writeFile(source.path, text);
        return source;
    }

    data::Examples read(std::string_view text, const data::ExampleSource& source = {.target = "y"}) const {
        return data::readExamples(saved(text, source));
    }

private Q_SLOTS:
    void aCleanTableIsRead() {
        const data::Examples examples = read(clean.toStdString(), {.target = "Kind"});
        QCOMPARE(examples.count, 4);
        QCOMPARE(examples.shape, Integers{3});
        Floats values = examples.values;
        std::ranges::replace_if(values, [](float value) { return std::isnan(value); }, -99.0F);
        QCOMPARE(values, (Floats{1.5, 1, 1200.25, -0.25, 0, -99, 3, 1, 15000, 2e-3F, -99, 7}));
        QCOMPARE(examples.columns[1].categories, (Names{"bern", "Zürich"}));
        QCOMPARE(examples.classes, (Names{"birnen", "Äpfel"}));
        QCOMPARE(examples.targets, (Floats{1, 0, 0, 1}));
        VERIFY_CONTAINS(joined(examples.notices), "missing, 2 in all: 1 in 'City', 1 in 'Price'");
    }

    void howItIsSavedChangesNothing_data() {
        QTest::addColumn<QByteArray>("file");
        const auto add = [](const char* name, const QString& text) { QTest::newRow(name) << text.toUtf8(); };
        const auto with = [](const QString& from, const QString& to) {
            return QString(clean).replace(from, to);
        };
        const QString german = with(",", ";").replace(".", ",");
        const auto quoted = [](QString text) {
            return text.replace(QRegularExpression("([^,\n]+)"), R"("\1")");
        };
        add("decimal commas", german);
        add("tabs", with(",", "\t"));
        add("bars", with(",", "|"));
        add("mark", "\uFEFF" + clean);
        add("CRLF", with("\n", "\r\n"));
        add("CR", with("\n", "\r"));
        add("no last line end", clean.trimmed());
        add("quotes", quoted(clean));
        add("quoted decimal commas", quoted(clean).replace(".", ","));
        add("quoted line end", with("City", "\"Home\n\"\"city\"\", or town\""));
        add("title", "Fruit, by town\nExported today\n\n" + clean);
        add("padded title", "Fruit, by town;;;\n;;;\n" + german);
        add("wide title", "a,b,c,d\n\n" + clean);
        add("title as wide as the table", "Fruit, prices, towns, 2024\n" + clean);
        add("empty rows", with("\n", "\n\n,,,\n  \n"));
        add("upper case", clean.toUpper());
        add("mixed case", with("3,Zürich", "3,ZÜRICH").replace("bern", "Bern").replace("7,Ä", "7,ä"));
        add("wide letters and a full stop",
            with("3,Zürich", "3,Ｚüｒｉｃｈ").replace("0,birnen", "0,birnen."));
        add("loose accents", clean.normalized(QString::NormalizationForm_D));
        add("sep line", "sep=;\n" + german);
        add("spaces", quoted(clean).replace(",", " , ").replace("bern", "\u00A0bern "));
        add("trailing separators", with("\n", ",,\n"));
        add("empty first column", "," + with("\n", "\n,"));
        add("thousands", with("1200.25", R"("1,200.25")").replace("15000", R"("15,000")"));
        add("German thousands", QString(german).replace("1200", "1.200").replace("15000", "15.000"));
        add("other gaps", with(",,", ",#N/A,").replace("NA", "?"));
        add("repeated header", with("3,Z", clean.section('\n', 0, 0) + "\n3,Z"));
        QTest::newRow("Windows-1252") << german.toLatin1();
        QTest::newRow("UTF-16LE") << QByteArray::fromStdString(
            utf16("\uFEFF" + with(",", "\t").replace("\n", "\r\n"), false));
        QTest::newRow("UTF-16BE") << QByteArray::fromStdString(utf16(clean, true));
    }

    void howItIsSavedChangesNothing() {
        QFETCH(QByteArray, file);
        const data::Examples expected = read(clean.toStdString(), {.target = "Kind"});
        const data::Examples examples = read(file.toStdString(), {.target = " kind"});
        QCOMPARE(examples.targets, expected.targets);
        QCOMPARE(textOf(std::as_bytes(std::span(examples.values))),
                 textOf(std::as_bytes(std::span(expected.values))));
        QCOMPARE(examples.fingerprint.hex(), expected.fingerprint.hex());
        const bool renamed = file.contains("or town");
        QCOMPARE(examples.meaning != expected.meaning, renamed);
    }

    void hashesFollowValuesAndMeaning() {
        const data::Examples first = read("x,c,y\n1,p,a\n2,q,b\n");
        const data::Examples otherValue = read("x,c,y\n1,p,a\n3,q,b\n");
        QVERIFY(first.fingerprint != otherValue.fingerprint && first.meaning == otherValue.meaning);
        QVERIFY(first.fingerprint != read("x,c,y\n1,p,b\n2,q,a\n").fingerprint);
        QVERIFY(first.meaning != read("z,c,y\n1,p,a\n2,q,b\n").meaning);
        QVERIFY(first.meaning != read("x,c,y\n1,p,a\n2,r,b\n").meaning);
        QVERIFY(first.meaning != read("x,c,y\n1,p,a\n2,q,c\n").meaning);
        QVERIFY(first.meaning != read("x,c,y\n1,0,a\n2,1,b\n").meaning);
    }

    void numbersAreReadAsSpreadsheetsShowThem() {
        for (const auto& [text, mark, value] :
             std::initializer_list<std::tuple<const char*, char, double>>{{"+5", '.', 5},
                                                                          {"−2,5", ',', -2.5},
                                                                          {".5", '.', 0.5},
                                                                          {"1,5E+03", ',', 1500},
                                                                          {"1\u202F234,5", ',', 1234.5},
                                                                          {"1'234.5", '.', 1234.5},
                                                                          {"12,34,567", '.', 1234567},
                                                                          {"-$1,200.50", '.', -1200.5},
                                                                          {"3,50 €", ',', 3.5},
                                                                          {"(7)", '.', -7},
                                                                          {"7-", '.', -7},
                                                                          {"12.5%", '.', 0.125},
                                                                          {"1e-999", '.', 0}}) {
            QVERIFY2(data::isNumber(data::cellOf(text)), text);
            QCOMPARE(data::numberOf(text, mark), value);
        }
        for (const char* text :
             {"1,2,3", "2024-01-05", "5.1.2024", "12:30", "1e", "0x10", "1 2", "$", "--5", "5k"}) {
            QVERIFY2(data::cellOf(text) == data::Cell::Word, text);
        }
    }

    void aLargeTableReadsBackExactly() {
        const RandomStream random(1, "table");
        Floats expected;
        const std::string text = table("x;y", 90'000, [&](int i) {
            expected.push_back(static_cast<float>(random.normal(0, i) * std::pow(10, i % 40 - 20)));
            std::string number = exactNumber(expected.back());
            std::ranges::replace(number, '.', ',');
            return number + (i % 2 == 0 ? ";𝄞 even\r" : ";ödd\r");
        });
        const data::ExampleSource source = saved(utf16(QString::fromStdString(text), false));
        QVERIFY(file_size(source.path) > (4 << 20)); // More than the start, which is read first.
        QCOMPARE(data::readExamples(source).values, expected);
        QCOMPARE(data::previewColumns(source).size(), 2);
    }

    void whatCouldBeReadEitherWayNeedsTheSetting() {
        const std::string text = "x;y\n12;a\n1,234;b\n";
        VERIFY_BLAMES("data.decimal", "row 3: '1,234' in column 'x' could be 1234 or 1.234", read(text));
        QCOMPARE(read(text, {.target = "y", .decimal = "point"}).values, (Floats{12, 1234}));
        QCOMPARE(read(text, {.target = "y", .decimal = "comma"}).values, (Floats{12, 1.234F}));
        VERIFY_BLAMES("data.decimal", "row 2: '1.234'", read("x;y\n1.234;a\n5;b\n"));
        QCOMPARE(read("x,y\n1.234,a\n5,b\n").values, (Floats{1.234F, 5}));
        const data::Examples settled = read("x;z;y\n1.234;0,5;a\n5;1;b\n");
        QCOMPARE(settled.values, (Floats{1234, 0.5, 5, 1}));
        VERIFY_CONTAINS(joined(settled.notices), "'1.234' is read as 1234");
        VERIFY_BLAMES("data.decimal", "row 2: '0,5'",
                      read("x;y\n0,5;a\n1;b\n", {.target = "y", .decimal = "point"}));
    }

    void whatIsBrokenIsRefusedWithItsRow() {
        for (const auto& [row, words] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"1,2", "the header has 3 fields, and this row has 2"},
                 {"1,2,a,4", "the header has 3 fields, and this row has 4"},
                 {"1,\"2,a", "a field begins with a quote"},
                 {"1,2,", "the target 'y' is missing"},
                 {"1,2,NaN", "the target 'y' is missing"},
                 {"1,oops,a", "column 'z' holds numbers, but 'oops'"},
                 {"1,-Inf,a", "column 'z' holds '-Inf'"},
                 {"1,1e39,a", "'1e39' in column 'z' is too large"},
                 {"1,1e999,a", "'1e999' in column 'z' is too large"},
                 {"1,\"2,5\",a", "column 'z' holds '2,5', but '0.5' in row 2"}}) {
            VERIFY_REFUSED(std::string("table.csv, row 5: ") + words,
                           read(std::string("x,z,y\n1,0.5,a\n\n2,1.5,b\n") + row + "\n3,2.5,\"b\"\n"));
        }
        VERIFY_REFUSED("row 1: columns 1 and 2 are both named 'é'", read("é,é,y\n1,2,a\n"));
        VERIFY_REFUSED("row 4: this looks like a row of totals", read("c,y\na,1.5\nb,2\nTotal:,3.5\n"));
        QCOMPARE(read("c,y\ntotal,1.5\npartial,2\ntotal,3.5\n").count, 3);
        VERIFY_REFUSED("row 2: there is a zero byte", read(std::string("cc,y\na\0,1\n", 10)));
        VERIFY_REFUSED("data.header to no", read("0,0,a\n1,2,b\n"));
        VERIFY_REFUSED("is empty", read(""));
        VERIFY_REFUSED("no rows below its header", read("x,y\n"));
        VERIFY_REFUSED("only one column", read("y\n1\n2\n"));
        VERIFY_REFUSED("it is not text", read(std::string("ab\0\1", 4)));
        VERIFY_REFUSED("nothing to learn", read("x,y\n1,a\n2,A\n"));
        VERIFY_REFUSED("no column to learn from", read("x,y\n,a\n,b\n"));
    }

    void wrongSettingsAreRefused() {
        const std::string text = "width,height,species\n1,2,a\n3,4,b\n";
        VERIFY_BLAMES("data.target", "Did you mean 'species'?", read(text, {.target = "specis"}));
        VERIFY_BLAMES("data.target", "width, height, species", read(text, {}));
        VERIFY_BLAMES("data.target", "no column 'b'", read(text, {.target = "b"}));
        VERIFY_BLAMES("data.ignore", "no column 'depth'",
                      read(text, {.target = "species", .ignore = "depth"}));
        VERIFY_BLAMES("data.ignore", "is the target", read(text, {.target = "species", .ignore = "Species"}));
        VERIFY_BLAMES("data.task", "row 2", read(text, {.target = "species", .task = "regression"}));
        VERIFY_BLAMES("data.path", "data.path is empty", data::readExamples({}));
        VERIFY_BLAMES("data.path", "absent.csv cannot be read", data::readExamples({folder_ / "absent.csv"}));
        writeFile(folder_ / "book.xlsx", "PK\x03\x04");
        VERIFY_BLAMES("data.path", "Save the sheet as CSV", data::readExamples({folder_ / "book.xlsx"}));
    }

    void theTaskFollowsTheTarget() {
        const std::string few = table("x,y", 30, [](int i) { return i18n("%1,%2", i, i % 3 * 9 - 8); });
        QCOMPARE(read(few).classes, (Names{"-8", "1", "10"}));
        QCOMPARE(read(few).targets[2], 2);
        VERIFY_CONTAINS(joined(read(few).notices), "task is classification");
        QCOMPARE(read(few, {.target = "y", .task = "regression"}).targets[2], 10);
        const std::string many = table("x,y", 90, [](int i) { return i18n("%1,%2", i, i % 30); });
        QVERIFY(read(many).classes.empty());
        VERIFY_CONTAINS(joined(read(many).notices), "task is regression");
        QCOMPARE(read(many, {.target = "y", .task = "classification"}).classes.size(), 30);
        QCOMPARE(read("x,y\n1,0.5\n2,1\n3,0.5\n4,1\n").targets, (Floats{0.5, 1, 0.5, 1}));
    }

    void identifiersAndEmptyColumnsAreIgnored() {
        const data::ExampleSource source =
            saved(table(",name,notes,x,leak,y", 30,
                        [](int i) { return i18n("%1,person %1,,%2,oops,%3", i, i * 2, i % 2); }),
                  {.target = "y", .ignore = " LEAK, "});
        const data::Examples examples = data::readExamples(source);
        QCOMPARE(examples.shape, Integers{1});
        QCOMPARE(examples.values.size(), 30);
        QCOMPARE(examples.values[29], 58);
        for (const char* words : {"Column 1 has no name", "'name' has another text", "are ignored: notes"}) {
            VERIFY_CONTAINS(joined(examples.notices), words);
        }
        const std::vector<data::Column> preview = data::previewColumns(source);
        QVERIFY(std::ranges::equal(preview, examples.columns, {}, &data::Column::use, &data::Column::use));
        QCOMPARE(preview[3].sample, "0, 2, 4, 6");
        QCOMPARE(data::previewColumns({source.path}).back().use, data::Column::Use::Input);
        QVERIFY(data::previewColumns({folder_.path()}).empty());
    }

    void rareCategoriesShareOne() {
        // c0 to c50 occur once, and c51 to c149 three times.
        const data::Examples examples =
            read(table("c,y", 348, [](int i) { return i18n("c%1,%2", i < 51 ? i : 51 + i % 99, i % 2); }));
        const Names& names = examples.columns[0].categories;
        QCOMPARE(names.size(), 100);
        QCOMPARE(std::ranges::count(examples.values, 99), 51);
        QCOMPARE(examples.values[50], 99);
        QCOMPARE(names[static_cast<std::size_t>(examples.values[99])], "c51");
        VERIFY_CONTAINS(joined(examples.notices), "150 categories");
    }

    void codesAreTextButPlaceholdersAreRefused() {
        const data::Examples codes = read(table("doors,trim,y", 12, [](int i) {
            return i18n("%1,%2,%3", std::array{"2", "4", "none", "5+"}[i % 4], i % 3 == 0 ? "none" : "7",
                        i % 2);
        }));
        QCOMPARE(codes.columns[0].categories, (Names{"2", "4", "5+", "none"}));
        QCOMPARE(codes.columns[1].missing, 4);
        VERIFY_REFUSED("row 2: column 'age' holds numbers, but 'unknown'", read(table("age,y", 60, [](int i) {
                           return i18n("%1,%2", i % 4 == 0 ? "unknown" : std::to_string(i), i % 2);
                       })));
    }

    void datesGetANotice() {
        VERIFY_CONTAINS(joined(read("day,y\n31.1.2024,a\n1.2.2024,b\n").notices), "'day' holds dates");
        QVERIFY(joined(read("ages,y\n18-25,a\n26-35,b\n").notices).find("dates") == std::string::npos);
    }

    void aTableWithoutAHeaderKeepsItsFirstRow() {
        const std::string rows = "5.1,3.5,small\n2,,large\n3,1,small\n";
        VERIFY_BLAMES("data.header", "looks like data", read(rows, {.target = "small"}));
        VERIFY_BLAMES("data.header", "looks like data",
                      read("x,o,win\no,o,loss\nx,x,win\n", {.target = "win"}));
        VERIFY_BLAMES("data.header", "looks like data",
                      read("A1,0,0,cp\nB2,1,0,im\nC3,2,1,cp\n", {.target = "cp"}));
        QCOMPARE(read(rows, {.target = "small", .header = "yes"}).count, 2);
        for (const char* target : {"3", "column 3", "small"}) {
            QCOMPARE(read(rows, {.target = target, .header = "no"}).targets, (Floats{1, 0, 1}));
        }
        QCOMPARE(read("1,2,\n3,4,5\n6,7,8\n", {.target = "column 1", .header = "no"}).count, 3);
        VERIFY_BLAMES("data.target", "could be 'column 1' or 'column 2'",
                      read("7,1\n8,0\n", {.target = "1", .header = "no"}));
        VERIFY_BLAMES("data.target", "numbered from 1 to 3", read(rows, {.target = "4", .header = "no"}));
    }

    void numbersCanBeAHeader() {
        QCOMPARE(read("0,1,2\n0.5,1,2\n0,3,1\n1,1,2\n", {.target = "2"}).count, 3);
        QCOMPARE(read("2019,2020,2021\n5,6,7\n8,9,1\n", {.target = "2021"}).count, 2);
        QCOMPARE(read("1,2,y\n5,6,7\n8,9,1\n").count, 2);
    }

    void rowNamesAndSpacesAreReadAsRAndPandasDo() {
        const Hash expected = read("a,b,y\n1,New York,0\n2,Rome,1\n").fingerprint;
        for (const char* text : {"\"a\"\t\"b\"\t\"y\"\n\"1\"\t1\t\"New York\"\t0\n\"2\"\t2\t\"Rome\"\t1\n",
                                 "\"a\" \"b\" \"y\"\n\"1\" 1 \"New York\" 0\n\"2\" 2 \"Rome\" 1\n",
                                 "  a   b         y \n  1  \"New York\"\t0\n  2  Rome       1  "}) {
            QCOMPARE(read(text).fingerprint, expected);
        }
        QCOMPARE(read("a y\n\"W. \\\"Bud\\\"\" 0\nb 1\n").columns[0].categories, (Names{"b", "W. \"Bud\""}));
        QCOMPARE(data::previewColumns(saved("a b y\nr1 1 2 3\nr2 4 5 6\n", {})).back().name, "y");
        VERIFY_BLAMES("data.path", "this row has 3", read("a,y\n1,2,3\n1,5,6\n"));
    }

    void letterCaseMergesWithANoticeOrIsKept() {
        const std::string text = "gene,y\nAA,1\nAa,2\naa,3\n";
        VERIFY_CONTAINS(joined(read(text).notices), "AA = Aa = aa in 'gene'");
        QCOMPARE(read(text, {.target = "y", .keepCase = true}).columns[0].categories,
                 (Names{"AA", "Aa", "aa"}));
        QCOMPARE(read("t,T\n1,5.5\n2,6\n", {.target = "T"}).targets, (Floats{5.5, 6}));
        VERIFY_BLAMES("data.target", "could be 'ab' or 'AB'", read("ab,AB\n1,5\n2,6\n", {.target = "Ab"}));
    }

    void aColumnCanBeDeclaredCategorical() {
        const std::string text = table("chromosome,y", 46, [](int i) {
            return (i == 45 ? "X" : std::to_string(i)) + "," + std::to_string(i % 2);
        });
        VERIFY_BLAMES("data.path", "data.categorical", read(text));
        QCOMPARE(read(text, {.target = "y", .categorical = "chromosome"}).columns[0].categories.size(), 46);
        VERIFY_BLAMES("data.categorical", "no column 'nope'",
                      read(text, {.target = "y", .categorical = "nope"}));
    }

    void whatMayBeMisreadGetsANotice() {
        VERIFY_CONTAINS(joined(read("picks,y\n\"1,2\",0.5\n3,1.5\n").notices), "as in 1,2 in 'picks'");
        VERIFY_CONTAINS(joined(read("time,y\n1700000001,0.5\n1700000002,1\n").notices),
                        "Subtract 1700000001");
        QCOMPARE(read("time,y\n1600000001,a\n1700000002,b\n").notices.size(), 1);
    }

    void theEncodingCanBeNamed() {
        const std::string gbk = "name,y\n\xCD\xF5,1\n\xC0\xEE,2\n";
        VERIFY_CONTAINS(joined(read(gbk).notices), "read as Windows-1252");
        QCOMPARE(read(gbk, {.target = "y", .encoding = "gbk"}).columns[0].categories, (Names{"李", "王"}));
        VERIFY_BLAMES("data.encoding", "not text in utf-8", read(gbk, {.target = "y", .encoding = "utf-8"}));
        VERIFY_BLAMES("data.encoding", "iconv --list", read(gbk, {.target = "y", .encoding = "gbk//IGNORE"}));
    }

    void limitsAreKept() {
        const std::string text = table("x,y", 1000, [](int i) { return i18n("%1,%2", i, i % 2); });
        VERIFY_REFUSED("of memory, and 10 kB is available",
                       read(text, {.target = "y", .memoryLimit = 10'000}));
        VERIFY_FAULT(Fault::Work, "cancelled", read(text, {.target = "y", .cancelled = [] { return true; }}));
        VERIFY_REFUSED("100,002 columns", read("y,x" + std::string(100'000, ',') + "z\n"));
        const data::ExampleSource vast = saved(table("x,y", 500'000, [](int) { return "1234567,a"; }));
        resize_file(vast.path, 9'000'000'000);
        VERIFY_REFUSED("the limit for a table is 8 GB", data::readExamples(vast));
    }
};

ESPALIER_SUITE(TablesTest)
#include "tables_test.moc"
