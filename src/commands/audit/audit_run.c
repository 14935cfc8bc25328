#include "commands/audit/audit.h"

run *open_for_audit(source *source, const overrides *overrides, text *problem)
{
    run_options options = {*overrides, .candidates = true, .as_written = true, .with_damage = true};
    return run_open(source, &options, problem);
}

void audit_window(audit *audit, run *run, const source *source, const window *window)
{
    for (const record *record; (record = run_next(run));) {
        const step *step = record->type == RECORD_STEP ? record->step : NULL;
        if (step && source->scenario && step->inputs.now_ms > window->to_ms)
            break;
        if (step ? window_shows(window, step->observer_name, step->inputs.now_ms)
                 : record->type != RECORD_NOTE || window_shows_note(window, record->note))
            audit_record(audit, record);
        else
            audit_pass_over(audit, record);
    }
}
