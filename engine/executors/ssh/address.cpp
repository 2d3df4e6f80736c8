#include "engine/executors/ssh/address.h"

#include "engine/core/bytes.h"
#include "engine/core/encoding.h"
#include "engine/core/error.h"
#include "engine/core/path.h"
#include "engine/process/command.h"
#include "engine/run/plan/remote.h"

#include <algorithm>
#include <charconv>
#include <regex>

namespace espalier::ssh {
namespace {

constexpr std::size_t longestAddress = 4096;

/// A percent sign that no two hex digits follow stands for itself.
std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char value = 0;
        const bool escape =
            text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(&text[i + 1], &text[i + 2] + 1, value, 16).ptr == &text[i + 2] + 1;
        plain += escape ? static_cast<char>(value) : text[i];
        i += escape ? 2 : 0;
    }
    return plain;
}

std::string escaped(std::string_view text, std::string_view special) {
    std::string written;
    for (const char c : text) {
        written +=
            special.find(c) != std::string_view::npos ? "%" + hex(bytesOf({&c, 1})) : std::string(1, c);
    }
    return written;
}

void requireOneLine(const std::string& text) {
    if (!isUtf8(text) || std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
        throwInvalidField("device", "An address must be one line of text.");
    }
}

std::map<std::string, std::string> optionsIn(const std::string& query) {
    const std::vector<std::string> known = {"device", "python", "program", "partition",
                                            "gpus",   "time",   "shared",  "options"};
    std::map<std::string, std::string> options;
    for (const std::string& pair :
         query.empty() ? std::vector<std::string>() : process::splitAt(query, '&')) {
        const std::size_t equals = pair.find('=');
        const std::string key = pair.substr(0, equals);
        if (equals == std::string::npos || std::ranges::count(known, key) == 0) {
            throwInvalidField("device",
                              "An address has no option '%1'. Write NAME=VALUE, with one of %2. A question "
                              "mark in a folder's name is written as %3.",
                              pair, joined(known), escaped("?", "?"));
        }
        requireOneLine(options[key] = unescaped(pair.substr(equals + 1)));
    }
    return options;
}

} // namespace

Address Address::parse(std::string_view text) {
    // Neither name may begin with a dash, which ssh would take for an option.
    static const std::regex form(R"((?:(\w[\w.@+-]*)@)?(\w[\w.+-]*|\[[\w:.%]+\])(?::(\d{1,5}))?)");
    const std::string whole(trimmed(text));
    constexpr std::string_view scheme = "ssh://";
    const std::size_t query = std::min(whole.find('?'), whole.size());
    const std::size_t slash = std::min(whole.find_first_of("/?", scheme.size()), query);
    const std::string authority =
        slash > scheme.size() ? whole.substr(scheme.size(), slash - scheme.size()) : "";
    std::smatch parts;
    if (whole.size() > longestAddress || !lowered(whole).starts_with(scheme) ||
        !std::regex_match(authority, parts, form)) {
        throwInvalidField("device",
                          "An address must be like ssh://box/folder or ssh://user@box:22/~/folder, not '%1'.",
                          whole.substr(0, 200));
    }
    Address address{parts[1], parts[2], parts[3], unescaped(whole.substr(slash, query - slash)),
                    optionsIn(whole.substr(std::min(query + 1, whole.size())))};
    requireOneLine(address.folder);
    address.folder = Path(address.folder).lexically_normal();
    address.folder.erase(address.folder.find_last_not_of('/') + 1);
    if (address.folder.empty() || address.folder == "/~") {
        throwInvalidField("device",
                          "The address needs a folder for Espalier on %1, as in ssh://%1/~/espalier.",
                          address.host);
    }
    return address;
}

std::string Address::machine() const {
    return "ssh://" + (user.empty() ? "" : user + "@") + host + (port.empty() ? "" : ":" + port) +
           escaped(folder, "%?");
}

std::string Address::text() const {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : options) {
        pairs.push_back(key + "=" + escaped(value, "%&"));
    }
    return machine() + (pairs.empty() ? "" : "?" + joined(pairs, "&"));
}

std::string Address::option(const std::string& key) const {
    const auto found = options.find(key);
    return found != options.end() ? found->second : "";
}

Address Address::withoutGpus() const {
    Address general = *this;
    if (run::kindOfDevice(option("device")) != run::slurmDevice) {
        general.options.erase("device");
    }
    return general;
}

} // namespace espalier::ssh
