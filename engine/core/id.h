#pragma once

#include <string>
#include <type_traits>

namespace espalier {

/// An id is 128 random bits as 32 hex digits, so it is unique across workspaces. An empty id means none.
using Id = std::string;

/// An id of one kind of record. The compiler refuses to pass, assign or compare it as another kind's. Text
/// that has no kind yet, such as a column or the user's input, converts to any kind.
template <class Kind>
struct IdOf : Id {
    IdOf() = default;
    IdOf(Id text) : Id(std::move(text)) {}

    template <class Other>
    IdOf(const IdOf<Other>&) = delete;
};

template <class One, class Other>
    requires(!std::is_same_v<One, Other>)
bool operator==(const IdOf<One>&, const IdOf<Other>&) = delete;

using RunId = IdOf<struct RunKind>;
using SegmentId = IdOf<struct SegmentKind>;
using CheckpointId = IdOf<struct CheckpointKind>;

Id newId();

/// Seconds since the Unix epoch.
double wallTime();

} // namespace espalier
