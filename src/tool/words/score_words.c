#include "tool/words/words.h"

spelled as_score(float value)
{
    spelled made = as_float(value);
    if (strlen(made.text) < strlen("0.00"))
        snprintf(made.text, sizeof made.text, "%.2f", value);
    return made;
}

static ie_context context_of(const step *step)
{
    const ie_profile *profile = profile_of(step);
    size_t index = step->inputs.observer.context;
    return index < profile->context_count ? profile->contexts[index] : ie_context_default();
}

static void say_tags(text *out, uint64_t mask, const tag_table *tags)
{
    const char *before = "";
    for (unsigned bit = 0; bit < tags->count; bit++) {
        if (mask >> bit & 1) {
            text_print(out, "%s\"%s\"", before, tags->names[bit]);
            before = " and ";
        }
    }
}

static float cutoff_of(const step *step, const ie_candidate *candidate)
{
    return candidate->max_distance > 0 ? candidate->max_distance : profile_of(step)->max_range;
}

static const char *cutoff_name(const ie_candidate *candidate)
{
    return candidate->max_distance > 0 ? "its max_distance" : "max_range";
}

static void say_distance(text *out, const step *step, size_t place)
{
    const ie_candidate *candidate = &step->inputs.candidates[place];
    if (candidate->kind != IE_POINT) {
        text_put(out, "it has no position");
        return;
    }
    float full_range = profile_of(step)->full_range, cutoff = cutoff_of(step, candidate);
    text_print(out, "%s away; ", as_rounded(step->trace.values[place].distance, 2).text);
    if (full_range < cutoff)
        text_print(out, "fades from full_range %s ", as_float(full_range).text);
    else
        text_put(out, "full all the way ");
    text_print(out, "to %s %s", cutoff_name(candidate), as_float(cutoff).text);
}

static void say_angle(text *out, const step *step, size_t place)
{
    if (step->inputs.candidates[place].kind == IE_NON_SPATIAL) {
        text_put(out, "it has no direction");
        return;
    }
    double degrees = degrees_off_forward(step, place);
    text_print(out, "%.0f degree%s off forward; angle_floor %s, angle_sharpness %s", degrees,
               plural((uint64_t)degrees), as_float(profile_of(step)->angle_floor).text,
               as_float(profile_of(step)->angle_sharpness).text);
}

static void say_preference(text *out, const step *step, size_t place, const tag_table *tags)
{
    const ie_candidate *candidate = &step->inputs.candidates[place];
    const ie_profile *profile = profile_of(step);
    ie_context context = context_of(step);
    size_t tag = deciding_tag(&context, candidate->tags, tags);
    text_print(out, "attraction %.2f, salience %.2f, affinity %.2f (%s)", candidate->attraction,
               candidate->salience, step->trace.values[place].affinity,
               tag == NOT_FOUND ? "fallback" : tags->names[tag]);
    if (profile->attraction_weight != profile->salience_weight ||
        profile->salience_weight != profile->affinity_weight)
        text_print(out, ", weighted %s:%s:%s", as_float(profile->attraction_weight).text,
                   as_float(profile->salience_weight).text,
                   as_float(profile->affinity_weight).text);
}

static void say_novelty(text *out, const step *step, size_t place)
{
    const ie_candidate *candidate = &step->inputs.candidates[place];
    const ie_values *values = &step->trace.values[place];
    if (candidate->event_strength == 0) {
        text_put(out, "no event");
        return;
    }
    text_print(out, "novelty_beta %s x gate %.2f x event %.2f (strength %s at %s s",
               as_float(profile_of(step)->novelty_beta).text, values->novelty_gate,
               values->event_novelty, as_rounded(candidate->event_strength, 2).text,
               as_seconds(candidate->event_time_ms).text);
    if (candidate->event_repeats && profile_of(step)->habituation > 0)
        text_print(out, "; habituation %s on %d repeat%s",
                   as_float(profile_of(step)->habituation).text, candidate->event_repeats,
                   plural(candidate->event_repeats));
    text_put(out, ")");
}

void say_term(text *out, const step *step, size_t place, term term, const tag_table *tags)
{
    const ie_values *values = &step->trace.values[place];
    if (term == TERM_DISTANCE_GATE)
        say_distance(out, step, place);
    else if (term == TERM_ANGLE_GATE)
        say_angle(out, step, place);
    else if (term == TERM_PERCEPTION && is_unasked(step, place))
        text_put(out, "the game was never asked, so this is the most that it can be");
    else if (term == TERM_PERCEPTION)
        text_put(out, term_value(step, place, term) < 1 ? "partly perceived" : "fully perceived");
    else if (term == TERM_PREFERENCE)
        say_preference(out, step, place, tags);
    else if (term == TERM_RAW)
        text_put(out, "the product of those four");
    else if (term == TERM_NOVELTY)
        say_novelty(out, step, place);
    else
        text_print(out, "raw + novelty%s", values->raw + values->novelty > 1 ? ", cut to 1" : "");
}

