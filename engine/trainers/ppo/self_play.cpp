#include "engine/trainers/ppo/self_play.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/devices/accelerator.h"
#include "engine/envs/connect_four_match.h"
#include "engine/history/runs/runs.h"
#include "engine/nn/recurrence.h"
#include "engine/trainers/ppo/actor_critic.h"

#include <ATen/ops/baddbmm.h>
#include <ATen/ops/from_blob.h>

namespace espalier::trainers {
namespace {

nn::NetworkShape actorOf(const Settings& settings) {
    return ActorCritic::shapes(settings).front();
}

/// The games are split evenly among at most this many opponents at a time.
std::int64_t groupsFor(std::int64_t count) {
    std::int64_t groups = 8;
    while (count % groups != 0) {
        --groups;
    }
    return groups;
}

class SelfPlay final : public envs::VecEnv {
public:
    SelfPlay(const run::TrainerInit& init, const nn::Parameters& model)
        : settings_(init.settings), shape_(actorOf(settings_)), count_(settings_.integer("env.count")),
          actor_(model.flat().narrow(0, model.offsetOf(shape_.arrays().front().name),
                                     static_cast<std::int64_t>(shape_.weightCount()))),
          pool_(actor_.new_zeros({settings_.integer("selfplay.pool_size"), actor_.numel()})),
          chosen_(actor_.new_zeros(actor_.sizes())),
          boards_(actor_.new_zeros({count_, dynamics::ConnectFour::cells}, at::kChar)),
          length_(actor_.new_zeros({count_}, at::kInt)),
          observation_(actor_.new_zeros({count_, dynamics::ConnectFour::observationSize})),
          playing_(actor_.new_zeros({groupsFor(count_), actor_.numel()})) {
        nn::trackTensor(init.state, "env/boards", boards_);
        nn::trackTensor(init.state, "env/episode_length", length_);
        nn::trackTensor(init.state, "env/observation", observation_);
        nn::trackTensor(init.state, "opponents/pool", pool_);
        nn::trackTensor(init.state, "opponents/chosen", chosen_);
        init.state.add("opponents/added", added_);
        init.state.add("opponents/added_at", addedAt_);
        init.state.add("opponents/chosen_from",
                       std::make_unique<run::VectorPart<char, store::ElementType::U8>>(chosenFrom_));
        if (shape_.memory) {
            carried_ = actor_.new_zeros({count_, shape_.memory.stateSize()});
            nn::trackTensor(init.state, "opponents/memory", carried_);
        }
        turn(0, {-1}, {}, {});
    }

    Episodes begin(run::TrainerContext& context, bool /*restored*/) override {
        const std::string& wanted = settings_.text("selfplay.checkpoint");
        if (!context.trains || wanted.empty() || std::ranges::equal(wanted, chosenFrom_)) {
            return Episodes::GoOn;
        }
        history::CheckpointReader reader(context.workspace, wanted);
        std::string bytes;
        for (const store::ArrayInfo& array : shape_.arrays()) {
            bytes += reader.readWhole("model/" + array.name);
        }
        chosen_.view(at::kByte).copy_(at::from_blob(bytes.data(), {std::ssize(bytes)}, at::kByte));
        chosenFrom_.assign(wanted.begin(), wanted.end());
        return Episodes::GoOn;
    }

    void beforeIteration(std::int64_t step) override {
        const std::int64_t every = settings_.integer("selfplay.refresh_steps");
        if (added_ <= 0 || step / every > addedAt_ / every) {
            added_ = std::max<std::int64_t>(added_, 0);
            pool_[added_++ % pool_.size(0)].copy_(actor_);
            addedAt_ = step;
        }
        const RandomStream draws = random("opponents");
        for (std::int64_t group = 0; group < playing_.size(0); ++group) {
            const auto index = static_cast<std::int64_t>(
                draws.uniform(step, group) * static_cast<double>(std::min(added_, pool_.size(0))));
            playing_[group].copy_(settings_.text("selfplay.checkpoint").empty() ? pool_[index] : chosen_);
        }
    }

    [[nodiscard]] const at::Tensor& observation() const override { return observation_; }

    void step(const at::Tensor& actions, Counter counter, const envs::Trajectory& into,
              std::int64_t row) override {
        turn(1, counter, actions, into.row(row));
        const at::Tensor logits = ActorCritic::masked(opponentLogits(), observation_);
        const at::Tensor noise = logits.new_empty(logits.sizes());
        devices::launch(noise.device(),
                        devices::DrawNoise{noise.numel(), random("replies"), counter,
                                           devices::DrawNoise::Kind::Gumbel, noise.data_ptr<float>()});
        turn(-1, counter, logits.add_(noise).argmax(1), into.row(row));
        if (carried_.defined()) {
            carried_.masked_fill_(into.ended[row].unsqueeze(1), 0);
        }
    }

    [[nodiscard]] run::Samples evaluate(const envs::Policy& policy, std::int64_t step,
                                        std::int64_t episodes) const override {
        run::Samples samples;
        for (const auto& [key, rival] : {std::pair{"eval/win_rate", envs::FixedPolicy::Random},
                                         {"eval/win_rate_tactical", envs::FixedPolicy::Tactical}}) {
            const std::vector<double> results =
                envs::playMatch(envs::Policy(policy), rival, random(key), step, episodes);
            samples[key] = {static_cast<double>(std::ranges::count(results, 1.0)) /
                            static_cast<double>(episodes)};
            std::ranges::copy(results, std::back_inserter(samples["eval/return"]));
        }
        return samples;
    }

