#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace espalier::nn {

/// The calling thread and some helpers, each of which does its tensor work alone. Unlike in a pool, the same
/// index always goes to the same thread: autograd orders a backward pass by numbers that each thread counts
/// for itself.
class Crew {
public:
    explicit Crew(std::int64_t threads);
    Crew(Crew&&) = delete;

    /// Calls `work` for each index below `count`, and returns when all are done. Rethrows a failure.
    void forEach(std::int64_t count, const std::function<void(std::int64_t)>& work);

private:
    void serve(const std::stop_token& done, std::int64_t member);
    void doShare(std::int64_t member);

    std::int64_t threads_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    const std::function<void(std::int64_t)>* work_ = nullptr;
    std::int64_t count_ = 0;
    std::int64_t round_ = 0;
    std::int64_t busy_ = 0;
    std::exception_ptr failure_;
    std::vector<std::jthread> helpers_; ///< Declared last, so that they end first.
};

} // namespace espalier::nn
