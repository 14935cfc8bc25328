#compdef interest
# Completion for interest(1). It reads the command's own --help, so the two cannot drift apart.

local program=${~words[1]} line help listed action name
local -a specs match mbegin mend spellings

if (( CURRENT == 2 )); then
    for line in ${(f)"$($program --help 2>/dev/null)"}; do
        [[ $line =~ '^  ([a-z]+) +(.*)' ]] && specs+=("$match[1]:$match[2]")
    done
    specs+=('--help:List the commands.' '--version:Show the version.')
    _describe command specs
    return
fi

for line in ${(f)"$($program $words[2] --help 2>/dev/null)"}; do
    [[ $line =~ '^  ((-[[:alnum:]]), )?(--[^ ]+) ([A-Z][^ ]*)? *(.*)' ]] || continue
    help=${match[5]//(#m)[][\\:]/\\$MATCH}
    spellings=($match[2] $match[3]) action=
    if [[ -n $match[4] ]]; then
        spellings=(${match[2]:+$match[2]+} $match[3]=) action=":${match[4]//:/\\:}:"
        listed=${${match[5]// \([^\)]#\)}##*: }
        if [[ $action == *(FILE|DIR)* ]]; then
            action+=_files
        elif [[ $listed =~ '^[a-z0-9-]+((, | or )[a-z0-9-]+)+$' ]]; then
            action+="(${${listed// or / }//,})"
        fi
    fi
    for name in $spellings; do specs+=("*${name}[$help]$action"); done
done

shift words
(( CURRENT-- ))
_arguments -s -S $specs '*:file:_files'
