#include "engine/envs/vec_env.h"

#include "engine/envs/gymnasium/gymnasium.h"

#include <ATen/ops/from_blob.h>
#include <c10/core/GradMode.h>

namespace espalier::envs {
namespace {

class BuiltinVecEnv final : public VecEnv {
public:
    BuiltinVecEnv(const Settings& settings, std::int64_t count, at::Device device, run::StateRegistry& state)
        : spec_(environmentSpec(settings)), seed_(settings.integer("seed")),
          environments_(spec_, count, {seed_, "episodes"}, -1, device) {
        environments_.track(state, "env/");
    }

    [[nodiscard]] const at::Tensor& observation() const override { return environments_.observation(); }

    void step(const at::Tensor& actions, Counter counter, const Trajectory& into, std::int64_t row) override {
        environments_.step(actions, counter, into, row, held);
    }

    [[nodiscard]] dynamics::BatchStep stepper(const float* actions, const Trajectory& into) const override {
        return environments_.stepper(actions, {}, into, 0);
    }

    [[nodiscard]] run::Samples evaluate(const Policy& policy, std::int64_t step,
                                        std::int64_t episodes) const override {
        const Environments arena(spec_, episodes, {seed_, "evaluation"}, step, at::kCPU);
        const Trajectory last = arena.emptyTrajectory(1);
        std::vector<float> actions(episodes);
        const dynamics::BatchStep stepper = arena.stepper(actions.data(), {step}, last, 0);

        // Only each environment's first episode counts, or short episodes would count more often.
        for (std::int64_t playing = episodes; playing > 0;) {
            policy(stepper.observation, actions);
            for (std::int64_t i = 0; i < episodes; ++i) {
                if (!stepper.out.ended[i]) {
                    stepper(i);
                    playing -= stepper.out.ended[i] ? 1 : 0;
                }
            }
        }
        return {{"eval/return", {stepper.out.returnSoFar, stepper.out.returnSoFar + episodes}}};
    }

    [[nodiscard]] Episode play(const Policy& policy, const Viewing& viewing) const override {
        const Environments arena(spec_, 1, {viewing.seed, "watch"}, 0, at::kCPU);
        const Trajectory last = arena.emptyTrajectory(1);
        float action = 0;
        const dynamics::BatchStep stepper = arena.stepper(&action, {1}, last, 0);
        Episode episode{spec_.id, spec_.secondsPerStep};
        while (!*stepper.out.ended) {
            std::vector<double> state(stepper.state, stepper.state + spec_.stateSize);
            policy(stepper.observation, {&action, 1});
            stepper(0);
            episode.frames.push_back({std::move(state), action, *stepper.out.returnSoFar});
        }
        return episode;
    }

private:
    EnvironmentSpec spec_;
    std::int64_t seed_;
    Environments environments_;
};

} // namespace

dynamics::BatchStep VecEnv::stepper(const float* /*actions*/, const Trajectory& /*into*/) const {
    throw std::logic_error("This environment cannot be stepped by a kernel.");
}

Policy policyOf(const EnvironmentSpec& spec, at::Device device,
                std::function<at::Tensor(const at::Tensor&)> network) {
    return [=, network = std::move(network)](const float* observations, std::span<float> actions) {
        const c10::NoGradGuard noGradients;
        // from_blob has no overload for const data. The copy is aligned as LibTorch likes it.
        const at::Tensor seen = at::from_blob(const_cast<float*>(observations),
                                              {std::ssize(actions) / spec.actionSize(), spec.observationSize})
                                    .to(device, at::kFloat, false, true);
        const at::Tensor chosen = network(seen).cpu().to(at::kFloat).contiguous();
        std::copy_n(chosen.const_data_ptr<float>(), actions.size(), actions.begin());
    };
}

std::unique_ptr<VecEnv> makeVecEnv(const Settings& settings, std::int64_t count, at::Device device,
                                   run::StateRegistry& state) {
    if (environmentSpec(settings).kind == dynamics::EnvironmentKind::Gymnasium) {
        return makeGymnasiumEnv(settings, count, device, state);
    }
    return std::make_unique<BuiltinVecEnv>(settings, count, device, state);
}

} // namespace espalier::envs
