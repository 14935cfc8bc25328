#include "commands/explain/internal.h"

#include <stdlib.h>

static void put_decision(json_writer *json, const step *step)
{
    text words = {0};
    json_string(json, "decision", decision_word(step->decision.kind));
    json_string(json, "reason", reason_word(step->decision.reason));
    json_string(json, "previous", step->named.previous);
    say_reason(&words, step);
    json_words(json, "words", &words);
}

static void put_onset(json_writer *json, const step *step, const struct step *onset)
{
    int64_t since_ms;
    bool known = target_held_since(step, onset, &since_ms);
    json_int_or_null(json, "since_ms", known, since_ms);
    if (!onset) {
        json_null(json_newline(json), "began");
        return;
    }
    json_object(json_newline(json), "began");
    json_int(json, "t_ms", onset->inputs.now_ms);
    put_decision(json, onset);
    json_close(json);
}

static void put_policy(json_writer *json, const step *step)
{
    const ie_profile *profile = &step->profile->prepared.profile;
    json_string(json_newline(json), "profile", step->profile->name);
    json_string(json, "context", step->context);
    json_float(json, "acquire", profile->acquire);
    json_float(json, "release", profile->release);
    json_float(json, "score", step->decision.score);
    json_float(json, "current_score", step->trace.current_score);
    json_string(json, "challenger", step->named.challenger);
    json_float(json, "challenger_score", step->trace.challenger_score);
    json_int(json, "dwell_left_ms", step->trace.dwell_left_ms);
    json_int(json, "grace_left_ms", step->trace.grace_left_ms);
    if (step->decision.noticing) {
        json_string(json, "noticing", step->named.challenger);
        json_float(json, "awareness", step->decision.awareness);
    }
}

static void put_sum(json_writer *json, const step *step, size_t place, const tag_table *tags)
{
    const ie_candidate *candidate = &step->inputs.candidates[place];
    const ie_values *values = &step->trace.values[place];
    text words = {0};
    json_string(json, "name", step->names[place]);
    json_id(json, "id", candidate->id);
    json_string(json, "eligibility", eligibility_word(values->eligibility));
    json_string(json, "hidden", ie_entry_of(step->hidden, place));
    if (step->unasked)
        json_bool(json, "unasked", is_unasked(step, place));
    json_int(json, "priority", candidate->priority);
    json_float(json, "attraction", candidate->attraction);
    json_float(json, "salience", candidate->salience);
    json_float(json, "affinity", values->affinity);
    json_double(json, "distance", values->distance);
    for (term each = 0; each < TERM_COUNT; each++) {
        if (each == TERM_NOVELTY)
            json_double(json, term_key(each), values->novelty);
        else
            json_float(json, term_key(each), (float)term_value(step, place, each));
    }
    say_sum(&words, step, place, tags);
    json_words(json, "words", &words);
}

static void put_candidates(json_writer *json, const step *step, const tag_table *tags)
{
    size_t *places = rank_candidates(step);
    json_list(json_newline(json), "candidates");
    for (size_t i = 0; i < step->inputs.count; i++) {
        json_object(json_newline(json), NULL);
        put_sum(json, step, places[i], tags);
        json_close(json);
    }
    json_close(json);
    free(places);
}

static void put_candidate(json_writer *json, const at_time *found, const last_step *last)
{
    const step *step = &last->kept.step;
    size_t place = find_candidate(step, found->candidate);
    cost most;
    json_object(json_newline(json), "candidate");
    if (place == NOT_FOUND)
        json_string(json, "name", found->candidate);
    else
        put_sum(json, step, place, found->tags);
    bool has_cost = place != NOT_FOUND && step->trace.values[place].eligibility == IE_ELIGIBLE &&
                    costliest_factor(step, place, &most);
    json_bool(json, "present", place != NOT_FOUND);
    json_bool(json, "selected", last->what_ifs.was_selected);
    json_string(json, "costliest", has_cost ? term_key(most.factor) : NULL);
    put_what_ifs_json(json_newline(json), &last->what_ifs);
    json_close(json);
}

static void put_last_step(json_writer *json, const at_time *found, const last_step *last)
{
    const step *step = &last->kept.step;
    json_string(json, "observer", step->observer_name);
    json_int(json, "t_ms", step->inputs.now_ms);
    json_string(json, "status", ie_status_name(step->status));
    json_string(json, "target", target_after(step));
    if (step->status != IE_OK)
        return;
    put_decision(json, step);
    put_onset(json, step, onset_of(last));
    if (step->profile)
        put_policy(json, step);
    if (found->detail == IE_DETAIL_FULL)
        put_candidates(json, step, found->tags);
    if (found->detail == IE_DETAIL_FULL && found->candidate)
        put_candidate(json, found, last);
}

void put_at_time_json(text *out, const at_time *found)
{
    json_writer json = {out, .spaced = true, .indent = 1, .outdent = 1};
    json_object(&json, NULL);
    json_int(&json, "at_ms", found->at_ms);
    if (found->part)
        json_count(&json, "part", found->part);
    json_string(&json, "detail", detail_word((int)found->detail));
    json_list(&json, "steps");
    EACH (const last_step, last, found->steps) {
        json_object(json_newline(&json), NULL);
        put_last_step(&json, found, last);
        json_close(&json);
    }
    json_close(&json);
    if (found->gone.count)
        json_list(&json, "gone");
    EACH (const gone_observer, each, found->gone) {
        json_object(json_newline(&json), NULL);
        json_string(&json, "observer", each->name);
        json_int(&json, "t_ms", each->left_ms);
        json_close(&json);
    }
    json_end(&json);
}
