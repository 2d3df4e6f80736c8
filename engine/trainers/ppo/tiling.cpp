#include "engine/trainers/ppo/tiling.h"

#include "engine/core/text.h"
#include "engine/envs/environment_spec.h"
#include "engine/trainers/ppo/ppo.h"

#include <algorithm>
#include <utility>

namespace espalier::trainers {
namespace {

/// This limit keeps the kernels' indices within an int.
constexpr double mostShuffled = 1 << 27;
constexpr std::int64_t mostUpdates = 1 << 16;

/// Two blocks for each part fill the multiprocessors of a large card once. Another number gives other bits.
constexpr int mostParts = 128;

// Up to these sizes, one block does a run's whole iteration. Changing them changes the exact results.
constexpr int smallMinibatch = 512;
constexpr int smallIteration = 1 << 18;

constexpr std::int64_t scratchFloats = devices::PpoShape::scratchBytes / sizeof(float);

double shuffled(const Settings& settings) {
    return static_cast<double>(settings.integer("env.count") * settings.integer("ppo.rollout_steps")) *
           static_cast<double>(settings.integer("ppo.epochs"));
}

/// A network's places in shared memory, which follow the scratch and the observations' statistics. The places
/// are valid only if `end` is small.
struct Layout {
    Layout(const Settings& settings, std::int64_t outputs, int firstWeight) {
        Integers widths = settings.integers("model.hidden");
        widths.insert(widths.begin(), envs::environmentSpec(settings).observationSize);
        widths.push_back(outputs);
        const auto take = [this](std::int64_t rows, std::int64_t columns) {
            return static_cast<int>(std::exchange(end, end + rows * columns));
        };
        const auto paddedWidth = [&](std::size_t index) {
            return devices::padded(static_cast<int>(widths[index]));
        };
        take(2, paddedWidth(0));
        int input = take(paddedWidth(0), devices::TiledLayer::pitch);
        std::int64_t flat = firstWeight;
        for (std::size_t l = 0; l + 1 < widths.size(); ++l) {
            // An odd number of vectors in a row puts neighbouring rows into different banks.
            const int stride = paddedWidth(l) | 4;
            const devices::TiledLayer layer{.inputs = static_cast<int>(widths[l]),
                                            .outputs = static_cast<int>(widths[l + 1]),
                                            .flat = static_cast<int>(flat),
                                            .stride = stride,
                                            .weights = take(paddedWidth(l + 1), stride),
                                            .biases = take(paddedWidth(l + 1), 1),
                                            .input = input,
                                            .output = take(paddedWidth(l + 1), devices::TiledLayer::pitch)};
            network.layers.at(network.depth++) = layer;
            input = layer.output;
            flat += (widths[l] + 1) * widths[l + 1];
        }
        nextWeight = static_cast<int>(flat);
    }

    [[nodiscard]] std::int64_t bytes() const { return end * static_cast<std::int64_t>(sizeof(float)); }

    devices::TiledNetwork network{};
    std::int64_t end = scratchFloats;
    int nextWeight = 0;
};

} // namespace

bool Tiling::applies(const Settings& settings) {
    const dynamics::EnvironmentKind kind = envs::environmentSpec(settings).kind;
    return kind != dynamics::EnvironmentKind::Gymnasium && kind != dynamics::EnvironmentKind::ConnectFour &&
           settings.text("compute.precision") == "fp32" && isPlain(settings);
}

std::string Tiling::obstacle(const Settings& settings, std::int64_t sharedBytes) {
    if (std::ssize(settings.integers("model.hidden")) >= devices::TiledNetwork::mostLayers) {
        return i18n("Its kernels take at most %1 hidden layers.", devices::TiledNetwork::mostLayers - 1);
    }
    if (const std::int64_t bytes = Layout(settings, 1, 0).bytes(); bytes > sharedBytes) {
        return i18n("The network needs %1 of shared memory, and a block on this GPU has %2. A narrower "
                    "model.hidden would fit.",
                    byteSize(bytes), byteSize(sharedBytes));
    }
    if (shuffled(settings) > mostShuffled ||
        settings.integer("ppo.epochs") * settings.integer("ppo.minibatches") > mostUpdates) {
        return i18n("Its kernels take at most %1 updates in an iteration, and %2 samples over all epochs.",
                    mostUpdates, static_cast<std::int64_t>(mostShuffled));
    }
    return {};
}

double Tiling::shuffleBytes(const Settings& settings) {
    return (3 * sizeof(std::int32_t) + sizeof(std::int64_t)) * std::min(shuffled(settings), mostShuffled);
}

Tiling::Tiling(const Settings& settings) {
    const auto whole = [&](const char* key) { return static_cast<int>(settings.integer(key)); };
    const Layout ofActor(settings, envs::environmentSpec(settings).outputCount(), 0);
    actor = ofActor.network;
    critic = Layout(settings, 1, ofActor.nextWeight).network;
    shape = {.environments = whole("env.count"),
             .length = whole("ppo.rollout_steps"),
             .epochs = whole("ppo.epochs"),
             .minibatches = whole("ppo.minibatches"),
             .sharedBytes = static_cast<int>(ofActor.bytes())};
    const int smallest = shape.samples() / shape.minibatches;
    shape.oneBlock = shape.rolloutBlocks() == 1 && smallest <= smallMinibatch &&
                     shape.samples() * shape.epochs <= smallIteration;
    // Each part has at least one tile of every minibatch.
    shape.parts =
        shape.oneBlock
            ? 1
            : std::min((smallest + devices::TiledLayer::tile - 1) / devices::TiledLayer::tile, mostParts);
}

} // namespace espalier::trainers
