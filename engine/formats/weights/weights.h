#pragma once

#include "engine/history/checkpoints/checkpoint_data.h"

namespace espalier::formats {

/// A dense array under "model/", with the name that the plain model's state_dict would give it.
struct Weight {
    std::string name;
    const store::StoredArray* array;

    /// NumPy's name for an element type that checkpoints lack, such as complex64; else empty. The stored
    /// array's last axis then spans one element.
    std::string foreignType = {};

    [[nodiscard]] std::vector<std::int64_t> shape() const;
    [[nodiscard]] std::int64_t elementSize() const;
};

/// A sparse tensor, which is stored as several dense weights.
struct SparseWeight {
    std::string name;
    std::string layout; ///< As PyTorch names it, such as sparse_coo.
    std::vector<std::int64_t> shape;
    bool coalesced = false;
    std::vector<std::string> components; ///< The names of its weights, as its constructor takes them.
};

struct Weights {
    std::vector<Weight> dense;
    std::vector<SparseWeight> sparse = {};
};

[[noreturn]] void refuseType(const std::string& weight, const std::string& type);

/// Returns the checkpoint's weights. Refuses a checkpoint that has none, or some that no export can hold.
Weights weightsOf(history::CheckpointReader& reader);

} // namespace espalier::formats
