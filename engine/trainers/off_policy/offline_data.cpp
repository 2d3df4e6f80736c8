#include "engine/trainers/off_policy/offline_data.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/devices/replay_kernels.h"
#include "engine/envs/environments.h"
#include "engine/history/db/record_codec.h"
#include "engine/run/api/data_findings.h"
#include "engine/trainers/off_policy/transition_file.h"

#include <ATen/ops/from_blob.h>

namespace espalier::trainers {
namespace {

using Column = devices::PickTransitions::Column;

constexpr std::string_view runPrefix = "run:";

bool namesRun(const Settings& settings) {
    return settings.text("data.path").starts_with(runPrefix);
}

Settings settingsOf(const history::CheckpointReader& reader) {
    return history::Label::decode(reader.manifest().label).segment.settings;
}

std::int64_t environmentsIn(const history::CheckpointReader& reader) {
    const Settings theirs = settingsOf(reader);
    return theirs.contains("env.count") ? theirs.integer("env.count") : 1;
}

/// The experience is in `pieces` of equal length, each of which may end in mid-episode, and with `cut` also
/// begin so.
std::optional<double> meanReturnOf(const Experience& experience, std::int64_t pieces, bool cut) {
    const at::Tensor rewards = experience.rewards.to(at::kDouble).reshape({pieces, -1});
    const at::Tensor ends = experience.ended.ne(0).reshape({pieces, -1}).to(at::kLong);
    const at::Tensor before = ends.cumsum(1).sub(ends);
    const at::Tensor whole = before.lt(ends.sum(1, true)).logical_and(before.ge(cut ? 1 : 0));
    const auto count = ends.mul(whole).sum().item<double>();
    return count > 0 ? std::optional(rewards.mul(whole).sum().item<double>() / count) : std::nullopt;
}

/// The size of a checkpoint's replay memory. Refuses one that has none, or that of another environment.
std::int64_t sizeOfMemory(const history::CheckpointReader& reader, const envs::EnvironmentSpec& spec) {
    const store::StoredArray* seen = reader.manifest().find("replay/observations");
    const store::StoredArray* steps = reader.manifest().find("replay/steps");
    if (seen == nullptr || steps == nullptr || steps->info.shape.empty() || steps->info.shape[0] == 0) {
        throwInvalidField(
            "data.path",
            "That checkpoint has no replay memory of transitions. Those of dqn, c51 and sac have one.");
    }
    const std::int64_t size = steps->info.shape[0];
    const envs::EnvironmentSpec theirs = envs::environmentSpec(settingsOf(reader));
    if (seen->info != store::ArrayInfo{seen->info.name,
                                       spec.onlyPictures() ? store::ElementType::U8 : store::ElementType::F32,
                                       {size, 2, spec.observationSize}} ||
        steps->info != store::ArrayInfo{steps->info.name,
                                        store::ElementType::F32,
                                        {size, Column::Action + spec.actionSize()}} ||
        theirs.summary() != spec.summary() || theirs.observationParts != spec.observationParts ||
        theirs.actionParts != spec.actionParts) {
        throwInvalidField("env.id", "That run's replay memory is not from %1. Set env.id to its environment.",
                          spec.id);
    }
    return size;
}

/// Reads the transitions oldest first, and one environment after another, so that episodes are whole.
Experience readMemory(history::CheckpointReader& reader, const envs::EnvironmentSpec& spec) {
    const std::int64_t size = sizeOfMemory(reader, spec);
    const std::int64_t count = environmentsIn(reader);
    const auto added = ByteReader(reader.readWhole("replay/added")).take<std::int64_t>();
    const auto rows = [&](const char* name, at::ScalarType type) {
        std::string bytes = reader.readWhole(name);
        const at::Tensor stored =
            at::from_blob(bytes.data(), {std::ssize(bytes)}, at::kByte).view(type).view({size, -1});
        return stored.roll(-(added % size), 0).view({size / count, count, -1}).transpose(0, 1).flatten(0, 1);
    };
    const at::Tensor pairs =
        rows("replay/observations", spec.onlyPictures() ? at::kByte : at::kFloat).view({size, 2, -1});
    const at::Tensor steps = rows("replay/steps", at::kFloat);
    return {pairs.select(1, 0), steps.slice(1, Column::Action),      steps.select(1, Column::Reward),
            pairs.select(1, 1), steps.select(1, Column::Terminated), steps.select(1, Column::Ended)};
}

/// Records a policy that pushes the cart towards where the pole is falling, unless it acts at random.
Experience record(const Settings& settings, const envs::EnvironmentSpec& spec) {
    const std::int64_t size = settings.integer("data.record_steps");
    const RandomStream random(settings.integer("seed"), "recording");
    const envs::Environments environment(spec, 1, {settings.integer("seed"), "recorded episodes"}, -1,
                                         at::kCPU);
    const envs::Trajectory trajectory = environment.emptyTrajectory(size);
    const at::Tensor seen = trajectory.reached.new_empty({size, spec.observationSize});
    const at::Tensor actions = seen.new_empty({size, 1});
    for (std::int64_t t = 0; t < size; ++t) {
        const auto* now = environment.observation().const_data_ptr<float>();
        std::copy_n(now, spec.observationSize, seen.data_ptr<float>() + t * spec.observationSize);
        const bool right = random.uniform(t, 0) < settings.real("data.record_noise")
                               ? random.uniform(t, 1) < 0.5
                               : 0.02 * now[0] + 0.1 * now[1] + now[2] + 0.3 * now[3] > 0;
        float& action = actions.data_ptr<float>()[t] = right ? 1 : 0;
        environment.stepper(&action, {t}, trajectory, t)(0);
    }
    return {seen,
            actions,
            trajectory.reward.flatten(),
            trajectory.reached.flatten(0, 1),
            trajectory.terminated.flatten(),
            trajectory.ended.flatten()};
}

} // namespace

std::vector<Setting> offlineDataSettings() {
    using namespace declare;
    Setting count =
        input(whole("data.count", "Transitions", 0, 0, 1e15, "How many transitions the data has."),
              Refers::ToFinding);
    return {prominent(input({"data.path", "Data", std::string(),
                             "A Minari data set, a D4RL file, or run:REF for a checkpoint's replay memory. "
                             "If empty, it records CartPole-v1 itself."},
                            Refers::ToPath)),
            fixed(input(whole("data.record_steps", "Steps to record", 50'000, 1, 1e8,
                              "Without data, how long a scripted player plays."))),
            fixed(real("data.record_noise", "Its randomness", 0.65, 1,
                       "The share of that player's actions that are random.")),
            run::fingerprintSetting(), count};
}

bool keepsItsData(const Settings& settings) {
    return settings.text("data.path").empty() || namesRun(settings);
}

void inspectOfflineData(run::InputCheck& inputCheck) {
    Settings& settings = inputCheck.settings;
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    if (inputCheck.fromCheckpoint() &&
        (keepsItsData(settings) || keepsItsData(inputCheck.request.settings))) {
        if (inputCheck.changes("data.path")) {
            throwInvalidField("data.path",
                              "Recorded transitions and another run's are part of the saved state, so "
                              "only a new run can change to or from them.");
        }
    } else if (settings.text("data.path").empty()) {
        if (spec.kind != dynamics::EnvironmentKind::CartPole) {
            throwInvalidField("data.path", "Set data.path to a Minari data set, a D4RL file or run:REF. Only "
                                           "CartPole-v1 has a scripted player to record.");
        }
        settings = settings.with(
            {{"data.fingerprint", std::string()}, {"data.count", settings.value("data.record_steps")}});
    } else if (namesRun(settings)) {
        const auto reader = inputCheck.open("data.path", settings.text("data.path").substr(runPrefix.size()),
                                            "data.fingerprint");
        settings["data.count"] = sizeOfMemory(*reader, spec);
        settings["data.fingerprint"] = reader->checkpoint().id;
    } else if (inputCheck.request.trains) {
        run::locateData(inputCheck);
        data::Transitions data = readTransitionFile(settings);
        std::ignore = fitted(data, spec, settings.text("data.path"));
        std::ranges::copy(data.notices, std::back_inserter(inputCheck.result.notices));
        if (!data.environment.empty() && data.environment != spec.id.substr(spec.id.rfind(':') + 1)) {
            inputCheck.result.notices.push_back(i18n("The data was recorded in %1, but env.id is %2, so "
                                                     "evaluations take place in another environment.",
                                                     data.environment, spec.id));
        }
        run::recordFingerprint(inputCheck, data.fingerprint);
        settings["data.count"] = data.count;
    }
    inputCheck.result.preview =
        i18n("%1 transitions, each from %2.", settings.integer("data.count"), spec.summary());
}

std::optional<double> fillMemory(ReplayMemory& memory, const Settings& settings,
                                 history::Workspace& workspace) {
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    const auto fill = [&](const Experience& experience, std::int64_t pieces = 1, bool cut = false) {
        memory.add(experience);
        return meanReturnOf(experience, pieces, cut);
    };
    if (namesRun(settings)) {
        history::CheckpointReader reader(workspace, settings.text("data.fingerprint"));
        return fill(readMemory(reader, spec), environmentsIn(reader),
                    reader.checkpoint().step() > settings.integer("data.count"));
    }
    if (keepsItsData(settings)) {
        return fill(record(settings, spec));
    }
    data::Transitions data = readTransitionFile(settings);
    run::requireFingerprint(settings, data.fingerprint);
    return fill(fitted(data, spec, settings.text("data.path")));
}

} // namespace espalier::trainers
