#include "commands/export/scenario_text.h"
#include "commands/export/unique_name.h"

#include <inttypes.h>
#include <math.h>

typedef struct page {
    json_layout layout;
    const screenplay *play;
    const repertoire *list;
} page;

typedef void value_writer(text *out, const sample *key, const repertoire *list);

static void put_float(text *out, double number)
{
    text_print(out, isfinite(number) ? "%s" : "\"%s\"", as_float((float)number).text);
}

static void put_parts(text *out, ie_vector vector, void (*put)(text *, double))
{
    const double parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_put(out, i ? ", " : "[");
        put(out, parts[i]);
    }
    text_put(out, "]");
}

#define VALUE_WRITER(name, statement)                                      \
    static void name(text *out, const sample *key, const repertoire *list) \
    {                                                                      \
        (void)list;                                                        \
        statement;                                                         \
    }
VALUE_WRITER(place_value, put_parts(out, key->value, put_json_number))
VALUE_WRITER(direction_value, put_parts(out, key->value, put_float))
VALUE_WRITER(float_value, put_float(out, key->value.x))
VALUE_WRITER(whole_value, text_print(out, "%" PRIu64, key->whole))
VALUE_WRITER(flag_value, text_put(out, key->whole ? "true" : "false"))
VALUE_WRITER(tags_value, put_tag_names(out, key->whole, &list->tags))
VALUE_WRITER(profile_value, put_json(out, list->profiles.items[key->whole].name))
VALUE_WRITER(context_value, put_json(out, list->contexts.items[key->whole].name))

static void write_track(page *page, const char *name, const samples *track, value_writer *put)
{
    json_layout *layout = &page->layout;
    if (track->count == 1)
        put(layout_item(layout, name), track->items, page->list);
    if (track->count <= 1)
        return;
    layout_line(layout);
    layout_open(layout, name, '[');
    layout_line(layout);
    EACH (const sample, key, *track) {
        text *out = layout_item(layout, NULL);
        text_print(out, "{\"at\": %s, \"value\": ", as_seconds(key->ms).text);
        put(out, key, page->list);
        text_put(out, key->hold ? ", \"ease\": \"hold\"}" : "}");
    }
    layout_close(layout, ']');
    layout_line(layout);
}

static void write_time(json_layout *layout, const char *key, int64_t ms)
{
    text_put(layout_item(layout, key), as_seconds(ms).text);
}

static void write_name(json_layout *layout, const char *key, const char *name)
{
    put_json(layout_item(layout, key), name);
}

/* An object that begins a line. */
static void open_entry(json_layout *layout, const char *key)
{
    layout_line(layout);
    layout_open(layout, key, '{');
}

static void open_list(json_layout *layout, const char *key)
{
    layout_line(layout);
    layout_open(layout, key, '[');
}

static const char *name_of(const page *page, size_t thing)
{
    return thing == NOT_FOUND ? NULL : page->play->excerpt->things.items[thing].name;
}

static void write_remembered_target(page *page, const stint *own)
{
    json_layout *layout = &page->layout;
    const ie_memory *memory = &own->memory;
    write_name(layout, "target", name_of(page, own->target));
    write_time(layout, "chosen_at", memory->chosen_ms);
    put_float(layout_item(layout, "raw"), memory->raw);
    put_float(layout_item(layout, "score"), memory->score);
    if (memory->priority)
        text_print(layout_item(layout, "priority"), "%d", memory->priority);
    if (memory->lost)
        write_time(layout, "lost_at", memory->lost_ms);
    /* Only grace ever looks at these. */
    if (!memory->sighting_count || !own->turns.items->profile->prepared.profile.lost_grace_ms)
        return;
    open_list(layout, "sightings");
    for (size_t i = 0; i < memory->sighting_count && i < COUNT_OF(memory->sightings); i++) {
        open_entry(layout, NULL);
        write_time(layout, "at", memory->sightings[i].time_ms);
        put_parts(layout_item(layout, "position"), memory->sightings[i].position, put_json_number);
        layout_close(layout, '}');
    }
    layout_close(layout, ']');
}

