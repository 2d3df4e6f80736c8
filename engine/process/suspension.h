#pragma once

// Ctrl-Z takes effect only while this process holds no lock that other processes would wait for.
namespace espalier::process {

/// Makes SIGTSTP wait until no SuspensionHold exists.
void deferSuspension();

/// While one exists on any thread, Ctrl-Z waits. It takes effect as the last one is destroyed.
class SuspensionHold {
public:
    SuspensionHold();
    SuspensionHold(SuspensionHold&&) = delete;
    ~SuspensionHold();
};

} // namespace espalier::process
