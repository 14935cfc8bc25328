#include "commands/explain/internal.h"

#include <stdlib.h>

enum { OBSERVERS_EXPLAINED = 4, GROUPS_LISTED = 15, MEMBERS_NAMED = 2 };

bool is_summed_up(const at_time *found)
{
    return !found->all && found->steps.count > OBSERVERS_EXPLAINED;
}

/* Why an eligible candidate is not the target. */
static void say_shortfall(text *out, const step *step, size_t place)
{
    float score = step->trace.values[place].score;
    float acquire = step->profile->prepared.profile.acquire;
    uint64_t id = step->inputs.candidates[place].id;
    if (id == step->decision.previous) {
        text_print(out, "has just been let go (%s)", reason_word(step->decision.reason));
    } else if (score < acquire) {
        text_print(out, "is not the target: its %.*f is under the %s acquire threshold",
                   decimals_between(score, acquire), score, as_score(acquire).text);
    } else if (id == step->decision.noticing ||
               (id == step->trace.challenger && id == step->trace.leader)) {
        text_put(out, "is not the target: ");
        say_reason(out, step);
    } else {
        bool challenges = id == step->trace.challenger;
        const char *rival = challenges ? step->named.leader : step->named.challenger;
        float theirs = challenges ? step->trace.leader_score : step->trace.challenger_score;
        text_print(out, "qualifies at %.2f, but %s ranks higher%s", score,
                   rival ? rival : "another",
                   score > theirs    ? " by priority"
                   : score == theirs ? " with an equal score"
                                     : "");
    }
}

static void say_outcome(text *out, const at_time *found, const step *step, size_t place)
{
    const char *name = place == NOT_FOUND ? found->candidate : step->names[place];
    bool is_target = place == NOT_FOUND
                         ? same_text(name, step->named.target)
                         : step->decision.selected &&
                               step->inputs.candidates[place].id == step->decision.selected;
    text_print(out, "%s ", name);
    if (found->detail != IE_DETAIL_FULL)
        text_print(out, "is %sthe target. Its sum needs a trace of detail \"inputs\" or \"full\"",
                   is_target ? "" : "not ");
    else if (place == NOT_FOUND)
        text_print(out, "is not among the candidates at this step%s",
                   is_target ? ", and is kept on grace" : "");
    else if (is_target)
        text_put(out, step->decision.reason == IE_LOST_GRACE ? "is the target on grace alone"
                                                             : "is the target");
    else
        say_shortfall(out, step, place);
    text_put(out, ends_with(text_string(out), ".") ? "" : ".");
    if (place != NOT_FOUND && step->trace.values && is_unasked(step, place))
        text_print(out, " The game was never asked how well %s perceives it, so %s.",
                   step->observer_name,
                   is_target ? "that is a guess" : "this is how it fares in full view");
}

static bool has_unasked(const step *step)
{
    for (size_t place = 0; place < step->inputs.count; place++) {
        if (is_unasked(step, place))
            return true;
    }
    return false;
}

static void explain_candidate(text *out, const at_time *found, const step *step,
                              const what_ifs *changes)
{
    size_t place = find_candidate(step, found->candidate);
    text words = {0};
    text_put(out, "\n");
    if (place == NOT_FOUND || step->trace.values[place].eligibility == IE_ELIGIBLE ||
        changes->was_selected)
        say_outcome(&words, found, step, place);
    put_paragraph(out, "", &words);
    if (place != NOT_FOUND)
        explain_sum(out, step, place, found->tags);
    if (place == NOT_FOUND && !changes->list.count)
        return;
    text_put(out, "\n");
    show_what_ifs(out, place == NOT_FOUND ? found->candidate : step->names[place], changes);
    if (changes->list.count && has_unasked(step))
        text_put(out, "These take it that what the game was never asked about is in full view.\n");
}

/* Observers that have one thing in common. */
typedef struct observer_group {
    const char *words;
    size_t count, order;
    const char *members[MEMBERS_NAMED];
} observer_group;

