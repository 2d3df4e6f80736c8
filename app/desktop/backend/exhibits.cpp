#include "app/desktop/backend/exhibits.h"

#include "engine/history/runs/runs.h"
#include "engine/history/series/artifacts.h"
#include "engine/history/series/histogram.h"
#include "widgets/style/format.h"

#include <algorithm>

namespace espalier {
namespace {

/// The most steps whose histograms are read for a distribution's course.
constexpr std::size_t mostSpreads = 150;

Distribution readDistribution(history::Catalog& catalog, const history::Lineage& lineage,
                              const std::string& key, const Exhibit& exhibit) {
    const std::vector<std::int64_t>& steps = exhibit.album.steps->at(key);
    const std::size_t stride = steps.size() / mostSpreads + 1;
    Distribution distribution{.step = static_cast<double>(exhibit.step)};
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (i % stride != 0 && i + 1 != steps.size() && steps[i] != exhibit.step) {
            continue;
        }
        const auto histogram =
            history::Histogram::decode(history::readArtifact(catalog, lineage, key, steps[i]).bytes);
        if (!histogram.counts.empty()) {
            Distribution::Spread& spread =
                distribution.course.emplace_back(Distribution::Spread{static_cast<double>(steps[i])});
            std::ranges::transform(Distribution::shares, spread.quantiles.begin(),
                                   [&](double share) { return histogram.quantile(share); });
        }
        if (steps[i] == exhibit.step) {
            distribution.edges = histogram.edges;
            distribution.counts = histogram.counts;
        }
    }
    return distribution;
}

} // namespace

void readExhibit(history::Workspace& workspace, const std::string& key, Exhibit& exhibit) {
    history::Catalog& catalog = workspace.catalog();
    const history::Lineage lineage =
        history::lineageOf(catalog, history::readRun(workspace, exhibit.album.run));
    const history::Artifact artifact = history::readArtifact(catalog, lineage, key, exhibit.step);
    if (artifact.mediaType == history::Histogram::mediaType) {
        exhibit.contents = readDistribution(catalog, lineage, key, exhibit);
    } else if (artifact.mediaType == history::textType) {
        exhibit.contents = qs(artifact.bytes);
    } else {
        exhibit.contents = Footage::decode(QByteArray::fromStdString(artifact.bytes));
    }
}

} // namespace espalier
