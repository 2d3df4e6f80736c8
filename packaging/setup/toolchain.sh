# shellcheck shell=bash disable=SC2154
# The portable way of building: GCC, Qt and the libraries from conda-forge, which need only glibc 2.28 and no root.
# The packages are unpacked here, so that no package manager has to be installed first.

toolchain=$cache/toolchain-$(cat "$locks"/{toolchain,sources}.lock "$root/packaging/setup/sources/CMakeLists.txt" |
    sha256sum | cut -c1-12)
toolchain_sources='qcustomplot|qcustomplot-debian|random123|protozero|stb|highway'

# bunzip FILE. A minimal system has no bzip2, but it has apt or a Python.
bunzip() {
    local python
    if command -v bzip2 >/dev/null; then
        bzip2 -dc "$1"
    elif [ -x /usr/lib/apt/apt-helper ]; then
        ln -sf "$1" "$1.bz2" && /usr/lib/apt/apt-helper cat-file "$1.bz2"
    elif python=$(command -v python3 || command -v /usr/libexec/platform-python); then
        "$python" -I -c 'import bz2, sys; sys.stdout.buffer.write(bz2.open(sys.argv[1]).read())' "$1"
    else
        fail "unpacking the toolchain needs bzip2, so install it and run this again."
    fi
}

# unpack_package NAME FILE ADDRESS FOLDER keeps the package's own description and licences in FOLDER/packages/NAME.
unpack_package() {
    local unpackers=$toolchain/unpackers/bin
    local extract=(tar -x -C "$4" --no-same-owner --transform "flags=rh;s,^\(\./\)\?info\(/\|$\),packages/$1/,")
    if [[ $3 == *.tar.bz2 ]]; then
        bunzip "$2" | "${extract[@]}"
    else
        "$unpackers/unzip" -p "$2" '*.tar.zst' | "$unpackers/zstd" -dcq | "${extract[@]}" --ignore-zeros
    fi
}

unpack_packages() {
    [ ! -e "$toolchain/.unpacked" ] || return 0
    # The packages' scripts and compiler settings hold this path unquoted, in a space of fixed length.
    [[ $toolchain =~ ^[^][:space:]\"\'\$\&\;:,\(\)\<\>\|\\*?#%[]{1,180}$ ]] ||
        fail "the toolchain cannot live in $cache, so set ESPALIER_CACHE to a short path without spaces or punctuation."
    entries sources "$toolchain_sources" | download "Downloading source packages from Debian"
    entries toolchain | download "Downloading the toolchain from conda-forge"
    say "Unpacking the toolchain into $toolchain"
    rm -rf "$toolchain"
    mkdir -p "$toolchain/unpackers"
    local name hash bytes address total done=0
    total=$(entries toolchain | awk '{ sum += $3 } END { printf "%d\n", sum }')
    begin_progress "Unpacking the toolchain"
    while read -r name hash bytes address; do
        local folder=$toolchain
        [[ $name != unpacker-* ]] || folder=$toolchain/unpackers
        if ! unpack_package "$name" "$downloads/$hash" "$address" "$folder"; then
            need_space "$cache" 1 "Unpacking the toolchain"
            fail "$name could not be unpacked; the cause is above. $cache must be on a disk that lets programs run."
        fi
        show_progress $((done += bytes)) "$total"
    done < <(entries toolchain)
    end_progress
    "$toolchain/bin/python3" -I -B "$root/packaging/setup/relocate.py" "$toolchain"
    touch "$toolchain/.unpacked"
    entries toolchain | while read -r _ hash _; do rm -f "$downloads/$hash"{,.bz2}; done
}

# Unpacks the toolchain, and makes it the one that this shell uses, whichever environment the user has activated.
unpack_toolchain() {
    [ -e "$toolchain/.unpacked" ] || locked unpack_packages
    ln -sfn "$toolchain" "$root/.deps/toolchain"
    unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_RUN_PATH \
        CMAKE_PREFIX_PATH CONDA_BUILD_SYSROOT CUDAHOSTCXX NVCC_PREPEND_FLAGS PYTHONHOME PYTHONPATH QT_PLUGIN_PATH
    export PATH=$toolchain/bin:$PATH CMAKE_TOOLCHAIN_FILE=$root/packaging/cmake/Toolchain.cmake
}

compile_sources() {
    [ ! -e "$toolchain/.complete" ] || return 0
    entries sources "$toolchain_sources" | download "Downloading source packages from Debian"
    say "Compiling QCustomPlot and stb, which takes a minute or two"
    local sources=$toolchain/sources
    unpack_sources "$sources" "$toolchain_sources"
    patch --quiet -p1 -d "$sources/qcustomplot" <"$sources/qcustomplot-debian/patches/02_fix_header_build.patch"
    cmake -S "$root/packaging/setup/sources" -B "$sources/build" -G Ninja --fresh --log-level=WARNING >/dev/null
    compile "Compiling QCustomPlot and stb" "$sources/build"
    cmake --install "$sources/build" --prefix "$toolchain" >/dev/null
    rm -rf "$sources"
    touch "$toolchain/.complete"
}

# Adds the libraries that conda-forge lacks.
complete_toolchain() { [ -e "$toolchain/.complete" ] || locked compile_sources; }
