#include "tests/support/process.h"
#include "tests/support/testing.h"

using namespace espalier;
using namespace espalier::test;

/// The set-up scripts, with stand-ins for the system's commands first on the PATH.
class ScriptsTest : public QObject {
    Q_OBJECT

    static Output withStandIns(const std::map<std::string, std::string>& commands, const std::string& release,
                               const QString& call) {
        const TemporaryFolder folder;
        for (const auto& [name, body] : commands) {
            writeFile(folder / name, "#!/bin/sh\n" + body + "\n");
            std::filesystem::permissions(folder / name, std::filesystem::perms::owner_all);
        }
        writeFile(folder / "os-release", release);
        QProcessEnvironment environment;
        environment.insert("PATH", QString(folder.path().c_str()) + ":/usr/bin:/bin");
        environment.insert("HOME", folder.path().c_str());
        environment.insert("ESPALIER_OS_RELEASE", (folder / "os-release").c_str());
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start("bash", {"-euc", R"(. "$0"; )" + call, inSource("packaging/setup.sh")});
        return finish(process);
    }

private Q_SLOTS:
    void anotherSystemStopsWithAWayOn() {
        const Output output = withStandIns({}, "ID=fedora\nVERSION_ID=41\n", "check_system");
        QCOMPARE(output.status, 1);
        VERIFY_CONTAINS(output.err, "this system is fedora 41");
        VERIFY_CONTAINS(output.err, "docs/building.md");
    }

    void tooLittleDiskStopsBeforeTheDownload() {
        const Output output = withStandIns({{"df", "echo; echo disk 9000000 8500000 500000"}}, "",
                                           "need_python LibTorch 9 nothing");
        QCOMPARE(output.status, 1);
        VERIFY_CONTAINS(output.err, "needs 9 GB");
        VERIFY_CONTAINS(output.err, "has 500 MB free");
    }

    void onlyMissingPackagesAreInstalledAndThroughSudo() {
        const std::map<std::string, std::string> system = {
            {"id", "echo 1000"},
            {"df", "echo; echo disk 0 0 99000000"},
            {"dpkg-query", "echo installed here; echo config-files removed"},
            {"sudo", "echo sudo \"$@\" >&2"}};
        const Output output = withStandIns(system, "", "need_packages 'to test' here removed absent");
        QCOMPARE(output.status, 0);
        VERIFY_CONTAINS(output.err, "Installing Debian packages to test: removed absent\nThat needs root");
        VERIFY_CONTAINS(output.err, "--no-install-recommends removed absent\n");
        QCOMPARE(withStandIns(system, "", "need_packages 'to test' here").err, "");
    }
};

ESPALIER_SUITE(ScriptsTest)
#include "scripts_test.moc"
