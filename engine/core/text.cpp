#include "engine/core/text.h"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace espalier {
namespace {

std::atomic<std::string (*)(std::string_view)> translator = nullptr;

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
        }
    }
    return row.back();
}

std::string_view lastPart(std::string_view key) {
    return key.substr(key.find_last_of("./") + 1);
}

} // namespace

void setTranslator(std::string (*translate)(std::string_view)) {
    translator = translate;
}

std::string translated(std::string_view english) {
    const auto translate = translator.load();
    return translate != nullptr ? translate(english) : std::string(english);
}

std::string substitute(std::string_view pattern, std::initializer_list<std::string> args) {
    std::string result;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const bool marked = pattern[i] == '%' && i + 1 < pattern.size();
        const std::size_t index = marked ? static_cast<std::size_t>(pattern[i + 1] - '1') : args.size();
        if (index < args.size()) {
            result += args.begin()[index];
            ++i;
        } else {
            result += pattern[i];
        }
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return result;
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    std::string result;
    for (const std::string& word : words) {
        if (&word != words.data()) {
            result += separator;
        }
        result += word;
    }
    return result;
}

std::string someOf(std::vector<std::string> words, std::size_t most) {
    if (words.size() > most) {
        words[most - 1] = "+" + std::to_string(words.size() - most + 1);
        words.resize(most);
    }
    return joined(words);
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string typed = lowered(word.substr(0, 200));
    const std::string* best = nullptr;
    std::size_t least = std::max<std::size_t>(2, typed.size() / 2) + 1;
    for (const std::string& candidate : candidates) {
        const std::string known = lowered(candidate);
        // "lr" for "optimizer.lr" and "cartpole" for "CartPole-v1" are near, whatever their edit distance.
        const bool part =
            lastPart(known) == lastPart(typed) || (typed.size() > 3 && known.starts_with(typed));
        const std::size_t distance = std::min(editDistance(typed, known), part ? 2 : known.size() + 200);
        if (distance < least) {
            least = distance;
            best = &candidate;
        }
    }
    return best != nullptr ? i18n(" Did you mean '%1'?", *best) : std::string();
}

} // namespace espalier
