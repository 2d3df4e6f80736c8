#include "engine/run/queue/ledger.h"

#include "engine/core/error.h"
#include "engine/core/hash.h"
#include "engine/process/command.h"
#include "engine/process/file_lock.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <set>

namespace espalier::run {
namespace {

/// The names have the format's number, so that another version of Espalier leaves these files alone.
constexpr const char* ledgerName = "ledger-2";
constexpr const char* membersName = "members-2";

/// A member's number has its process id above these random bits, and is the byte that the member locks.
constexpr int randomBits = 38;

/// The folder depends on no variable that differs between a user's logins, and /var/tmp is on a local disk.
Path sharedFolder() {
    std::string name = process::variable("ESPALIER_QUEUE");
    if (name.starts_with('/')) {
        return name;
    }
    return "/var/tmp/espalier-queue-" + std::to_string(getuid()) +
           (name.empty() ? "" : "-" + Hash::of(name).hex().substr(0, 16));
}

std::int64_t randomNumber() {
    std::random_device source;
    return std::uniform_int_distribution<std::int64_t>(1, (std::int64_t{1} << randomBits) - 1)(source);
}

struct flock byteOf(std::int64_t member) {
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = member, .l_len = 1};
}

std::string encode(const Ledger& ledger, std::int64_t revision) {
    ByteWriter out;
    const auto putTexts = [&](const std::vector<std::string>& texts) {
        out.put(texts.size());
        std::ranges::for_each(texts, [&](const std::string& text) { out.putText(text); });
    };
    out.put(revision).put(ledger.runs.size());
    for (const Reservation& run : ledger.runs) {
        out.putText(run.segment).putText(run.name).put(run.member);
        putTexts(run.claim.devices);
        out.put(run.claim.slots).put(run.claim.bytes);
        putTexts(run.claim.alternatives);
        out.put(run.training).put(run.urgent).put(run.yields).putText(run.stays).put(run.displaced);
    }
    const auto putMap = [&](const auto& map) {
        out.put(map.size());
        for (const auto& [key, value] : map) {
            out.putText(key).put(value);
        }
    };
    putMap(ledger.devices);
    putMap(ledger.chosen);
    return out.data();
}

Ledger decode(ByteReader in) {
    Ledger ledger;
    const auto repeat = [&](const auto& take) {
        for (auto count = in.take<std::size_t>(); count > 0; --count) {
            take();
        }
    };
    const auto text = [&] { return std::string(in.takeText()); };
    const auto flag = [&] { return in.take<char>() != 0; };
    const auto texts = [&] {
        std::vector<std::string> all;
        repeat([&] { all.push_back(text()); });
        return all;
    };
    in.take<std::int64_t>();
    repeat([&] {
        ledger.runs.push_back({text(),
                               text(),
                               in.take<std::int64_t>(),
                               {texts(), in.take<double>(), in.take<double>(), texts()},
                               flag(),
                               flag(),
                               flag(),
                               text(),
                               flag()});
    });
    repeat([&] { ledger.devices.insert({text(), in.take<Capacity>()}); });
    repeat([&] { ledger.chosen.insert({text(), in.take<ChosenSlots>()}); });
    return ledger;
}

} // namespace

LedgerFile LedgerFile::shared() {
    LedgerFile file;
    file.folder_ = sharedFolder();
    file.member_ = (std::int64_t{getpid()} << randomBits) + randomNumber();
    return file;
}

