# shellcheck shell=bash
# Installs and builds. Sourced by the scripts in packaging and tests.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache=${ESPALIER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/espalier}
torch_version=2.11.0
cuda_version=13.0.2 # The one that this LibTorch was built with.
venv=$cache/venv-torch-$torch_version

export CCACHE_DIR=${CCACHE_DIR:-$cache/ccache}
export CCACHE_BASEDIR=$root
# ccache needs these to cache what uses a precompiled header. No source asks for the date or the time.
export CCACHE_SLOPPINESS=pch_defines,time_macros

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "Espalier: $*"
    exit 1
}

check_system() {
    [ -z "${ESPALIER_OWN_PACKAGES:-}" ] || return 0
    local release=${ESPALIER_OS_RELEASE:-/etc/os-release} found
    # shellcheck disable=SC1090
    found=$(. "$release" 2>/dev/null && echo "${ID:-} ${VERSION_ID:-}") || found=$(uname -s)
    found="$found $(uname -m)"
    [ "$found" = "debian 12 x86_64" ] ||
        fail "these scripts install packages for Debian 12 on x86_64, and this system is $found." \
            "Install the libraries in docs/building.md yourself, then set ESPALIER_OWN_PACKAGES=1."
}

# need_space FOLDER GIGABYTES PURPOSE
need_space() {
    local free
    free=$(df -Pk "$1" | awk 'NR == 2 { print $4 }')
    [ "$free" -ge $(($2 * 1000 * 1000)) ] ||
        fail "$3 needs $2 GB in $1, which has $((free / 1000)) MB free. Free some space and run this again."
}

# need_packages PURPOSE PACKAGE...
need_packages() {
    [ -z "${ESPALIER_OWN_PACKAGES:-}" ] || return 0
    local purpose=$1 package missing=() as_root=() installed
    shift
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    need_space /usr 2 "Installing Debian packages"
    say "Installing Debian packages $purpose: ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null ||
            fail "sudo is not installed. As root, run: apt-get install ${missing[*]}"
        say "That needs root, so apt-get runs through sudo."
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq || say "apt-get update failed; trying with the lists at hand."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${missing[@]}" >&2 || fail "apt-get could not install the packages; its message is above."
}

# need_python PURPOSE GIGABYTES REQUIREMENT...
# The environment lives in the cache, so that every checkout shares one download.
need_python() {
    local purpose=$1 gigabytes=$2 stamp
    shift 2
    stamp=$venv/.installed-$(sha256sum <<<"$*" | cut -c1-16)
    mkdir -p "$cache" "$root/.deps"
    if [ ! -e "$stamp" ]; then
        (
            flock 9
            [ ! -e "$stamp" ] || exit 0
            need_space "$cache" "$gigabytes" "Installing $purpose (ESPALIER_CACHE chooses the folder)"
            say "Installing $purpose into $venv: $*"
            [ -x "$venv/bin/pip" ] || /usr/bin/python3 -m venv "$venv"
            # /tmp is often too small for these wheels.
            mkdir -p "$cache/tmp"
            TMPDIR=$cache/tmp "$venv/bin/pip" install --no-cache-dir --disable-pip-version-check "$@" >&2 ||
                fail "pip could not install $purpose; its message is above."
            touch "$stamp"
        ) 9>"$cache/lock"
    fi
    ln -sfn "$venv" "$root/.deps/venv"
}

# A compiler takes up to 1.5 GB, so memory can be a tighter limit than cores.
parallel_jobs() {
    awk -v cores="$(nproc)" '/^MemTotal/ { n = int($2 / 1500000); print (n < 1 ? 1 : n < cores ? n : cores) }' \
        /proc/meminfo
}

# Prints the nvcc of a CUDA toolkit that is new enough, if there is one.
toolkit_nvcc() {
    local nvcc
    for nvcc in "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" "$(command -v nvcc)" "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc"; do
        if [[ $("$nvcc" --version 2>/dev/null) =~ release\ ([0-9]+) ]] && [ "${BASH_REMATCH[1]}" -ge 13 ]; then
            echo "$nvcc"
            return
        fi
    done
}

# Whether nvcc is to come from NVIDIA's wheels: on request, or where there is a driver but no toolkit.
wants_cuda_wheels() {
    case ${ESPALIER_CUDA:-ON} in
    wheels) ;;
    OFF) return 1 ;;
    ON) { [ -e /proc/driver/nvidia/version ] || command -v nvidia-smi >/dev/null; } && [ -z "$(toolkit_nvcc)" ] ;;
    *) fail "ESPALIER_CUDA is '$ESPALIER_CUDA', and must be ON, OFF or wheels." ;;
    esac
}

wheels_toolkit() { "$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib") + "/nvidia/cu13")'; }

install_cuda_wheels() {
    need_python "the CUDA compiler" 1 "cuda-toolkit[nvcc,nvvm,crt,cccl,cudart]==$cuda_version"
    # Wheels hold no links, and nvcc expects these two.
    ln -sfn lib "$(wheels_toolkit)/lib64"
    ln -sfn libcudart.so.13 "$(wheels_toolkit)/lib/libcudart.so"
}