static void say_group(text *out, const at_time *found, const step *step)
{
    const char *target = target_after(step);
    size_t place =
        found->candidate && step->trace.values ? find_candidate(step, found->candidate) : NOT_FOUND;
    if (place == NOT_FOUND || same_text(step->names[place], target)) {
        text_print(out, "looking at %s", or_nothing(target));
        return;
    }
    const ie_values *values = &step->trace.values[place];
    text_print(out, "%s ", step->names[place]);
    if (is_unasked(step, place))
        text_print(out, "was never asked about: %s",
                   values->score < step->profile->prepared.profile.acquire ? "under acquire"
                                                                           : "outranked");
    else if (values->eligibility != IE_ELIGIBLE)
        say_eligibility(out, (ie_eligibility)values->eligibility, ie_entry_of(step->hidden, place));
    else if (values->score < step->profile->prepared.profile.acquire)
        text_put(out, "scores under acquire");
    else if (step->inputs.candidates[place].id == step->decision.noticing)
        text_put(out, "has been noticed, and not yet taken");
    else
        text_print(out, "is passed over for %s", or_nothing(target));
}

static int largest_first(const void *first, const void *second)
{
    const observer_group *a = first, *b = second;
    return a->count != b->count ? ORDER(b->count, a->count) : ORDER(a->order, b->order);
}

static void put_group(text *out, const observer_group *group)
{
    text_print(out, "%7zu  ", group->count);
    text_pad(out, group->words, 42);
    text_style(out, DIM);
    for (size_t i = 0; i < group->count && i < MEMBERS_NAMED; i++)
        text_print(out, "%s%s", i ? ", " : "  ", group->members[i]);
    text_put(out, group->count > MEMBERS_NAMED ? ", ..." : "");
    text_style(out, PLAIN);
    text_put(out, "\n");
}

void show_groups(text *out, const at_time *found, bool only_the_others)
{
    ARRAY(observer_group) groups = {0};
    names kinds = {0};
    EACH (const last_step, each, found->steps) {
        if (only_the_others && same_text(target_after(&each->kept.step), found->candidate))
            continue;
        text words = {0};
        say_group(&words, found, &each->kept.step);
        size_t number = names_add(&kinds, text_string(&words));
        observer_group *own = &AT(groups, number);
        own->words = kinds.items[number];
        own->order = number;
        if (own->count < MEMBERS_NAMED)
            own->members[own->count] = each->kept.step.observer_name;
        own->count++;
        text_free(&words);
    }
    sort(groups.items, groups.count, sizeof(observer_group), largest_first);
    for (size_t i = 0; i < groups.count && i < GROUPS_LISTED; i++)
        put_group(out, &groups.items[i]);
    if (groups.count > GROUPS_LISTED)
        text_print(out, "         and %zu smaller groups\n", groups.count - GROUPS_LISTED);
    names_free(&kinds);
    free(groups.items);
}

static void show_gone(text *out, const at_time *found)
{
    text_put(out, found->gone.count && found->steps.count ? "\n" : "");
    if (!found->all && found->gone.count > OBSERVERS_EXPLAINED) {
        text_print(out, "%zu observers had left by %s s.\n", found->gone.count,
                   as_seconds(found->at_ms).text);
        return;
    }
    EACH (const gone_observer, each, found->gone)
        text_print(out, "%s is not there at %s s: it left at %s s.\n", each->name,
                   as_seconds(found->at_ms).text, as_seconds(each->left_ms).text);
}

void show_at_time(text *out, const at_time *found)
{
    spelled asked = as_seconds(found->at_ms);
    if (is_summed_up(found)) {
        text_print(out, "%zu observers at %s s:\n", found->steps.count, asked.text);
        show_groups(out, found, false);
        show_gone(out, found);
        text_put(out, "\n--observer NAME explains one of them, and --all each.\n");
        return;
    }
    for (size_t i = 0; i < found->steps.count; i++) {
        const last_step *each = &found->steps.items[i];
        const step *step = &each->kept.step;
        size_t place = found->candidate ? find_candidate(step, found->candidate) : NOT_FOUND;
        text_put(out, i ? "\n" : "");
        if (step->inputs.now_ms != found->at_ms)
            text_print(out, "The last %s by %s s:\n",
                       found->detail == IE_DETAIL_CHANGES ? "change" : "step", asked.text);
        explain_step(out, step,
                     &(step_notes){found->tags, onset_of(each),
                                   place == NOT_FOUND ? NULL : step->names[place],
                                   found->all ? SIZE_MAX : 0});
        if (found->candidate && step->status == IE_OK)
            explain_candidate(out, found, step, &each->what_ifs);
    }
    show_gone(out, found);
    if (found->detail != IE_DETAIL_CHANGES || (found->gone.count && !found->steps.count))
        return;
    text_put(out, found->steps.count ? "\nNothing changed since." : "Nothing had changed yet.");
    text_put(out, " This trace holds only changes, and no scores.\n");
}
