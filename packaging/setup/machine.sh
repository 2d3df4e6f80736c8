# shellcheck shell=bash disable=SC2154
# What this machine must have before anything is installed on it.

check_system() {
    [ -z "${ESPALIER_OWN_PACKAGES:-}" ] || return 0
    local library
    library=$(getconf GNU_LIBC_VERSION 2>/dev/null) || library="no glibc"
    if [ "$(uname -sm)" != "Linux x86_64" ] || ! [[ $library =~ ^glibc\ 2\.([0-9]+) ]] || [ "${BASH_REMATCH[1]}" -lt 28 ]; then
        fail "PyTorch needs Linux on x86_64 with glibc 2.28 or later, and this is $(uname -sm) with $library," \
            "so use a newer system or a container of one."
    fi
}

# need_space FOLDER GIGABYTES PURPOSE
need_space() {
    local free
    free=$(df -Pk "$1" | awk 'NR == 2 { print $4 }')
    [ "$free" -ge $(($2 * 1000 * 1000)) ] ||
        fail "$3 needs $2 GB in $1, which has $((free / 1000)) MB free, so free some space and run this again."
}

# Prints the kilobytes of memory that this process may use. A container or a cluster often allows less than all.
memory_limit() {
    local controllers group files=(/sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes)
    while IFS=: read -r _ controllers group; do
        while [[ $controllers =~ ^(memory)?$ && $group == /?* ]]; do
            files+=("/sys/fs/cgroup$group/memory.max" "/sys/fs/cgroup/memory$group/memory.limit_in_bytes")
            group=${group%/*}
        done
    done < <(cat /proc/self/cgroup 2>/dev/null)
    { cat /proc/meminfo "${files[@]}" 2>/dev/null || true; } |
        awk '/^MemTotal/ { least = $2 } /^[0-9]+$/ && $1 / 1024 < least { least = $1 / 1024 } END { printf "%d\n", least }'
}

# need_memory GIGABYTES
need_memory() {
    local limit
    limit=$(memory_limit)
    [ "$limit" -ge $(($1 * 900 * 1000)) ] ||
        fail "compiling needs $1 GB of memory, and $((limit / 1000)) MB can be had here," \
            "so make the wheel on a larger machine with packaging/package wheel, and install that."
}

# A compiler takes up to 1.5 GB, so memory can be a tighter limit than cores.
parallel_jobs() {
    local jobs=$(($(memory_limit) / 1500000)) cores
    # nproc obeys OpenMP's variables, which are often set to 1 for the sake of training.
    cores=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)
    echo $((jobs < 1 ? 1 : jobs < cores ? jobs : cores))
}

make_cache() {
    { mkdir -p "$cache" && [ -w "$cache" ]; } 2>/dev/null ||
        fail "$cache cannot be written, so set ESPALIER_CACHE to a folder that can."
    mkdir -p "$root/.deps" 2>/dev/null || fail "$root cannot be written, so copy it to a folder that can."
}

# locked COMMAND... runs the command in a subshell, while no other checkout changes the cache.
locked() {
    make_cache
    (
        flock --nonblock 9 || { say "Waiting for another set-up that uses $cache" && flock 9; } ||
            fail "$cache is on a disk without file locks, so set ESPALIER_CACHE to a folder on another disk."
        "$@"
    ) 9>"$cache/lock"
}
