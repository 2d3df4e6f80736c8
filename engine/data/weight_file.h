#pragma once

#include "engine/store/array.h"
#include "engine/store/files.h"

#include <map>

namespace espalier::data {

/// Reads a safetensors file, or the shards that an index in JSON lists. A malformed file is refused, with its
/// path and the cause.
class WeightFile {
public:
    /// Reads and checks the headers alone.
    explicit WeightFile(const Path& path);

    /// Returns the arrays, sorted by name. A weight that is tied to another is listed under both names.
    [[nodiscard]] std::vector<store::ArrayInfo> arrays() const;

    /// Refuses the name of a tensor that arrays() leaves out, because its type cannot be read.
    void requireReadable(const std::string& name) const;

    /// Reads the bytes of the array with this name.
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    struct Tensor {
        store::ArrayInfo info;
        std::string foreignType;
        Path file;
        std::int64_t position = 0;
    };

    void addFile(const Path& path);
    void addShards(const Path& index);
    void addAliases(const std::map<std::string, std::string>& metadata);

    std::map<std::string, Tensor> tensors_;
};

} // namespace espalier::data
