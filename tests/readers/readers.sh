#!/bin/sh
# Other people's programs read our formats. Needs Debian's libxml2-utils and python3-jsonschema.
. tests/support/cli.sh

# validates SCHEMA FILE...
validates() {
    schema=$1
    shift
    for file; do set -- "$@" -i "$file" && shift; done
    /usr/bin/python3 -m jsonschema "$@" "$schema"
}

test_the_schemas_take_every_shipped_file_and_an_export() {
    interest init
    interest schema profile >profile.schema.json
    interest export "$ROOT/golden/stare.on.jsonl" --as scenario --from 5 -o export.json
    cp "$ROOT"/scenarios/*.json scenarios
    rm scenarios/host-bugs.json # whose values are bad on purpose
    exits 0 validates interest.schema.json scenarios/*.json export.json
    exits 0 validates profile.schema.json "$ROOT"/scenarios/profiles/*.json
}

test_the_schema_refuses_what_the_loader_does() {
    interest schema >schema.json
    for keys in '"name": "A", "salience": 1.5' '"name": "A", "salince": 1' '"salience": 1' \
        '"name": "A", "position": [{"at": 0, "value": [1, 5, 2, 5]}]'; do
        echo "{\"clock\": {\"end\": 1}, \"candidates\": [{$keys}]}" >bad.json
        exits 1 validates schema.json bad.json
        exits 2 interest validate bad.json
    done
}

test_junit_is_well_formed_whatever_the_names() {
    mkdir scenarios
    printf '%s\n' '{"clock": {"end": 0}, "candidates": [{"name": "]]></a> & \"\u0001\uffff"}], "expect": [{"target": null}]}' \
        >"scenarios/<'&>.json"
    printf '{"name": "\377' >scenarios/broken.json
    exits 2 interest check --junit report.xml
    exits 0 xmllint --xpath 'string(/testsuites/testsuite/testcase[@name="expect[0]"]/failure)' report.xml
    has out 'looks at ]]></a> & "\x01'
    equal "$(xmllint --xpath 'count(//failure) = /testsuites/@failures' report.xml)" true
}

run_tests
