#include "engine/envs/gymnasium/gymnasium.h"

#include "engine/core/error.h"
#include "engine/envs/gymnasium/gymnasium_process.h"

#include <ATen/ops/zeros.h>

#include <numeric>

namespace espalier::envs {
namespace {

using Use = GymnasiumProcess::For;

constexpr std::int64_t longestViewing = 1000;
constexpr std::int64_t copiesEvaluated = 10;

std::int64_t seedOf(const RandomStream& random, std::int64_t counter, std::int64_t index) {
    return static_cast<std::int64_t>(random.uniform(counter, index) * 0x1p31);
}

/// The actions of each environment's episode, saved as one array.
class ActionLog final : public run::StatePart {
public:
    explicit ActionLog(std::int64_t count) : episodes(count) {}

    [[nodiscard]] store::ElementType type() const override { return store::ElementType::F32; }

    [[nodiscard]] Integers shape() const override {
        std::int64_t size = std::ssize(loaded);
        for (const std::vector<float>& actions : episodes) {
            size += std::ssize(actions);
        }
        return {size};
    }

    void read(std::int64_t offset, WritableBytes out) const override {
        std::vector<float> all = loaded;
        for (const std::vector<float>& actions : episodes) {
            all.insert(all.end(), actions.begin(), actions.end());
        }
        std::ranges::copy(std::as_bytes(std::span(all)).subspan(offset, out.size()), out.begin());
    }

    void write(std::int64_t offset, Bytes bytes) override {
        std::ranges::copy(bytes, std::as_writable_bytes(std::span(loaded)).begin() + offset);
    }

    bool reshape(const Integers& shape) override {
        loaded.resize(shape.size() == 1 ? shape[0] : 0);
        return shape.size() == 1;
    }

    std::vector<std::vector<float>> episodes;
    std::vector<float> loaded; ///< Holds loaded actions until they are split among the episodes.
};

class GymnasiumVecEnv final : public VecEnv {
public:
    GymnasiumVecEnv(const Settings& settings, std::int64_t count, at::Device device,
                    run::StateRegistry& state)
        : settings_(settings), spec_(environmentSpec(settings)),
          starts_(settings.integer("seed"), "episodes"), count_(count),
          numbers_(at::zeros({3, count}, at::kLong)), episodeReturn_(at::zeros({count}, at::kDouble)),
          seen_(at::zeros({count, spec_.observationSize})), observation_(seen_.to(device)),
          staged_(emptyTrajectory(spec_, 1, count, at::kCPU)) {
        nn::trackTensor(state, "env/episode_number", numbers_[0]);
        nn::trackTensor(state, "env/episode_seed", numbers_[1]);
        nn::trackTensor(state, "env/episode_length", numbers_[2]);
        nn::trackTensor(state, "env/episode_return", episodeReturn_);
        nn::trackTensor(state, "env/observation", seen_);
        auto log = std::make_unique<ActionLog>(count);
        log_ = log.get();
        state.add("env/episode_actions", std::move(log));
    }

    Episodes begin(run::TrainerContext& context, bool restored) override {
        context_ = &context;
        if (!context.trains || count_ == 0) {
            return Episodes::GoOn;
        }
        process_ = launch(Use::Stepping);
        // The environment may have been edited while the run waited in the queue.
        if (const std::string& planned = settings_.text("env.software");
            restored && !planned.starts_with(process_->software())) {
            context.lose(
                i18n("the environment ran with %1 and now runs with %2", planned, process_->software()));
        }
        const bool goOn = restored && resumeEpisodes();
        if (restored && !goOn) {
            context.lose(i18n("the environment did not repeat its episodes from their seeds and "
                              "actions, so they start again"));
        }
        if (!goOn) {
            for (std::int64_t i = 0; i < count_; ++i) {
                beginEpisode(i);
            }
            process_->replay(copyOf(Seed), copyOf(Length), {}, seen());
        }
        publish();
        return goOn ? Episodes::GoOn : Episodes::AreNew;
    }

    [[nodiscard]] const at::Tensor& observation() const override { return observation_; }

    void step(const at::Tensor& actions, Counter /*counter*/, const Trajectory& into,
              std::int64_t row) override {
        const at::Tensor onHost = actions.cpu().to(at::kFloat).contiguous();
        const std::span<const float> values(onHost.const_data_ptr<float>(), count_ * spec_.actionSize());
        Integers seeds(count_);
        const at::Tensor resting = held.defined() ? held.cpu() : held;
        for (std::int64_t i = 0; i < count_; ++i) {
            seeds[i] = resting.defined() && resting.const_data_ptr<bool>()[i]
                           ? GymnasiumProcess::noStep
                           : seedOf(starts_, column(Number)[i], i);
        }
        const GymnasiumProcess::Step& step = process_->step(values, seeds, seen());
        const dynamics::StepOutcome out = observation_.is_cpu() ? into.row(row) : staged_.row(0);
        std::ranges::copy(step.reached, out.reached);
        for (std::int64_t i = 0; i < count_; ++i) {
            out.reward[i] = static_cast<float>(step.rewards[i]);
            out.terminated[i] = (step.flags[i] & 1) != 0;
            out.ended[i] = step.flags[i] != 0;
            if (seeds[i] == GymnasiumProcess::noStep) {
                continue;
            }
            out.returnSoFar[i] = episodeReturn_.data_ptr<double>()[i] += step.rewards[i];
            out.lengthSoFar[i] = static_cast<std::int32_t>(++column(Length)[i]);
            std::ranges::copy(values.subspan(i * spec_.actionSize(), spec_.actionSize()),
                              std::back_inserter(log_->episodes[i]));
            if (out.ended[i]) {
                beginEpisode(i);
            }
        }
        if (!observation_.is_cpu()) {
            into.copyRow(row, staged_);
        }
        publish();
    }

