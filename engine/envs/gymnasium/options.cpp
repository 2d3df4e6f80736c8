#include "engine/envs/gymnasium/options.h"

#include "engine/core/error.h"
#include "engine/core/pattern.h"
#include "engine/process/command.h"

namespace espalier::envs {
namespace {

/// The options as they were typed.
std::vector<std::string> splitOptions(const std::string& options) {
    static const Pattern nextOption(R"(^,\s*([A-Za-z_]\w*=|$))", "env.options");
    constexpr std::size_t longestName = 200;
    std::vector<std::string> parts(1);
    char quote = 0;
    int depth = 0;
    for (std::size_t i = 0; i < options.size(); ++i) {
        const char c = options[i];
        const bool outside = quote == 0 && depth == 0;
        if (outside &&
            (trimmed({&c, 1}).empty() || (c == ',' && nextOption.foundIn(options.substr(i, longestName))))) {
            parts.emplace_back();
            continue;
        }
        if (c == '\\' && quote != '\'' && i + 1 < options.size()) {
            // Within brackets, a backslash has only to protect a quote from a shell's rules.
            parts.back() +=
                options.substr(quote == 0 && depth > 0 ? i + 1 : i, quote == 0 && depth > 0 ? 1 : 2);
            ++i;
            continue;
        }
        if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
            quote = quote == 0 ? c : '\0';
        } else if (quote == 0 && (depth > 0 || parts.back().ends_with('='))) {
            depth += c == '(' || c == '[' || c == '{'                  ? 1
                     : depth > 0 && (c == ')' || c == ']' || c == '}') ? -1
                                                                       : 0;
        }
        parts.back() += c;
    }
    if (depth > 0 && quote == 0) {
        throwInvalidField("env.options", "env.options opens a bracket that it does not close: %1",
                          parts.back());
    }
    std::erase(parts, "");
    return parts;
}

} // namespace

std::vector<std::string> optionWords(const std::string& options) {
    static const Pattern scalar(R"(^([-+]?\.?\d[\d_]*\.?\d*([eE][-+]?\d+)?|[Tt]rue|[Ff]alse|None)$)",
                                "env.options");
    std::vector<std::string> words;
    for (const std::string& typed : splitOptions(options)) {
        const std::size_t start = typed.find('=') + 1;
        if (start > 0 && typed.find_first_of("([{", start) == start) {
            words.push_back(typed);
            continue;
        }
        const std::string word = process::splitWords(typed, "env.options").front();
        const std::size_t equals = word.find('=');
        if (equals == std::string::npos) {
            throwInvalidField("env.options",
                              "env.options must be like name=value other='two words', but has '%1'.", word);
        }
        // Quotes make a number or a flag a text. Around anything else they only hold the value together.
        const bool quoted =
            typed.find_first_of("'\"", start) == start && scalar.foundIn(word.substr(equals + 1));
        words.push_back(quoted ? typed : word);
    }
    return words;
}

} // namespace espalier::envs
