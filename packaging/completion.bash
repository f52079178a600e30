# Bash completion for dejeweled and dejeweled-cli. Commands, options and formats come from the
# program itself, so those of plugins are offered too. When nothing is offered, Bash offers files.
# shellcheck shell=bash

# Takes the word so far. The candidates come on standard input, one on each line.
_dejeweled_offer() {
    local candidate

    while IFS= read -r candidate; do
        [[ $candidate != "$1"* ]] || COMPREPLY+=("$candidate")
    done
}

# Takes a program, and perhaps its command.
_dejeweled_options() {
    LC_ALL=C "$@" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p'
}

_dejeweled_commands() {
    LC_ALL=C "$1" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p'
}

_dejeweled_formats() {
    LC_ALL=C "$1" plugins 2>/dev/null | sed -n 's/^  format \([^:]*\):.*/\1/p'
}

_dejeweled() {
    COMPREPLY=()
    [[ $2 != -* ]] || _dejeweled_offer "$2" < <(_dejeweled_options "$1")
}

_dejeweled_cli() {
    local program=$1 word=$2 previous=$3

    COMPREPLY=()
    # Bash splits --format=svg at the sign.
    [[ $word != = ]] || word=
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}

    if ((COMP_CWORD == 1)); then
        _dejeweled_offer "$word" < <(_dejeweled_commands "$program" && printf '%s\n' --help --version)
    elif [[ $previous == --format || $previous == -f ]]; then
        _dejeweled_offer "$word" < <(_dejeweled_formats "$program")
    elif [[ $previous == --kind ]]; then
        _dejeweled_offer "$word" < <(printf '%s\n' constraint part format)
    elif [[ $word == -* ]]; then
        _dejeweled_offer "$word" < <(_dejeweled_options "$program" "${COMP_WORDS[1]}")
    fi
}

complete -o default -F _dejeweled dejeweled
complete -o default -F _dejeweled_cli dejeweled-cli
