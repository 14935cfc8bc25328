/* No trace upsets the reader, the replayer or the audit. */
#include "commands/audit/audit.h"
#include "fuzz/replaying.h"

static void audit_it(source *source, text *problem)
{
    run *run = open_for_audit(source, &(overrides){0}, problem);
    if (!run)
        return;
    audit_options options = audit_options_default();
    audit *audit = audit_open(&options, run_catalog(run)->detail);
    for (const record *record; (record = run_next(run));)
        audit_record(audit, record);
    audit_finish(audit);
    audit_close(audit);
    run_close(run);
}

/* At its own detail: whole and as written, or the confirmed history from some time on. */
static void copy_it(source *source, const window *window, text *problem)
{
    text copy = {0};
    ie_detail detail = source->outline.detail;
    run_options options = {
        .window = window, .least = detail, .with_rolled_back = window_is_whole(window)};
    run *run = run_open(source, &options, problem);
    if (run)
        run_write(run, detail, run_needs_coverage(run, detail), text_sink, &copy);
    run_close(run);
    text_free(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text problem = {0}, trace = {0};
    source *source = source_of_bytes(data, size, &problem);
    if (source && !source->scenario) {
        show_in_every_format(source, &trace, &problem);
        audit_it(source, &problem);
        copy_it(source, &WHOLE_RUN, &problem);
        copy_it(source, &(window){.from_ms = 100, .to_ms = INT64_MAX}, &problem);
    }
    source_close(source);
    text_free(&trace);
    text_free(&problem);
    return 0;
}
