#include "engine/history/db/workspace_folder.h"

#include "engine/core/error.h"
#include "engine/history/db/workspace.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include <fstream>
#include <map>

namespace espalier::history {
namespace {

namespace fs = std::filesystem;

/// FUSE serves local disks too, so only the program behind a mount tells.
std::string remoteFuseName(const Path& path) {
    struct stat status{};
    std::ifstream mounts(stat(path.c_str(), &status) == 0 ? "/proc/self/mountinfo" : "");
    const std::string device =
        " " + std::to_string(major(status.st_dev)) + ":" + std::to_string(minor(status.st_dev)) + " ";
    for (std::string line; std::getline(mounts, line);) {
        for (const char* name : {"sshfs", "glusterfs", "ceph-fuse", "rclone", "s3fs", "gcsfuse", "juicefs",
                                 "mfs", "blobfuse2"}) {
            if (line.find(device) != std::string::npos &&
                line.find(std::string(" - fuse.") + name + " ") != std::string::npos) {
                return name;
            }
        }
    }
    return {};
}

} // namespace

HeldFolder::HeldFolder(Path path)
    : given_(std::move(path)), folder_(open(given_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {
    if (!folder_ && store::meansTooManyFiles(errno)) {
        store::failOnFile(errno, {}, given_);
    }
}

Path HeldFolder::path() const {
    struct stat held{};
    struct stat named{};
    if (fstat(folder_.get(), &held) != 0 ||
        (stat(given_.c_str(), &named) == 0 && named.st_dev == held.st_dev && named.st_ino == held.st_ino)) {
        return given_;
    }
    // The kernel's name for a folder that has been deleted ends in " (deleted)", and leads nowhere.
    std::error_code error;
    const Path now = fs::read_symlink("/proc/self/fd/" + std::to_string(folder_.get()), error);
    return error ? Path(given_.string() + " (moved)") : now;
}

void makePrivateFolders(const Path& root) {
    std::error_code error;
    fs::create_directories(root, error);
    // A folder that holds other things keeps its permissions, and then each part of the workspace is private.
    if (std::error_code ignored;
        !error && (!fs::is_empty(root, ignored) || chmod(root.c_str(), S_IRWXU) != 0)) {
        for (const std::string_view name :
             {Workspace::packFolderName, Workspace::journalFolderName, Workspace::scratchFolderName}) {
            mkdir((root / name).c_str(), S_IRWXU);
        }
        const store::Descriptor made(open((root / Workspace::catalogName).c_str(),
                                          O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
    }
}

std::string networkFileSystem(const Path& path) {
    constexpr std::uint32_t fuse = 0x65735546;
    static const std::map<std::uint32_t, const char*> names = {
        {0x6969, "NFS"},        {0x517B, "SMB"},      {0xFF534D42, "SMB"},    {0xFE534D42, "SMB"},
        {0x0BD00BD0, "Lustre"}, {0x47504653, "GPFS"}, {0x19830326, "BeeGFS"}, {0x00C36400, "Ceph"},
        {0x5346414F, "AFS"},    {0x6B414653, "AFS"},  {0xAAD7AAEA, "PanFS"},  {0x18031977, "WekaFS"},
        {0x01161970, "GFS2"},   {0x7461636F, "OCFS2"}};
    struct statfs status{};
    const auto type = static_cast<std::uint32_t>(statfs(path.c_str(), &status) == 0 ? status.f_type : 0);
    return type == fuse ? remoteFuseName(path) : names.contains(type) ? names.at(type) : "";
}

void claimForThisMachine(const Path& root, bool open, bool writes) {
    const std::string system = networkFileSystem(root);
    if (system.empty()) {
        return;
    }
    const Path claim = root / "machine";
    std::string claimant;
    std::getline(std::ifstream(claim), claimant);
    if (open && !claimant.empty() && claimant != hostName()) {
        throwInvalid("The workspace %1 is on a network disk (%2), where only one machine at a time can use "
                     "it, and %3 has it "
                     "open. Work on %3, or give this machine a workspace on a local disk with --workspace or "
                     "ESPALIER_WORKSPACE. "
                     "If nothing runs on %3 any more, delete %4.",
                     root, system, claimant, claim);
    }
    if (writes && claimant != hostName()) {
        std::ofstream(claim) << hostName() << '\n';
    }
}

} // namespace espalier::history
