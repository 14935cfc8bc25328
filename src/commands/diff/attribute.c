#include "commands/diff/attribute.h"
#include "commands/diff/minimal_settings.h"

#include <stdlib.h>

#define NO_SUCH_ID (UINT64_MAX / 2) /* the largest ids stand in for names in traces */

/* What is known of one observer. */
typedef struct history {
    const profile *listed[SIDES]; /* whose differences are in the comparison */
    const char *last_cause;
    bool differed_last;
} history;

/* The settings that one cause is made of. */
typedef struct blamed_settings {
    ARRAY(const char *) names;
} blamed_settings;

/* Empties the words, and returns the comparison's copy of them. */
static const char *keep_words(blame *blame)
{
    const char *kept = names_keep(&blame->found->pool, text_string(&blame->words));
    blame->words.size = 0;
    return kept;
}

static void list_setting(blame *blame, const char *name, const char *const values[SIDES])
{
    differing_setting *setting = comparison_setting(blame->found, name);
    for (int side = 0; side < SIDES; side++) {
        bool agrees = !setting->values[side] || same_text(setting->values[side], values[side]);
        setting->values[side] = agrees ? values[side] : "various";
    }
}

static void list_differences(blame *blame, const profile *const profiles[SIDES], size_t a, size_t b)
{
    differences differing;
    find_differences(&differing, (profile_in_context){profiles[SIDE_A], a, blame->tags[SIDE_A]},
                     (profile_in_context){profiles[SIDE_B], b, blame->tags[SIDE_B]});
    EACH (const difference, each, differing) {
        const char *values[SIDES];
        for (int side = 0; side < SIDES; side++) {
            put_difference_value(&blame->words, &differing, each, side);
            values[side] = keep_words(blame);
        }
        put_difference_name(&blame->words, &differing, each);
        list_setting(blame, keep_words(blame), values);
    }
}

static void list_settings(blame *blame, const profile *const profiles[SIDES])
{
    list_differences(blame, profiles, NOT_FOUND, NOT_FOUND);
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < profiles[side]->prepared.profile.context_count; i++) {
            const char *name = profiles[side]->context_names[i];
            size_t other = profile_find_context(profiles[!side], name);
            if (other == NOT_FOUND) {
                text_put(&blame->words, "contexts.");
                text_put(&blame->words, name);
                list_setting(blame, keep_words(blame),
                             (const char *[]){side ? "none" : "given", side ? "given" : "none"});
            } else if (side == SIDE_A) {
                list_differences(blame, profiles, i, other);
            }
        }
    }
}

static void notice_profiles(blame *blame, history *own, const step *const pair[SIDES])
{
    const profile *a = pair[SIDE_A]->profile, *b = pair[SIDE_B]->profile;
    if (own->listed[SIDE_A] == a && own->listed[SIDE_B] == b)
        return;
    own->listed[SIDE_A] = a;
    own->listed[SIDE_B] = b;
    list_settings(blame, own->listed);
    if (blame->desync)
        desync_profiles(blame->desync, pair);
}

static bool has_under_that_name(const step *own, const step *other)
{
    size_t place = step_find_id(own, other->decision.selected);
    return place != NOT_FOUND && same_text(own->names[place], other->named.target);
}

/* Two runs may give one thing two ids, and a game may give two things one name. */
static uint64_t id_of_their_target(const step *own, const step *other)
{
    const char *name = other->named.target;
    if (!name || has_under_that_name(own, other))
        return other->decision.selected;
    if (same_text(name, own->named.previous))
        return own->decision.previous;
    if (same_text(name, own->named.challenger))
        return own->trace.challenger;
    size_t place = step_find_name(own, name);
    return own->inputs.candidates && place != NOT_FOUND ? own->inputs.candidates[place].id
                                                        : NO_SUCH_ID;
}

static bool select_namesakes(const blame *blame, const step *a, const step *b)
{
    return a->status == IE_OK && b->status == IE_OK &&
           a->decision.selected != b->decision.selected &&
           (!blame->desync || has_under_that_name(a, b) || has_under_that_name(b, a));
}

static const char *name_cause(blame *blame, const differences *differing, const setting_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        text_put(&blame->words, i ? "+" : "");
        put_difference_name(&blame->words, differing, &differing->items[set->items[i]]);
    }
    const char *name = keep_words(blame);
    size_t number = names_add(&blame->cause_names, name);
    blamed_settings *parts = &AT(blame->causes, number);
    for (size_t i = parts->names.count; i < set->count; i++) {
        put_difference_name(&blame->words, differing, &differing->items[set->items[i]]);
        APPEND(parts->names) = keep_words(blame);
    }
    return name;
}

/* The optional fields, for grace and rest, turn on more than a step's two scores. */
static bool differ_in_thresholds_alone(const differences *differing)
{
    EACH (const difference, each, *differing) {
        if (!each->field ||
            (each->field->flags & (IE_FIELD_POLICY | IE_FIELD_OPTIONAL)) != IE_FIELD_POLICY)
            return false;
    }
    return true;
}

