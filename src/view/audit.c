#include "view/audit.h"

#include "support/escape.h"
#include "support/numbers.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_SHOWN_OF_A_WARNING = 5 };

bool audit_passed(const audited *run)
{
    const findings *all = run->result.findings;
    return !findings_total(all, false) && !(run->strict && findings_total(all, true));
}

static void put_styled(text *out, style style, const char *words)
{
    text_style(out, style);
    text_print(out, "%s", words);
    text_style(out, PLAIN);
}

static void show_violation(text *out, const audited *run, const finding *found)
{
    text_print(out, "%s:", run->file);
    if (found->line)
        text_print(out, "%zu:", found->line);
    text_put(out, " ");
    put_styled(out, BAD, rule_name((int)found->rule));
    if (found->timed)
        text_print(out, " at %s s", as_seconds(found->time_ms).text);
    if (found->observer)
        text_print(out, ", %s", found->observer);
    text_print(out, ": %s\n", found->message);
}

static void show_violations(text *out, const audited *run)
{
    const findings *all = run->result.findings;
    uint64_t listed[RULE_TOTAL] = {0};
    EACH (const finding, found, all->violations) {
        listed[found->rule]++;
        show_violation(out, run, found);
    }
    for (int rule = 0; rule < RULE_TOTAL; rule++) {
        if (listed[rule] && listed[rule] < all->totals[rule])
            text_print(out, "and %" PRIu64 " more of %s (--all lists them)\n",
                       all->totals[rule] - listed[rule], rule_name(rule));
    }
    text_put(out, all->violations.count ? "\n" : "");
}

static void show_warning(text *out, const finding *found)
{
    /* An idle setting is about the whole run. */
    if (found->timed && found->rule != RULE_IDLE_SETTING)
        text_print(out, "  %7s s  ", as_seconds(found->time_ms).text);
    else
        text_put(out, "  ");
    text_print(out, "%s", found->message);
    text_style(out, DIM);
    if (found->times > 1)
        text_print(out, " (%" PRIu64 " times", found->times);
    if (found->observers > 1)
        text_print(out, ", %" PRIu64 " observers", found->observers);
    text_put(out, found->times > 1 ? ")" : "");
    text_style(out, PLAIN);
    text_put(out, "\n");
}

/* The rule's commonest warnings, in order of time. */
static size_t choose_warnings(const findings *all, rule rule, const finding **chosen, size_t most)
{
    size_t count = 0;
    EACH (const finding, found, all->warnings) {
        if (found->rule != rule)
            continue;
        size_t rarest = 0;
        for (size_t i = 1; count == most && i < count; i++)
            rarest = chosen[i]->times <= chosen[rarest]->times ? i : rarest;
        if (count == most && found->times > chosen[rarest]->times)
            memmove(chosen + rarest, chosen + rarest + 1, (--count - rarest) * sizeof(finding *));
        if (count < most)
            chosen[count++] = found;
    }
    return count;
}

static void show_advice(text *out, const finding **chosen, size_t count)
{
    names told = {0};
    for (size_t i = 0; i < count; i++) {
        size_t known = told.count;
        if (!chosen[i]->advice || names_add(&told, chosen[i]->advice) < known)
            continue;
        put_styled(out, ACCENT, "  Try: ");
        text_print(out, "%s.\n", chosen[i]->advice);
    }
    names_free(&told);
}

static void show_warnings_of(text *out, const findings *all, rule rule)
{
    size_t most = all->keep_all ? all->warnings.count : MOST_SHOWN_OF_A_WARNING;
    const finding **chosen = allocate(most, sizeof(finding *));
    size_t count = choose_warnings(all, rule, chosen, most);
    uint64_t left = all->totals[rule];
    put_styled(out, CAUTION, rule_name((int)rule));
    text_print(out, ": %s\n", rule_meaning(rule));
    for (size_t i = 0; i < count; i++) {
        show_warning(out, chosen[i]);
        left -= chosen[i]->times;
    }
    if (left)
        text_print(out, "  and %" PRIu64 " more (--all lists them)\n", left);
    show_advice(out, chosen, count);
    text_put(out, "\n");
    free(chosen);
}

