#include "engine/core/toml_file.h"

#include "engine/core/encoding.h"
#include "engine/core/error.h"

#include <cerrno>
#include <fstream>
#include <system_error>

namespace espalier {
namespace {

constexpr std::int64_t largestRecipe = 1'000'000;
constexpr int mostLevels = 32;
constexpr std::size_t longestKey = 1000;

std::optional<Value> valueOf(const toml::node& node) {
    if (const toml::array* array = node.as_array()) {
        Integers numbers;
        for (const toml::node& element : *array) {
            const std::optional<std::int64_t> number = element.value<std::int64_t>();
            if (!number || !element.is_number()) {
                return std::nullopt;
            }
            numbers.push_back(*number);
        }
        return numbers;
    }
    switch (node.type()) {
    case toml::node_type::boolean:
        return node.ref<bool>();
    case toml::node_type::integer:
        return node.ref<std::int64_t>();
    case toml::node_type::floating_point:
        return node.ref<double>();
    case toml::node_type::string:
        return node.ref<std::string>();
    default:
        return std::nullopt;
    }
}

/// The parser limits how deeply values nest, but follows a key's dots until the stack is full. So this counts
/// the dots of each run of words, quoted or bare, that only dots join.
void requireShallowKeys(std::string_view text) {
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '#') {
            at = std::min(text.find('\n', at), text.size()) - 1;
        } else if (c == '"' || c == '\'') {
            const std::string quote(text.substr(at, 3) == std::string(3, c) ? 3 : 1, c);
            for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote); ++at) {
                at += c == '"' && text[at] == '\\' ? 1 : 0;
            }
            // A long text may end with further quotes of its own.
            while (quote.size() > 1 && at + 1 < text.size() && text[at + 1] == c) {
                ++at;
            }
        } else if (c == '=' || c == ',' || c == '\n') {
            dots = 0;
        } else if (c == '.' && ++dots >= mostLevels) {
            throwInvalid("a key has more than %1 parts, which is the limit", mostLevels);
        }
    }
}

} // namespace

std::string placeIn(const std::string& source, std::int64_t line) {
    return i18n("%1, line %2", source, std::to_string(line));
}

Value valueIn(const toml::node& node, const std::string& key, const std::string& source) {
    const std::optional<Value> value = valueOf(node);
    if (!value) {
        throwInvalid("%1: %2 must be a number, text, true, false or a list of whole numbers.",
                     placeIn(source, node.source().begin.line), key);
    }
    return *value;
}

void flattenInto(Recipe& recipe, const toml::table& table, const std::string& prefix) {
    for (const auto& [name, node] : table) {
        const std::string key = prefix + std::string(name.str());
        if (key.size() > longestKey) {
            throwInvalid("%1: a key is longer than %2 bytes, which is the limit.",
                         placeIn(recipe.source, node.source().begin.line), longestKey);
        }
        if (const toml::table* inner = node.as_table()) {
            flattenInto(recipe, *inner, key + ".");
            continue;
        }
        const auto line = static_cast<int>(node.source().begin.line);
        if (!recipe.settings.emplace(key, valueIn(node, key, recipe.source)).second) {
            throwInvalid("%1: %2 is set twice.", placeIn(recipe.source, std::max(line, recipe.lines[key])),
                         key);
        }
        recipe.lines[key] = line;
    }
}

std::string readTomlFile(const std::string& path) {
    std::ifstream stream(path, std::ios::binary);
    std::string file(largestRecipe + 1, '\0');
    stream.read(file.data(), largestRecipe + 1);
    if (!stream.eof() && !stream) {
        throwInvalid("%1 cannot be read: %2.", path, std::generic_category().message(errno));
    }
    if (stream.gcount() > largestRecipe) {
        throwInvalid("%1 is larger than %2, so it is not a recipe or a sweep.", path,
                     byteSize(largestRecipe));
    }
    file.resize(stream.gcount());
    return file;
}

toml::table parseToml(std::string_view file, const std::string& source) {
    try {
        const std::string text = decodeText(file);
        requireShallowKeys(text);
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throwInvalid("%1: this is not valid TOML. %2.", placeIn(source, error.source().begin.line),
                     error.description());
    } catch (const Error& error) {
        throwInvalid("%1 cannot be read: %2.", source, error.what());
    }
}

} // namespace espalier
