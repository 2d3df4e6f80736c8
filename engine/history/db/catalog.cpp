#include "engine/history/db/catalog.h"

#include "engine/core/error.h"
#include "engine/history/db/catalog_file.h"
#include "engine/history/db/commit_group.h"
#include "engine/process/file_lock.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <cmath>
#include <thread>
#include <unordered_map>

namespace espalier::history {
namespace {

std::string uri(const Path& file, Catalog::Mode mode) {
    if (mode == Catalog::Mode::Memory) {
        return ":memory:";
    }
    std::string text = file.is_absolute() ? "file://" : "file:";
    for (const char c : file.string()) {
        text += c == '%' || c == '?' || c == '#' ? "%" + hex(bytesOf({&c, 1})) : std::string(1, c);
    }
    return text + (mode == Catalog::Mode::Frozen    ? "?immutable=1"
                   : mode == Catalog::Mode::Mending ? "?mode=ro&mend=1"
                                                    : "");
}

/// Polls for the lock each millisecond. SQLite's own handler backs off to 100 ms, which lets busy writers
/// starve a waiting one.
int waitForLock(void* /*unused*/, int attempts) {
    // Time is added up in small steps, so that the time for which this process was suspended does not count.
    using Clock = std::chrono::steady_clock;
    thread_local Clock::duration waited;
    const Clock::time_point before = Clock::now();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    waited = (attempts == 0 ? Clock::duration() : waited) +
             std::min<Clock::duration>(Clock::now() - before, std::chrono::seconds(1));
    return waited < process::lockPatience ? 1 : 0;
}

} // namespace

struct Catalog::Connection {
    SQLite::Database database;
    std::unordered_multimap<std::string, std::shared_ptr<SQLite::Statement>> statements = {};
    bool commitSyncs = false; ///< Whether the open transaction was begun as a durable one.
    bool syncOwed = false;    ///< Whether a durable write has joined a transaction that was not.
};

Catalog::Catalog(const Path& file, Mode mode) : file_(file) {
    const bool writes = mode == Mode::ReadWrite || mode == Mode::Memory;
    const int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                      (writes ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY);
    try {
        connection_ = std::make_unique<Connection>(
            Connection{SQLite::Database(uri(file, mode), flags, 0, catalogVfs())});
    } catch (const SQLite::Exception& error) {
        rethrow(error.getErrorCode(), error.what());
    }
    sqlite3_busy_handler(connection_->database.getHandle(), waitForLock, nullptr);
}

Catalog::Catalog(Catalog&&) noexcept = default;
Catalog::~Catalog() = default;

void Catalog::rethrow(int code, const char* reason) const {
    code &= 0xFF;
    std::error_code ignored;
    const bool systemFailure = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    const int errorNumber = connection_ ? sqlite3_system_errno(connection_->database.getHandle()) : errno;
    const bool noRoom = std::filesystem::space(file_.parent_path(), ignored).available < 65536;
    if (code == SQLITE_FULL || (systemFailure && (store::meansDiskFull(errorNumber) || noRoom))) {
        store::failOnFile(ENOSPC, {}, file_);
    }
    if (systemFailure) {
        store::requireFreeDescriptor();
        if (store::meansTooManyFiles(errorNumber)) {
            store::failOnFile(errorNumber, {}, file_);
        }
    }
    switch (code) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        reportDamage(reason);
    case SQLITE_READONLY:
        throwInvalid("The workspace %1 is read-only.", file_.parent_path());
    case SQLITE_BUSY:
        process::failAsLocked(file_, std::filesystem::exists(file_.string() + "-shm", ignored)
                                         ? file_.string() + "-shm"
                                         : file_.string());
    default:
        fail(Fault::Work, "The catalog %1 cannot be used: %2.", file_, reason);
    }
}

Catalog::Rows Catalog::prepare(const std::string& sql, std::initializer_list<Parameter> parameters) {
    try {
        // A statement that a Rows still holds is in use, as in a recursive walk.
        auto [cached, end] = connection_->statements.equal_range(sql);
        while (cached != end && cached->second.use_count() > 1) {
            ++cached;
        }
        if (cached == end) {
            cached = connection_->statements.emplace(
                sql, std::make_shared<SQLite::Statement>(connection_->database, sql));
        }
        SQLite::Statement& statement = *cached->second;
        int index = 0;
        for (const Parameter& value : parameters) {
            std::visit(
                [&]<class T>(const T& held) {
                    if constexpr (std::is_same_v<T, Hash>) {
                        statement.bind(++index, held.bytes.data(), static_cast<int>(held.bytes.size()));
                    } else if constexpr (std::is_same_v<T, Bytes>) {
                        statement.bind(++index,
                                       static_cast<const void*>(held.empty() ? "" : textOf(held).data()),
                                       static_cast<int>(held.size()));
                    } else if constexpr (std::is_same_v<T, std::string_view>) {
                        statement.bind(++index, std::string(held));
                    } else {
                        statement.bind(++index, held);
                    }
                },
                value);
        }
        return {*this, cached->second};
    } catch (const SQLite::Exception& error) {
        rethrow(error.getErrorCode(), error.what());
    }
}