/* Takes settings into A; or into B, if only B has the inputs. NULL if no set will do. */
static const char *blame_settings(blame *blame, const step *const pair[SIDES], bool their_memory)
{
    int side = !pair[SIDE_A]->inputs.candidates && pair[SIDE_B]->inputs.candidates;
    const step *own = pair[side], *other = pair[!side];
    if (own->status != IE_OK || other->status != IE_OK)
        return NULL;
    differences differing;
    find_differences(
        &differing,
        (profile_in_context){own->profile, own->inputs.observer.context, blame->tags[side]},
        (profile_in_context){other->profile, other->inputs.observer.context, blame->tags[!side]});
    bool has_inputs = own->inputs.candidates || !own->inputs.count;
    if (!has_inputs && (their_memory || !differ_in_thresholds_alone(&differing)))
        return NULL;
    ie_candidate stand_ins[2];
    trial trial = has_inputs ? trial_open(own) : trial_open_on_scores(own, stand_ins);
    if (their_memory)
        trial.memory = other->before;
    cause found = find_cause(&trial, &differing, id_of_their_target(own, other));
    trial_close(&trial);
    blame->found->roughly_explained += found.is_rough && !their_memory;
    return found.settings.count ? name_cause(blame, &differing, &found.settings) : NULL;
}

static const char *blame_input(blame *blame, const step *const pair[SIDES], bool of_targets_only)
{
    bool differs =
        blame->desync && name_differing_input(blame->desync, pair, of_targets_only, &blame->words);
    return differs ? keep_words(blame) : NULL;
}

/* NULL leaves the step to inherit. */
static const char *own_cause(blame *blame, const history *own, const step *const pair[SIDES])
{
    bool in_one_context = !blame->desync || same_text(pair[SIDE_A]->context, pair[SIDE_B]->context);
    const char *cause = in_one_context ? blame_settings(blame, pair, false) : NULL;
    cause = cause ? cause : blame_input(blame, pair, true);
    if (cause || own->differed_last)
        return cause;
    /* Memories can part unseen, as when one side ends a rest sooner. */
    cause = blame_settings(blame, pair, true);
    cause = cause ? cause : blame_input(blame, pair, false);
    /* Through on_lost, one observer's profile can send another somewhere else. */
    const ie_observer *a = &pair[SIDE_A]->inputs.observer, *b = &pair[SIDE_B]->inputs.observer;
    bool moved = ie_length(ie_subtract(a->position, b->position)) > 0;
    return cause || !moved ? cause : names_keep(&blame->found->pool, "position");
}

/* All that a trace of changes can show is a reset or a memory that the other run lacks. */
static const char *cause_in_changes(blame *blame, const history *own, const step *const pair[SIDES])
{
    ie_origin a = pair[SIDE_A] ? pair[SIDE_A]->origin : IE_MEMORY_CONTINUED;
    ie_origin b = pair[SIDE_B] ? pair[SIDE_B]->origin : IE_MEMORY_CONTINUED;
    const char *cause = own->differed_last ? own->last_cause : UNKNOWN_CAUSE;
    if ((a == IE_MEMORY_RESET) != (b == IE_MEMORY_RESET))
        cause = "reset";
    else if (a == IE_MEMORY_LOADED && b == IE_MEMORY_LOADED &&
             !same_text(pair[SIDE_A]->named.previous, pair[SIDE_B]->named.previous))
        cause = "memory";
    return names_keep(&blame->found->pool, cause);
}

static void mark_settings(blame *blame, const char *cause)
{
    size_t number = names_find(&blame->cause_names, cause);
    if (number == NOT_FOUND)
        return;
    EACH (const char *const, name, blame->causes.items[number].names) {
        if (names_find(&blame->found->setting_names, *name) != NOT_FOUND)
            comparison_setting(blame->found, *name)->is_a_cause = true;
    }
}

void blame_step(blame *blame, size_t observer, const step *const pair[SIDES], bool shown,
                compared_step *compared)
{
    history *own = &AT(blame->observers, observer);
    const step *a = pair[SIDE_A], *b = pair[SIDE_B];
    bool has_profiles = a && b && a->profile && b->profile;
    if (has_profiles && shown)
        notice_profiles(blame, own, pair);
    bool differs = !same_text(compared->targets[SIDE_A], compared->targets[SIDE_B]) ||
                   (has_profiles && select_namesakes(blame, a, b));
    if (differs) {
        const char *cause =
            has_profiles ? own_cause(blame, own, pair) : cause_in_changes(blame, own, pair);
        compared->is_inherited = !cause && own->last_cause;
        own->last_cause = cause ? cause : own->last_cause;
        compared->cause =
            own->last_cause ? own->last_cause : names_keep(&blame->found->pool, UNKNOWN_CAUSE);
    }
    if (differs && shown)
        mark_settings(blame, compared->cause);
    own->differed_last = differs;
}

void blame_free(blame *blame)
{
    EACH (blamed_settings, parts, blame->causes)
        free(parts->names.items);
    free(blame->causes.items);
    free(blame->observers.items);
    names_free(&blame->cause_names);
    text_free(&blame->words);
}
