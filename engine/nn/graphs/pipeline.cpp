#include "engine/nn/graphs/pipeline.h"

#include "engine/devices/capture_gate.h"

namespace espalier::nn {

Pipeline::Pipeline(at::Device device, bool replay, run::Stopwatch& stopwatch, std::vector<Stage> stages)
    : accelerator_(devices::acceleratorOf(device)), toCapture_(replay && accelerator_ != nullptr),
      stopwatch_(stopwatch), stages_(std::move(stages)) {}

void Pipeline::iterate() {
    devices::CaptureGate::instance().giveWay();
    if (std::exchange(warm_, true) && std::exchange(toCapture_, false)) {
        devices::CaptureGate::instance().alone([this] {
            for (Stage& stage : stages_) {
                stage.work = stage.replayable ? accelerator_->capture(stage.work) : stage.work;
            }
        });
    }
    Marks marks;
    for (const Stage& stage : stages_) {
        stopwatch_.enter(stage.phase);
        stage.work();
        if (accelerator_ != nullptr) {
            marks.push_back(accelerator_->mark());
        }
    }
    await(std::exchange(queued_, std::move(marks)));
}

void Pipeline::catchUp() {
    await(std::exchange(queued_, {}));
}

/// The time spent waiting for a stage's end is the device's time in that stage.
void Pipeline::await(const Marks& marks) {
    for (std::size_t i = 0; i < marks.size(); ++i) {
        stopwatch_.enter(stages_[i].phase);
        marks[i]();
    }
}

} // namespace espalier::nn
