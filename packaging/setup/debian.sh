# shellcheck shell=bash disable=SC2154
# The system way of building, with the packages of Debian 12.

build_packages=(
    g++ cmake ninja-build ccache make curl xz-utils python3-venv ca-certificates
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-inter
    qt6-l10n-tools qt6-translations-l10n
    libsqlitecpp-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev
    libxxhash-dev libzstd-dev zlib1g-dev librandom123-dev libhwy-dev libprotozero-dev librapidcheck-dev
    libpng-dev libjpeg62-turbo-dev libwebp-dev libstb-dev libutf8proc-dev libhdf5-dev
    libboost-dev libboost-context-dev libpcre2-dev libyaml-cpp-dev
)

is_debian_12() {
    # shellcheck disable=SC1090
    [ "$(. "${ESPALIER_OS_RELEASE:-/etc/os-release}" 2>/dev/null && echo "${ID:-} ${VERSION_ID:-}")" = "debian 12" ]
}

# missing_packages PACKAGE...
missing_packages() {
    local package installed
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        grep -qxF "installed $package" <<<"$installed" || echo "$package"
    done
}

# Whether the packages for a build are there, or can be installed without asking for a password.
can_have_packages() {
    is_debian_12 &&
        { [ -z "$(missing_packages "${build_packages[@]}")" ] || [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null; }
}

# install_packages PURPOSE PACKAGE... says why if it returns false.
install_packages() {
    [ -z "${ESPALIER_OWN_PACKAGES:-}" ] || return 0
    local purpose=$1 missing as_root=()
    shift
    is_debian_12 || fail "the packages $purpose are installed only on Debian 12, so install them yourself ($*)" \
        "and set ESPALIER_OWN_PACKAGES=1."
    mapfile -t missing < <(missing_packages "$@")
    [ ${#missing[@]} -gt 0 ] || return 0
    need_space /usr 2 "Installing Debian packages"
    say "Installing Debian packages $purpose: ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || { say "sudo is not installed. As root, run: apt-get install ${missing[*]}" && return 1; }
        say "That needs root, so apt-get runs through sudo."
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq || say "apt-get update failed; trying with the lists at hand."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# need_packages PURPOSE PACKAGE...
need_packages() { install_packages "$@" || fail "the packages $1 could not be installed; the cause is above."; }

# Debian 12's SQLite can corrupt a database that several processes write, so a later release is compiled here.
install_sqlite() {
    local folder
    folder=$cache/sqlite-$(entries sources sqlite | awk '{ print substr($2, 1, 12) }')
    [ -e "$folder/libsqlite3.a" ] || locked compile_sqlite "$folder"
    ln -sfn "$folder" "$root/.deps/sqlite"
}

compile_sqlite() {
    [ ! -e "$1/libsqlite3.a" ] || return 0
    entries sources sqlite | download "Downloading SQLite"
    say "Compiling SQLite into $1, which takes a minute or two"
    unpack_sources "$1" sqlite
    cd "$1/sqlite" || exit
    {
        ./configure && make sqlite3.c &&
            cc -O2 -fPIC -DSQLITE_ENABLE_COLUMN_METADATA -DHAVE_FDATASYNC \
                -DSQLITE_DEFAULT_MEMSTATUS=0 -c sqlite3.c && ar rcs libsqlite3.a sqlite3.o
    } >../build.log 2>&1 || fail "SQLite could not be compiled. $1/build.log says why."
    mv sqlite3.h libsqlite3.a ..
    rm -rf "$1/sqlite"
}