    [[nodiscard]] run::Samples evaluate(const Policy& policy, std::int64_t step,
                                        std::int64_t episodes) const override {
        // Evaluation has its own process, so it cannot disturb training through Python's global generators.
        if (!arena_) {
            arena_ = launch(Use::Stepping);
        }
        const RandomStream random(settings_.integer("seed"), "evaluation");
        std::vector<double> returns(episodes);
        for (std::int64_t first = 0; first < episodes; first += copiesEvaluated) {
            Integers seeds(std::min(copiesEvaluated, episodes - first));
            for (std::int64_t i = 0; i < std::ssize(seeds); ++i) {
                seeds[i] = seedOf(random, step, first + i);
            }
            playAll(*arena_, Policy(policy), seeds,
                    arena_->hasTimeLimit() ? std::numeric_limits<std::int64_t>::max()
                                           : GymnasiumProcess::longestEvaluation,
                    [&](std::size_t i, double reward) { returns[first + i] += reward; });
        }
        return {{"eval/return", returns}};
    }

    [[nodiscard]] Episode play(const Policy& policy, const Viewing& viewing) const override {
        const std::unique_ptr<GymnasiumProcess> process = launch(Use::Drawing);
        Episode episode{spec_.id, process->secondsPerStep()};
        double total = 0;
        const auto drawFirst = [&](const float* observations, std::span<float> actions) {
            episode.frames.push_back({.picture = process->picture()});
            policy(observations, actions);
        };
        playAll(*process, drawFirst, {viewing.seed}, longestViewing,
                [&](std::size_t /*copy*/, double reward) {
                    episode.frames.back().returnSoFar = total += reward;
                });
        return episode;
    }

private:
    enum Column : std::uint8_t { Number, Seed, Length };

    [[nodiscard]] std::span<std::int64_t> column(Column which) const {
        return {numbers_.data_ptr<std::int64_t>() + which * count_, static_cast<std::size_t>(count_)};
    }
    [[nodiscard]] Integers copyOf(Column which) const { return {column(which).begin(), column(which).end()}; }
    [[nodiscard]] std::span<float> seen() const {
        return {seen_.data_ptr<float>(), static_cast<std::size_t>(seen_.numel())};
    }

    [[nodiscard]] std::unique_ptr<GymnasiumProcess> launch(Use use) const {
        return std::make_unique<GymnasiumProcess>(settings_, use, context_->print, context_->stopping);
    }

    void publish() const {
        if (!observation_.is_cpu()) {
            observation_.copy_(seen_);
        }
    }

    void beginEpisode(std::int64_t i) {
        column(Seed)[i] = seedOf(starts_, column(Number)[i]++, i);
        column(Length)[i] = 0;
        episodeReturn_.data_ptr<double>()[i] = 0;
        log_->episodes[i].clear();
    }

    bool resumeEpisodes() {
        const std::vector<float> actions = std::exchange(log_->loaded, {});
        std::span<const float> rest = actions;
        for (std::int64_t i = 0; i < count_; ++i) {
            const std::int64_t length = column(Length)[i];
            if (length < 0 || length > std::ssize(rest) / spec_.actionSize()) {
                return false;
            }
            log_->episodes[i].assign(rest.begin(), rest.begin() + length * spec_.actionSize());
            rest = rest.subspan(log_->episodes[i].size());
        }
        std::vector<float> again(seen().size());
        return rest.empty() &&
               std::ranges::equal(process_->replay(copyOf(Seed), copyOf(Length), actions, again),
                                  std::span(episodeReturn_.data_ptr<double>(), count_)) &&
               std::ranges::equal(again, seen());
    }

    /// Plays one episode for each seed.
    void playAll(GymnasiumProcess& process, const Policy& policy, const Integers& seeds, std::int64_t longest,
                 const std::function<void(std::size_t copy, double reward)>& take) const {
        std::vector<float> observations(seeds.size() * spec_.observationSize);
        std::vector<float> actions(seeds.size() * spec_.actionSize());
        std::vector<bool> playing(seeds.size(), true);
        process.replay(seeds, Integers(seeds.size()), {}, observations);
        for (std::int64_t t = 0; t < longest && std::ranges::count(playing, true) > 0; ++t) {
            policy(observations.data(), actions);
            const GymnasiumProcess::Step& step = process.step(actions, seeds, observations);
            for (std::size_t i = 0; i < seeds.size(); ++i) {
                if (playing[i]) {
                    take(i, step.rewards[i]);
                    playing[i] = step.flags[i] == 0;
                }
            }
        }
    }

    Settings settings_;
    EnvironmentSpec spec_;
    RandomStream starts_;
    std::int64_t count_;

    at::Tensor numbers_; ///< A row for each Column.
    at::Tensor episodeReturn_;
    at::Tensor seen_;
    ActionLog* log_ = nullptr;

    at::Tensor observation_; ///< `seen_` itself, or its copy on a GPU.
    Trajectory staged_;
    run::TrainerContext* context_ = nullptr;
    std::unique_ptr<GymnasiumProcess> process_;
    mutable std::unique_ptr<GymnasiumProcess> arena_;
};

} // namespace

std::unique_ptr<VecEnv> makeGymnasiumEnv(const Settings& settings, std::int64_t count, at::Device device,
                                         run::StateRegistry& state) {
    return std::make_unique<GymnasiumVecEnv>(settings, count, device, state);
}

} // namespace espalier::envs
