#pragma once

#include "engine/store/snapshot.h"

#include <map>

namespace espalier::history {
class CheckpointReader;
} // namespace espalier::history

namespace espalier::run {

/// One array of training state, wherever it lives.
class StatePart {
public:
    virtual ~StatePart() = default;

    [[nodiscard]] virtual store::ElementType type() const = 0;
    [[nodiscard]] virtual std::vector<std::int64_t> shape() const = 0;
    virtual void read(std::int64_t offset, WritableBytes out) const = 0;
    virtual void write(std::int64_t offset, Bytes bytes) = 0;

    /// Tells a small part that all of it is read next, so that the copies from a device can travel together.
    virtual void expectRead() {}

    /// Called before an array of another shape is loaded. Only a part that can grow returns true.
    virtual bool reshape(const std::vector<std::int64_t>& /*shape*/) { return false; }
};

/// Where a large array has been overwritten since the last snapshot. Growth needs no mark.
class ChangeMarks {
public:
    void mark(std::int64_t offset, std::int64_t size);

private:
    friend class StateRegistry;

    [[nodiscard]] bool unchanged(const store::ArrayInfo& info, std::int64_t block) const;
    void reset(const store::ArrayInfo& info);

    std::vector<bool> clean_;
    std::int64_t savedBytes_ = 0;
};

/// State whose names and shapes are known only when it is saved, such as a script's. Its owner restores it.
class StateSource {
public:
    virtual ~StateSource() = default;

    /// Returns how many bytes readArrays() needs, which must follow.
    virtual std::int64_t beginCapture() = 0;
    virtual void readArrays(WritableBytes room, store::Snapshot& into) = 0;
};

/// All of a run's state, by name. Saving, loading, digests and export work from this alone.
/// Names under "model/" are what an export contains.
class StateRegistry {
public:
    void add(const std::string& name, std::unique_ptr<StatePart> part);
    void add(const std::string& name, std::int64_t& counter);

    /// Adds a large part that changes little. A snapshot copies only the blocks that were marked as changed.
    [[nodiscard]] ChangeMarks& addMarked(const std::string& name, std::unique_ptr<StatePart> part);

    void setSource(StateSource& source) { source_ = &source; }

    /// If this is set before the trainer is made, the trainer registers each weight's gradient here, under
    /// the weight's name. Gradients are not part of the state.
    StateRegistry* gradients = nullptr;

    void capture(store::Snapshot& snapshot);

    /// How many bytes a capture would copy now.
    [[nodiscard]] std::int64_t bytesToCopy() const;

    /// Makes the next capture copy everything.
    void forgetSaved();

    /// Loads the checkpoint's arrays. If a part is missing, unknown or of another shape, this fails before it
    /// has changed anything but sizes. The parts whose names begin with a non-empty `skipped` stay as they
    /// are.
    void restore(history::CheckpointReader& reader, std::string_view skipped = {});

    /// The parts whose names begin with `prefix`, named without it.
    [[nodiscard]] std::vector<store::ArrayInfo> arraysUnder(std::string_view prefix) const;

    /// Reads all bytes of one part.
    void read(const std::string& name, WritableBytes out) const { entries_.at(name).part->read(0, out); }

    /// Replaces all bytes of one part, which must not be a marked one.
    void overwrite(const std::string& name, Bytes bytes) { entries_.at(name).part->write(0, bytes); }

private:
    struct Entry {
        std::unique_ptr<StatePart> part;
        bool marked = false;
        ChangeMarks marks = {};
    };

    std::map<std::string, Entry> entries_;
    StateSource* source_ = nullptr;
};

/// A part over a vector in host memory, which may grow.
template <class T, store::ElementType Type>
class VectorPart final : public StatePart {
public:
    explicit VectorPart(std::vector<T>& values) : values_(values) {}

    [[nodiscard]] store::ElementType type() const override { return Type; }
    [[nodiscard]] std::vector<std::int64_t> shape() const override { return {std::ssize(values_)}; }

    void read(std::int64_t offset, WritableBytes out) const override {
        std::memcpy(out.data(), std::as_bytes(std::span(values_)).data() + offset, out.size());
    }

    void write(std::int64_t offset, Bytes bytes) override {
        std::memcpy(std::as_writable_bytes(std::span(values_)).data() + offset, bytes.data(), bytes.size());
    }

    bool reshape(const std::vector<std::int64_t>& shape) override {
        values_.resize(shape.size() == 1 ? shape[0] : values_.size());
        return shape.size() == 1;
    }

private:
    std::vector<T>& values_;
};

} // namespace espalier::run
