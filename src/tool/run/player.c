#include "tool/run/player.h"
#include "tool/run/map_player.h"
#include "tool/run/perceiver.h"
#include "tool/run/world_records.h"

#include <stdlib.h>

struct player {
    const scenario *scenario;
    cadence cadence;
    uint64_t beats_done;
    size_t ticks_done;
    ARRAY(size_t) on_the_clock, due; /* observers */
    size_t turns_done;
    bool *has_begun;
    scene scene;
    perceiver perceiver;
    map_player map;
    /* Notes are written as lines and read back, so that they are just what a trace would give. */
    trace_writer notes;
    text note_lines;
    size_t notes_read;
    fields note;
    step step;
    record record;
};

player *player_open(const scenario *scenario, cadence cadence, catalog *catalog)
{
    player *made = allocate(1, sizeof *made);
    made->scenario = scenario;
    made->cadence = cadence;
    made->has_begun = allocate(scenario->observers.count, sizeof *made->has_begun);
    for (size_t i = 0; i < scenario->observers.count; i++) {
        if (!observer_at(scenario, i)->ticks.node)
            APPEND(made->on_the_clock) = i;
    }
    scene_open(&made->scene, scenario);
    made->perceiver.scene = &made->scene;
    made->perceiver.obstacles = obstacles_of(scenario, &catalog->arena);
    made->perceiver.audiences = audiences_of(scenario);
    made->note.pool = &catalog->pool;
    made->notes = trace_record_text_open(catalog, IE_DETAIL_FULL, &made->note_lines);
    write_stage(made->notes.recorder, scenario);
    map_player_open(&made->map, scenario, made->notes.recorder, catalog->detail == IE_DETAIL_FULL);
    made->scene.roamers = made->map.roamers.items;
    return made;
}

void player_close(player *player)
{
    if (!player)
        return;
    trace_writer_close(&player->notes, false);
    text_free(&player->note_lines);
    fields_free(&player->note);
    perceiver_free(&player->perceiver);
    map_player_free(&player->map);
    scene_free(&player->scene);
    free(player->on_the_clock.items);
    free(player->due.items);
    free(player->has_begun);
    free(player);
}

static const tick *next_tick(const player *player)
{
    const scenario *scenario = player->scenario;
    return player->ticks_done < scenario->ticks.count ? &scenario->ticks.items[player->ticks_done]
                                                      : NULL;
}

/* Lists those whose own ticks are now, up to an observer. */
static void take_ticks(player *player, int64_t now_ms, size_t before_observer)
{
    for (const tick *tick;
         (tick = next_tick(player)) && tick->ms == now_ms && tick->observer < before_observer;
         player->ticks_done++)
        APPEND(player->due) = tick->observer;
}

/*
 * Moves to the next time at which anyone steps, and lists them in the scenario's order; but first
 * to each moment of the map up to that time.
 */
static bool advance(player *player)
{
    int64_t now_ms = 0;
    const tick *tick = next_tick(player);
    bool beat =
        player->on_the_clock.count && cadence_time(player->cadence, player->beats_done, &now_ms);
    if (!beat && !tick)
        return map_player_advance(&player->map, player->cadence.end_ms);
    if (tick && (!beat || tick->ms < now_ms)) {
        beat = false;
        now_ms = tick->ms;
    }
    if (map_player_advance(&player->map, now_ms))
        return true;
    player->beats_done += beat;
    player->due.count = player->turns_done = 0;
    for (size_t i = 0; beat && i < player->on_the_clock.count; i++) {
        take_ticks(player, now_ms, player->on_the_clock.items[i]);
        APPEND(player->due) = player->on_the_clock.items[i];
    }
    take_ticks(player, now_ms, SIZE_MAX);
    scene_advance(&player->scene, now_ms);
    return true;
}

static record *next_note(player *player)
{
    text *lines = &player->note_lines;
    if (player->notes_read == lines->size) {
        player->notes_read = lines->size = 0;
        trace_writer_flush(&player->notes);
    }
    if (lines->size == 0)
        return NULL;
    trace_writer_flush(&player->notes);
    char *line = lines->bytes + player->notes_read;
    char *end = memchr(line, '\n', lines->size - player->notes_read);
    *end = '\0';
    player->notes_read += (size_t)(end - line) + 1;
    fields_split(&player->note, line, (size_t)(end - line));
    player->record = (record){RECORD_NOTE, .note = &player->note};
    return &player->record;
}

static void set_origin(player *player, const observer *observer, step *step)
{
    bool *reset_is_due = &player->scene.observers[step->observer].reset_is_due;
    bool has_begun = player->has_begun[step->observer];
    if (*reset_is_due && has_begun) {
        step->origin = IE_MEMORY_RESET;
    } else if (!*reset_is_due && !has_begun && observer->memory.node) {
        step->origin = IE_MEMORY_LOADED;
        step->before = observer->first_memory;
        step->named.previous = observer->memory.target.text;
    }
    *reset_is_due = false;
    player->has_begun[step->observer] = true;
}

/* A large crowd outgrows the cache: ask for the next observer's keys, and the one after it. */
static void read_ahead(const player *player)
{
    if (player->turns_done + 2 > player->due.count)
        return;
    const size_t *coming = player->due.items + player->turns_done;
    const observer *next = observer_at(player->scenario, coming[0]);
    ie_prefetch(next->profile.items, sizeof(keyframe));
    ie_prefetch(next->position.items, next->position.count ? sizeof(keyframe) : 0);
    ie_prefetch(&observer_at(player->scenario, coming[1])->name,
                offsetof(observer, first_memory) - offsetof(observer, name) + IE_CACHE_LINE);
}

record *player_next(player *player, const char **profile_name)
{
    record *note;
    while (!(note = next_note(player)) && player->turns_done == player->due.count) {
        if (!advance(player))
            return next_note(player);
    }
    if (note)
        return note;
    size_t index = player->due.items[player->turns_done++];
    read_ahead(player);
    const observer *observer = observer_at(player->scenario, index);
    int64_t now_ms = player->scene.now_ms;
    const value *context = track_held(&observer->context, now_ms);
    *profile_name = track_held(&observer->profile, now_ms)->text;
    player->step =
        (step){.observer = index,
               .observer_name = observer->name.text,
               .context = context ? context->text : NULL,
               .inputs = {.now_ms = now_ms, .observer = scene_observer(&player->scene, index)}};
    set_origin(player, observer, &player->step);
    player->record = (record){RECORD_STEP, .step = &player->step};
    return &player->record;
}

void player_step(player *player, stepper *stepper)
{
    perceive_and_step(&player->perceiver, stepper, &player->step, player->due.count);
    map_player_after_step(&player->map, player->perceiver.observer, &player->step);
}
