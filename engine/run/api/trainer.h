#pragma once

#include "engine/core/episode.h"
#include "engine/core/error.h"
#include "engine/core/schema.h"
#include "engine/history/series/artifacts.h"
#include "engine/run/api/costs.h"
#include "engine/run/api/devices.h"
#include "engine/run/api/ranks.h"
#include "engine/run/api/state.h"
#include "engine/run/api/stopwatch.h"

#include <functional>

namespace espalier::history {
class Workspace;
} // namespace espalier::history

namespace espalier::run {

/// One metric's values so far in a window.
struct Sum {
    double total = 0;
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
    std::int64_t count = 0;

    /// A NaN makes the total, the minimum and the maximum NaN.
    void add(double value);
};

using Sums = std::map<std::string, Sum>;

/// The sums of a window that has closed.
struct ClosedWindow {
    std::function<Sums()> sums;
    bool late = false; ///< The sums are still on their way from a device, so sums() would block.
};

/// An evaluation's values by metric: one for each episode.
using Samples = std::map<std::string, std::vector<double>>;

class PolicyGraph;
struct TrainerType;

/// What a trainer needs of its surroundings.
struct TrainerContext {
    history::Workspace& workspace;
    const TrainerType& type;
    const history::Run& run;
    bool trains = false; ///< False if the trainer only evaluates.
    std::function<void(std::string_view)> print = [](std::string_view) {};
    std::function<bool()> stopping = [] { return false; };

    /// The step at which the trainer's state is next needed.
    std::function<std::int64_t()> horizon = {};

    bool reproduces = false; ///< The segment is being reproduced, so its records must not change.

    std::shared_ptr<void> standby = {}; ///< As in ProbeResult.

    /// Tells how many bytes the next snapshot will take, so that its memory can be made ready.
    std::function<void(std::int64_t bytes)> expectState = [](std::int64_t) {};

    /// begin() tells here why the state that it has restored is not all that was saved.
    std::function<void(const std::string& cause)> lose = [](const std::string&) {};
};

/// What a trainer reports apart from its window sums.
struct TrainerEvents {
    Samples samples = {}; ///< Recorded at this very step.
    std::vector<history::Artifact> artifacts = {};
    bool wantsStop = false;
    std::string finished = {}; ///< Why the run has finished early; empty if it has not.

    Settings derived = {}; ///< The settings that the trainer has worked out, in place of the run's.
};

/// One way of learning. docs/architecture.md says how to add one.
///
/// All that advance() depends on is either in the settings or in the state registry, and its
/// random numbers come from RandomStream.
class Trainer {
public:
    virtual ~Trainer() = default;

    /// Trains one iteration, and adds to the step and the count of updates in `progress`.
    virtual void advance(history::Progress& progress) = 0;

    /// The open window's sums. They stay where they are computed; this is called only when a
    /// checkpoint is saved, and by closeWindow().
    [[nodiscard]] virtual Sums windowSums() const = 0;

    /// Replaces the open window's sums. A metric that is left out starts empty.
    virtual void setWindowSums(const Sums& sums) = 0;

    /// Returns the open window's sums, and begins an empty window.
    virtual ClosedWindow closeWindow();

    /// Waits until the device has done the work that advance() gave it. Only then may the state be read.
    virtual void catchUp() {}

    /// Evaluates the model without changing any state. The keys start with eval/.
    [[nodiscard]] virtual Samples evaluate(std::int64_t step, std::int64_t episodes) const = 0;

    /// Plays an episode with the policy's most likely actions. Changes no state.
    [[nodiscard]] virtual Episode play(const Viewing& /*viewing*/) const { return {}; }

    /// The run loop asks this after each iteration.
    [[nodiscard]] virtual bool wantsCheckpoint() const { return false; }

    /// Called once the state is restored from `start`, which is null for fresh weights. False if the run was
    /// stopped meanwhile. `context` stays valid until end() has returned.
    virtual bool begin(TrainerContext& /*context*/, history::CheckpointReader* /*start*/) { return true; }

    // The rest matters only to a trainer that drives a script.

    /// Whether the trainer's state is beyond the progress that advance() has reported. It never passes the
    /// context's horizon. Until advance() has caught up, the state can be neither saved nor evaluated.
    [[nodiscard]] virtual bool ahead() const { return false; }

    /// Takes the place of advance() in a run that is only recorded: waits for the script's next values, which
    /// takeEvents() then gives. False once the script has ended.
    virtual bool follow(history::Progress& /*progress*/) { return false; }

    virtual TrainerEvents takeEvents() { return {}; }

