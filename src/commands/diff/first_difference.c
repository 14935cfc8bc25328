#include "commands/diff/first_difference.h"

#include <stdlib.h>

enum { MOST_NOTES_WAITING = 4096 };

typedef struct waiting_note {
    char *line;
    int64_t time_ms;
    bool is_state;
} waiting_note;

/* The notes of one type and one agent that wait for a partner. They are all from one side. */
typedef struct note_queue {
    ARRAY(waiting_note) notes;
    size_t first;
    int side;
    bool is_in[SIDES], is_left_out;
} note_queue;

typedef struct extent {
    bool known;
    int64_t from_ms, to_ms;
} extent;

struct desync {
    ie_detail detail;
    names *pool;
    record_text spellers[SIDES];
    kept_step targets_only[SIDES];
    extent extents[SIDES];
    names topics;
    ARRAY(note_queue) queues; /* numbered as topics */
    field_difference first;
    int64_t first_ms;
};

desync *desync_open(const catalog *const catalogs[SIDES], ie_detail detail, names *pool)
{
    desync *made = allocate(1, sizeof *made);
    made->detail = detail;
    made->pool = pool;
    for (int side = 0; side < SIDES; side++)
        record_text_open(&made->spellers[side], catalogs[side], detail);
    return made;
}

static bool could_come_first(const desync *desync, int64_t time_ms)
{
    return !desync->first.type || time_ms < desync->first_ms ||
           (time_ms == desync->first_ms && !desync->first.is_input);
}

static void compare_lines(desync *desync, const char *const lines[SIDES], int64_t time_ms)
{
    if (!could_come_first(desync, time_ms) || same_text(lines[SIDE_A], lines[SIDE_B]))
        return;
    field_difference found = find_field_difference(lines[SIDE_A], lines[SIDE_B], desync->pool);
    /* A step that one side lacks is a change that it did not make. */
    found.is_input &= found.key || !same_text(found.type, "step");
    if (found.type && (!desync->first.type || time_ms < desync->first_ms || found.is_input)) {
        desync->first = found;
        desync->first_ms = time_ms;
    }
}

/* A stretch cut from a run begins with the memory that the whole run has anyway. */
static bool joins_midway(const desync *desync, const step *own, const step *other)
{
    bool only_changes = desync->detail == IE_DETAIL_CHANGES;
    if (own->origin != IE_MEMORY_LOADED || !other)
        return own->origin == IE_MEMORY_LOADED && only_changes;
    return other->origin == IE_MEMORY_CONTINUED &&
           same_text(own->named.previous, other->named.previous) &&
           (only_changes || own->before.chosen_ms == other->before.chosen_ms);
}

/* Under one name for both profiles, since it is what they hold that matters. */
static void spell_steps(desync *desync, const step *const pair[SIDES], const char *lines[SIDES])
{
    for (int side = 0; side < SIDES; side++) {
        lines[side] = "";
        if (!pair[side])
            continue;
        step copy = *pair[side];
        profile renamed;
        if (joins_midway(desync, pair[side], pair[!side]))
            copy.origin = IE_MEMORY_CONTINUED;
        if (desync->detail != IE_DETAIL_CHANGES) {
            renamed = *copy.profile;
            renamed.name = "";
            copy.profile = &renamed;
        }
        lines[side] = spell_record(&desync->spellers[side], &(record){RECORD_STEP, .step = &copy});
    }
}

void desync_steps(desync *desync, const step *const pair[SIDES])
{
    int64_t now_ms = pair[!pair[SIDE_A]]->inputs.now_ms;
    const char *lines[SIDES];
    if (!could_come_first(desync, now_ms))
        return;
    spell_steps(desync, pair, lines);
    compare_lines(desync, lines, now_ms);
}

void desync_profiles(desync *desync, const step *const pair[SIDES])
{
    const char *lines[SIDES];
    for (int side = 0; side < SIDES; side++) {
        profile renamed = *pair[side]->profile;
        renamed.name = pair[SIDE_A]->profile->name;
        lines[side] =
            spell_record(&desync->spellers[side], &(record){RECORD_PROFILE, .profile = &renamed});
    }
    compare_lines(desync, lines, pair[SIDE_A]->inputs.now_ms);
}

