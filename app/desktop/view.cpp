#include "app/desktop/view.h"

#include <algorithm>

namespace espalier {

const RunView* WorkspaceView::find(const Id& run) const {
    const auto found = std::ranges::find_if(runs, [&](const RunView& view) { return view.run.id == run; });
    return found != runs.end() ? &*found : nullptr;
}

const RunView* WorkspaceView::focused() const {
    const RunView* entry = find(focus.run);
    return entry != nullptr && entry->unusable.empty() ? entry : nullptr;
}

std::optional<Checkpoint> WorkspaceView::target() const {
    return checkpoint ? checkpoint->entry.checkpoint : newest;
}

} // namespace espalier
