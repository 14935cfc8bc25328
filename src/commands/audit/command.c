#include "commands/audit/auditor.h"
#include "tool/options/options.h"

static const char *rule_name_or_all(int rule)
{
    return rule == RULE_TOTAL ? "all" : rule_name(rule);
}

/* Marks each kind of warning that a repeatable option names. */
static bool read_kinds(invocation *call, const char *name, bool kinds[RULE_TOTAL])
{
    word_list typed = option_values(call, name);
    for (size_t i = 0; i < typed.count; i++) {
        guess guess = {.typed = typed.items[i]};
        int named = find_word(rule_name_or_all, &guess);
        if (named < 0)
            return complain_unknown(call->problem, "warning", &guess);
        if (named < RULE_TOTAL && !rule_is_warning((rule)named))
            return complain(call->problem,
                            "--%s takes a warning, and %s is a violation, which always fails", name,
                            rule_name(named));
        for (int each = 0; each < RULE_TOTAL; each++)
            kinds[each] |= named == RULE_TOTAL ? rule_is_warning((rule)each) : each == named;
    }
    return true;
}

static bool read_thresholds(invocation *call, audit_options *options)
{
    *options = audit_options_default();
    options->keep_all = option(call, "all");
    return option_duration(call, "flicker", &options->flicker_ms) &&
           option_duration(call, "glance", &options->glance_ms) &&
           option_duration(call, "stare", &options->stare_ms) &&
           option_duration(call, "notice", &options->notice_ms) &&
           option_number(call, "near-miss", 0, 1, &options->near_miss) &&
           option_number(call, "event-strength", 0, 1, &options->event_strength) &&
           read_kinds(call, "ignore", options->ignored);
}

static int run_audit(invocation *call)
{
    audit_options thresholds;
    bool fail_on[RULE_TOTAL] = {0};
    window window;
    source *source;
    if (!read_thresholds(call, &thresholds) || !read_kinds(call, "fail-on", fail_on) ||
        !(source = open_source(call, call->operands.items[0])) ||
        !read_window(call, source, &window))
        return EXIT_TROUBLE;
    run *run = open_for_audit(source, &call->overrides, call->problem);
    if (!run)
        return EXIT_TROUBLE;
    bool can_be_tuned = source->scenario && source->scenario->expect.count &&
                        !same_text(call->operands.items[0], "-");
    const catalog *catalog = run_catalog(run);
    thresholds.is_retuned = !source->scenario && overrides_change_profiles(&call->overrides);
    audit *audit = audit_open(&thresholds, catalog->detail);
    audit_window(audit, run, source, &window);
    int status = EXIT_TROUBLE;
    if (!run_failed(run) && window_check_observer(&window, &catalog->observers, call->problem)) {
        audited verdict = {source->name,           catalog->name,       catalog->detail,
                           option(call, "strict"), thresholds.keep_all, fail_on,
                           audit_finish(audit),    can_be_tuned};
        (call->format == FORMAT_JSON ? show_audit_json : show_audit)(call->out, &verdict);
        status = audit_passed(&verdict) ? EXIT_FINE : EXIT_FOUND;
    }
    audit_close(audit);
    run_close(run);
    return status;
}

static const option_spec options[] = {
    {"strict", NULL, "fail on the kinds of warning that 1.0 had", 0},
    {"fail-on", "WARNING", "fail on one kind of warning, or all; repeatable", 0},
    {"ignore", "WARNING", "leave out one kind of warning; repeatable", 0},
    {"all", NULL, "list every finding, with no grouping", 0},
    {"flicker", "TIME", "a return within this is flicker (2s)", 0},
    {"glance", "TIME", "a shorter look is a glance (300ms)", 0},
    {"stare", "TIME", "a longer look is a stare (20s)", 0},
    {"notice", "TIME", "an event should turn a head within this (1s)", 0},
    {"event-strength", "N", "a weaker event may go unnoticed (0.5)", 0},
    {"near-miss", "N", "this close to acquire is a near miss (0.02)", 0},
    {0}};

const command audit_command = {
    .name = "audit",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Check a run against the rules, and for what looks wrong.",
    .takes = TAKES_TUNING | TAKES_WINDOW | TAKES_OUTPUT,
    .formats = text_or_json,
    .options = options,
    .example = "interest audit scenarios/showcase.json -p greedy",
    .run = run_audit,
};
