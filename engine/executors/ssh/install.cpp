#include "engine/executors/ssh/install.h"

#include "engine/executors/ssh/link.h"
#include "engine/process/installed_torch.h"

#include <regex>

namespace espalier::ssh {
namespace {

namespace fs = std::filesystem;

#include "library_names.inc"

/// The programs look for LibTorch in "torch" beside them, and those of the wheel in "../torch/lib". The
/// script reads each file's size and name from a line, and then its bytes.
constexpr const char* receiver = R"sh(
set -e
fresh=$app.new$$
trap 'rm -rf "$fresh"' EXIT
trap 'exit 1' HUP PIPE TERM
umask 077
mkdir -p "$fresh/espalier/torch" "$fresh/espalier/runtime" "$fresh/torch"
ln -s ../espalier/torch "$fresh/torch/lib"
if [ -e /dev/nvidiactl ] || command -v sbatch >/dev/null; then kind=gpu; else kind=cpu; fi
printf '\nESPALIER-READY%s\n' $kind
while read -r size name && [ "$size" != end ]; do
    head -c "$size" >"$fresh/$name"
    [ "$(wc -c <"$fresh/$name")" -eq "$size" ]
done
[ "$size" = end ]
chmod u+x "$fresh/espalier/espalier-cli"
"$fresh/espalier/espalier-cli" agent </dev/null >/dev/null
rm -rf "$app"
mv "$fresh" "$app"
echo ESPALIER-DONE)sh";

/// The files of an installation, by their names there.
std::map<std::string, Path> filesToCopy(bool withGpu) {
    std::map<std::string, Path> files;
    const auto take = [&](const Path& folder, const std::string& into, const std::string& pattern) {
        const std::regex wanted(pattern);
        const std::regex unused(librariesUnused);
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder, ignored)) {
            if (const std::string name = entry.path().filename(); entry.is_regular_file() &&
                                                                  std::regex_search(name, wanted) &&
                                                                  !std::regex_search(name, unused)) {
                files[into + name] = entry.path();
            }
        }
    };
    const Path own = process::besideProgram("");
    take(own, "espalier/",
         std::string("^(espalier-cli|libespalier-torch.so") + (withGpu ? "|libespalier-cuda.so)$" : ")$"));
    take(own / "runtime", "espalier/runtime/", "^(?!libQt)");
    const std::string libraries = std::string("(?=.*[.]so)(") + librariesForCpu +
                                  (withGpu ? "|" + std::string(librariesForGpu) : "") + ")";
    take(own / "torch", "espalier/torch/", libraries);
    if (const std::optional<process::InstalledTorch> wheel = process::installedTorch()) {
        take(wheel->folder / "lib", "espalier/torch/", libraries);
        std::error_code ignored;
        for (const auto& package : fs::directory_iterator(wheel->folder.parent_path() / "nvidia", ignored)) {
            take(package.path() / "lib", "espalier/torch/", libraries);
        }
        // This file says which variant of PyTorch it is, which is part of a fingerprint.
        files["espalier/version.py"] = files["torch/version.py"] = wheel->folder / "version.py";
    }
    return files;
}

} // namespace

void install(const Address& address, const std::function<bool()>& cancelled,
             const std::function<void(std::int64_t done, std::int64_t total)>& progress) {
    Link link(address, receiver);
    const std::map<std::string, Path> files = filesToCopy(link.awaitLine({"ESPALIER-READY"}).second == "gpu");
    std::int64_t total = 0;
    for (const auto& [name, path] : files) {
        total += static_cast<std::int64_t>(fs::file_size(path));
    }
    std::int64_t done = 0;
    std::string piece;
    for (const auto& [name, path] : files) {
        const std::unique_ptr<store::ReadFile> file = store::Files::real().open(path);
        if (!file) {
            store::failOnFile(ENOENT, "%1 cannot be read: %2.", path);
        }
        link.write(bytesOf(std::to_string(file->size()) + " " + name + "\n"));
        for (std::int64_t position = 0; position < file->size(); position += std::ssize(piece)) {
            if (cancelled()) {
                fail(Fault::Work, "The installation was stopped.");
            }
            progress(done, total);
            piece.resize(std::min<std::int64_t>(4 << 20, file->size() - position));
            file->read(position, writableBytesOf(piece));
            link.write(bytesOf(piece));
            done += std::ssize(piece);
        }
    }
    link.write(bytesOf("end\n"));
    link.awaitLine({"ESPALIER-DONE"});
}

} // namespace espalier::ssh
