#pragma once

#include "engine/script/connection.h"
#include "engine/store/scratch_folder.h"

namespace espalier::script {

/// A script that planning has run until it has declared its settings, where it waits to be told to train.
struct Standby {
    store::ScratchFolder folder; ///< Stands for the run's folder, since there is no run yet.
    process::Command command = {};
    std::unique_ptr<Connection> script = {};
    Connection::Json hello = {};
    std::string output = {}; ///< What it has printed so far.
};

} // namespace espalier::script
