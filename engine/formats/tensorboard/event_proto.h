#pragma once

#include <cstdint>

/// The field numbers of the messages in TensorFlow's event.proto, summary.proto and tensor.proto, and in
/// TensorBoard's plugin for hyperparameters.
namespace espalier::formats::event_proto {

struct Event {
    enum : std::uint8_t { WallTime = 1, Step = 2, FileVersion = 3, Summary = 5, SessionLog = 7 };
};
struct SessionLog {
    enum : std::uint8_t { Status = 1 };
};
struct SessionStatus {
    enum : std::uint8_t { Start = 1 };
};
struct Summary {
    enum : std::uint8_t { Value = 1 };
};
struct SummaryValue {
    enum : std::uint8_t { Tag = 1, SimpleValue = 2, Image = 4, Histogram = 5, Tensor = 8, Metadata = 9 };
};
struct SummaryImage {
    enum : std::uint8_t { Height = 1, Width = 2, Encoded = 4 };
};
struct Histogram {
    enum : std::uint8_t { Min = 1, Max = 2, Count = 3, Sum = 4, SumOfSquares = 5, Limits = 6, Counts = 7 };
};
struct TensorType {
    enum : std::uint8_t { Text = 7 };
};
struct SummaryMetadata {
    enum : std::uint8_t { PluginData = 1 };
};
struct PluginData {
    enum : std::uint8_t { Name = 1, Content = 2 };
};
struct HParamsPluginData {
    enum : std::uint8_t { SessionStart = 3 };
};
struct SessionStart {
    enum : std::uint8_t { HParams = 1 };
};
struct MapEntry {
    enum : std::uint8_t { Key = 1, Value = 2 };
};
struct JsonValue {
    enum : std::uint8_t { Number = 2, Text = 3, Flag = 4 };
};
struct Tensor {
    enum : std::uint8_t {
        Type = 1,
        Content = 4,
        Floats = 5,
        Doubles = 6,
        Ints = 7,
        Strings = 8,
        Int64s = 10,
        Bools = 11,
        Halves = 13
    };
};

} // namespace espalier::formats::event_proto
