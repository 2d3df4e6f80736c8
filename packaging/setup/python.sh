# shellcheck shell=bash disable=SC2154
# The virtual environment with PyTorch and the tests' packages. It lives in the cache, so that every checkout shares
# one download. Each line of python.lock has a group, a size in bytes and a requirement with its hashes.

torch_version=$(sed -n 's/.* torch==\([^ ]*\).*/\1/p' "$locks/python.lock")
venv=$cache/venv-torch-$torch_version

# missing_python GROUP... prints the lock file's lines that are not installed, or whose installation was cut short.
missing_python() {
    local groups=" $* " installed interrupted group bytes requirement hashes
    installed=$(printf '%s\n' "$venv"/lib/python3*/site-packages/*.dist-info)
    installed=${installed//_/-}
    interrupted=$(cat "$venv/.installing" 2>/dev/null) || true
    while read -r group bytes requirement hashes; do
        [[ $groups == *" $group "* ]] || continue
        if [[ ${installed,,} != *"/${requirement/==/-}.dist-info"* ]] || [ "$requirement" = "$interrupted" ]; then
            echo "$group $bytes $requirement $hashes"
        fi
    done <"$locks/python.lock"
}

bytes_of() { awk '{ sum += $2 } END { printf "%.0f\n", sum }'; }

# An upgrade of the system, or a home that several systems share, can leave the environment with another Python.
has_venv() { [ -e "$venv/bin/pip" ] && "$venv/bin/python" -I -c 'import pip' 2>/dev/null; }

# install_requirement "NAME==VERSION HASHES" [OPTION...]
install_requirement() {
    local requirement=$1
    shift
    # The hashes are those of Python 3.11's wheels, and the user's own system may have another Python.
    [ -z "${ESPALIER_OWN_PACKAGES:-}" ] || { requirement=${requirement%% *} && set -- "$@" --ignore-requires-python; }
    echo "$requirement" >"$cache/tmp/requirement.txt"
    # /tmp is often too small for these wheels.
    TMPDIR=$cache/tmp "$venv/bin/python" -I -m pip install --quiet --no-cache-dir --disable-pip-version-check --no-user \
        --retries 2 "$@" -r "$cache/tmp/requirement.txt" >"$cache/pip.log" 2>&1 && return
    need_space "$cache" 1 "Installing ${requirement%% *}"
    fail "pip could not install ${requirement%% *} ($cache/pip.log says why), so check the network, pip's index and your quota," \
        "and run this again."
}

install_python() {
    if ! has_venv; then
        local python=/usr/bin/python3
        [ "${way:-system}" = system ] || python=$toolchain/bin/python3
        "$python" -I -m venv --clear "$venv"
    fi
    local missing line total done=0 group bytes requirement hashes
    # The one package that comes as source goes last, because it is built with two of the others.
    mapfile -t missing < <(missing_python "$@" | awk '/ antlr4-/ { last = $0; next } 1; END { if (last) print last }')
    [ ${#missing[@]} -gt 0 ] || return 0
    total=$(printf '%s\n' "${missing[@]}" | bytes_of)
    say "Installing ${#missing[@]} Python packages into $venv ($(((total + 999999) / 1000000)) MB)"
    rm -rf "$cache/tmp"
    mkdir "$cache/tmp"
    begin_progress "Installing Python packages"
    for line in "${missing[@]}"; do
        read -r group bytes requirement hashes <<<"$line"
        local options=(--no-deps --no-build-isolation)
        [ "$(cat "$venv/.installing" 2>/dev/null)" != "$requirement" ] || options+=(--ignore-installed)
        echo "$requirement" >"$venv/.installing"
        install_requirement "$requirement $hashes" "${options[@]}"
        rm "$venv/.installing"
        # Starting pip takes about as long as 10 MB do.
        show_progress $((done += bytes + 10000000)) $((total + 10000000 * ${#missing[@]}))
    done
    end_progress
}

# need_python GROUP...
need_python() {
    [ $# -gt 0 ] || return 0
    make_cache
    if ! has_venv || [ -n "$(missing_python "$@")" ]; then
        locked install_python "$@"
    fi
    ln -sfn "$venv" "$root/.deps/venv"
}
