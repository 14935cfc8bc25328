#include "commands/explain/internal.h"

static bool has_values(const step *step)
{
    return step->trace.values && step->inputs.candidates;
}

static void put_reason(text *out, const step *step)
{
    text words = {0};
    say_reason(&words, step);
    put_paragraph(out, "  ", &words);
}

static void put_decision(text *out, const step *step)
{
    static const char *const verbs[] = {[IE_NONE] = "is chosen",
                                        [IE_ACQUIRE] = "is chosen",
                                        [IE_KEEP] = "is kept",
                                        [IE_SWITCH] = "takes over",
                                        [IE_CLEAR] = "is let go"};
    const char *who = step->decision.kind == IE_CLEAR ? step->named.previous : step->named.target;
    text_print(out, "%s %s (%s, %s):\n", who ? who : "Nothing", verbs[step->decision.kind],
               decision_word(step->decision.kind), reason_word(step->decision.reason));
    put_reason(out, step);
}

static void put_heading(text *out, const step *step)
{
    print_styled(out, BOLD, "%s at %s s", step->observer_name,
                 as_seconds(step->inputs.now_ms).text);
    if (step->profile)
        text_print(out, ", profile %s", step->profile->name);
    if (step->profile && step->context)
        text_print(out, ", context %s", step->context);
    text_put(out, "\n");
}

bool target_held_since(const step *step, const struct step *onset, int64_t *since_ms)
{
    if (step_is_change(step))
        *since_ms = step->inputs.now_ms;
    else
        *since_ms = onset ? onset->inputs.now_ms : step->before.chosen_ms;
    return step_is_change(step) || onset || (step->before.target && !step_is_unwritten(step));
}

static void put_target(text *out, const step *step, const step_notes *notes)
{
    const struct step *onset = step_is_change(step) ? NULL : notes->onset;
    int64_t since_ms;
    text_print(out, "Looks at %s", or_nothing(step->named.target));
    if (step_is_change(step))
        text_put(out, ", from this step on");
    else if (target_held_since(step, onset, &since_ms))
        text_print(out, ", since %s s", as_seconds(since_ms).text);
    if (onset) {
        text_print(out, " (%s, %s):\n", decision_word(onset->decision.kind),
                   reason_word(onset->decision.reason));
        put_reason(out, onset);
    } else {
        text_put(out, ".\n");
    }
}

/* What the reason leaves out: just why a target is ineligible, or how much of it is novelty. */
static void put_particulars(text *out, const step *step, uint64_t id, const step_notes *notes)
{
    size_t place = id ? step_find_id(step, id) : NOT_FOUND;
    if (place == NOT_FOUND)
        return;
    const ie_values *values = &step->trace.values[place];
    bool is_news = values->eligibility == IE_NOT_PERCEIVED
                       ? step->decision.lost && ie_entry_of(step->hidden, place)
                       : values->eligibility != IE_ELIGIBLE && values->eligibility != IE_DISABLED;
    text words = {0};
    if (is_news || (id == step->decision.selected && novelty_shows(values)))
        say_sum(&words, step, place, notes->tags);
    put_paragraph(out, "  ", &words);
}

static void put_last_sighting(text *out, const step *step)
{
    if (!step->decision.lost || !step->decision.last_seen || !step->named.previous)
        return;
    text words = {0};
    text_print(&words, "%s was last seen at ", step->named.previous);
    say_vector(&words, step->decision.last_position, 2);
    text_put(&words, ", moving by ");
    say_vector(&words, step->decision.last_velocity, 2);
    text_put(&words, " a second.");
    put_paragraph(out, "  ", &words);
}

void explain_step(text *out, const step *step, const step_notes *notes)
{
    text words = {0};
    put_heading(out, step);
    if (step->status != IE_OK) {
        text_print(&words, "The step failed (%s) and changed nothing: the target is still %s.",
                   ie_status_name(step->status), or_nothing(step->named.previous));
        put_paragraph(out, "", &words);
        return;
    }
    put_target(out, step, notes);
    if (step->origin == IE_MEMORY_RESET)
        text_put(out, "Its memory was reset just before this step.\n");
    put_decision(out, step);
    if (has_values(step) && step->decision.kind != IE_KEEP)
        put_particulars(out, step, step->decision.previous, notes);
    if (has_values(step))
        put_particulars(out, step, step->decision.selected, notes);
    put_last_sighting(out, step);
    if (step->profile)
        draw_score_bars(out, step, notes);
}
