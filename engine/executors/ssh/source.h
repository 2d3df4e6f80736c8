#pragma once

#include "engine/script/provenance.h"

namespace espalier::ssh {

/// What goes to another machine with a script: the source that was `planned`, and as far as the limit allows,
/// the files that it may still need. Those are the modules of the `earlier` record, the configuration that
/// its settings name, and the Python and YAML files nearest to it in its folder and in its packages.
script::Provenance sourceToSend(const script::Provenance& planned, const Settings& settings,
                                const std::optional<script::Provenance>& earlier);

} // namespace espalier::ssh
