#pragma once

#include "engine/script/provenance.h"

namespace espalier::ssh {

/// Adds the files that a script may still need to those that it had imported when it was planned: those of
/// the `earlier` record, and the Python and YAML files nearest to it in its folder, as far as the limit
/// allows.
void addNearbySource(script::Provenance& provenance, const Path& script,
                     const std::optional<script::Provenance>& earlier);

} // namespace espalier::ssh
