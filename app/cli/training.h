#pragma once

#include "app/cli/commands.h"
#include "engine/unattended/handover.h"

// What the commands that train share.
namespace espalier::cli {

/// Prints what the user should know of a launch that has been opened.
void tellPlan(const Launch& launch);

int detach(Workspace& workspace, Handover work);
int resumeInterrupted(Workspace& workspace, const Arguments& arguments);

} // namespace espalier::cli