static void write_memory(page *page, const stint *own)
{
    json_layout *layout = &page->layout;
    const ie_rest *resting = own->memory.resting;
    if (!own->memory.target && !resting->id)
        return;
    open_entry(layout, "memory");
    if (own->memory.target)
        write_remembered_target(page, own);
    if (resting->id) {
        open_list(layout, "resting");
        for (size_t i = 0; i < IE_MAX_RESTING && resting[i].id; i++) {
            open_entry(layout, NULL);
            write_name(layout, "candidate", name_of(page, own->resting[i]));
            write_time(layout, "at", resting[i].since_ms);
            layout_close(layout, '}');
        }
        layout_close(layout, ']');
    }
    layout_close(layout, '}');
    layout_line(layout);
}

static void write_observer(page *page, const role *role, const choices *choices)
{
    json_layout *layout = &page->layout;
    open_entry(layout, NULL);
    write_name(layout, "name", role->stint->name);
    if (role->self)
        write_name(layout, "self", role->self->name);
    write_track(page, "profile", &choices->profile, profile_value);
    if (repertoire_names_contexts(page->list))
        write_track(page, "context", &choices->context, context_value);
    write_track(page, "position", &role->position, place_value);
    write_track(page, "forward", &role->forward, direction_value);
    write_memory(page, role->stint);
    if (role->perceptions.count) {
        open_entry(layout, "perception");
        EACH (const own_perception, own, role->perceptions)
            write_track(page, own->thing->name, &own->track, float_value);
        layout_close(layout, '}');
    }
    if (!role->on_the_clock) {
        open_list(layout, "ticks");
        EACH (const turn, turn, role->stint->turns)
            write_time(layout, NULL, turn->ms);
        layout_close(layout, ']');
    }
    layout_close(layout, '}');
}

static void write_candidate(page *page, const part *part)
{
    static const struct {
        const char *name;
        value_writer *put;
    } traits[TRAIT_COUNT] = {[TRAIT_TAGS] = {"tags", tags_value},
                             [TRAIT_PRESENT] = {"present", flag_value},
                             [TRAIT_POSITION] = {"position", place_value},
                             [TRAIT_BEARING] = {"bearing", direction_value},
                             [TRAIT_ATTRACTION] = {"attraction", float_value},
                             [TRAIT_SALIENCE] = {"salience", float_value},
                             [TRAIT_MAX_DISTANCE] = {"max_distance", float_value},
                             [TRAIT_PRIORITY] = {"priority", whole_value},
                             [TRAIT_ENABLED] = {"enabled", flag_value},
                             [TRAIT_PERCEPTION] = {"perception", float_value}};
    json_layout *layout = &page->layout;
    uint64_t id = part->thing->id;
    open_entry(layout, NULL);
    write_name(layout, "name", part->thing->name);
    text_print(layout_item(layout, "id"), id >> 53 ? "\"%" PRIu64 "\"" : "%" PRIu64, id);
    if (part->only)
        write_name(layout, "observer", part->only->name);
    /* What never changes goes first, beside the name. */
    for (int changing = 0; changing <= 1; changing++) {
        for (trait trait = 0; trait < TRAIT_COUNT; trait++) {
            if ((part->tracks[trait].count > 1) == changing)
                write_track(page, traits[trait].name, &part->tracks[trait], traits[trait].put);
        }
    }
    layout_close(layout, '}');
}

static void write_event(json_layout *layout, const cue *cue)
{
    open_entry(layout, NULL);
    write_time(layout, "at", cue->at_ms);
    write_name(layout, cue->thing ? "candidate" : "type", cue->thing ? cue->thing->name : "reset");
    if (cue->only)
        write_name(layout, "observer", cue->only->name);
    if (cue->thing && cue->happened_ms != cue->at_ms)
        write_time(layout, "happened", cue->happened_ms);
    if (cue->thing && cue->strength != 1)
        put_float(layout_item(layout, "strength"), cue->strength);
    if (cue->thing && cue->directionality != 1)
        put_float(layout_item(layout, "directionality"), cue->directionality);
    layout_close(layout, '}');
}

