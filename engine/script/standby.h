#pragma once

#include "engine/script/connection.h"

namespace espalier::script {

/// A script that planning has run as far as espalier.connect(), where it waits to be told to train.
struct Standby {
    process::Command command;
    std::unique_ptr<Connection> script = {};
    Connection::Json hello = {};
    std::string output = {}; ///< What it has printed so far.
};

} // namespace espalier::script
