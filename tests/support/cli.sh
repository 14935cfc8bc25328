# shellcheck shell=sh
# What every test script shares. A test is a function whose name is a sentence; it runs
# under `set -e` in an empty folder of its own. End the script with `run_tests`.

ROOT=$(pwd)
: "${BUILD:=$ROOT/build}" "${CC:=cc}" "${CFLAGS:=}"
PATH=$BUILD:$PATH
# shellcheck disable=SC2034 # for the scripts
SHOWCASE=$ROOT/scenarios/showcase.json
LC_ALL=C
export LC_ALL

fail() {
    echo "$*"
    for stream in out err; do
        if [ -s $stream ]; then head -n 40 $stream | cut -c 1-300 | sed "s/^/$stream: /"; fi
    done
    exit 1
}

# exits STATUS COMMAND...: runs it, and leaves what it printed in the files `out` and `err`
exits() {
    wanted=$1
    shift
    found=0
    "$@" >out 2>err || found=$?
    [ "$found" = "$wanted" ] || fail "exit $found, not $wanted: $*"
}

# has FILE TEXT...
has() {
    file=$1
    shift
    for text; do grep -qF -- "$text" "$file" || fail "$file lacks: $text"; done
}

# lacks FILE TEXT
lacks() {
    if grep -qF -- "$2" "$1"; then fail "$1 has: $2"; fi
}

# equal FOUND EXPECTED
equal() {
    [ "$1" = "$2" ] || fail "found \"$1\", expected \"$2\""
}

# same FILE FILE
same() {
    cmp -s "$1" "$2" || fail "$1 and $2 differ: $(diff "$1" "$2" | head -n 10 | cut -c 1-300)"
}

# count_lines [FILE]: of the file or standard input, without the padding that BSD's wc adds
# shellcheck disable=SC2120 # the file is optional
count_lines() {
    awk 'END {print NR}' "$@"
}

run_tests() {
    scratch=$(mktemp -d)
    trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
    sed -n 's/^\(test_[a-z0-9_]*\)() .*/\1/p' "$0" >"$scratch/names"
    while read -r test_name; do
        mkdir "$scratch/$test_name"
        (
            set -e
            cd "$scratch/$test_name"
            "$test_name"
        ) >"$scratch/log" 2>&1 </dev/null
        # shellcheck disable=SC2181 # inside an `if`, the shell would ignore `set -e`
        if [ $? = 0 ]; then
            echo "ok - $test_name"
        else
            echo "not ok - $test_name"
            sed 's/^/# /' "$scratch/log"
        fi
    done <"$scratch/names"
}
