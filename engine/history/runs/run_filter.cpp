#include "engine/history/runs/run_filter.h"

#include "engine/core/error.h"

#include <algorithm>
#include <array>

namespace espalier::history {
namespace {

constexpr std::array<std::string_view, 7> fields = {"state",  "tag",    "name", "trainer",
                                                    "recipe", "device", "is"};

void skipSpace(std::string_view& text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n")));
}

std::string takeWord(std::string_view& text, std::string_view enders) {
    const bool quoted = text.starts_with('"');
    const std::size_t end = std::min(text.size(), quoted ? text.find('"', 1) : text.find_first_of(enders));
    const std::string word(text.substr(quoted ? 1 : 0, end - (quoted ? 1 : 0)));
    text.remove_prefix(std::min(text.size(), end + (quoted ? 1 : 0)));
    return word;
}

/// What a field allows. Most allow any word.
std::vector<std::string> wordsAfter(std::string_view field, const std::string& any) {
    using Words = std::vector<std::string>;
    return field == "state" ? Words{"queued", "running", "stopped", "finished", "interrupted", "failed"}
           : field == "is"  ? Words{"archived", "fork", "branch", "troubled"}
                            : Words{any};
}

bool isBuiltIn(std::string_view key) {
    return key == "step" || key == "score";
}

/// A run's setting of such a name wins over its project and its sweep.
bool isMembership(std::string_view key) {
    return key == "project" || key == "sweep";
}

/// Compares with text that is in lower case already.
bool spells(std::string_view text, std::string_view lower) {
    return std::ranges::equal(text, lower, {},
                              [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
}

/// Whether `typed` is the key or its last dotted parts, as lr is for optimizer.lr.
bool answersTo(std::string_view key, std::string_view typed) {
    return key.size() > typed.size() ? key[key.size() - typed.size() - 1] == '.' &&
                                           spells(key.substr(key.size() - typed.size()), typed)
                                     : spells(key, typed);
}

bool contains(std::string_view text, const std::string& word) {
    return lowered(text).find(word) != std::string::npos;
}

} // namespace

std::vector<std::string> RunFilter::fixedTerms() {
    std::vector<std::string> terms = {"score", "step"};
    for (const std::string_view field : fields) {
        for (const std::string& word : wordsAfter(field, "")) {
            terms.push_back(std::string(field) + ":" + word);
        }
    }
    return terms;
}

bool RunFilter::compares(const Value& value, const Term& term) {
    const std::optional<double> number = numberIn(value);
    const auto bare = [](std::string text) {
        std::erase_if(text, [](char c) { return c == ' ' || c == '[' || c == ']'; });
        return lowered(text);
    };
    const std::partial_ordering order = number && term.number ? *number <=> *term.number
                                        : bare(valueText(value)) == bare(term.value)
                                            ? std::partial_ordering::equivalent
                                            : std::partial_ordering::unordered;
    const std::string& relation = term.relation;
    return relation == "!=" ? std::is_neq(order)
                            : (std::is_eq(order) && relation.ends_with('=')) ||
                                  (std::is_lt(order) && relation.starts_with('<')) ||
                                  (std::is_gt(order) && relation.starts_with('>'));
}

RunFilter::Term RunFilter::takeTerm(std::string_view& text) {
    Term term{.negated = text.starts_with('-')};
    text.remove_prefix(term.negated ? 1 : 0);
    const std::string first = lowered(takeWord(text, " \t\n<>=!:"));
    skipSpace(text);
    term.relation = text.substr(0, std::min(text.find_first_not_of("<>=!:"), text.size()));
    if (term.relation.empty()) {
        term.value = first;
        return term;
    }
    text.remove_prefix(term.relation.size());
    skipSpace(text);
    term.key = first;
    term.value = lowered(takeWord(text, " \t\n"));
    const bool field = std::ranges::count(fields, term.key) > 0;
    if (term.relation == ":" || term.relation == "==" || term.relation == "=") {
        term.relation = field ? ":" : "=";
    } else if (field && term.relation == "!=") {
        term = {!term.negated, term.key, ":", term.value};
    }
    if (first.empty() || term.value.empty() ||
        std::ranges::count(std::array{":", "=", "!=", "<", "<=", ">", ">="}, term.relation) == 0) {
        throwInvalid("Write a comparison like lr < 1e-3, or put the words in double quotes.");
    }
    term.number = parseReal(term.value);
    return term;
}

RunFilter::RunFilter(std::string_view text) {
    for (skipSpace(text); !text.empty(); skipSpace(text)) {
        const Term& term = terms_.emplace_back(takeTerm(text));
        if (term.relation.find_first_of("<>") == 0 && !term.number) {
            throwInvalid("After %1 %2 must come a number, not '%3'.", term.key, term.relation, term.value);
        }
        const std::vector<std::string> allowed = wordsAfter(term.key, term.value);
        if (std::ranges::none_of(allowed,
                                 [&](const std::string& word) { return word.starts_with(term.value); })) {
            throwInvalid("After %1: must come one of %2.", term.key, joined(allowed));
        }
    }
}

bool RunFilter::readsSettings() const {
    return std::ranges::any_of(terms_, [](const Term& term) {
        return !term.key.empty() && term.relation != ":" && !isBuiltIn(term.key);
    });
}

std::vector<std::string> RunFilter::requireKnown(const std::set<std::string>& settings,
                                                 const std::set<std::string>& metrics) {
    std::vector<std::string> needed;
    for (Term& term : terms_) {
        if (term.key.empty() || term.relation == ":" || isBuiltIn(term.key) || isMembership(term.key)) {
            continue;
        }
        const std::size_t before = needed.size();
        std::ranges::copy_if(metrics, std::back_inserter(needed),
                             [&](const std::string& key) { return spells(key, term.key); });
        std::ranges::copy_if(settings, std::back_inserter(term.settings.emplace()),
                             [&](const std::string& key) { return answersTo(key, term.key); });
        if (needed.size() == before && term.settings->empty()) {
            std::vector<std::string> keys(settings.begin(), settings.end());
            keys.insert(keys.end(), metrics.begin(), metrics.end());
            throwInvalid("No run has a setting '%1', or such a metric.%2", term.key,
                         suggestion(term.key, keys));
        }
    }
    return needed;
}

bool RunFilter::asksForArchived() const {
    return std::ranges::any_of(terms_, [](const Term& term) {
        return term.key == "is" && term.value.starts_with('a') && !term.negated;
    });
}

bool RunFilter::comparisonHolds(const Term& term, const Run& run, const MetricValues& metrics) {
    bool isSetting = false;
    bool anyHolds = false;
    std::optional<bool> exactHolds; // If the run has a setting with exactly this key, only that one counts.
    const auto consider = [&](const auto& setting) {
        const bool holds = compares(setting.second, term);
        isSetting = true;
        anyHolds |= holds;
        exactHolds = setting.first == term.key ? holds : exactHolds;
    };
    if (term.settings) {
        for (const std::string& key : *term.settings) {
            if (const auto setting = run.settings.find(key); setting != run.settings.end()) {
                consider(*setting);
            }
        }
    } else {
        for (const auto& setting : run.settings) {
            if (answersTo(setting.first, term.key)) {
                consider(setting);
            }
        }
    }
    if (isSetting) {
        return exactHolds.value_or(anyHolds);
    }
    if (isMembership(term.key)) {
        const bool same = lowered(term.key == "sweep" ? run.sweep : run.annotation.project) == term.value;
        return term.relation == "=" ? same : term.relation == "!=" && !same;
    }
    return std::ranges::any_of(metrics, [&](const auto& metric) {
        return spells(metric.first, term.key) && compares(metric.second, term);
    });
}

bool RunFilter::holds(const Term& term, const Run& run, const Score& score, const MetricValues& metrics) {
    const Annotation& annotation = run.annotation;
    if (term.key.empty()) {
        return contains(run.name, term.value) || contains(joined(annotation.tags), term.value) ||
               contains(annotation.notes, term.value);
    }
    if (isBuiltIn(term.key)) {
        return compares(term.key == "step" ? Value(run.progress.step)
                        : score            ? Value(*score)
                                           : Value(),
                        term);
    }
    if (term.relation != ":") {
        return comparisonHolds(term, run, metrics);
    }
    if (term.key == "tag") {
        return std::ranges::count(annotation.tags, term.value, lowered) > 0;
    }
    if (term.key == "is") {
        return term.value.starts_with('a')   ? annotation.archived
               : term.value.starts_with('b') ? run.sideBranch
               : term.value.starts_with('t') ? run.alert.has_value()
                                             : !run.origin.empty() && !run.sideBranch;
    }
    return term.key == "state" ? stateName(run.state).starts_with(term.value)
                               : contains(term.key == "name"      ? run.name
                                          : term.key == "trainer" ? run.trainer
                                          : term.key == "recipe"  ? run.recipe
                                                                  : run.head.device,
                                          term.value);
}

bool RunFilter::matches(const Run& run, const Score& score, const MetricValues& metrics) const {
    return std::ranges::all_of(
        terms_, [&](const Term& term) { return holds(term, run, score, metrics) != term.negated; });
}

} // namespace espalier::history
