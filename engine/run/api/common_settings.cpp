#include "engine/run/api/common_settings.h"

#include <algorithm>

namespace espalier::run {
namespace {

constexpr double mostSteps = 1e15;

/// Declares an integer setting that may change while a run trains, and that 0 turns off.
Setting watching(std::string key, std::string label, std::int64_t fallback, Unit unit, std::string help) {
    return {.key = std::move(key),
            .label = std::move(label),
            .fallback = fallback,
            .help = std::move(help),
            .change = Change::Anytime,
            .min = 0,
            .max = mostSteps,
            .unit = unit};
}

std::vector<Setting> checkpointSettings(const std::vector<std::string>& metrics, const MetricInfo& best) {
    return {
        watching("checkpoint.every_steps", "Save every", 25'000, Unit::Steps,
                 "Steps between checkpoints; 0 turns this off. A stop and the end always save."),
        {.key = "checkpoint.every_seconds",
         .label = "or every",
         .fallback = 600.0,
         .help = "The longest time between checkpoints; 0 turns this off.",
         .change = Change::Anytime,
         .min = 0,
         .unit = Unit::Seconds},
        watching("checkpoint.keep_last", "Keep last", 3, Unit::None,
                 "How many of the newest checkpoints to keep. The very newest is always kept."),
        watching(
            "checkpoint.keep_best", "Keep best", 1, Unit::None,
            "How many of the best checkpoints to keep. An evaluation that would be among them is saved."),
        {.key = "checkpoint.best_metric",
         .label = "Best by",
         .fallback = best.key,
         .help = "The metric that scores a checkpoint.",
         .change = Change::Anytime,
         .choices = metrics},
        {.key = "checkpoint.best_mode",
         .label = "Best is",
         .fallback = std::string(best.lowerIsBetter ? "min" : "max"),
         .help = "Whether the highest or the lowest score is best.",
         .change = Change::Anytime,
         .choices = {"max", "min"}},
        watching("checkpoint.keep_every_steps", "Milestones", 0, Unit::Steps,
                 "Saves and keeps a checkpoint at each multiple of this many steps; 0 turns this off."),
        watching(
            "checkpoint.keep_thinned", "Keep older", 0, Unit::None,
            "Keeps older checkpoints ever more sparsely: the gaps double with the distance from the newest, "
            "and a higher number keeps more. 0 turns this off."),
        watching(
            "checkpoint.max_bytes", "Disk budget", 0, Unit::Size,
            "The most disk space for this run's checkpoints; the least valuable go first. 0 turns this off."),
    };
}

std::vector<Setting> observerSettings(std::vector<std::string> metrics) {
    const bool builtIn = !metrics.empty();
    if (builtIn) {
        metrics.insert(metrics.begin(), "");
    }
    std::vector<Setting> settings = {
        {.key = "metrics.every_steps",
         .label = "Record every",
         .fallback = std::int64_t{2048},
         .help = "Each window of this many steps is recorded as one point: mean, min, max and count.",
         .change = Change::Anytime,
         .min = 1,
         .max = mostSteps,
         .unit = Unit::Steps},
        watching("eval.every_steps", "Evaluate every", 25'000, Unit::Steps,
                 "Steps between evaluations; 0 turns them off. The end is evaluated too."),
        {.key = "eval.episodes",
         .label = "Episodes",
         .fallback = std::int64_t{10},
         .help = "How many episodes one evaluation plays.",
         .change = Change::Anytime,
         .min = 1,
         .max = 100'000},
        {.key = "stop.metric",
         .label = "Finish early by",
         .fallback = std::string(),
         .help = "The metric that stop.at and stop.patience watch; if empty, checkpoint.best_metric.",
         .change = Change::Anytime,
         .choices = std::move(metrics)},
        {.key = "stop.at",
         .label = "Target",
         .fallback = {},
         .help = "Finishes the run when the metric reaches this value.",
         .change = Change::Anytime},
        watching(
            "stop.patience", "Patience", 0, Unit::None,
            "Finishes the run after this many evaluations (for a training metric, windows) with no gain; "
            "0 turns this off."),
    };
    if (builtIn) {
        settings.insert(
            settings.begin() + 1,
            watching("metrics.histogram_every_steps", "Histograms every", 0, Unit::Steps,
                     "Steps between histograms of the weights and gradients; 0 turns them off. If you "
                     "turn them on in training, those of the gradients begin at the next resume."));
    }
    return settings;
}

} // namespace

Schema withCommonSettings(std::vector<Setting> own, const std::vector<MetricInfo>& metrics,
                          const std::string& bestMetric, std::vector<Setting> last) {
    std::vector<std::string> keys(metrics.size());
    std::ranges::transform(metrics, keys.begin(), &MetricInfo::key);
    std::vector<Setting> all = {
        {.key = "steps",
         .label = "Steps",
         .fallback = std::int64_t{500'000},
         .help =
             "The run finishes at the first iteration boundary at or after this step. Schedules end here.",
         .min = 1,
         .max = mostSteps,
         .scale = Scale::Log,
         .unit = Unit::Steps,
         .prominent = true},
        {.key = "seed",
         .label = "Seed",
         .fallback = std::int64_t{1},
         .help = "Keys all random numbers. A new seed in a fork takes effect from that point on.",
         .min = 0,
         .prominent = true},
        {.key = "threads",
         .label = "Threads",
         .fallback = std::int64_t{1},
         .help =
             "CPU threads for tensor work. With one shard, another count gives slightly different numbers.",
         .min = 1,
         .max = 256},
    };
    const MetricInfo best = metrics.empty() ? MetricInfo{"loss", {}, true}
                                            : *std::ranges::find(metrics, bestMetric, &MetricInfo::key);
    for (const std::vector<Setting>& group :
         {std::move(own), checkpointSettings(keys, best), observerSettings(keys), std::move(last)}) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return Schema(std::move(all));
}

std::int64_t episodesIn(const Settings& settings) {
    return settings.contains("eval.episodes") ? settings.integer("eval.episodes") : 0;
}

} // namespace espalier::run