void Catalog::reportDamage(std::string_view cause) const {
    fail(Fault::Damage,
         "The catalog %1 is damaged (%2). It has been left as it is. Run 'espalier-cli recover' to set it "
         "aside and rebuild it.",
         file_, cause);
}

void Catalog::requireIntegrity(const std::string& table) {
    Rows row = query("PRAGMA integrity_check(" + (table.empty() ? "1" : table) + ")");
    if (const std::string verdict = row.next() ? row.text() : "ok"; verdict != "ok") {
        reportDamage(verdict.substr(verdict.rfind('\n') + 1));
    }
}

void Catalog::attachDamaged(const Path& file, const std::string& name) {
    run("ATTACH ? AS ?", uri(file, Mode::Mending), name);
}

bool Catalog::sealed() const {
    int bytes = -1;
    sqlite3_file_control(connection_->database.getHandle(), "main", SQLITE_FCNTL_RESERVE_BYTES, &bytes);
    return bytes == pageChecksumBytes;
}

void Catalog::seal() {
    int bytes = pageChecksumBytes;
    sqlite3_file_control(connection_->database.getHandle(), "main", SQLITE_FCNTL_RESERVE_BYTES, &bytes);
}

void Catalog::copySealed(const Path& file) {
    seal();
    run("VACUUM INTO ?", uri(file, Mode::ReadWrite) + "?seal=1");
}

void Catalog::copyPages(const Path& file) {
    Catalog copy(file, Mode::ReadWrite);
    try {
        SQLite::Backup(copy.connection_->database, connection_->database).executeStep();
    } catch (const SQLite::Exception& error) {
        copy.rethrow(error.getErrorCode(), error.what());
    }
}

int Catalog::changes() const {
    return connection_->database.getChanges();
}

void Catalog::script(const std::string& statements) {
    const int code = connection_->database.tryExec(statements);
    if (code != SQLITE_OK) {
        rethrow(code, connection_->database.getErrorMsg());
    }
}

bool Catalog::attempt(const char* statements) noexcept {
    return connection_->database.tryExec(statements) == SQLITE_OK;
}

bool Catalog::inTransaction() const {
    return sqlite3_get_autocommit(connection_->database.getHandle()) == 0;
}

void Catalog::begin(std::optional<Durable> write) {
    script(!write                  ? "BEGIN"
           : write == Durable::Yes ? "PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                                   : "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE");
    connection_->commitSyncs = write == Durable::Yes;
    connection_->syncOwed = false;
}

void Catalog::commit() {
    script("COMMIT");
    if (!connection_->syncOwed) {
        return;
    }
    // SQLite cannot change its sync mode within a transaction, so the write-ahead log is synced here.
    sqlite3_file* log = nullptr;
    sqlite3_file_control(connection_->database.getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER,
                         static_cast<void*>(&log));
    if (log != nullptr && log->pMethods != nullptr) {
        if (const int code = log->pMethods->xSync(log, SQLITE_SYNC_NORMAL); code != SQLITE_OK) {
            rethrow(code, sqlite3_errstr(code));
        }
    }
}

void Catalog::transaction(std::optional<Durable> write, const std::function<void()>& work) {
    if (inTransaction()) {
        connection_->syncOwed |= write == Durable::Yes && !connection_->commitSyncs;
        work();
        return;
    }
    begin(write);
    try {
        work();
        commit();
    } catch (...) {
        attempt("ROLLBACK");
        throw;
    }
}

void Catalog::write(Durable durable, const std::function<void()>& work) {
    if (group_.use_count() > 1 && !inTransaction()) {
        group_->write(*this, durable, work);
    } else {
        transaction(durable, work);
    }
}

void Catalog::read(const std::function<void()>& work) {
    transaction(std::nullopt, work);
}

Catalog::Rows::Rows(const Catalog& catalog, std::shared_ptr<SQLite::Statement> statement)
    : catalog_(catalog), statement_(std::move(statement)) {}

Catalog::Rows::~Rows() {
    if (statement_) {
        statement_->tryReset();
    }
}

bool Catalog::Rows::next() {
    column_ = 0;
    const int code = statement_->tryExecuteStep();
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        catalog_.rethrow(code, statement_->getErrorMsg());
    }
    return code == SQLITE_ROW;
}

std::int64_t Catalog::Rows::integer() {
    return statement_->getColumn(column_++).getInt64();
}

double Catalog::Rows::real() {
    const SQLite::Column column = statement_->getColumn(column_++);
    return column.isNull() ? std::nan("") : column.getDouble();
}

std::string Catalog::Rows::text() {
    return statement_->getColumn(column_++).getString();
}

Hash Catalog::Rows::hash() {
    const std::string bytes = text();
    return bytes.size() == sizeof(Hash) ? ByteReader(bytes).take<Hash>() : Hash();
}

} // namespace espalier::history
