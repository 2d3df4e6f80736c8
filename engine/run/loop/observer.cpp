#include "engine/run/loop/observer.h"

#include "engine/core/text.h"

#include <algorithm>
#include <cmath>

namespace espalier::run {

StopRule StopRule::of(const TrainerType& type, const Settings& settings) {
    history::Ranking ranking = history::Ranking::of(settings);
    if (const std::string& key = settings.text("stop.metric"); !key.empty() && key != ranking.metric) {
        const MetricInfo* metric = type.metric(key);
        ranking = {key, metric != nullptr ? metric->lowerIsBetter : soundsLikeLoss(key)};
    }
    return {ranking, settings.optionalReal("stop.at"), settings.integer("stop.patience")};
}

std::string Observer::judge(const StopRule& rule, double value) {
    if (const std::string name = rule.ranking.metric + (rule.ranking.lowerIsBetter ? " min" : " max");
        name != watched) {
        watched = name;
        best.reset();
        sinceGain = 0;
    }
    if (std::isfinite(value) && (!best || rule.ranking.better(value, *best))) {
        best = value;
        sinceGain = 0;
    } else {
        ++sinceGain;
    }
    if (rule.target && std::isfinite(value) && !rule.ranking.better(*rule.target, value)) {
        return i18n("%1 reached %2, with a target of %3.", rule.ranking.metric, value, *rule.target);
    }
    if (rule.patience > 0 && sinceGain >= rule.patience) {
        return i18n("%1 made no gain %2 times in a row.", rule.ranking.metric, sinceGain);
    }
    return {};
}

std::string Observer::encode(const Sums& openWindow) const {
    ByteWriter out;
    out.put(windowStart.step).put(windowStart.updates).put(windowStart.seconds).put(evaluations);
    out.putText(watched).put(best.value_or(std::nan(""))).put(sinceGain);
    for (const auto& [key, sum] : openWindow) {
        out.putText(key).put(sum.total).put(sum.min).put(sum.max).put(sum.count);
    }
    if (!notes.empty()) {
        // No metric has an empty key.
        out.putText("").putText(notes);
    }
    return out.data();
}

std::pair<Observer, Sums> Observer::decode(std::string_view bytes) {
    ByteReader in(bytes);
    Observer observer{.windowStart = {in.take<std::int64_t>(), in.take<std::int64_t>(), in.take<double>()},
                      .evaluations = in.take<std::int64_t>(),
                      .watched = std::string(in.takeText())};
    if (const auto value = in.take<double>(); !std::isnan(value)) {
        observer.best = value;
    }
    observer.sinceGain = in.take<std::int64_t>();
    Sums sums;
    while (in.left() > 0) {
        const std::string key(in.takeText());
        if (key.empty()) {
            observer.notes = in.takeText();
            continue;
        }
        Sum& sum = sums[key];
        sum = {in.take<double>(), in.take<double>(), in.take<double>(), in.take<std::int64_t>()};
    }
    return {observer, sums};
}

history::Point pointOf(const Sum& sum, const history::Progress& at) {
    // Rounding must not move the mean of equal values away from them.
    const double mean = sum.total / static_cast<double>(sum.count);
    return {at,      wallTime(), sum.min <= sum.max ? std::clamp(mean, sum.min, sum.max) : mean,
            sum.min, sum.max,    sum.count};
}

} // namespace espalier::run
