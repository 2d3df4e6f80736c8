#include "engine/process/command.h"

#include "engine/core/error.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace espalier::process {
namespace {

namespace fs = std::filesystem;

bool isControl(char c) {
    return static_cast<unsigned char>(c) < ' ' || c == 0x7F;
}

std::string quoted(const std::string& word) {
    if (!word.empty() && word.find_first_of(" '\"\\$`&|;<>()*?[]{}#~!") == std::string::npos &&
        std::ranges::none_of(word, isControl)) {
        return word;
    }
    std::string text = "'";
    for (const char c : word) {
        text += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return text + "'";
}

} // namespace

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::vector<std::string> splitAt(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

std::vector<std::string> splitWords(std::string_view text, const std::string& key) {
    std::vector<std::string> words;
    bool inWord = false;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (quote == 0 && (c == ' ' || c == '\t' || c == '\n' || c == '\r')) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true)) {
            words.emplace_back();
        }
        const char next = i + 1 < text.size() ? text[i + 1] : '\0';
        if (c == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
            words.back() += text[++i];
        } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
            quote = quote == 0 ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    if (quote != 0) {
        throwInvalidField(key, "%1 opens a quote (%2) that it does not close.", key, std::string(1, quote));
    }
    return words;
}

std::string joinWords(const std::vector<std::string>& words) {
    std::vector<std::string> parts(words.size());
    std::ranges::transform(words, parts.begin(), quoted);
    return joined(parts, " ");
}

Path findProgram(const std::string& name) {
    for (const std::string& folder : splitAt(variable("PATH"), ':')) {
        std::error_code ignored;
        const Path path = fs::absolute(Path(folder) / name, ignored).lexically_normal();
        if (fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return {};
}

std::string Command::text() const {
    std::string line = "cd " + quoted(folder.string()) + " &&";
    for (const auto& [name, value] : variables) {
        line += " " + quoted(name) + "=" + quoted(value);
    }
    std::string shown;
    for (const char c : line + " " + joinWords(words)) {
        shown += isControl(c) ? "\\x" + hex(bytesOf({&c, 1})) : std::string(1, c);
    }
    return shown;
}

Path besideProgram(const std::string& name) {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / name;
}

} // namespace espalier::process
