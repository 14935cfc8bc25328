# shellcheck shell=bash
# Completion for interest(1). It reads the command's own --help, so the two cannot drift apart.

# _interest_values HELP OPTION: prints the option's argument, then the words that it can be.
_interest_values() {
    local line listed='^[a-z0-9-]+((, | or )[a-z0-9-]+)+$'
    line=$(sed -nE "s/^  (-[[:alnum:]]), (--[^ ]+)/\\1 \\2/; s/^  --/- --/; /^-/p" <<<"$1" |
        awk -v option="$2" '$1 == option || $2 == option' | sed -E 's/ \([^)]*\)//g')
    [[ $line =~ ^-[^\ ]*\ --[^\ ]+\ ([A-Z][^\ ]*)\ +(.*:\ )?(.*)$ ]] || return 0
    local argument=${BASH_REMATCH[1]} words=${BASH_REMATCH[3]}
    [[ $words =~ $listed ]] || words=
    words=${words// or / }
    echo "$argument ${words//,/}"
}

_interest_offer() {
    local word
    for word in $1; do
        if [[ $word == "$2"* ]]; then COMPREPLY+=("$word"); fi
    done
}

_interest() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} help argument words
    local program=${1/#\~\//$HOME/}
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help 2>/dev/null | sed -nE 's/^  ([a-z]+) .*/\1/p')
        _interest_offer "$words --help --version" "$word"
        return
    fi

    # Readline splits --format=json into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [[ $before == -?* ]]; then
        read -r argument words <<<"$(_interest_values "$help" "$before")"
    fi
    if [[ -z $argument && $word == -* ]]; then
        _interest_offer "$(sed -nE 's/^  (-[[:alnum:]], )?(--[^ ]+).*/\2/p' <<<"$help")" "$word"
    elif [[ -n $argument && $argument != *FILE* && $argument != *DIR* ]]; then
        _interest_offer "$words" "$word"
        compopt +o default 2>/dev/null || :
    fi
}

complete -o default -F _interest interest
