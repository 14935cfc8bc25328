#include "commands/explain/pick.h"
#include "tool/scenario/scenario.h"

#include <stdlib.h>

static told_point tell(const pick_story *story, const map_point *point, const ie_factors *recorded)
{
    if (!point)
        return (told_point){0};
    return (told_point){*point, score_point(&story->reading, point, recorded).factors,
                        story->reading.asks_the_game && !recorded};
}

static const char *state_of(const map_state *map, const char *agent)
{
    size_t number = agent ? names_find(&map->agent_names, agent) : NOT_FOUND;
    return number == NOT_FOUND ? NULL : map->agents.items[number].state;
}

static void take_pick(pick_story *story, const map_note *note)
{
    const map_state *map = &story->map;
    scored_point leaders[STORY_LEADERS];

    keep_best(&story->kept, note);
    story->pick = &story->kept.note;
    story->reading = read_pick(map, story->pick, ie_consider);
    story->state = state_of(map, note->agent);
    story->strongest = story->reading.strongest_point ? story->reading.strongest_point->name : NULL;
    story->visited_ms = map->options.visited_ms;
    story->chosen = tell(story, map_find_point(map, note->point), NULL);
    story->featured = tell(story, map_find_point(map, story->asked), NULL);
    story->leader_count = rank_points(&story->reading, leaders, STORY_LEADERS);
    for (size_t i = 0; i < story->leader_count; i++)
        story->leaders[i] = tell(story, leaders[i].point, NULL);
    story->takes_factors = story->reading.asks_the_game;
}

/* Only the trace knows what the game's callback said, so its ranking replaces the scan's. */
static void take_factors(pick_story *story, const map_note *note)
{
    told_point told = tell(story, map_find_point(&story->map, note->point), &note->factors);
    if (!told.point.name)
        return;
    if (note->rank == 1)
        story->leader_count = 0;
    if (story->leader_count < STORY_LEADERS)
        story->leaders[story->leader_count++] = told;
    if (same_text(note->point, story->pick->point))
        story->chosen = told;
    if (same_text(note->point, story->asked))
        story->featured = told;
}

static bool is_wanted(const pick_story *story, const map_note *pick)
{
    bool has_a_better = story->until_ms == INT64_MAX && story->asked && story->pick &&
                        same_text(story->pick->point, story->asked) &&
                        !same_text(pick->point, story->asked);
    return !has_a_better && (!story->agent || name_fits(story->agent, pick->agent));
}

bool pick_story_add(pick_story *story, const record *record)
{
    const map_note *note = map_read(&story->map, record);
    if (!note || note->time_ms > story->until_ms)
        return !note;
    story->takes_factors &= note->type == NOTE_FACTORS;
    if (story->takes_factors)
        take_factors(story, note);
    if (note->type == NOTE_BEST && note->agent)
        names_add(&story->pickers, note->agent);
    if (note->type == NOTE_BEST && is_wanted(story, note))
        take_pick(story, note);
    map_apply(&story->map, note);
    return true;
}

void pick_story_free(pick_story *story)
{
    map_state_free(&story->map);
    names_free(&story->pickers);
    free(story->kept.excluded.items);
}
