#include "commands/explain/at_time_text.h"
#include "commands/explain/candidate_history.h"
#include "commands/explain/explain.h"
#include "commands/explain/what_if_text.h"
#include "tool/words/words.h"

#include <inttypes.h>
#include <stdlib.h>

static void put_decision(text *out, const step *step)
{
    text words = {0};
    put_name_member(out, "decision", decision_word(step->decision.kind));
    put_name_member(out, "reason", reason_word(step->decision.reason));
    put_name_member(out, "previous", step->named.previous);
    say_reason(&words, step);
    put_words_member(out, "words", &words);
}

static void put_onset(text *out, const step *step, const struct step *onset)
{
    int64_t since_ms;
    bool known = target_held_since(step, onset, &since_ms);
    put_whole_or_null(out, "since_ms", known, since_ms);
    put_key(out, ",\n  ", "began");
    if (onset) {
        text_print(out, "{\"t_ms\": %" PRId64, onset->inputs.now_ms);
        put_decision(out, onset);
    }
    text_put(out, onset ? "}" : "null");
}

static void put_standing(text *out, const step *step)
{
    const ie_profile *profile = &step->profile->prepared.profile;
    put_text_member(out, ",\n  ", "profile", step->profile->name);
    put_name_member(out, "context", step->context);
    put_float_member(out, "acquire", profile->acquire);
    put_float_member(out, "release", profile->release);
    put_float_member(out, "score", step->decision.score);
    put_float_member(out, "current_score", step->trace.current_score);
    put_name_member(out, "challenger", step->named.challenger);
    put_float_member(out, "challenger_score", step->trace.challenger_score);
    put_whole_member(out, "dwell_left_ms", step->trace.dwell_left_ms);
    put_whole_member(out, "grace_left_ms", step->trace.grace_left_ms);
}

/* Leaves the object open. */
static void put_sum(text *out, const step *step, size_t place, const tag_table *tags)
{
    text words = {0};
    put_text_member(out, "{", "name", step->names[place]);
    text_print(out, ", \"id\": \"%" PRIu64 "\"", step->inputs.candidates[place].id);
    put_name_member(out, "eligibility", eligibility_word(step->trace.values[place].eligibility));
    put_name_member(out, "hidden", ie_entry_of(step->hidden, place));
    put_whole_member(out, "priority", step->inputs.candidates[place].priority);
    put_float_member(out, "attraction", step->inputs.candidates[place].attraction);
    put_float_member(out, "salience", step->inputs.candidates[place].salience);
    put_float_member(out, "affinity", step->trace.values[place].affinity);
    put_double_member(out, "distance", step->trace.values[place].distance);
    for (term each = 0; each < TERM_COUNT; each++) {
        if (each == TERM_NOVELTY)
            put_double_member(out, term_key(each), term_value(step, place, each));
        else
            put_float_member(out, term_key(each), (float)term_value(step, place, each));
    }
    say_sum(&words, step, place, tags);
    put_words_member(out, "words", &words);
}

static void put_candidates(text *out, const step *step, const tag_table *tags)
{
    size_t *places = rank_candidates(step);
    text_put(out, ",\n  \"candidates\": [");
    for (size_t i = 0; i < step->inputs.count; i++) {
        text_put(out, i ? ",\n   " : "\n   ");
        put_sum(out, step, places[i], tags);
        text_put(out, "}");
    }
    text_put(out, "]");
    free(places);
}

static void put_candidate(text *out, const explained *moment, const step *step,
                          const what_ifs *changes)
{
    size_t place = find_candidate(step, moment->candidate);
    cost most;
    put_key(out, ",\n  ", "candidate");
    if (place == NOT_FOUND)
        put_text_member(out, "{", "name", moment->candidate);
    else
        put_sum(out, step, place, moment->tags);
    bool has_cost = place != NOT_FOUND && step->trace.values[place].eligibility == IE_ELIGIBLE &&
                    costliest_factor(step, place, &most);
    put_flag_member(out, "present", place != NOT_FOUND);
    put_flag_member(out, "selected", changes->was_selected);
    put_name_member(out, "costliest", has_cost ? term_key(most.factor) : NULL);
    put_key(out, ",\n   ", "what_ifs");
    put_what_ifs_json(out, step, changes, moment->tags);
    text_put(out, "}");
}

static void put_glimpse(text *out, const explained *moment, size_t index)
{
    const glimpse *each = &moment->snapshot->glimpses.items[index];
    const step *step = &each->last.step;
    put_text_member(out, index ? ",\n {" : "\n {", "observer", step->observer_name);
    put_whole_member(out, "t_ms", step->inputs.now_ms);
    put_name_member(out, "status", ie_status_name(step->status));
    put_name_member(out, "target", target_after(step));
    if (step->status == IE_OK) {
        put_decision(out, step);
        put_onset(out, step, onset_of(each));
    }
    if (step->status == IE_OK && step->profile)
        put_standing(out, step);
    if (step->status == IE_OK && moment->detail == IE_DETAIL_FULL) {
        put_candidates(out, step, moment->tags);
        if (moment->candidate)
            put_candidate(out, moment, step, &moment->what_ifs[index]);
    }
    text_put(out, "}");
}

void put_snapshot_json(text *out, const explained *moment)
{
    text_print(out, "{\"at_ms\": %" PRId64, moment->snapshot->at_ms);
    put_name_member(out, "detail", detail_word((int)moment->detail));
    text_put(out, ", \"steps\": [");
    for (size_t i = 0; i < moment->snapshot->glimpses.count; i++)
        put_glimpse(out, moment, i);
    text_put(out, "]}\n");
}
