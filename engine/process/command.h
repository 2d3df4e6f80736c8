#pragma once

#include "engine/core/settings.h"
#include "engine/store/files.h"

namespace espalier::process {

/// How a program is launched. No part of a command ever passes through a shell.
struct Command {
    std::vector<std::string> words; ///< The program and its arguments.
    Path folder;
    std::map<std::string, std::string> variables = {}; ///< Laid over this process's environment.

    // The keys of the settings that an error tells the user to correct, if the user chose the Python
    // interpreter and the folder.
    std::string interpreterKey = {};
    std::string folderKey = {};

    bool talksOnStdio = false; ///< The child's channel is its standard input and output.

    bool operator==(const Command&) const = default;

    /// The command as one would type it. Whatever is not printable is spelled out, so nothing can hide in it.
    [[nodiscard]] std::string text() const;
};

/// The value of one of this process's environment variables; empty if it is not set.
std::string variable(const char* name);

std::vector<std::string> splitAt(const std::string& text, char separator);

/// Splits at spaces, with quotes and backslashes as in a shell, and expands nothing.
std::vector<std::string> splitWords(std::string_view text, const std::string& key);

/// The inverse of splitWords().
std::string joinWords(const std::vector<std::string>& words);

/// Returns the first program of this name on the PATH, or an empty path if there is none.
Path findProgram(const std::string& name);

/// The file of this name in the folder of the running program.
Path besideProgram(const std::string& name);

} // namespace espalier::process
