#pragma once

#include "engine/core/error.h"

#include <QTest>

#include <filesystem>
#include <functional>

template <>
inline char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

namespace espalier::test {

/// A program holds many suites, and runs the one that its first argument names.
bool addSuite(const char* file, QObject* (*make)()) noexcept;
int runSuite(int argc, char** argv);

QString inSource(const QString& path);
QString besideThisProgram(const QString& name);

/// Whether `tests/run --long` is running.
bool isLong();

/// Empty if `work` throws an Error of this kind whose message holds `words`; else what happened instead.
std::string mismatch(Fault fault, std::string_view words, const std::function<void()>& work);

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view contents);

/// The bytes of all files in and below `folder`.
std::int64_t folderBytes(const std::filesystem::path& folder);

} // namespace espalier::test

/// Registers the class as the suite named after this file.
#define ESPALIER_SUITE(Class)                                                                                \
    [[maybe_unused]] static const bool registered =                                                          \
        espalier::test::addSuite(__FILE__, []() -> QObject* { return new (Class); });

#define VERIFY_FAULT(fault, words, ...)                                                                      \
    QCOMPARE(espalier::test::mismatch(fault, words, [&] { static_cast<void>(__VA_ARGS__); }), std::string())
#define VERIFY_REFUSED(words, ...) VERIFY_FAULT(espalier::Fault::Request, words, __VA_ARGS__)

#define VERIFY_CONTAINS(text, words)                                                                         \
    do {                                                                                                     \
        const std::string whole(text);                                                                       \
        QVERIFY2(whole.find(words) != std::string::npos, whole.c_str());                                     \
    } while (false)