    [[nodiscard]] Episode play(const envs::Policy& policy, const Viewing& viewing) const override {
        return envs::showGame(policy, viewing, envs::environmentSpec(settings_).secondsPerStep);
    }

private:
    [[nodiscard]] RandomStream random(std::string_view purpose) const {
        return {settings_.integer("seed"), purpose};
    }

    void turn(int side, Counter counter, const at::Tensor& actions, const dynamics::StepOutcome& out) const {
        const at::Tensor columns = actions.defined() ? actions.to(at::kFloat).contiguous() : observation_;
        devices::launch(boards_.device(), dynamics::ConnectFourTurn{count_, side, random("episodes"), counter,
                                                                    boards_.data_ptr<std::int8_t>(),
                                                                    length_.data_ptr<std::int32_t>(),
                                                                    observation_.data_ptr<float>(),
                                                                    columns.data_ptr<float>(), out});
    }

    /// Also moves the opponents' memory on.
    [[nodiscard]] at::Tensor opponentLogits() {
        const std::int64_t groups = playing_.size(0);
        std::int64_t offset = 0;
        const auto nextLayer = [&](const at::Tensor& input, std::int64_t outputs) {
            const at::Tensor weight =
                playing_.narrow(1, offset, outputs * input.size(2)).view({groups, outputs, -1});
            offset += outputs * (input.size(2) + 1);
            return at::baddbmm(playing_.narrow(1, offset - outputs, outputs).unsqueeze(1), input,
                               weight.transpose(1, 2));
        };
        at::Tensor x = observation_.view({groups, count_ / groups, -1});
        if (const nn::Memory& memory = shape_.memory) {
            const at::Tensor state = carried_.view({groups, count_ / groups, -1});
            const at::Tensor inputGates = nextLayer(x, memory.gateCount());
            x = state.slice(2, 0, memory.units);
            state.copy_(nn::nextState(memory, inputGates, nextLayer(x, memory.gateCount()), state));
        }
        for (const std::int64_t width : shape_.hidden) {
            x = nextLayer(x, width).tanh_();
        }
        return nextLayer(x, shape_.outputs).view({count_, -1});
    }

    Settings settings_;
    nn::NetworkShape shape_;
    std::int64_t count_;
    at::Tensor actor_; ///< The learner's own weights.

    at::Tensor pool_; ///< A ring of the learner's earlier weights.
    std::int64_t added_ = 0;
    std::int64_t addedAt_ = 0;
    at::Tensor chosen_;
    std::vector<char> chosenFrom_; ///< The id of the checkpoint that `chosen_` came from.
    at::Tensor boards_;
    at::Tensor length_;
    at::Tensor observation_;
    at::Tensor carried_; ///< The opponent's memory in each game.

    at::Tensor playing_; ///< Each group's opponent in this iteration. Not state.
};

} // namespace

std::vector<Setting> selfPlaySettings() {
    using namespace declare;
    Setting refresh = steps("selfplay.refresh_steps", "Add to the pool every", 50'000,
                            "How often a copy of the policy joins the pool, in place of the oldest.");
    refresh.min = 1;
    return {fixed(choice("env.id", "Environment", {std::string(Episode::connectFour)}, "The game to learn.")),
            fixed(whole("selfplay.pool_size", "Pool size", 16, 1, 10'000,
                        "How many earlier selves are kept as opponents.")),
            refresh,
            input({"selfplay.opponent", "Fixed opponent", std::string(),
                   "A checkpoint, such as base@best, to play in place of the pool. Its weights are copied "
                   "into this run."}),
            found("selfplay.checkpoint", "Opponent's checkpoint",
                  "The id of the checkpoint that selfplay.opponent named.")};
}

std::vector<run::MetricInfo> selfPlayEvaluations() {
    return {{"eval/win_rate", "The share of games won against a player that moves at random."},
            {"eval/win_rate_tactical",
             "The share won against one that also takes a win, and blocks a loss, that is one move away."},
            {"eval/return",
             "The result of each game against those two: 1 for a win, 0 for a draw and -1 for a loss."}};
}

void inspectOpponent(run::InputCheck& inputCheck) {
    Settings& settings = inputCheck.settings;
    if (settings.text("selfplay.opponent").empty()) {
        settings["selfplay.checkpoint"] = std::string();
        return;
    }
    const bool inState =
        inputCheck.fromCheckpoint() && !inputCheck.changes("selfplay.opponent") &&
        inputCheck.savedWith().text("selfplay.checkpoint") == settings.text("selfplay.checkpoint");
    if (inState || !inputCheck.request.trains) {
        return;
    }
    const auto reader =
        inputCheck.open("selfplay.opponent", settings.text("selfplay.opponent"), "selfplay.checkpoint");
    for (const store::ArrayInfo& array : actorOf(settings).arrays()) {
        const store::StoredArray* theirs = reader->manifest().find("model/" + array.name);
        if (theirs == nullptr || theirs->info.layout() != array.layout()) {
            throwInvalidField("selfplay.opponent",
                              "The opponent must be a self-play checkpoint with the same model.hidden and "
                              "model.memory, but it has "
                              "no %1 of %2.",
                              array.name, array.layout());
        }
    }
    settings["selfplay.checkpoint"] = reader->checkpoint().id;
    inputCheck.result.notices.push_back(
        i18n("The opponent is '%1' at step %2.",
             history::findRun(inputCheck.request.references(), reader->checkpoint().run)
                 .value_or(history::Run())
                 .name,
             reader->checkpoint().step()));
}

std::unique_ptr<envs::VecEnv> makeSelfPlay(const run::TrainerInit& init, const nn::Parameters& model) {
    return std::make_unique<SelfPlay>(init, model);
}

} // namespace espalier::trainers
