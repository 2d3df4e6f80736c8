#pragma once

#include "app/desktop/backend/view.h"
#include "widgets/media/distribution_view.h"
#include "widgets/media/picture_view.h"

#include <variant>

namespace espalier {

/// One run's artifact, decoded for showing.
struct Exhibit {
    Album album;
    std::int64_t step = 0;
    std::variant<Footage, QString, Distribution> contents = {};
};

/// Reads the exhibit's contents from the artifact with this key at its step.
void readExhibit(history::Workspace& workspace, const std::string& key, Exhibit& exhibit);

} // namespace espalier
