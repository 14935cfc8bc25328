/* No trace upsets the reader, the replayer or the audit. */
#include "commands/audit/audit.h"
#include "fuzz/replaying.h"

static void audit_it(source *source, text *problem)
{
    run *run = run_open(source, &(run_options){.as_written = true, .with_damage = true}, problem);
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text problem = {0}, trace = {0};
    source *source = source_of_bytes(data, size, &problem);
    if (source && !source->scenario) {
        show_in_every_format(source, &trace, &problem);
        audit_it(source, &problem);
    }
    source_close(source);
    text_free(&trace);
    text_free(&problem);
    return 0;
}
