#include "engine/executors/slurm/job_folder.h"

#include "engine/core/error.h"
#include "engine/store/chunk.h"
#include "engine/store/output_file.h"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>

namespace espalier::slurm {
namespace {

constexpr std::string_view magic = "ESPALIER-JOB\n";
constexpr std::uint32_t jobVersion = 1;

Path updateName(std::int64_t number) {
    return Path("bulletins") / std::to_string(number);
}

} // namespace

void JobFolder::make() const {
    // The folder is private: it holds the user's source, and a script's checkpoints can hold code.
    for (const Path& folder : {path_, chunkStore(), path_ / updateName(0).parent_path()}) {
        if (mkdir(folder.c_str(), 0700) != 0) {
            throw Error(Fault::Request,
                        i18n("The job's folder %1 cannot be made: %2.", folder,
                             std::generic_category().message(errno)),
                        "slurm.shared", ErrorCode::Unreachable);
        }
    }
    // With exec, Slurm's warning signal reaches the program itself. It is ignored until a handler is set.
    store::OutputFile script(files_, path_ / "job.sh", false);
    script.append(std::string_view("#!/bin/sh\ntrap '' USR1\nexec \"$@\"\n"));
    script.commit();
}

void JobFolder::write(const Path& name, std::string_view contents, bool replace) const {
    store::ChunkCodec codec;
    const auto [header, stored] =
        codec.encode(store::ChunkKind::Manifest, Hash::of(contents), bytesOf(contents));
    store::OutputFile out(files_, path_ / name, replace);
    out.append(ByteWriter().putRaw(magic).put(jobVersion).put(header).data());
    out.append(stored);
    out.commit();
}

std::optional<std::string> JobFolder::read(const Path& name) const {
    const std::unique_ptr<store::ReadFile> file = files_.open(path_ / name);
    if (!file) {
        return std::nullopt;
    }
    try {
        std::string head(magic.size() + sizeof jobVersion, '\0');
        file->read(0, writableBytesOf(head));
        if (!head.starts_with(magic)) {
            fail(Fault::Damage, "it is not a job's file");
        }
        if (ByteReader(std::string_view(head).substr(magic.size())).take<std::uint32_t>() != jobVersion) {
            fail(Fault::Work,
                 "%1 is from another version of Espalier. Use the same one here and on the nodes.",
                 path_ / name);
        }
        store::ChunkCodec codec;
        return std::string(textOf(codec.read(*file, std::ssize(head)).bytes));
    } catch (const Error& error) {
        if (error.fault() != Fault::Damage) {
            throw;
        }
        fail(Fault::Damage, "%1 is damaged: %2.", path_ / name, error.what());
    }
}

void JobFolder::writeSpec(const JobSpec& spec) const {
    ByteWriter out;
    executors::put(out, spec);
    write("order", out.data(), false);
}

JobSpec JobFolder::readSpec() const {
    requireReachable();
    const std::string contents = read("order").value_or("");
    ByteReader in(contents);
    return executors::takeSpec(in);
}

void JobFolder::requireReachable() const {
    if (!files_.open(path_ / "order")) {
        fail(Fault::Work, "The job's folder %1 cannot be reached.", path_);
    }
}

void JobFolder::writeUpdate(std::int64_t number, const JobUpdate& update) const {
    ByteWriter out;
    executors::put(out, update);
    write(updateName(number), out.data(), false);
}

std::optional<JobUpdate> JobFolder::readUpdate(std::int64_t number) const {
    const std::optional<std::string> contents = read(updateName(number));
    if (!contents) {
        return std::nullopt;
    }
    ByteReader in(*contents);
    return executors::takeUpdate(in);
}

void JobFolder::writeRequests(const Requests& requests) const {
    write("requests", requests.encode(), true);
}

std::optional<Requests> JobFolder::readRequests() const {
    const std::optional<std::string> contents = read("requests");
    return contents ? std::optional(Requests::decode(*contents)) : std::nullopt;
}

std::string JobFolder::endOfLog() const {
    const std::unique_ptr<store::ReadFile> file = files_.open(path_ / "slurm.log");
    std::string bytes(file ? std::min<std::int64_t>(file->size(), 2000) : 0, '\0');
    if (file) {
        file->read(file->size() - std::ssize(bytes), writableBytesOf(bytes));
    }
    const std::string text(trimmed(history::plainOutput(bytes)));
    std::size_t from = text.size();
    for (int lines = 0; lines < 5 && from != std::string::npos && from > 0; ++lines) {
        from = text.rfind('\n', from - 1);
    }
    return std::string(trimmed(text.substr(from == std::string::npos ? 0 : from)));
}

bool JobFolder::lags() const {
    constexpr std::array<std::int64_t, 5> local = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                                   TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC};
    struct statfs status{};
    return statfs(path_.c_str(), &status) != 0 || std::ranges::count(local, status.f_type) == 0;
}

} // namespace espalier::slurm
