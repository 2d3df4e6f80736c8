# shellcheck shell=bash
# Installs and builds. Sourced by the scripts in packaging and tests.

unset CDPATH
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache=${ESPALIER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/espalier}
[[ $cache == /* ]] || cache=$PWD/$cache
locks=$root/packaging/locks
build=$root/build

export CCACHE_DIR=${CCACHE_DIR:-$cache/ccache}
export CCACHE_BASEDIR=$root
# ccache needs these to cache what uses a precompiled header. No source asks for the date or the time.
export CCACHE_SLOPPINESS=pch_defines,time_macros

# shellcheck source=packaging/setup/messages.sh
. "$root/packaging/setup/messages.sh"
# shellcheck source=packaging/setup/machine.sh
. "$root/packaging/setup/machine.sh"
# shellcheck source=packaging/setup/downloads.sh
. "$root/packaging/setup/downloads.sh"
# shellcheck source=packaging/setup/debian.sh
. "$root/packaging/setup/debian.sh"
# shellcheck source=packaging/setup/toolchain.sh
. "$root/packaging/setup/toolchain.sh"
# shellcheck source=packaging/setup/python.sh
. "$root/packaging/setup/python.sh"
# shellcheck source=packaging/setup/cuda.sh
. "$root/packaging/setup/cuda.sh"

# Prints the way of building: "system" with the system's packages, or "portable" with the toolchain from conda-forge.
chosen_way() {
    case ${ESPALIER_TOOLCHAIN:-} in
    system | portable) echo "$ESPALIER_TOOLCHAIN" ;;
    ?*) fail "ESPALIER_TOOLCHAIN is '$ESPALIER_TOOLCHAIN', and must be system or portable." ;;
    *)
        if [ -n "${ESPALIER_OWN_PACKAGES:-}" ] || { ! is_portable "$build" && can_have_packages; }; then
            echo system
        else
            echo portable
        fi
        ;;
    esac
}

# is_portable BUILD_FOLDER
is_portable() { grep -qs -- "-DESPALIER_TOOLCHAIN_DIR=/" "$1/options.txt"; }

# check_room PYTHON_GROUP... refuses at once if all that is still to be installed and built cannot fit.
check_room() {
    local in_cache=0 in_checkout=0
    # Unpacked, the wheels take up to three times their size, and the toolchain six times.
    in_cache=$(($(missing_python "$@" | bytes_of) * 3 / 1000000000))
    [ "$way" = system ] || [ -e "$toolchain/.complete" ] || in_cache=$((in_cache + 3))
    if [ ! -e "$build/bin/espalier-cli" ]; then
        need_memory 2
        in_cache=$((in_cache + 1)) in_checkout=1
    fi
    make_cache
    if [ "$(stat -c %d "$cache")" = "$(stat -c %d "$root")" ]; then
        in_cache=$((in_cache + in_checkout))
    fi
    need_space "$cache" "$in_cache" "Setting up (ESPALIER_CACHE chooses the folder)"
    need_space "$root" "$in_checkout" "Building"
}

# install_dependencies PYTHON_GROUP... chooses the way of building, and installs what it lacks.
install_dependencies() {
    check_system
    way=$(chosen_way)
    local groups=("$@")
    # The CUDA module runs on all of PyTorch's libraries, and the rest of Espalier on three of its wheels.
    if wants_cuda_wheels; then
        groups+=(libtorch pytorch nvcc)
    elif [ "${ESPALIER_CUDA:-ON}" = ON ] && [ -n "$(toolkit_nvcc)" ] && [ -z "${ESPALIER_TORCH_DIR:-}" ]; then
        groups+=(pytorch)
    fi
    check_room "${groups[@]}"
    if [ "$way" = system ] && ! install_packages "to compile Espalier" "${build_packages[@]}"; then
        [ -z "${ESPALIER_TOOLCHAIN:-}" ] || fail "the Debian packages could not be installed; the cause is above."
        say "The Debian packages could not be installed, so a toolchain from conda-forge takes their place."
        way=portable
        check_room "${groups[@]}"
    fi
    # All downloads come before anything is compiled, so that a fault of the network shows early.
    [ "$way" = system ] || unpack_toolchain
    need_python "${groups[@]}"
    if [ "$way" = portable ]; then
        complete_toolchain
    elif [ -z "${ESPALIER_SQLITE_DIR:-}" ]; then
        install_sqlite
    fi
    if wants_cuda_wheels; then
        link_cuda_wheels
    fi
}

install_for_window() {
    if [ -n "${ESPALIER_TORCH_DIR:-}" ]; then install_dependencies; else install_dependencies libtorch; fi
}

install_for_build() {
    if [ -n "${ESPALIER_TORCH_DIR:-}" ]; then install_dependencies; else install_dependencies libtorch pytorch; fi
}

install_for_tests() {
    install_dependencies libtorch pytorch tests
    [ "$way" = portable ] || need_packages "to test" git dataset-fashion-mnist
}

# build_targets TARGET... builds in the folder $build, after one of the install_for functions.
build_targets() {
    local cuda=${ESPALIER_CUDA:-ON} nvcc
    nvcc=$(if wants_cuda_wheels; then echo "$(wheels_toolkit)/bin/nvcc"; else toolkit_nvcc; fi)
    local compilers=("-DESPALIER_NVCC=${nvcc:-NOTFOUND}")
    [ "$way" = system ] || compilers+=("-DESPALIER_TOOLCHAIN_DIR=$toolchain")
    local options=(
        "-DESPALIER_TORCH_DIR=${ESPALIER_TORCH_DIR:-}"
        "-DESPALIER_SQLITE_DIR=${ESPALIER_SQLITE_DIR:-}"
        "-DESPALIER_CUDA=${cuda/wheels/ON}"
        "-DESPALIER_WERROR=${ESPALIER_WERROR:-OFF}"
    )
    if command -v ccache >/dev/null; then
        options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CUDA_COMPILER_LAUNCHER=ccache)
    fi
    local wanted="${compilers[*]}"$'\n'"${options[*]}"
    if [ "$(cat "$build/options.txt" 2>/dev/null)" != "$wanted" ]; then
        # CMake cannot change a compiler in place. What is already compiled stays.
        [ "$(head -n 1 "$build/options.txt" 2>/dev/null)" = "${compilers[*]}" ] || options+=(--fresh)
        cmake -S "$root" --preset default -B "$build" --log-level=WARNING "${compilers[@]}" "${options[@]}" >/dev/null
        echo "$wanted" >"$build/options.txt"
    fi
    compile "Compiling Espalier" "$build" --target "$@"
    say "Espalier is built $(cat "$build/cuda-note.txt")."
}

# compile LABEL FOLDER [ARGUMENT...] runs CMake's build, and turns Ninja's status lines into the time that is left.
compile() {
    local label=$1 line
    shift
    NINJA_STATUS='[%f/%t] ' cmake --build "$@" --parallel "$(parallel_jobs)" 2>&1 | {
        begin_progress "$label"
        while IFS= read -r line; do
            if [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]]; then
                show_progress "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
            elif [ "$line" != "ninja: no work to do." ]; then
                say "$line"
            fi
        done
        end_progress
    } || {
        need_space "$1" 1 "$label"
        need_space "$cache" 1 "$label"
        fail "the build stopped; the cause is above. The same command goes on from where it stopped."
    }
}
