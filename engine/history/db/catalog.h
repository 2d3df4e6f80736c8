#pragma once

#include "engine/core/hash.h"
#include "engine/store/files.h"

#include <functional>
#include <optional>
#include <variant>

namespace SQLite {
class Statement;
}

namespace espalier::history {

class CommitGroup;

/// One connection to a workspace's SQLite database, for one thread at a time. Values reach SQL
/// only as bound parameters. Failures are thrown as Error.
class Catalog {
public:
    enum class Mode : std::uint8_t {
        ReadWrite,
        ReadOnly,
        Frozen,  ///< Read-only, without the files beside the database that a reader normally creates.
        Mending, ///< Read-only, and a page with one flipped bit reads as it was written.
        Memory,
    };

    /// Whether a commit waits for the disk. Without waiting it survives a kill, but maybe not a power cut.
    enum class Durable : bool { No, Yes };

    using Parameter = std::variant<std::int64_t, double, std::string_view, Hash, Bytes>;

    /// A query's result. Call next() for each row; the typed calls then take its columns in order.
    class Rows {
    public:
        Rows(const Catalog& catalog, std::shared_ptr<SQLite::Statement> statement);
        Rows(Rows&&) = default;
        ~Rows();

        bool next();
        std::int64_t integer();
        bool flag() { return integer() != 0; }
        double real(); ///< SQLite stores NaN as NULL; this turns it back.
        std::string text();
        Hash hash();

    private:
        const Catalog& catalog_;
        std::shared_ptr<SQLite::Statement> statement_;
        int column_ = 0;
    };

    Catalog(const Path& file, Mode mode);
    Catalog(Catalog&&) noexcept;
    ~Catalog();

    template <class... Args>
    Rows query(const std::string& sql, const Args&... args) {
        return prepare(sql, {parameter(args)...});
    }

    /// Returns the first column of the first row, or 0 if there is no row.
    template <class... Args>
    std::int64_t integer(const std::string& sql, const Args&... args) {
        Rows rows = query(sql, args...);
        return rows.next() ? rows.integer() : 0;
    }

    /// Returns the number of rows changed.
    template <class... Args>
    int run(const std::string& sql, const Args&... args) {
        query(sql, args...).next();
        return changes();
    }

    void script(const std::string& statements);

    /// Runs `work` as one transaction that excludes other writers. Inside another transaction it joins that
    /// one, which is then durable if either of the two asked to be.
    void write(Durable durable, const std::function<void()>& work);

    /// Makes this connection commit together with the group's other members, while there are any. No Rows may
    /// be open across a write.
    void join(std::shared_ptr<CommitGroup> group) { group_ = std::move(group); }

    /// Runs `work` against one consistent state of the catalog, without blocking writers.
    void read(const std::function<void()>& work);

    /// Reads all of one table, or of the whole database, and throws if it is damaged.
    void requireIntegrity(const std::string& table = {});

    /// Throws a Fault::Damage that tells the user how to recover the catalog.
    [[noreturn]] void reportDamage(std::string_view cause) const;

    /// Attaches a damaged catalog as in Mode::Mending.
    void attachDamaged(const Path& file, const std::string& name);

    /// Whether the pages have checksums. Those of a catalog that was made before format 4 do not.
    [[nodiscard]] bool sealed() const;

    /// Gives the pages checksums. It must come before the first write.
    void seal();

    /// Writes a copy whose pages have checksums.
    void copySealed(const Path& file);

    /// Writes a copy with the same pages, so that two copies differ only where the catalog has changed.
    void copyPages(const Path& file);

    /// Returns a number that changes whenever another connection commits.
    std::int64_t revision() { return integer("PRAGMA data_version"); }

private:
    friend class CommitGroup;
    struct Connection;

    template <class T>
    static Parameter parameter(const T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            return static_cast<std::int64_t>(value);
        } else {
            return Parameter(value);
        }
    }

    Rows prepare(const std::string& sql, std::initializer_list<Parameter> parameters);
    [[nodiscard]] int changes() const;
    [[nodiscard]] bool inTransaction() const;

    /// Without `write`, the transaction only reads.
    void begin(std::optional<Durable> write);
    void commit();

    /// Runs the statements without throwing, and returns whether they succeeded.
    bool attempt(const char* statements) noexcept;
    void transaction(std::optional<Durable> write, const std::function<void()>& work);
    [[noreturn]] void rethrow(int code, const char* reason) const;

    Path file_;
    std::unique_ptr<Connection> connection_;
    std::shared_ptr<CommitGroup> group_;
};

/// Collects `read(rows)` for each row.
template <class Read>
auto collect(Catalog::Rows rows, Read read) {
    std::vector<decltype(read(rows))> result;
    while (rows.next()) {
        result.push_back(read(rows));
    }
    return result;
}

/// Collects the text in the first column, which may be an id.
template <class Text = std::string>
std::vector<Text> firstColumn(Catalog::Rows rows) {
    return collect(std::move(rows), [](Catalog::Rows& row) { return Text(row.text()); });
}

} // namespace espalier::history
