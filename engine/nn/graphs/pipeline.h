#pragma once

#include "engine/devices/accelerator.h"
#include "engine/run/api/stopwatch.h"

namespace espalier::nn {

/// Runs the stages of each iteration on a device. On a GPU it keeps one iteration queued behind the one that
/// is running: the GPU never idles, and a stop does not wait for a long queue.
class Pipeline {
public:
    struct Stage {
        history::Phase phase;

        /// To be replayed, the work must queue the same operations each time, on tensors that stay where they
        /// are or that this or an earlier stage makes, and must read nothing back.
        std::function<void()> work;
        bool replayable = true;
    };

    /// With `replay`, the first iteration runs as written, which lets the libraries set themselves up. The
    /// second is captured as graphs, and from then on the graphs run.
    Pipeline(at::Device device, bool replay, run::Stopwatch& stopwatch, std::vector<Stage> stages);

    void iterate();

    /// Waits until the device has done all queued iterations.
    void catchUp();

private:
    using Marks = std::vector<std::function<void()>>;

    void await(const Marks& marks);

    const devices::Accelerator* accelerator_;
    bool toCapture_;
    run::Stopwatch& stopwatch_;
    std::vector<Stage> stages_;
    bool warm_ = false;
    Marks queued_; ///< The end of each stage of the newest iteration.
};

} // namespace espalier::nn
