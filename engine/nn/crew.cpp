#include "engine/nn/crew.h"

#include "engine/devices/machine.h"

#include <utility>

namespace espalier::nn {

Crew::Crew(std::int64_t threads) : threads_(threads) {
    for (std::int64_t member = 1; member < threads; ++member) {
        helpers_.emplace_back([this, member](const std::stop_token& done) { serve(done, member); });
    }
}

void Crew::forEach(std::int64_t count, const std::function<void(std::int64_t)>& work) {
    std::unique_lock lock(mutex_);
    work_ = &work;
    count_ = count;
    busy_ = threads_;
    ++round_;
    lock.unlock();
    changed_.notify_all();
    doShare(0);
    lock.lock();
    changed_.wait(lock, [this] { return busy_ == 0; });
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void Crew::serve(const std::stop_token& done, std::int64_t member) {
    devices::prepareThread(1);
    for (std::int64_t served = 0;; ++served) {
        if (std::unique_lock lock(mutex_); !changed_.wait(lock, done, [&] { return round_ > served; })) {
            return;
        }
        doShare(member);
    }
}

void Crew::doShare(std::int64_t member) {
    std::exception_ptr failure;
    try {
        for (std::int64_t index = member; index < count_; index += threads_) {
            (*work_)(index);
        }
    } catch (...) {
        failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    failure_ = failure_ ? failure_ : failure;
    if (--busy_ == 0) {
        changed_.notify_all();
    }
}

} // namespace espalier::nn