# Debian 12's SQLite can corrupt a database that several processes write, so a later release is compiled here.
install_sqlite() {
    # shellcheck source=packaging/sqlite.lock
    . "$root/packaging/sqlite.lock"
    local folder=$cache/sqlite-${sqlite_sha256:0:12}
    mkdir -p "$cache" "$root/.deps"
    (
        flock 9
        [ ! -e "$folder/libsqlite3.a" ] || exit 0
        say "Compiling SQLite $sqlite_version into $folder"
        rm -rf "$folder"
        mkdir -p "$folder/source"
        cd "$folder/source" || exit
        for url in "${sqlite_urls[@]}" ""; do
            [ -n "$url" ] || fail "SQLite's source could not be downloaded with the hash in packaging/sqlite.lock."
            if curl -fsSL --retry 3 -o archive "$url" && sha256sum --quiet -c <<<"$sqlite_sha256 archive"; then
                break
            fi
        done
        {
            tar -xf archive --strip-components=1 && ./configure && make sqlite3.c &&
                cc -O2 -fPIC -DSQLITE_ENABLE_COLUMN_METADATA -DHAVE_FDATASYNC \
                    -DSQLITE_DEFAULT_MEMSTATUS=0 -c sqlite3.c && ar rcs libsqlite3.a sqlite3.o
        } >../build.log 2>&1 || fail "SQLite could not be compiled. $folder/build.log says why."
        mv sqlite3.h libsqlite3.a ..
        rm -rf "$folder/source"
    ) 9>"$cache/lock"
    ln -sfn "$folder" "$root/.deps/sqlite"
}

install_for_build() {
    check_system
    need_packages "to compile Espalier" \
        g++ cmake ninja-build ccache make curl xz-utils python3-venv ca-certificates \
        qt6-base-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-inter \
        qt6-l10n-tools qt6-translations-l10n \
        libsqlitecpp-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev \
        libxxhash-dev libzstd-dev zlib1g-dev librandom123-dev libhwy-dev libprotozero-dev librapidcheck-dev \
        libpng-dev libjpeg62-turbo-dev libwebp-dev libstb-dev libutf8proc-dev libhdf5-dev \
        libboost-dev libboost-context-dev libpcre2-dev
    [ -n "${ESPALIER_SQLITE_DIR:-}" ] || install_sqlite
    [ -n "${ESPALIER_TORCH_DIR:-}" ] || need_python "LibTorch" 9 "torch==$torch_version"
    if wants_cuda_wheels; then
        install_cuda_wheels
    fi
}

install_for_tests() {
    install_for_build
    need_packages "to test" git dataset-fashion-mnist
    need_python "the tests' references" 1 "torch==$torch_version" numpy==2.4.6 gymnasium==1.4.0 \
        safetensors==0.8.0 onnx==1.24.0 onnxruntime==1.32.0 tensorboard==2.22.0 \
        pytest==9.2.0 jax==0.10.2 optax==0.2.9 wheel==0.48.0 \
        minari==0.5.4 h5py==3.16.0 pillow==13.0.0 pandas==3.1.1 mujoco==4.2.0 imageio==2.39.0 pygame-ce==2.5.8 \
        omegaconf==2.3.1 tqdm==4.70.2
}

# build_targets TARGET...
build_targets() {
    local cuda=${ESPALIER_CUDA:-ON} nvcc
    nvcc=$(if wants_cuda_wheels; then echo "$(wheels_toolkit)/bin/nvcc"; else toolkit_nvcc; fi)
    local options=(
        "-DESPALIER_TORCH_DIR=${ESPALIER_TORCH_DIR:-}"
        "-DESPALIER_SQLITE_DIR=${ESPALIER_SQLITE_DIR:-}"
        "-DESPALIER_CUDA=${cuda/wheels/ON}"
        "-DESPALIER_NVCC=${nvcc:-NOTFOUND}"
        "-DESPALIER_WERROR=${ESPALIER_WERROR:-OFF}"
    )
    if command -v ccache >/dev/null; then
        options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CUDA_COMPILER_LAUNCHER=ccache)
    fi
    local wanted=${options[*]}
    if [ "$(cat "$root/build/options.txt" 2>/dev/null)" != "$wanted" ]; then
        need_space "$root" 1 "Building"
        # CMake cannot change a compiler in place. What is already compiled stays.
        grep -qsF -- "-DESPALIER_NVCC=${nvcc:-NOTFOUND} " "$root/build/options.txt" || options+=(--fresh)
        cmake -S "$root" --preset default --log-level=WARNING "${options[@]}" >&2
        echo "$wanted" >"$root/build/options.txt"
    fi
    cmake --build "$root/build" --parallel "$(parallel_jobs)" --target "$@" >&2
    say "Espalier is built $(cat "$root/build/cuda-note.txt")."
}
