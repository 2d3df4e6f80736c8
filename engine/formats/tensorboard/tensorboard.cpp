#include "engine/formats/tensorboard/tensorboard.h"

#include "engine/core/error.h"
#include "engine/formats/tensorboard/event_proto.h"
#include "engine/formats/tensorboard/event_records.h"
#include "engine/history/series/artifacts.h"
#include "engine/history/series/histogram.h"
#include "engine/history/series/metrics.h"
#include "engine/store/output_file.h"

#include <boost/endian/conversion.hpp>
#include <protozero/pbf_writer.hpp>

namespace espalier::formats {
namespace {

namespace pb = event_proto;

constexpr std::string_view fileName = "events.out.tfevents.0.espalier";

void writeEvent(store::OutputFile& out, double time,
                const std::function<void(protozero::pbf_writer&)>& fill) {
    std::string event;
    protozero::pbf_writer message(event);
    message.add_double(pb::Event::WallTime, time);
    fill(message);
    out.append(framedRecord(event));
}

void writeValue(store::OutputFile& out, double time, const std::string& key, std::int64_t step,
                const std::function<void(protozero::pbf_writer&)>& fill) {
    writeEvent(out, time, [&](protozero::pbf_writer& event) {
        event.add_int64(pb::Event::Step, step);
        protozero::pbf_writer summary(event, pb::Event::Summary);
        protozero::pbf_writer value(summary, pb::Summary::Value);
        value.add_string(pb::SummaryValue::Tag, key);
        fill(value);
    });
}

void addText(protozero::pbf_writer& value, const std::string& text) {
    {
        protozero::pbf_writer metadata(value, pb::SummaryValue::Metadata);
        protozero::pbf_writer(metadata, pb::SummaryMetadata::PluginData)
            .add_string(pb::PluginData::Name, "text");
    }
    protozero::pbf_writer tensor(value, pb::SummaryValue::Tensor);
    tensor.add_enum(pb::Tensor::Type, pb::TensorType::Text);
    tensor.add_bytes(pb::Tensor::Strings, text);
}

void addHistogram(protozero::pbf_writer& value, const history::Histogram& histogram) {
    protozero::pbf_writer message(value, pb::SummaryValue::Histogram);
    message.add_double(pb::Histogram::Count, histogram.count());
    if (!histogram.counts.empty()) {
        message.add_double(pb::Histogram::Min, histogram.edges.front());
        message.add_double(pb::Histogram::Max, histogram.edges.back());
        message.add_double(pb::Histogram::Sum, histogram.sum);
        message.add_double(pb::Histogram::SumOfSquares, histogram.sumOfSquares);
        message.add_packed_double(pb::Histogram::Limits, histogram.edges.begin() + 1, histogram.edges.end());
        message.add_packed_double(pb::Histogram::Counts, histogram.counts.begin(), histogram.counts.end());
    }
}

void addPicture(protozero::pbf_writer& value, const history::Artifact& picture) {
    protozero::pbf_writer image(value, pb::SummaryValue::Image);
    // Both formats have the size at a fixed place in their header.
    const auto* header = reinterpret_cast<const unsigned char*>(picture.bytes.data());
    if (const bool gif = picture.mediaType == "image/gif";
        picture.bytes.size() >= 24 && (gif || picture.mediaType == "image/png")) {
        image.add_uint32(pb::SummaryImage::Width, gif ? boost::endian::load_little_u16(header + 6)
                                                      : boost::endian::load_big_u32(header + 16));
        image.add_uint32(pb::SummaryImage::Height, gif ? boost::endian::load_little_u16(header + 8)
                                                       : boost::endian::load_big_u32(header + 20));
    }
    image.add_bytes(pb::SummaryImage::Encoded, picture.bytes);
}

void writeEvents(history::Catalog& catalog, const history::Lineage& lineage, store::OutputFile& out) {
    const double began = lineage.front().segment.created;
    writeEvent(out, began, [](protozero::pbf_writer& event) {
        event.add_string(pb::Event::FileVersion, "brain.Event:2");
    });
    for (const std::string& key : history::metricKeys(catalog, lineage)) {
        history::forEachPoint(catalog, lineage, key, [&](const history::Point& point) {
            writeValue(out, point.wallTime, key, point.at.step, [&](protozero::pbf_writer& value) {
                value.add_float(pb::SummaryValue::SimpleValue, static_cast<float>(point.mean));
            });
        });
    }
    for (const auto& [key, steps] : history::artifactSteps(catalog, lineage)) {
        for (const std::int64_t step : steps) {
            const history::Artifact artifact = history::readArtifact(catalog, lineage, key, step);
            // An artifact has no time of its own.
            writeValue(out, began, key, step, [&](protozero::pbf_writer& value) {
                if (artifact.mediaType == history::textType) {
                    addText(value, artifact.bytes);
                } else if (artifact.mediaType == history::Histogram::mediaType) {
                    addHistogram(value, history::Histogram::decode(artifact.bytes));
                } else {
                    addPicture(value, artifact);
                }
            });
        }
    }
}

} // namespace

void writeTensorBoard(history::Catalog& catalog, const history::Lineage& lineage, store::Files& files,
                      const Path& folder, bool replace) {
    std::error_code error;
    const bool made = std::filesystem::create_directory(folder, error);
    if (error) {
        throwInvalid("The folder %1 cannot be made: %2.", folder, error.message());
    }
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename();
        if (name != fileName && name.find("tfevents") != std::string::npos) {
            throwInvalid(
                "%1 already holds TensorBoard events, which would be joined with these. Choose another "
                "folder.",
                folder);
        }
    }
    try {
        store::OutputFile out(files, folder / fileName, replace);
        writeEvents(catalog, lineage, out);
        out.commit();
    } catch (...) {
        if (made) {
            std::filesystem::remove(folder, error);
        }
        throw;
    }
}

} // namespace espalier::formats
