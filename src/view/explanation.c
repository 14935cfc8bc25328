#include "view/explanation.h"

#include "support/numbers.h"
#include "view/paragraph.h"
#include "view/score_bars.h"
#include "view/sentences.h"
#include "view/sum_words.h"

static bool has_values(const step *step)
{
    return step->trace.values && step->inputs.candidates;
}

static void say_decision(text *words, const step *step)
{
    static const char *const verbs[] = {[IE_NONE] = "is chosen",
                                        [IE_ACQUIRE] = "is chosen",
                                        [IE_KEEP] = "is kept",
                                        [IE_SWITCH] = "takes over",
                                        [IE_CLEAR] = "is let go"};
    const char *who = step->decision.kind == IE_CLEAR ? step->cast.previous : step->cast.target;
    text_print(words, "%s %s (%s, %s): ", who ? who : "Nothing", verbs[step->decision.kind],
               decision_word(step->decision.kind), reason_word(step->decision.reason));
    say_reason(words, step);
}

static void put_heading(text *out, const step *step, const step_notes *notes)
{
    text_put(out, notes->indent);
    text_style(out, BOLD);
    text_print(out, "%s at %s s", step->observer_name, as_seconds(step->inputs.now_ms).text);
    text_style(out, PLAIN);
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
    return step_is_change(step) || onset || step->before.target;
}

static void put_target(text *out, const step *step, const step_notes *notes)
{
    text words = {0};
    int64_t since_ms;
    text_print(&words, "Looks at %s", step->cast.target ? step->cast.target : "nothing");
    if (step_is_change(step))
        text_put(&words, ", from this step on");
    else if (target_held_since(step, notes->onset, &since_ms))
        text_print(&words, ", since %s s", as_seconds(since_ms).text);
    if (notes->onset && !step_is_change(step)) {
        text_put(&words, ". At that time: ");
        say_reason(&words, notes->onset);
    } else {
        text_put(&words, ".");
    }
    put_paragraph(out, notes->indent, &words);
}

/* The particulars of why the target of before is out of the running. */
static void put_fate_of_previous(text *out, const step *step, const step_notes *notes)
{
    size_t place = step_find_id(step, step->decision.previous);
    if (!step->decision.previous || place == NOT_FOUND ||
        step->trace.values[place].eligibility == IE_ELIGIBLE)
        return;
    text words = {0};
    say_sum(&words, step, place, notes->tags);
    put_paragraph(out, notes->indent, &words);
}

static void put_novelty(text *out, const step *step, const step_notes *notes)
{
    size_t place = step_find_id(step, step->decision.selected);
    if (!step->decision.selected || place == NOT_FOUND ||
        !novelty_shows(&step->trace.values[place]))
        return;
    text words = {0};
    say_sum(&words, step, place, notes->tags);
    put_paragraph(out, notes->indent, &words);
}

static void say_vector(text *words, ie_vector vector)
{
    text_print(words, "(%s, %s, %s)", as_rounded(vector.x, 2).text, as_rounded(vector.y, 2).text,
               as_rounded(vector.z, 2).text);
}

static void put_last_sighting(text *out, const step *step, const step_notes *notes)
{
    if (!step->decision.lost || !step->decision.last_seen || !step->cast.previous)
        return;
    text words = {0};
    text_print(&words, "%s was last seen at ", step->cast.previous);
    say_vector(&words, step->decision.last_position);
    text_put(&words, ", moving by ");
    say_vector(&words, step->decision.last_velocity);
    text_put(&words, " a second.");
    put_paragraph(out, notes->indent, &words);
}

void explain_step(text *out, const step *step, const step_notes *notes)
{
    step_notes own = *notes;
    own.indent = own.indent ? own.indent : "";
    text words = {0};
    put_heading(out, step, &own);
    if (step->status != IE_OK) {
        text_print(&words, "The step failed (%s) and changed nothing: the target is still %s.",
                   status_word(step->status),
                   step->cast.previous ? step->cast.previous : "nothing");
        put_paragraph(out, own.indent, &words);
        return;
    }
    put_target(out, step, &own);
    if (step->origin == IE_MEMORY_RESET)
        text_print(out, "%sIts memory was reset just before this step.\n", own.indent);
    say_decision(&words, step);
    put_paragraph(out, own.indent, &words);
    if (has_values(step)) {
        put_fate_of_previous(out, step, &own);
        put_novelty(out, step, &own);
    }
    put_last_sighting(out, step, &own);
    if (step->profile)
        draw_score_bars(out, step, &own);
}