static void say_bad_number(text *out, const ie_candidate *candidate)
{
    const struct {
        const char *name;
        float value;
    } units[] = {{"attraction", candidate->attraction},
                 {"salience", candidate->salience},
                 {"perception", candidate->perception},
                 {"event strength", candidate->event_strength},
                 {"event directionality", candidate->event_directionality}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (!ie_is_unit(units[i].value)) {
            text_print(out, ": %s is %s, not from 0 to 1", units[i].name,
                       as_float(units[i].value).text);
            return;
        }
    }
}

static void say_rest(text *out, const step *step, uint64_t id)
{
    for (size_t i = 0; i < IE_MAX_RESTING; i++) {
        if (step->before.resting[i].id == id)
            text_print(out, " (let go at %s s; look_away is %s s%s)",
                       as_seconds(step->before.resting[i].since_ms).text,
                       as_seconds(profile_of(step)->look_away_ms).text,
                       profile_of(step)->variety > 0 ? ", and varies" : "");
    }
}

void say_ineligible(text *out, const step *step, size_t place, const tag_table *tags)
{
    const ie_candidate *candidate = &step->inputs.candidates[place];
    const ie_values *values = &step->trace.values[place];
    ie_eligibility why = (ie_eligibility)values->eligibility;
    if (why == IE_MISSING_REQUIRED_TAG || why == IE_EXCLUDED_TAG) {
        bool lacks = why == IE_MISSING_REQUIRED_TAG;
        ie_context context = context_of(step);
        text_put(out, lacks ? "lacks the tag " : "has the tag ");
        say_tags(out,
                 lacks ? context.required_tags & ~candidate->tags
                       : context.excluded_tags & candidate->tags,
                 tags);
        text_print(out, ", which the context %s %s", step->context ? step->context : "in force",
                   lacks ? "requires" : "excludes");
    } else if (why == IE_TAKEN) {
        text_print(out, "is taken: it has %d watcher%s, and its max_watchers is %d",
                   candidate->watchers, plural(candidate->watchers), candidate->max_watchers);
    } else {
        say_eligibility(out, why, ie_entry_of(step->hidden, place));
    }
    if (why == IE_OUT_OF_RANGE) {
        float cutoff = cutoff_of(step, candidate);
        text_print(out, ": %s away, and %s is %s",
                   as_rounded(values->distance, decimals_between(values->distance, cutoff)).text,
                   cutoff_name(candidate), as_float(cutoff).text);
    } else if (why == IE_INVALID_EVENT && candidate->event_time_ms > step->inputs.now_ms) {
        text_print(out, ": its time, %s s, is still to come",
                   as_seconds(candidate->event_time_ms).text);
    } else if (why == IE_INVALID_VALUE || why == IE_INVALID_EVENT) {
        say_bad_number(out, candidate);
    } else if (why == IE_RESTING) {
        say_rest(out, step, candidate->id);
    }
}

static term lowest_factor(const step *step, size_t place)
{
    term lowest = 0;
    for (term each = 0; each < TERM_RAW; each++) {
        if (term_value(step, place, each) < term_value(step, place, lowest))
            lowest = each;
    }
    return lowest;
}

void say_sum(text *out, const step *step, size_t place, const tag_table *tags)
{
    const ie_values *values = &step->trace.values[place];
    const char *name = step->names[place];
    if (values->eligibility != IE_ELIGIBLE) {
        text_print(out, "%s ", name);
        say_ineligible(out, step, place, tags);
        text_put(out, ".");
        return;
    }
    if (novelty_shows(values))
        text_print(out, "Novelty adds %.2f to the raw %.2f of %s", values->novelty, values->raw,
                   name);
    else
        text_print(out, "%s scores %s%.2f", name, is_unasked(step, place) ? "at most " : "",
                   values->score);
    term lowest = lowest_factor(step, place);
    if (term_value(step, place, lowest) < 1)
        text_print(out, " (%s %.2f)", term_label(lowest), term_value(step, place, lowest));
    text_put(out, ".");
}

void explain_sum(text *out, const step *step, size_t place, const tag_table *tags)
{
    text words = {0};
    cost most;
    if (step->trace.values[place].eligibility != IE_ELIGIBLE) {
        say_sum(&words, step, place, tags);
        text_print(&words, " That makes it ineligible (%s).",
                   eligibility_word(step->trace.values[place].eligibility));
        put_paragraph(out, "", &words);
        return;
    }
    text_print(out, "The score of %s:\n", step->names[place]);
    for (term each = 0; each < TERM_COUNT; each++) {
        text_print(out, "  %c %-13s  %.3f  ", " xxx=+="[each], term_label(each),
                   term_value(step, place, each));
        text_style(out, DIM);
        say_term(out, step, place, each, tags);
        text_style(out, PLAIN);
        text_put(out, "\n");
    }
    if (costliest_factor(step, place, &most))
        text_print(out, "The %s costs it most: with that at 1, it would score %.2f.\n",
                   term_label(most.factor), most.score_without);
}
