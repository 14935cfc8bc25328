#!/bin/sh
. tests/support/cli.sh

# Each folder may include only itself and those before it.
ORDER='kernel map state recorder support trace scenario replay analysis experiment view cli'

# upward_includes FOLDER_OF_SOURCES
upward_includes() {
    later=$ORDER
    for layer in $ORDER; do
        later=${later#"$layer"}
        later=${later# }
        for other in $later; do grep -rsn "^#include \"$other/" "$1/$layer" || :; done
    done
}

test_includes_point_one_way() {
    equal "$(upward_includes "$ROOT/src")" ''
    equal "$(grep -rn '^#include "replay/' "$ROOT/src/analysis")" ''
}

test_an_upward_include_would_be_found() {
    mkdir trace
    echo '#include "commands/replay/log.h"' >trace/a.c
    equal "$(upward_includes .)" './trace/a.c:1:#include "commands/replay/log.h"'
}

test_only_the_cli_knows_getopt_standard_error_and_exit_codes() {
    equal "$(cd "$ROOT/src" && grep -rlE 'getopt|stderr|EXIT_(FINE|FOUND|TROUBLE)' --include='*.[ch]' . | grep -vE '^./(cli|hosts)/')" ''
}

test_the_library_and_the_trace_reader_do_without_cjson() {
    equal "$(cd "$ROOT" && grep -rl cJSON_ include src/kernel src/map src/state src/recorder src/trace)" ''
}

run_tests
