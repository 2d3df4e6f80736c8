#pragma once

#include "engine/store/files.h"

// The folder that a workspace is in: holding on to it, who may read it, and which machine may use it.
namespace espalier::history {

/// Follows a folder that is renamed or moved within its disk.
class HeldFolder {
public:
    /// A folder that does not exist keeps the path that it was given.
    explicit HeldFolder(Path path);

    /// Where the folder is now.
    [[nodiscard]] Path path() const;

private:
    Path given_;
    store::Descriptor folder_;
};

/// Makes the folders of a new workspace, so that only their owner can read them.
void makePrivateFolders(const Path& root);

/// The name of the network file system that `path` is on, such as NFS. Empty for a local disk.
std::string networkFileSystem(const Path& path);

/// SQLite shares memory between the processes of a catalog, so only one machine at a time can use a workspace
/// on a network disk. This refuses a workspace that is `open` and was last claimed by another machine. With
/// `writes`, it claims it.
void claimForThisMachine(const Path& root, bool open, bool writes);

} // namespace espalier::history