bool name_differing_input(desync *desync, const step *const pair[SIDES], bool of_targets_only,
                          text *name)
{
    const ie_step_names *a = &pair[SIDE_A]->named, *b = &pair[SIDE_B]->named;
    const char *const targets[] = {a->target, b->target, a->previous, b->previous};
    const step *parts[SIDES];
    for (int side = 0; side < SIDES; side++) {
        keep_step_of(&desync->targets_only[side], pair[side], of_targets_only ? targets : NULL,
                     COUNT_OF(targets));
        parts[side] = &desync->targets_only[side].step;
    }
    const char *lines[SIDES];
    names pool = {0};
    spell_steps(desync, parts, lines);
    field_difference found = find_field_difference(lines[SIDE_A], lines[SIDE_B], &pool);
    if (found.is_input && same_text(found.type, "candidate") && found.name) {
        text_put(name, found.name);
        text_put(name, ".");
        text_put(name, found.key ? found.key : "present");
    } else if (found.is_input) {
        text_put(name, found.key && same_text(found.type, "step") ? found.key : found.type);
    }
    names_free(&pool);
    return found.is_input;
}

static void release_note(desync *desync, note_queue *queue, const char *partner)
{
    waiting_note *note = &queue->notes.items[queue->first++];
    const extent *other = &desync->extents[!queue->side];
    bool is_outside =
        other->known && (note->time_ms < other->from_ms || note->time_ms > other->to_ms);
    const char *theirs = partner ? partner : "";
    const char *lines[SIDES] = {theirs, theirs};
    lines[queue->side] = note->line;
    if (partner || !(note->is_state || is_outside || queue->is_left_out))
        compare_lines(desync, lines, note->time_ms);
    free(note->line);
    if (queue->first * 2 < queue->notes.count)
        return;
    queue->notes.count -= queue->first;
    memmove(queue->notes.items, note + 1, queue->notes.count * sizeof *note);
    queue->first = 0;
}

static note_queue *queue_for(desync *desync, fields *note)
{
    static const char *const keys[] = {"type", "observer", "agent"};
    text topic = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const field *found = optional(note, keys[i]);
        if (found)
            text_add(&topic, found->value, found->length);
    }
    size_t number = names_add(&desync->topics, text_string(&topic));
    text_free(&topic);
    return &AT(desync->queues, number);
}

static void take_note(desync *desync, int side, fields *note)
{
    note_queue *queue = queue_for(desync, note);
    queue->is_in[side] = true;
    waiting_note taken = {duplicate(note->line), 0, note_is_state(note)};
    if (!note_time(note, &taken.time_ms))
        taken.time_ms = INT64_MIN;
    while (queue->notes.count && queue->side != side &&
           queue->notes.items[queue->first].time_ms < taken.time_ms)
        release_note(desync, queue, NULL);
    if (!queue->notes.count || queue->side == side) {
        queue->side = side;
        APPEND(queue->notes) = taken;
        if (queue->notes.count - queue->first > MOST_NOTES_WAITING)
            release_note(desync, queue, NULL);
    } else if (queue->notes.items[queue->first].time_ms == taken.time_ms) {
        release_note(desync, queue, taken.line);
        free(taken.line);
    } else {
        release_note(desync, &(note_queue){{&taken, 1, 1}, .side = side}, NULL);
    }
}

void desync_record(desync *desync, int side, const record *record)
{
    extent *own = &desync->extents[side];
    if (record->type == RECORD_NOTE && note_belongs_at(record->note, desync->detail))
        take_note(desync, side, record->note);
    if (record->type != RECORD_STEP)
        return;
    int64_t now_ms = record->step->inputs.now_ms;
    /* A trace of changes never says when it ended, and only by a memory when it began. */
    if (!record->step->profile && !own->known)
        *own = (extent){true, record->step->origin == IE_MEMORY_LOADED ? now_ms : INT64_MIN,
                        INT64_MAX};
    *own = (extent){true, own->known && own->from_ms < now_ms ? own->from_ms : now_ms,
                    own->known && own->to_ms > now_ms ? own->to_ms : now_ms};
}

field_difference desync_close(desync *desync, const comparison *steps)
{
    EACH (note_queue, queue, desync->queues) {
        /* --observer takes out an agent's picks along with the other observers. */
        queue->is_left_out =
            !queue->is_in[!queue->side] && steps->sides[queue->side].gaps[GAP_OBSERVER].steps;
        while (queue->notes.count)
            release_note(desync, queue, NULL);
        free(queue->notes.items);
    }
    for (int side = 0; side < SIDES; side++) {
        record_text_close(&desync->spellers[side]);
        kept_step_free(&desync->targets_only[side]);
    }
    field_difference first = desync->first;
    names_free(&desync->topics);
    free(desync->queues.items);
    free(desync);
    return first;
}
