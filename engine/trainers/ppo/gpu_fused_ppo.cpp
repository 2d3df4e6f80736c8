#include "engine/devices/capture_gate.h"
#include "engine/nn/optim/schedule.h"
#include "engine/trainers/ppo/cohort.h"
#include "engine/trainers/ppo/ppo.h"
#include "engine/trainers/ppo/ppo_base.h"
#include "engine/trainers/ppo/tiling.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

namespace espalier::trainers {
namespace {

constexpr std::array lossKeys = {std::pair{"loss/policy", &devices::PpoLosses::policy},
                                 std::pair{"loss/value", &devices::PpoLosses::value},
                                 std::pair{"policy/entropy", &devices::PpoLosses::entropy},
                                 std::pair{"policy/kl", &devices::PpoLosses::divergence},
                                 std::pair{"policy/clipped", &devices::PpoLosses::clipped},
                                 std::pair{"optimizer/grad_norm", &devices::PpoLosses::gradientNorm}};

/// The sums of a window. With many runs the host's time counts, so an iteration looks up no key.
struct Window {
    run::Sum rate;
    run::Sum returns;
    run::Sum lengths;
    std::array<run::Sum, lossKeys.size()> losses;

    template <class Visit>
    void forEach(Visit visit) {
        visit("optimizer/lr", rate);
        visit("episode/return", returns);
        visit("episode/length", lengths);
        for (std::size_t i = 0; i < losses.size(); ++i) {
            visit(lossKeys[i].first, losses[i]);
        }
    }

    run::Sums sums() {
        run::Sums all;
        forEach([&](const char* key, const run::Sum& sum) { all[key] = sum; });
        return all;
    }

    void add(const devices::PpoLosses& update) {
        for (std::size_t i = 0; i < losses.size(); ++i) {
            losses[i].add(update.*lossKeys[i].second);
        }
    }

    void add(const devices::PpoEpisodes& episodes) {
        for (const auto& [sum, tally] :
             {std::pair{&returns, episodes.returns}, {&lengths, episodes.lengths}}) {
            *sum = {sum->total + tally.total, std::min(sum->min, tally.min), std::max(sum->max, tally.max),
                    sum->count + static_cast<std::int64_t>(episodes.count)};
        }
    }
};

/// The host's side of the kernels in engine/devices/cuda/ppo_*.cuh.
///
/// It queues an iteration, and then waits for the one before, so that the GPU never idles. The kernels write
/// their metrics into pinned memory, and two plans that differ only in that memory take turns.
class GpuFusedPpo final : public PpoBase {
public:
    explicit GpuFusedPpo(const run::TrainerInit& init)
        : PpoBase(init), accelerator_(*devices::acceleratorOf(device)), tiling_(settings) {
        devices::PpoPlan plan = planOfSettings();
        addState(plan);
        addBuffers(plan);
        for (Slot& slot : slots_) {
            slot.losses = plan.losses = pinned<devices::PpoLosses>(shape().updates());
            slot.episodes = plan.episodes = pinned<devices::PpoEpisodes>(shape().rolloutBlocks());
            slot.plan = buffer<devices::PpoPlan>(1);
            memory_.back().copy_(at::from_blob(&plan, {sizeof plan}, at::kByte));
        }
        if (shape().oneBlock) {
            std::string kind = spec.id;
            for (const char* key :
                 {"model.hidden", "env.count", "ppo.rollout_steps", "ppo.epochs", "ppo.minibatches"}) {
                kind += " " + valueText(settings.value(key));
            }
            cohort_ = Cohort::join(device, shape(), kind);
        }
    }

    GpuFusedPpo(GpuFusedPpo&&) = delete;

    /// The kernels may be on another run's stream, and must be done before the memory is given back.
    ~GpuFusedPpo() override {
        for (const Slot& slot : slots_) {
            try {
                slot.done();
            } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the run has failed already.
            }
        }
    }

    void advance(history::Progress& progress) override {
        devices::CaptureGate::instance().giveWay();
        stopwatch.enter(history::Phase::Training);
        Slot& slot = slots_[next_];
        next_ = 1 - next_;
        const devices::PpoTurn turn{slot.plan, progress.step, progress.updates,
                                    nn::learningRate(settings, progress.step)};
        if (!cohort_) {
            accelerator_.launch(shape(), {&turn, 1});
            slot.done = accelerator_.mark();
        } else {
            if (!std::exchange(settled_, true)) {
                accelerator_.mark()();
            }
            slot.done = cohort_->submit(this, turn);
        }
        slot.rate = turn.rate;
        slot.window = window_;
        collect(slots_[next_]);
        progress.step += shape().samples();
        progress.updates += shape().updates();
    }

    void catchUp() override { collectAll(); }

    [[nodiscard]] run::Sums windowSums() const override {
        collectAll();
        return window_->sums();
    }

    void setWindowSums(const run::Sums& sums) override {
        window_ = std::make_shared<Window>();
        window_->forEach(
            [&](const char* key, run::Sum& sum) { sum = sums.contains(key) ? sums.at(key) : run::Sum(); });
    }

    run::ClosedWindow closeWindow() override {
        return {[this, closed = std::exchange(window_, std::make_shared<Window>())] {
                    if (slots_[1 - next_].window == closed) {
                        collectAll();
                    }
                    return closed->sums();
                },
                true};
    }

    [[nodiscard]] run::Samples evaluate(std::int64_t step, std::int64_t episodes) const override {
        collectAll();
        return env->evaluate(policyFor(episodes), step, episodes);
    }

private:
    /// An iteration that is under way, or the room for one.
    struct Slot {
        const devices::PpoPlan* plan = nullptr;
        const devices::PpoLosses* losses = nullptr;
        const devices::PpoEpisodes* episodes = nullptr;