    /// What the state that was captured last holds outside its digest. begin() finds it in the Observer.
    [[nodiscard]] virtual std::string notes() const { return {}; }

    /// Whether this metric is compared with its earlier values when steps are trained again.
    [[nodiscard]] virtual bool compares(const std::string& /*metric*/) const { return false; }

    /// Why a resume from the present state might not be exact; empty if nothing says so.
    [[nodiscard]] virtual std::string whyNotResumable() { return {}; }

    /// Called after the last checkpoint is stored.
    virtual void end(bool /*finished*/) {}
};

struct MetricInfo {
    std::string key;
    std::string help;
    bool lowerIsBetter = false;
};

/// A value that depends on the step and the settings alone.
struct Schedule {
    std::string metric;
    std::function<double(const Settings&, std::int64_t step)> value;
};

/// Guesses from its name whether lower is better for a metric that no trainer has declared.
bool soundsLikeLoss(std::string_view metric);

/// What a trainer is made with. The state registry and the stopwatch outlive the trainer.
struct TrainerInit {
    const Settings& settings;
    const std::string& device; ///< The one that holds the state.
    const std::string& path;
    StateRegistry& state;
    Stopwatch& stopwatch;
    std::vector<std::string> otherDevices = {}; ///< Further GPUs, which only compute shards.
};

struct ProbeRequest;
struct InputCheck;
struct ProbeResult;

/// The ways in which trainers differ that matter to the rest of the engine. The defaults are those of a
/// built-in trainer.
struct Capabilities {
    /// The trainer computes in this process, with LibTorch. Otherwise it drives a subprocess, which brings
    /// its own libraries, enters its own GPU and times its own iterations.
    bool inProcess = true;

    /// The trainer runs the user's command, so its source is recorded, and it is only as exact as that code.
    bool runsUserCode = false;

    /// The trainer's settings are known only after TrainerType::probe, and can differ at each launch.
    bool probesSettings = false;

    /// Code follows the training loop, and a run has finished only when that code has run too.
    bool hasEpilogue = false;

    bool logsImages = false;

    /// A run cannot start until data.path names the user's data.
    bool needsDataPath = false;
};

/// What is known of a trainer without making one.
struct TrainerType {
    std::string name;
    Schema schema;                   ///< See withCommonSettings().
    std::vector<MetricInfo> metrics; ///< In the order in which to show them.
    std::vector<Schedule> schedules = {};

    /// Whether a run with these settings records this one of `metrics`.
    std::function<bool(const Settings&, std::string_view metric)> reports =
        [](const Settings&, std::string_view) { return true; };

    /// The code paths that apply, the best first. The one that is taken is part of the fingerprint.
    std::function<std::vector<std::string>(const Settings&, bool onCpu)> paths = {};

    /// Why this device cannot take one of those paths with these settings; empty if it can.
    std::function<std::string(const Settings&, const DeviceInfo&, const std::string& path)> obstacle =
        [](const Settings&, const DeviceInfo&, const std::string&) { return std::string(); };

    /// How many runs like this one share a slot of a GPU.
    std::function<int(const Settings&, const std::string& path)> runsInSlot =
        [](const Settings&, const std::string&) { return 1; };

    std::function<Cost(const Settings&)> cost = [](const Settings&) { return Cost(); };

    /// Refuses settings that are each valid but do not fit together.
    std::function<void(const Settings&)> check = [](const Settings&) {};

    /// The processes that a run has, if there are several. It takes settings that have not been checked yet.
    std::function<Ranks(const Settings&)> ranks = [](const Settings&) { return Ranks(); };

    /// Roughly how many bytes a run needs on its device. Linux kills a whole process that takes too much, so
    /// the run loop checks this first.
    std::function<double(const Settings&)> memoryNeeded = [](const Settings&) { return 0.0; };

    /// How many of those bytes are for computing the shards, and so are spread over the run's GPUs.
    std::function<double(const Settings&)> memoryInShards = [](const Settings&) { return 0.0; };

    /// For a trainer with a replay memory: the smallest settings with which it can evaluate and play. Its
    /// state under "replay/" is then not loaded.
    std::function<Settings(const Settings&)> forViewing = {};

    /// Which settings to change when memory runs out.
    std::function<std::string(const Settings&)> shrinkAdvice = [](const Settings&) { return std::string(); };

    /// Refuses settings that can never work on this device.
    std::function<void(const Settings&, const DeviceInfo&)> checkOn = [](const Settings&, const DeviceInfo&) {
    };

    /// These checks examine each launch's inputs, in this order, and fill in the settings that are findings.
    std::vector<std::function<void(InputCheck&)>> inputChecks = {};

