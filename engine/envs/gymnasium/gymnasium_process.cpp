#include "engine/envs/gymnasium/gymnasium_process.h"

#include "engine/core/error.h"
#include "engine/envs/gymnasium/options.h"
#include "engine/script/command.h"
#include "engine/script/connection.h"

namespace espalier::envs {
namespace {

template <class Values>
WritableBytes roomIn(Values&& values) {
    return std::as_writable_bytes(std::span(values));
}

template <class Values>
std::string_view textIn(const Values& values) {
    return textOf(std::as_bytes(std::span(values)));
}

} // namespace

process::Command gymnasiumCommand(const Settings& settings) {
    return gymnasiumCommand(settings, optionWords(settings.text("env.options")));
}

process::Command gymnasiumCommand(const Settings& settings, const std::vector<std::string>& options) {
    process::Command command{{settings.text("env.python"), "-m", "espalier._gymnasium",
                              settings.text("env.id").substr(gymnasiumPrefix.size())},
                             settings.text("env.folder"),
                             {},
                             "env.python",
                             "env.folder"};
    command.words.insert(command.words.end(), options.begin(), options.end());
    return command;
}

template <class Work>
auto GymnasiumProcess::exchange(const Work& work) {
    stoppedAt_.reset();
    try {
        return work();
    } catch (const Error& error) {
        failed_ = true;
        fail(Fault::Work, "%1: %2", id_, error.what());
    }
}

GymnasiumProcess::GymnasiumProcess(const Settings& settings, For use, process::Child::Printer print,
                                   std::function<bool()> stopping, ActionParts parts)
    : id_(settings.text("env.id")), stopping_(std::move(stopping)) {
    process::Command command = script::withClient(gymnasiumCommand(settings), "cpu", settings);

    // An environment may well want a GPU, to draw with.
    command.variables.erase("CUDA_VISIBLE_DEVICES");
    std::string refusal;
    exchange([&] {
        connection_ = std::make_unique<script::Connection>(
            command, std::move(print), [this] { checkPatience(); },
            script::Connection::Role{i18n("The environment's process"), "env.python",
                                     i18n("The environment's process ended by itself.")});
        connection_->send({{"is", "make"},
                           {"drawing", use == For::Drawing},
                           {"spaces", settings.text("env.spaces")},
                           {"keys", settings.contains("env.keys") ? settings.text("env.keys") : ""},
                           {"joint", parts == ActionParts::Joint}});
        const script::Connection::Json hello = connection_->receive({"hello"});
        if (refusal = hello.value("refusal", ""); !refusal.empty()) {
            return;
        }
        spaces_ = hello.at("spaces").dump();
        software_ = hello.at("software");
        secondsPerStep_ = hello.at("seconds");
        limited_ = hello.at("limited");
    });
    if (!refusal.empty()) {
        throwInvalidField("env.id", "%1: %2", id_, refusal);
    }
    if (use != For::Asking && spaces_ != settings.text("env.spaces")) {
        fail(Fault::Work, "The environment's spaces were %1 and are now %2, so the checkpoint does not fit.",
             settings.text("env.spaces"), spaces_);
    }
}

GymnasiumProcess::~GymnasiumProcess() {
    if (failed_) {
        return;
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    try {
        // Whoever took the output may be gone by now.
        connection_->handOver([](std::string_view) {},
                              [&] {
                                  if (std::chrono::steady_clock::now() > deadline) {
                                      throw std::runtime_error("close");
                                  }
                              });
        connection_->send({{"is", "close"}});
        connection_->awaitSuccess();
    } catch (...) { // NOLINT(bugprone-empty-catch): the process is killed, as after any fault.
    }
}

void GymnasiumProcess::checkPatience() {
    constexpr std::chrono::seconds patience(20);
    const auto now = std::chrono::steady_clock::now();
    if (!stoppedAt_ && stopping_ && stopping_()) {
        stoppedAt_ = now;
    }
    if (stoppedAt_ && now - *stoppedAt_ > patience) {
        connection_->failAsStuck(
            i18n("It did not answer within %1 of the stop.", duration(patience.count())));
    }
}

std::vector<double> GymnasiumProcess::replay(const Integers& seeds, const Integers& lengths,
                                             std::span<const float> actions, std::span<float> observations) {
    return exchange([&] {
        connection_->send({{"is", "replay"}, {"seeds", seeds}, {"lengths", lengths}});
        connection_->write(std::as_bytes(actions));
        const bool whole = connection_->receive({"replayed"}).at("whole");
        connection_->read(roomIn(observations));
        std::vector<double> returns(seeds.size());
        connection_->read(roomIn(returns));
        return whole ? returns : std::vector<double>();
    });
}

const GymnasiumProcess::Step& GymnasiumProcess::step(std::span<const float> actions, const Integers& seeds,
                                                     std::span<float> observations) {
    exchange([&] {
        // An empty message announces a step, which is too frequent for JSON.
        connection_->write(
            bytesOf(ByteWriter().putText({}).putRaw(textIn(seeds)).putRaw(textIn(actions)).data()));
        step_.rewards.resize(seeds.size());
        step_.reached.resize(observations.size());
        step_.flags.resize(seeds.size());
        const std::array parts = {roomIn(step_.rewards), roomIn(step_.reached), roomIn(step_.flags)};
        const std::string reply =
            connection_->read(std::ssize(parts[0]) + std::ssize(parts[1]) + std::ssize(parts[2]));
        ByteReader in(reply);
        for (const WritableBytes part : parts) {
            std::ranges::copy(bytesOf(in.takeRaw(part.size())), part.begin());
        }
        const std::size_t size = observations.size() / seeds.size();
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            if (step_.flags[i] != 0) {
                connection_->read(roomIn(observations.subspan(i * size, size)));
            } else if (seeds[i] != noStep) {
                std::copy_n(&step_.reached[i * size], size, &observations[i * size]);
            }
        }
        const auto finite = [](auto value) { return std::isfinite(value); };
        if (!std::ranges::all_of(step_.rewards, finite)) {
            fail(Fault::Work, "It gave a reward that is NaN or infinite.");
        }
        if (!std::ranges::all_of(step_.reached, finite) || !std::ranges::all_of(observations, finite)) {
            fail(Fault::Work, std::ranges::all_of(actions, finite)
                                  ? "It gave an observation that is NaN or infinite."
                                  : "The policy's action is non-finite, and so is what it led to.");
        }
    });
    return step_;
}

std::string GymnasiumProcess::picture() {
    return exchange([&] {
        connection_->send({{"is", "draw"}});
        return connection_->read(connection_->receive({"picture"}).at("size").get<std::int64_t>());
    });
}

} // namespace espalier::envs
