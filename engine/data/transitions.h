#pragma once

#include "engine/core/hash.h"
#include "engine/core/settings.h"
#include "engine/store/files.h"

namespace espalier::data {

/// Recorded steps of an environment, one after another.
struct Transitions {
    std::int64_t count = 0;
    Integers observationShape; ///< The shape of one observation; empty for a single number.
    std::int64_t actionSize = 1;

    std::vector<float> observations;
    std::vector<float> reached; ///< The observation that each action led to.
    std::vector<float> actions; ///< An index, or `actionSize` values in the environment's own units.
    std::vector<float> rewards;
    std::vector<std::uint8_t> terminated;
    std::vector<std::uint8_t> ended; ///< Terminated, or cut off.

    std::string
        environment; ///< The id of the environment in which the steps were recorded, if that is known.
    std::vector<std::string> notices;
    Hash fingerprint; ///< A hash of the steps as read.
};

/// The arrays of a Dict or a Tuple space that are to be read, each named by its keys and positions after
/// dots. Their values follow each other in one row. A plain space has one part without a name.
struct SpaceParts {
    std::vector<std::string> observations = {""};
    std::vector<std::string> actions = {""};
};

/// Reads a Minari data set (its folder, or its main_data.hdf5) or a D4RL file. Refuses what is broken or
/// needs more than `memoryLimit` bytes. The Error names the file and the row; its field is data.path.
Transitions readTransitions(const Path& path, std::int64_t memoryLimit, const SpaceParts& parts = {});

} // namespace espalier::data