static void write_marks(page *page, int64_t from_ms, int64_t before_ms)
{
    text note = {0};
    EACH (const mark, mark, page->play->excerpt->marks) {
        if (mark->ms < from_ms || mark->ms >= before_ms)
            continue;
        text_print(&note, "%smarked at %s s: ", note.size ? "; " : "", as_seconds(mark->ms).text);
        text_put(&note, mark->text);
    }
    if (note.size)
        write_name(&page->layout, "note", text_string(&note));
    text_free(&note);
}

/* One for each stretch of turns that have one target. */
static void write_expectations(page *page, const stint *own)
{
    json_layout *layout = &page->layout;
    const turn *end = own->turns.items + own->turns.count;
    for (const turn *first = own->turns.items, *next = first; first < end; first = next) {
        while (next < end && next->target == first->target)
            next++;
        open_entry(layout, NULL);
        if (page->play->roles.count > 1)
            write_name(layout, "observer", own->name);
        write_time(layout, "from", first->ms);
        write_time(layout, "to", next[-1].ms);
        write_name(layout, "target", name_of(page, first->target));
        write_marks(page, first->ms, next < end ? next->ms : INT64_MAX);
        layout_close(layout, '}');
    }
}

static void write_world(json_layout *layout, const excerpt *excerpt)
{
    open_entry(layout, "world");
    write_name(layout, "up", excerpt->up);
    put_json_number(layout_item(layout, "units_per_meter"), excerpt->units_per_meter);
    layout_close(layout, '}');
}

static void write_heading(json_layout *layout, const char *name, const screenplay *play)
{
    names taken = {0};
    layout_line(layout);
    text_put(layout_item(layout, "version"), "1");
    layout_line(layout);
    write_name(layout, "name", add_unique_name(&taken, name ? name : ""));
    names_free(&taken);
    layout_line(layout);
    write_name(layout, "description",
               play->leeway.fraction > 0
                   ? "Exported from a run. Inputs are rounded, as far as changes no decision."
                   : "Exported from a run, with its exact inputs.");
    open_entry(layout, "clock");
    if (play->hz > 0)
        put_json_number(layout_item(layout, "hz"), play->hz);
    write_time(layout, "start", play->excerpt->start_ms);
    write_time(layout, "end", play->excerpt->end_ms);
    layout_close(layout, '}');
    if (play->excerpt->up)
        write_world(layout, play->excerpt);
    layout_line(layout);
    if (play->excerpt->has_invalid_values)
        text_put(layout_item(layout, "allow_invalid"), "true");
}

void write_scenario(text *out, const char *name, const screenplay *play, const repertoire *list)
{
    page page = {{.out = out}, play, list};
    json_layout *layout = &page.layout;
    layout_open(layout, NULL, '{');
    write_heading(layout, name, play);
    write_repertoire(layout, list);
    open_list(layout, "observers");
    for (size_t i = 0; i < play->roles.count; i++)
        write_observer(&page, &play->roles.items[i], &list->stints.items[i]);
    layout_close_below(layout, ']');
    open_list(layout, "candidates");
    EACH (const part, part, play->parts)
        write_candidate(&page, part);
    layout_close_below(layout, ']');
    if (play->cues.count) {
        open_list(layout, "events");
        EACH (const cue, cue, play->cues)
            write_event(layout, cue);
        layout_close_below(layout, ']');
    }
    open_list(layout, "expect");
    EACH (const role, role, play->roles)
        write_expectations(&page, role->stint);
    layout_close_below(layout, ']');
    /* The expectations outlive a retuning, which a golden file would not. */
    layout_line(layout);
    text_put(layout_item(layout, "golden"), "[]");
    layout_close_below(layout, '}');
    layout_finish(layout);
}
