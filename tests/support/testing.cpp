#include "tests/support/testing.h"

#include <QTemporaryDir>

#include <fstream>
#include <map>
#include <sstream>

namespace espalier::test {
namespace {

auto& suites() {
    static std::map<std::string, QObject* (*)()> all;
    return all;
}

} // namespace

bool addSuite(const char* file, QObject* (*make)()) noexcept {
    return suites().emplace(std::filesystem::path(file).stem(), make).second;
}

int runSuite(int argc, char** argv) {
    const auto found = argc > 1 ? suites().find(argv[1]) : suites().end();
    if (found == suites().end()) {
        std::fputs("Name a suite, then any of Qt Test's arguments:\n", stderr);
        for (const auto& [name, make] : suites()) {
            std::fprintf(stderr, "  %s\n", name.c_str());
        }
        return 2;
    }
    // No test may run the user's own command for notifications, or wait for the user's runs.
    const QTemporaryDir preferences;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(preferences.path()));
    qputenv("ESPALIER_QUEUE", QFile::encodeName(preferences.filePath("queue")));
    const std::unique_ptr<QObject> suite(found->second());
    return QTest::qExec(suite.get(), argc - 1, argv + 1);
}

QString inSource(const QString& path) {
    return ESPALIER_SOURCE "/" + path;
}

QString besideThisProgram(const QString& name) {
    return QCoreApplication::applicationDirPath() + "/" + name;
}

bool isLong() {
    return qEnvironmentVariableIsSet("ESPALIER_LONG");
}

std::string mismatch(Fault fault, std::string_view words, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (error.fault() != fault) {
            return i18n("another kind of fault: %1", error.what());
        }
        return std::string_view(error.what()).find(words) == std::string::npos
                   ? i18n("another message: %1", error.what())
                   : "";
    }
    return "no error";
}

std::string readFile(const std::filesystem::path& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

void writeFile(const std::filesystem::path& path, std::string_view contents) {
    std::ofstream(path, std::ios::binary) << contents;
}

std::int64_t folderBytes(const std::filesystem::path& folder) {
    std::int64_t bytes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        bytes += entry.is_regular_file() ? static_cast<std::int64_t>(entry.file_size()) : 0;
    }
    return bytes;
}

} // namespace espalier::test