/// Takes this member's lock, and takes it again if the folder has been cleared away meanwhile.
void LedgerFile::join() {
    struct stat status{};
    if (folder_.empty() || (presence_ && fstat(presence_->get(), &status) == 0 && status.st_nlink > 0)) {
        return;
    }
    presence_.reset();
    std::error_code ignored;
    std::filesystem::create_directories(folder_.parent_path(), ignored);
    // Anyone can make a folder of this name first.
    const bool found =
        (mkdir(folder_.c_str(), 0700) == 0 || errno == EEXIST) && lstat(folder_.c_str(), &status) == 0;
    const bool foreign = found && (status.st_uid != getuid() || !S_ISDIR(status.st_mode));
    store::Descriptor file(
        found && !foreign ? open((folder_ / membersName).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1);
    if (struct flock own = byteOf(member_); file && fcntl(file.get(), F_OFD_SETLK, &own) == 0) {
        presence_ = std::make_unique<store::Descriptor>(std::move(file));
        trouble_.clear();
        return;
    }
    trouble_ = i18n("The queue in %1 cannot be used (%2), so runs of other processes are not counted. "
                    "ESPALIER_QUEUE can name another folder.",
                    folder_, std::generic_category().message(foreign ? EPERM : errno));
}

bool LedgerFile::isAlive(std::int64_t member) const {
    struct flock other = byteOf(member);
    return member == member_ ||
           (presence_ && fcntl(presence_->get(), F_OFD_GETLK, &other) == 0 && other.l_type != F_UNLCK);
}

bool LedgerFile::isSuspended(std::int64_t member) {
    std::string status;
    std::getline(std::ifstream("/proc/" + std::to_string(member >> randomBits) + "/stat"), status);
    return status.substr(status.rfind(')') + 1).starts_with(" T");
}

std::int64_t LedgerFile::revisionOnDisk() const {
    std::int64_t revision = 0;
    const store::Descriptor file(open((folder_ / ledgerName).c_str(), O_RDONLY | O_CLOEXEC));
    return file && pread(file.get(), &revision, sizeof revision, 0) == sizeof revision ? revision : 0;
}

void LedgerFile::load() {
    if (presence_ && revisionOnDisk() != revision_) {
        revision_ = revisionOnDisk();
        try {
            const std::unique_ptr<store::ReadFile> file = store::Files::real().open(folder_ / ledgerName);
            std::string bytes(file ? file->size() : 0, '\0');
            if (file) {
                file->read(0, writableBytesOf(bytes));
            }
            ledger_ = decode(ByteReader(bytes));
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): what was read before stands in for it.
        }
    }
    std::map<std::int64_t, bool> dead;
    const auto isDead = [&](std::int64_t member) {
        const auto [known, added] = dead.try_emplace(member);
        known->second = added ? !isAlive(member) : known->second;
        return known->second;
    };
    std::erase_if(ledger_.runs, [&](const Reservation& run) { return isDead(run.member); });
    std::erase_if(ledger_.chosen, [&](const auto& entry) { return isDead(entry.second.member); });
}

void LedgerFile::store() {
    const std::int64_t revision = randomNumber();
    const Path fresh = folder_ / (std::string(ledgerName) + ".new");
    store::Files& files = store::Files::real();
    try {
        files.remove(fresh);
        files.create(fresh)->append(bytesOf(encode(ledger_, revision)));
        files.rename(fresh, folder_ / ledgerName, true);
        revision_ = revision;
        trouble_.clear();
    } catch (const Error& error) {
        // A full disk must not keep runs from training.
        trouble_ = i18n("Other processes do not see this one's runs in the queue. %1", error.what());
    }
}

const Ledger& LedgerFile::read() {
    join();
    load();
    return ledger_;
}

void LedgerFile::update(const std::function<void(Ledger&)>& change) {
    join();
    const process::FileLock turn(presence_ ? folder_ : Path());
    load();
    Ledger changed = ledger_;
    change(changed);
    // Free memory changes all the time, and is no reason to wake the other members.
    const bool differs = changed.runs != ledger_.runs || changed.chosen != ledger_.chosen;
    ledger_ = std::move(changed);
    if (presence_ && (differs || !trouble_.empty() || (revision_ == 0 && !ledger_.runs.empty()))) {
        store();
    }
}

bool LedgerFile::hasNews() const {
    std::set<std::int64_t> members;
    for (const Reservation& run : ledger_.runs) {
        members.insert(run.member);
    }
    return presence_ && (revisionOnDisk() != revision_ ||
                         !std::ranges::all_of(members, [this](std::int64_t each) { return isAlive(each); }));
}

} // namespace espalier::run