    /// The real-valued state under "model/", without that prefix. Unset if weights cannot be loaded singly.
    std::function<std::vector<store::ArrayInfo>(const Settings&)> weights = {};

    /// Describes the policy as a graph. Unset if there is no policy to watch or to export as ONNX.
    std::function<void(const Settings&, PolicyGraph&)> policy = {};

    /// Makes a trainer with fresh weights, and registers all its state. Unset if the runs can only be viewed.
    std::function<std::unique_ptr<Trainer>(const TrainerInit&)> make;

    /// Asks the user's code for its settings. It is set where Capabilities::probesSettings is.
    std::function<ProbeResult(const ProbeRequest&)> probe = {};

    /// The default intervals that follow from other settings: the number of steps, or of environments.
    std::function<Settings(const Settings&)> intervals = [](const Settings&) { return Settings(); };

    /// The largest env.count that the schema's default intervals suit; 0 if there is no such setting.
    std::int64_t usualWidth = 0;

    Capabilities capabilities = {};

    /// False for runs that can only be viewed, such as those imported from TensorBoard.
    [[nodiscard]] bool trainable() const { return make != nullptr; }
    [[nodiscard]] const MetricInfo* metric(std::string_view key) const;
};

/// What a script has answered, by its command. With it, launches that are planned together ask only once.
using ProbeCache = std::map<std::string, std::string>;

/// Asks which settings a launch that is being planned will have, and whether its inputs are in order.
struct ProbeRequest {
    Settings settings; ///< The recipe's settings as written, or the run's.
    Settings changes;
    std::string device;
    Path folder = {}; ///< Where the relative paths in `settings` begin.

    // For a run that exists:
    history::Workspace* workspace = nullptr;
    SegmentId settingsFrom = {}; ///< The segment that `settings` come from.
    SegmentId stateFrom = {};    ///< The segment that saved the checkpoint, if there is one.

    std::function<bool(const std::string& question)> agrees = {};
    std::function<bool()> cancelled = {};

    /// Gives the workspace in which settings name other runs' checkpoints.
    std::function<history::Workspace&()> references = {};

    bool trains = true; ///< False if a checkpoint is only to be evaluated or watched.
    std::shared_ptr<ProbeCache> probes = {};
    bool keepsProcess = false; ///< Whether the result is to have a standby.
    bool apart = false;        ///< The run is one of several, so its frameworks write into its own folder.

    /// The launch goes to a machine that has its own software, and loads the checkpoint there.
    bool elsewhere = false;
    bool stateIsThere = false; ///< That machine has saved the checkpoint itself, or there is none.
};

/// The answer to a ProbeRequest.
struct ProbeResult {
    TrainerType type; ///< With the script's own settings in its schema.
    Settings base;    ///< The request's settings, fitted to that schema and to this machine.
    Settings changes;
    bool fresh = false; ///< Whether what `base` leaves out is to be chosen as for a new run.
    std::vector<std::string> notices = {};
    std::string inexact = {}; ///< How the code or the data has changed since the checkpoint.
    std::string diff = {};
    std::string failure =
        {}; ///< Why the user's code could not be asked. A run of it fails with this at once.

    /// What is wrong with the inputs. A form shows it, and planning throws it.
    std::shared_ptr<const Error> objection = {};
    std::string preview = {};                             ///< A preview of the data, as aligned text.
    std::vector<std::shared_ptr<const void>> inputs = {}; ///< Keeps the run's inputs available.

    /// The script's process that answered, still running. The trainer takes it over if its command stands.
    std::shared_ptr<void> standby = {};

    Settings derived = {}; ///< Those of `base` that the script works out itself, once its loop begins.

    /// Stores what belongs to the new segment, in the transaction that opens it.
    std::function<void(history::Catalog&, const SegmentId& segment)> record = {};
};

/// The trainers and the devices that a program has.
struct Registry {
    std::vector<TrainerType> trainers;
    std::shared_ptr<const Devices> devices;

    /// Tests a code path on a device, which may take a few seconds. Returns the fault; empty if it passed.
    std::function<std::string(const DeviceInfo&, const std::string& path)> faultOf = [](auto&, auto&) {
        return std::string();
    };

    /// Null for an unknown name, which a run from a newer version may have.
    [[nodiscard]] const TrainerType* find(std::string_view name) const;

    /// Refuses an unknown name.
    [[nodiscard]] const TrainerType& trainer(std::string_view name) const;

    /// An unknown trainer has the default capabilities.
    [[nodiscard]] Capabilities capabilitiesOf(std::string_view name) const;
};

} // namespace espalier::run
