#include "engine/history/series/journal.h"

#include "engine/core/error.h"
#include "engine/history/db/record_codec.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"
#include "engine/store/manifest.h"
#include "engine/store/pack.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace espalier::history {
namespace {

constexpr std::size_t pageBytes = store::blockSize / 2;

enum class Entry : std::uint8_t { Segment, Key, Point };

Path journalOf(const Path& root, const SegmentId& segment) {
    return root / Workspace::journalFolderName / segment.c_str();
}

/// Gathers entries into pages, each of which can be read alone, and appends each page as a chunk.
class JournalWriter {
public:
    explicit JournalWriter(Path path) : path_(std::move(path)) {}

    void add(const Segment& segment) { put(page_.put(Entry::Segment), segment); }

    void add(const std::string& key, const Point& point) {
        if (key_ != key) {
            page_.put(Entry::Key).putText(key);
            key_ = key;
        }
        put(page_.put(Entry::Point), point);
        if (page_.data().size() >= pageBytes) {
            flush();
        }
    }

    /// Returns whether all entries so far have been written.
    bool flush() {
        const std::string page = std::exchange(page_, {}).data();
        key_.reset();
        if (page.empty() || failed_) {
            return !failed_;
        }
        thread_local store::ChunkCodec codec;
        // A manifest's chunk may be as large as a segment's settings make the page.
        const auto [header, stored] = codec.encode(store::ChunkKind::Manifest, Hash::of(page), bytesOf(page));
        const std::string chunk = ByteWriter().put(header).putRaw(textOf(stored)).data();
        mkdir(path_.parent_path().c_str(), 0777);
        const store::Descriptor file(open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
        failed_ = write(file.get(), chunk.data(), chunk.size()) != std::ssize(chunk);
        return !failed_;
    }

private:
    Path path_;
    ByteWriter page_;
    std::optional<std::string> key_;
    bool failed_ = false;
};

/// Returns whether the journal could be written.
bool journalSegment(Catalog& catalog, const Path& root, const Segment& segment) {
    JournalWriter journal(journalOf(root, segment.id));
    ByteWriter record;
    put(record, segment);
    const Hash hash = Hash::of(record.data());
    const bool revised = catalog.integer("SELECT 1 FROM journaled_segments WHERE segment = ? AND record = ?",
                                         segment.id, hash) == 0;
    if (revised) {
        journal.add(segment);
    }
    const Lineage alone = {{{.id = segment.id}, std::numeric_limits<std::int64_t>::max()}};
    std::map<std::string, std::int64_t> reached;
    for (Catalog::Rows row = catalog.query("SELECT key, coalesce(step, -1) FROM series LEFT JOIN journaled "
                                           "USING (segment, key) WHERE segment = ?",
                                           segment.id);
         row.next();) {
        const std::string key = row.text();
        forEachPoint(
            catalog, alone, key,
            [&](const Point& point) {
                journal.add(key, point);
                reached[key] = point.at.step;
            },
            row.integer());
    }
    if (!journal.flush()) {
        return false;
    }
    if (revised) {
        catalog.run("REPLACE INTO journaled_segments VALUES (?, ?)", segment.id, hash);
    }
    for (const auto& [key, step] : reached) {
        catalog.run("REPLACE INTO journaled VALUES (?, ?, ?)", segment.id, key, step);
    }
    return true;
}

void replay(Catalog& catalog, const Path& path) {
    const std::unique_ptr<store::ReadFile> file = store::Files::real().open(path);
    store::ChunkCodec codec;
    std::optional<Segment> segment;
    for (const store::Pack::Entry& chunk : store::Pack::scan(store::Files::real(), path).entries) {
        std::vector<KeyedPoint> points;
        std::string key;
        for (ByteReader in(textOf(codec.read(*file, chunk.position).bytes)); in.left() > 0;) {
            switch (in.take<Entry>()) {
            case Entry::Segment:
                segment = takeSegment(in);
                break;
            case Entry::Key:
                key = in.takeText();
                break;
            case Entry::Point:
                points.push_back({key, takePoint(in)});
                break;
            }
        }
        insertPoints(catalog, path.filename().string(), points);
    }
    if (segment) {
        insertSegment(catalog, *segment);
    }
}

} // namespace

void journalLineage(Catalog& catalog, const Path& root, const SegmentId& segment) {
    // A segment's ancestors are brought up to date when it is first journaled, and gain nothing that it
    // inherits later.
    for (std::optional<Segment> next = findSegment(catalog, segment); next;) {
        const bool known =
            catalog.integer("SELECT 1 FROM journaled_segments WHERE segment = ?", next->id) != 0;
        next = journalSegment(catalog, root, *next) && !known ? findSegment(catalog, next->parent)
                                                              : std::nullopt;
    }
}

void journalEverything(Catalog& catalog, const Path& root) {
    const std::vector<SegmentId> segments = firstColumn<SegmentId>(catalog.query("SELECT id FROM segments"));
    for (const SegmentId& id : segments) {
        catalog.write(Catalog::Durable::No, [&] {
            if (const std::optional<Segment> segment = findSegment(catalog, id)) {
                journalSegment(catalog, root, *segment);
            }
        });
    }
}

void removeJournal(const Path& root, const SegmentId& segment) {
    unlink(journalOf(root, segment).c_str());
}

void replayJournals(Catalog& catalog, const Path& root) {
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator(root / Workspace::journalFolderName, ignored)) {
        try {
            if (entry.is_regular_file(ignored)) {
                replay(catalog, entry.path());
            }
        } catch (const Error& error) {
            if (error.fault() != Fault::Damage) {
                throw;
            }
        }
    }
}

} // namespace espalier::history