        std::function<void()> done = [] {};
        double rate = 0;
        std::shared_ptr<Window> window; ///< The window of the iteration's metrics. Null once they are added.
    };

    [[nodiscard]] const devices::PpoShape& shape() const { return tiling_.shape; }
    [[nodiscard]] float real(std::string_view key) const { return static_cast<float>(settings.real(key)); }

    template <class T>
    T* buffer(std::int64_t size) {
        const auto bytes = size * static_cast<std::int64_t>(sizeof(T));
        return static_cast<T*>(
            memory_.emplace_back(trajectory.reward.new_zeros({bytes}, at::kByte)).data_ptr());
    }

    /// A GPU reaches pinned memory at the same address as the host does.
    template <class T>
    T* pinned(std::int64_t size) {
        const auto bytes = size * static_cast<std::int64_t>(sizeof(T));
        return static_cast<T*>(
            memory_.emplace_back(at::empty({bytes}, at::dtype(at::kByte).pinned_memory(true)).zero_())
                .data_ptr());
    }

    [[nodiscard]] devices::PpoPlan planOfSettings() const {
        TORCH_CHECK(spec.outputCount() <= devices::PpoShape::mostOutputs && spec.actionSize() == 1 &&
                        tiling_.critic.layers[0].flat == parameters.offsetOf("critic.0.weight"),
                    "The fused kernels do not fit this model.");
        return {.shape = shape(),
                .actor = tiling_.actor,
                .critic = tiling_.critic,
                .weightCount = static_cast<int>(parameters.flat().numel()),
                .logDeviation = spec.discrete() ? -1 : static_cast<int>(parameters.offsetOf("log_std")),
                .normalization = tiling_.normalization,
                .actionLimit = static_cast<float>(spec.actionLimit),
                .normalLimit = nn::Normalizer::limit,
                .varianceFloor = nn::Normalizer::epsilon,
                .normalizerLearns = normalizerLearns,
                .gamma = real("ppo.gamma"),
                .decay = real("ppo.gamma") * real("ppo.gae_lambda"),
                .clip = real("ppo.clip"),
                .entropyWeight = real("ppo.entropy"),
                .valueWeight = real("ppo.value_weight"),
                .gradientLimit = real("optimizer.max_grad_norm"),
                .epsilon = real("optimizer.epsilon"),
                .actionNoise = random("actions"),
                .shuffles = random("minibatches")};
    }

    void addState(devices::PpoPlan& plan) {
        const auto momentsOf = [](const std::optional<nn::Normalizer>& normalizer) {
            return normalizer ? normalizer->moments() : devices::RunningMoments{};
        };
        const auto floatsOf = [](const at::Tensor& tensor) {
            return tensor.defined() ? tensor.data_ptr<float>() : nullptr;
        };
        plan.weights = floatsOf(parameters.flat());
        plan.means = floatsOf(adam.mean());
        plan.squares = floatsOf(adam.square());
        plan.observations = momentsOf(observationStatistics);
        plan.returns = momentsOf(returnStatistics);
        plan.carriedReturn = floatsOf(carriedReturn);
        plan.keptGradient = floatsOf(parameters.kept());
        if (adam.trained().size() != 1 || adam.trained().front().count != plan.weightCount) {
            plan.frozen = buffer<bool>(plan.weightCount);
            memory_.back().fill_(1);
            for (const nn::Span& span : adam.trained()) {
                span.of(memory_.back()).zero_();
            }
        }
    }

    void addBuffers(devices::PpoPlan& plan) {
        const std::int64_t samples = shape().samples();
        plan.clock = clock.setter({}, 0);
        plan.moves = buffer<float>(count);
        plan.environments = env->stepper(plan.moves, trajectory);
        plan.noise = buffer<float>(samples * spec.outputCount());
        plan.seen = buffer<float>(samples * spec.observationSize);
        plan.samples = buffer<devices::PpoSample>(samples);
        plan.reachedValues = buffer<float>(samples);
        plan.rolloutMoments = buffer<double>(2 * (spec.observationSize + 1) * shape().rolloutBlocks());
        plan.swaps = buffer<std::int32_t>(3 * epochs * samples);
        plan.order = buffer<std::int64_t>(epochs * samples);
        plan.advantageMoments = buffer<double>(2 * epochs * minibatches * shape().parts);
        plan.gradients = buffer<float>(std::int64_t{shape().parts} * devices::padded(plan.weightCount));
        plan.partLosses = buffer<devices::PpoLosses>(shape().parts);
    }

    /// Only the newest iteration can be under way.
    void collectAll() const { collect(slots_[1 - next_]); }

    void collect(Slot& slot) const {
        if (!slot.window) {
            return;
        }
        slot.done();
        const std::shared_ptr<Window> window = std::exchange(slot.window, {});
        window->rate.add(slot.rate);
        for (const devices::PpoLosses& losses : std::span(slot.losses, shape().updates())) {
            window->add(losses);
        }
        for (const devices::PpoEpisodes& episodes : std::span(slot.episodes, shape().rolloutBlocks())) {
            window->add(episodes);
        }
    }

    const devices::Accelerator& accelerator_;
    const Tiling tiling_;
    std::vector<at::Tensor> memory_;
    std::shared_ptr<Cohort> cohort_; ///< Null for a run that has launches of its own.
    bool settled_ = false;           ///< Whether the run's own stream has finished setting up the state.
    mutable std::array<Slot, 2> slots_;
    std::size_t next_ = 0;
    std::shared_ptr<Window> window_ = std::make_shared<Window>();
};

} // namespace

std::unique_ptr<run::Trainer> makeGpuFusedPpo(const run::TrainerInit& init) {
    return std::make_unique<GpuFusedPpo>(init);
}

} // namespace espalier::trainers
