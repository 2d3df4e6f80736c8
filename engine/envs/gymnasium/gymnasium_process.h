#pragma once

#include "engine/envs/environment_spec.h"
#include "engine/process/child.h"

namespace espalier::script {
class Connection;
} // namespace espalier::script

namespace espalier::envs {

/// Builds the command from the env.* settings. It names the environment too, so a user consents to it.
process::Command gymnasiumCommand(const Settings& settings);
process::Command gymnasiumCommand(const Settings& settings, const std::vector<std::string>& options);

/// Copies of a Gymnasium environment in a child process, which runs packaging/python/espalier/_gymnasium.py.
/// Whatever goes wrong there is thrown as a Fault::Work with the cause, but a space that cannot be handled is
/// refused.
class GymnasiumProcess {
public:
    enum class For : std::uint8_t { Asking, Stepping, Drawing };

    /// The most steps of an evaluation episode, in an environment with no time limit.
    static constexpr std::int64_t longestEvaluation = 10'000;

    /// In place of a seed, this tells step() to leave that copy as it is.
    static constexpr std::int64_t noStep = -1;

    /// Once `stopping` is true, an environment that does not answer is given up. `parts` counts only while
    /// env.spaces is empty.
    GymnasiumProcess(const Settings& settings, For use, process::Child::Printer print,
                     std::function<bool()> stopping, ActionParts parts = ActionParts::Joint);
    GymnasiumProcess(GymnasiumProcess&&) = delete;

    /// Lets the copies of the environment close themselves, for up to ten seconds.
    ~GymnasiumProcess();

    [[nodiscard]] const std::string& spaces() const { return spaces_; }
    [[nodiscard]] const std::string& software() const { return software_; }
    [[nodiscard]] double secondsPerStep() const { return secondsPerStep_; }
    [[nodiscard]] bool hasTimeLimit() const { return limited_; }

    /// Makes a copy for each seed, resets it with that seed, and repeats as many of `actions` as its length
    /// says. Returns the sum of each copy's rewards, or nothing if an episode ended on the way.
    std::vector<double> replay(const Integers& seeds, const Integers& lengths, std::span<const float> actions,
                               std::span<float> observations);

    struct Step {
        std::vector<float> reached;
        std::vector<double> rewards;
        std::vector<std::uint8_t> flags; ///< Bit 0 means terminated, and bit 1 cut off.
    };

    /// Steps all copies, and resets each that ends with its seed. `observations` become what to act on next.
    const Step& step(std::span<const float> actions, const Integers& seeds, std::span<float> observations);

    /// Returns a picture of the first copy, as a PNG.
    std::string picture();

private:
    template <class Work>
    auto exchange(const Work& work);
    void checkPatience();

    std::string id_;
    std::function<bool()> stopping_;
    std::optional<std::chrono::steady_clock::time_point> stoppedAt_;
    std::unique_ptr<script::Connection> connection_;
    std::string spaces_;
    std::string software_;
    double secondsPerStep_ = 0;
    bool limited_ = false;
    bool failed_ = false;
    Step step_;
};

} // namespace espalier::envs
