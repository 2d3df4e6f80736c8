#pragma once

#include "tests/support/process.h"
#include "tests/support/testing.h"

namespace espalier::test {

/// Runs a mode of write_offline_data.py, and returns what it printed.
inline std::string writeWithPython(const QString& mode, const Path& folder) {
    const Output output = oracle("write_offline_data.py", {mode, folder.c_str()});
    if (output.status != 0) {
        throw std::runtime_error(output.err);
    }
    return std::string(trimmed(output.out));
}

/// The setting that the refusal points to.
inline std::string blamedBy(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.field();
    }
    return "no error";
}

} // namespace espalier::test

#define VERIFY_BLAMES(field, words, ...)                                                                     \
    do {                                                                                                     \
        VERIFY_REFUSED(words, __VA_ARGS__);                                                                  \
        QCOMPARE(espalier::test::blamedBy([&] { static_cast<void>(__VA_ARGS__); }), field);                  \
    } while (false)
