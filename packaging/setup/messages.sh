# shellcheck shell=bash
# Messages and progress, on standard error.

progress_line_open=

say() {
    [ -z "$progress_line_open" ] || echo >&2
    progress_line_open=
    printf '%s\n' "$*" >&2
}

fail() {
    say "Espalier: $*"
    exit 1
}

# begin_progress LABEL
begin_progress() { progress_label=$1 progress_began=$SECONDS progress_shown=$SECONDS; }

# show_progress DONE TOTAL rewrites one line on a terminal, and elsewhere adds a line four times a minute.
show_progress() {
    local elapsed=$((SECONDS - progress_began)) pause=15
    [ ! -t 2 ] || pause=1
    [ $((SECONDS - progress_shown)) -ge $pause ] && [ "$1" -gt 0 ] && [ "$1" -lt "$2" ] || return 0
    progress_shown=$SECONDS
    local text="$progress_label: $(($1 * 100 / $2))%" left=$((elapsed * ($2 - $1) / $1))
    if [ "$elapsed" -lt 10 ] || [ $(($1 * 50)) -lt "$2" ]; then
        : # It is too early to tell.
    elif [ "$left" -ge 90 ]; then
        text+=", about $(((left + 30) / 60)) minutes left"
    else
        text+=", about $((left / 10 * 10 + 10)) seconds left"
    fi
    if [ -t 2 ]; then
        printf '\r%s\033[K' "$text" >&2
        progress_line_open=yes
    else
        say "$text"
    fi
}

end_progress() {
    [ -z "$progress_line_open" ] || printf '\r\033[K' >&2
    progress_line_open=
}
