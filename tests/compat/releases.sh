# shellcheck shell=sh
# What the scripts here share. `interest` is today's command, and $RELEASE is 1.0, built.
. tests/support/cli.sh

released() {
    "$RELEASE/build/interest" "$@"
}

copy_released_project() {
    cp -R "$RELEASE/scenarios" "$RELEASE/golden" .
}

# both ARGUMENT...: runs both commands, which must exit alike, into the files `before` and `out`
both() {
    status=0
    released "$@" <"${INPUT:-/dev/null}" >before 2>err || status=$?
    exits $status interest "$@" <"${INPUT:-/dev/null}"
}

# keeps_json ARGUMENT...: today's output has all that 1.0's has
keeps_json() {
    both "$@"
    [ -s before ] || fail "1.0 prints nothing for: $*"
    jq -nr --slurpfile old before --slurpfile new out -f "$ROOT/tests/compat/lost.jq" >lost
    [ ! -s lost ] || fail "$*: $(head -n 5 lost)"
}

# keeps_csv ARGUMENT...: each row begins as in 1.0, since scripts also take columns by number
keeps_csv() {
    both "$@"
    [ -s before ] || fail "1.0 prints nothing for: $*"
    equal "$(count_lines out)" "$(count_lines before)"
    awk '{ sub(/\r$/, "") } NR == FNR { old[FNR] = $0; next }
         index($0 ",", old[FNR] ",") != 1 { print "was: " old[FNR] "\nis:  " $0; exit 1 }' before out ||
        fail "$*"
}
