# shellcheck shell=bash disable=SC2154
# Files that a lock file pins. Each line of one has a name, a SHA-256, a size in bytes and one or more addresses.

downloads=$cache/downloads

# entries LOCK [PATTERN] prints the lines whose name matches.
entries() { grep -v '^#' "$locks/$1.lock" | grep -E "^(${2:-[^ ]+}) "; }

# fetch ADDRESS FILE. A minimal Debian has neither curl nor wget, and an ordinary user cannot install them.
fetch() {
    if command -v curl >/dev/null; then
        curl -fsSL --retry 2 --connect-timeout 20 --speed-limit 100 --speed-time 60 -o "$2" "$1"
    elif command -v wget >/dev/null; then
        wget --no-verbose --tries 3 --timeout 60 -O "$2" "$1"
    elif [ -x /usr/lib/apt/apt-helper ]; then
        /usr/lib/apt/apt-helper -qq download-file "$1" "$2"
    else
        echo "neither curl nor wget is installed" && return 1
    fi
}

# download LABEL reads lines of a lock file, and leaves each file in $downloads under its hash.
download() {
    local name hash bytes addresses address cause line missing=() total=0 done=0
    while read -r name hash bytes addresses; do
        [ -e "$downloads/$hash" ] || missing+=("$name $hash $bytes $addresses") total=$((total + bytes))
    done
    [ $total -gt 0 ] || return 0
    mkdir -p "$downloads"
    say "$1 ($(((total + 999999) / 1000000)) MB)"
    begin_progress "$1"
    for line in "${missing[@]}"; do
        read -r name hash bytes addresses <<<"$line"
        local first_cause=
        for address in $addresses; do
            rm -f "$downloads/part"
            if cause=$(fetch "$address" "$downloads/part" 2>&1); then
                [ "$(sha256sum <"$downloads/part")" != "$hash  -" ] || { mv "$downloads/part" "$downloads/$hash" && break; }
                cause="what came is not the file that the lock file pins"
            fi
            cause=${cause%%$'\n'*}
            first_cause=${first_cause:-"$address ($cause)"}
        done
        if [ ! -e "$downloads/$hash" ]; then
            need_space "$downloads" 1 "$1"
            fail "$name could not be downloaded from $first_cause, so check the network, https_proxy and your quota, and run this again."
        fi
        show_progress $((done += bytes)) $total
    done
    end_progress
}

# unpack_sources FOLDER PATTERN unpacks each source package whose name matches into a subfolder of that name.
unpack_sources() {
    local name hash
    while read -r name hash _; do
        rm -rf "${1:?}/$name"
        mkdir -p "$1/$name"
        tar -xf "$downloads/$hash" -C "$1/$name" --strip-components=1 --no-same-owner
    done < <(entries sources "$2")
}
