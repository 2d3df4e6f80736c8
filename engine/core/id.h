#pragma once

#include <string>

namespace espalier {

/// 128 random bits as 32 hex digits: unique across workspaces. Empty stands for none.
using Id = std::string;

Id newId();

/// Seconds since the Unix epoch.
double wallTime();

} // namespace espalier