static void show_summary(text *out, const audited *run)
{
    const audit_result *result = &run->result;
    uint64_t violations = findings_total(result->findings, false);
    uint64_t warnings = findings_total(result->findings, true);
    text_print(out, "%s: ", run->name);
    if (result->steps || !result->picks)
        text_print(out, "%" PRIu64 " %s%s of %zu observer%s, ", result->steps,
                   run->detail == IE_DETAIL_CHANGES ? "change" : "step", plural(result->steps),
                   result->observers, plural(result->observers));
    if (result->picks)
        text_print(out, "%" PRIu64 " pick%s, ", result->picks, plural(result->picks));
    text_style(out, audit_passed(run) ? GOOD : BAD);
    if (violations)
        text_print(out, "%" PRIu64 " violation%s", violations, plural(violations));
    else
        text_put(out, "no violations");
    if (warnings)
        text_print(out, ", %" PRIu64 " warning%s%s", warnings, plural(warnings),
                   run->strict ? " (which --strict fails)" : "");
    else
        text_put(out, ", no warnings");
    text_style(out, PLAIN);
    text_put(out, "\n");
}

void show_audit(text *out, const audited *run)
{
    const findings *all = run->result.findings;
    show_violations(out, run);
    for (int rule = 0; rule < RULE_TOTAL; rule++) {
        if (all->totals[rule] && rule_is_warning((enum rule)rule))
            show_warnings_of(out, all, (enum rule)rule);
    }
    const char *const *unchecked = run->result.unchecked;
    if (*unchecked)
        text_print(out, "Not checked, since the trace has the detail \"%s\":\n",
                   detail_word((int)run->detail));
    for (; *unchecked; unchecked++)
        text_print(out, unchecked[1] ? "  %s\n" : "  %s\n\n", *unchecked);
    show_summary(out, run);
}

static void put_member(text *out, const char *key, const char *value)
{
    text_print(out, ",\"%s\":", key);
    put_json(out, value);
}

static void put_finding(text *out, const finding *found)
{
    text_print(out, "{\"rule\":\"%s\",\"t_ms\":", rule_name((int)found->rule));
    if (found->timed)
        text_print(out, "%" PRId64, found->time_ms);
    else
        text_put(out, "null");
    put_member(out, "observer", found->observer);
    put_member(out, "message", found->message);
    if (found->line)
        text_print(out, ",\"line\":%zu", found->line);
    else
        text_put(out, ",\"line\":null");
    put_member(out, "subject", found->subject);
    if (rule_is_warning(found->rule)) {
        put_member(out, "setting", found->setting);
        put_member(out, "advice", found->advice);
        text_print(out, ",\"duration_ms\":%" PRIu64 ",\"times\":%" PRIu64 ",\"observers\":%" PRIu64,
                   found->duration_ms, found->times, found->observers);
    } else {
        put_member(out, "key", found->key);
        put_member(out, "found", found->found);
        put_member(out, "expected", found->expected);
    }
    text_put(out, "}");
}

static void put_findings(text *out, const char *key, const finding *items, size_t count)
{
    text_print(out, ",\n \"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        text_put(out, i ? ",\n  " : "\n  ");
        put_finding(out, &items[i]);
    }
    text_put(out, "]");
}

void show_audit_json(text *out, const audited *run)
{
    const audit_result *result = &run->result;
    const findings *all = result->findings;
    text_print(out, "{\"passed\":%s", audit_passed(run) ? "true" : "false");
    put_member(out, "name", run->name);
    put_member(out, "detail", detail_word((int)run->detail));
    text_print(out, ",\"steps\":%" PRIu64 ",\"candidates\":%" PRIu64 ",\"observers\":%zu",
               result->steps, result->candidates, result->observers);
    text_print(out, ",\"picks\":%" PRIu64, result->picks);
    put_findings(out, "violations", all->violations.items, all->violations.count);
    put_findings(out, "warnings", all->warnings.items, all->warnings.count);
    text_put(out, ",\n \"totals\":{");
    for (int rule = 0, put = 0; rule < RULE_TOTAL; rule++) {
        if (all->totals[rule])
            text_print(out, "%s\"%s\":%" PRIu64, put++ ? "," : "", rule_name(rule),
                       all->totals[rule]);
    }
    text_put(out, "},\n \"unchecked\":[");
    for (size_t i = 0; result->unchecked[i]; i++) {
        text_put(out, i ? "," : "");
        put_json(out, result->unchecked[i]);
    }
    text_put(out, "]}\n");
}
