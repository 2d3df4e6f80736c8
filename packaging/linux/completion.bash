# shellcheck shell=bash
# Bash completion for espalier-cli and espalier. It asks the program itself: commands and options come from
# --help, and names from the listings. A run's name is only ever text, and no script of the user's is run.

# Splits the line before the cursor into `words`, without their quoting. `quote` is the one that is still open,
# and `kept` the start of the last word that Readline will not replace, such as the KEY= of KEY=VALUE.
_espalier_split() {
    local line=${COMP_LINE:0:COMP_POINT} word='' i character
    words=() quote='' kept=''
    for ((i = 0; i < ${#line}; i++)); do
        character=${line:i:1}
        if [[ $character == \\ && $quote != "'" ]]; then
            i=$((i + 1))
            word+=${line:i:1}
        elif [[ $character == "$quote" ]]; then
            quote=''
        elif [[ -z $quote && $character == [\"\'] ]]; then
            quote=$character kept=$word
        elif [[ -z $quote && $character == [[:space:]] ]]; then
            [[ -z $word ]] || words+=("$word")
            word='' kept=''
        else
            if [[ -z $quote && $COMP_WORDBREAKS == *"$character"* ]]; then
                kept=$word
                [[ $character == @ ]] || kept+=$character
            fi
            word+=$character
        fi
    done
    words+=("$word")
}

_espalier_ask() { "$program" "${workspace[@]}" "$@" 2>/dev/null </dev/null; }

# _espalier_field FIELD COMMAND... prints that field of each item in a listing.
_espalier_field() {
    _espalier_ask "${@:2}" --json | sed -nE "/^    \"$1\": /{s/^[^:]*: \"?//; s/\"?,?\$//; s/\\\\(.)/\\1/g; p}"
}

_espalier_options() { sed -nE 's/^  (-[a-z?], ?)?(--[a-z-]+).*/\2/p'; }

# Prints KEY= for each setting of the run or the built-in recipe in `target`.
_espalier_keys() {
    if [[ $usage != *RECIPE* ]]; then
        _espalier_ask show "${target%@*}" --json | sed -nE '/^  "settings"/,/^  \}/s/^    "([^"]+)":.*/\1=/p'
    elif _espalier_field name recipes | grep -qxF -- "$target" && [[ ! -e $target ]]; then
        _espalier_field key settings "$target" | sed 's/$/=/'
    fi
}

# Prints the candidates for the first argument of a command.
_espalier_targets() {
    local step
    if [[ $usage == *RECIPE* ]]; then
        _espalier_field name recipes
    elif [[ $usage == *REF* && $current == *@* ]]; then
        for step in last best $(_espalier_field step checkpoints "${current%@*}"); do
            printf '%s@%s\n' "${current%@*}" "$step"
        done
    elif [[ $usage == *NAME* ]]; then
        _espalier_field name sweeps
    elif [[ $usage == *RUN* || $usage == *REF* ]]; then
        _espalier_field name runs
        [[ ! $command =~ ^(stop|resume|rm|rerun)$ ]] || _espalier_field name sweeps
    fi
}

# _espalier_offer CANDIDATES, one in each line
_espalier_offer() {
    local candidate
    while IFS= read -r candidate; do
        [[ -n $candidate && $candidate == "$current"* ]] || continue
        [[ $candidate != *= ]] || compopt -o nospace
        candidate=${candidate:${#kept}}
        case $quote in
        \') candidate=${candidate//\'/\'\\\'\'} ;;
        \") candidate=$(sed -E 's/[\\"$`]/\\&/g; s/!/"\\!"/g' <<<"$candidate") ;;
        *) printf -v candidate %q "$candidate" ;;
        esac
        COMPREPLY+=("$candidate")
    done <<<"$1"
}

_espalier_files() {
    local file
    compopt -o filenames
    while IFS= read -r file; do
        COMPREPLY+=("$file")
    done < <(compgen "$1" -- "${current:${#kept}}")
}

_espalier() {
    local words quote kept current program workspace=() command='' target='' option='' help usage i
    _espalier_split
    words=("${words[@]/#\~\//$HOME/}")
    program=${words[0]} current=${words[-1]} COMPREPLY=()
    help=$(_espalier_ask --help)
    [[ $program == *-cli ]] || program+=-cli command=window

    # `option` ends up as the one whose value is being typed.
    for ((i = 1; i < ${#words[@]} - 1; i++)); do
        if [[ -n $option ]]; then
            [[ $option != --workspace ]] || workspace=(--workspace "${words[i]}")
            option=''
        elif [[ ${words[i]} == -- ]]; then
            _espalier_files -f
            return
        elif [[ ${words[i]} == --workspace=* ]]; then
            workspace=("${words[i]}")
        elif [[ ${words[i]} == -* ]]; then
            [[ ${words[i]} != --workspace && ! $help =~ $'\n  '"${words[i]}"\ [A-Z\<] ]] || option=${words[i]}
        elif [[ -z $command ]]; then
            command=${words[i]}
            help=$(_espalier_ask "$command" --help)
        elif [[ $help == *Subcommands:* ]]; then
            help=$(_espalier_ask "$command" "${words[i]}" --help)
        else
            target=${target:-${words[i]}}
        fi
    done
    usage=$(sed -n 's/^Usage:.*\[OPTIONS\]//p' <<<"$help")

    case $option in
    --workspace | --shared) _espalier_files -d ;;
    --set | --vary) _espalier_offer "$(_espalier_keys)" ;;
    --device) _espalier_offer "$(echo auto && _espalier_field name devices && grep -owm1 slurm <<<"$help")" ;;
    --format) _espalier_offer "$(sed -nE 's/^  --format [A-Z ]*//p' <<<"$help" | tr -s ', ' '\n')" ;;
    --resume) _espalier_offer "$(_espalier_field name runs)" ;;
    --out) _espalier_files -f ;;
    ?*) ;;
    *)
        if [[ $current == -* || $command == window ]]; then
            _espalier_offer "$({ _espalier_options <<<"$help" && echo --workspace; } | sort -u)"
        elif [[ $help == *Subcommands:* ]]; then
            _espalier_offer "$(sed -nE '/^Subcommands:/,/^$/s/^  ([a-z][a-z-]*).*/\1/p' <<<"$help")"
        elif [[ -n $target ]]; then
            [[ $usage != *CHANGE* ]] || _espalier_offer "$(_espalier_keys)"
        else
            _espalier_offer "$(_espalier_targets)"
            [[ ! $usage =~ RECIPE|FILE|PATH|DIR ]] || _espalier_files -f
        fi
        ;;
    esac
}

complete -F _espalier espalier-cli espalier
