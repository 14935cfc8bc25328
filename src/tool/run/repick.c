/* A recording's map under another tuning: its changes are made again, and its picks asked again. */
#include "tool/run/player.h"
#include "tool/run/recording.h"

#include <stdlib.h>

struct repicker {
    sized_map map;
    names kinds, links;
    bool asks_distances;       /* of the game, so that nothing on its map can be worked out */
    options_note options;      /* whose clues are numbered as the map's */
    names agents, points, ids; /* an agent's id is its place plus 1; `ids` has points' as text */
    ARRAY(uint64_t) point_ids; /* numbered as points */
    ARRAY(const char *) point_names; /* numbered as ids */
    /* What a map held when it was recorded. The library takes it only in order of time. */
    ARRAY(ie_map_change) standing;
    ARRAY(uint64_t) listed;
    bool was_asked; /* the last `best`, so that its recorded factors no longer hold */
    uint64_t left_alone;
    ie_query query;
    ie_ranking ranking;
    ie_factors leaders[LEADERS_NOTED];
    size_t factors_given;
    note factors;
};

repicker *repicker_open(bool with_factors)
{
    repicker *made = allocate(1, sizeof *made);
    made->ranking =
        (ie_ranking){.leaders = made->leaders, .capacity = with_factors ? LEADERS_NOTED : 0};
    return made;
}

void repicker_close(repicker *repicker)
{
    if (!repicker)
        return;
    free(repicker->map.bytes);
    names_free(&repicker->agents);
    names_free(&repicker->points);
    names_free(&repicker->ids);
    names_free(&repicker->kinds);
    names_free(&repicker->links);
    free(repicker->point_ids.items);
    free(repicker->point_names.items);
    free(repicker->standing.items);
    free(repicker->listed.items);
    free(repicker);
}

static uint64_t agent_id(repicker *repicker, const char *name)
{
    return name ? names_add(&repicker->agents, name) + 1 : 0;
}

static uint64_t point_id(const repicker *repicker, const char *name)
{
    size_t number = name ? names_find(&repicker->points, name) : NOT_FOUND;
    return number == NOT_FOUND ? 0 : repicker->point_ids.items[number];
}

static const char *point_name(const repicker *repicker, uint64_t id)
{
    return id ? repicker->point_names.items[names_find(&repicker->ids, as_count(id).text)] : NULL;
}

static const uint64_t *point_ids_of(repicker *repicker, const char *const *names, size_t count)
{
    uint64_t *ids = RESERVE(repicker->listed, count);
    for (size_t i = 0; i < count; i++)
        ids[i] = point_id(repicker, names[i]);
    return ids;
}

/* Joins are taken as recorded, so a position that has none must find none. */
static bool is_always_behind_a_wall(void *user, ie_vector from, ie_vector to)
{
    return (void)user, (void)from, (void)to, true;
}

static void apply(repicker *repicker, ie_map_change *change)
{
    make_room_on(&repicker->map);
    ie_map_apply(repicker->map.map, change);
}

static void take_map(repicker *repicker, const tuning *tuning, note *note)
{
    options_note *options = &note->options;
    ie_level level = {.is_behind_wall =
                          options->values.follow_links ? is_always_behind_a_wall : NULL};
    repicker->map.map = NULL;
    if ((repicker->asks_distances = options->game_distances))
        return;
    put_options_in_note(options, tuning);
    options->values.clue_kinds = 0;
    for (unsigned i = 0; i < options->clue_count; i++) {
        named_clue *own = &options->clues[i];
        own->kind = names_keep(&repicker->kinds, own->kind); /* the tuning's do not last */
        ie_map_options_set_clue(&options->values, i, own->clue.radius, own->clue.heat);
    }
    note->as_read = NULL;
    repicker->options = *options;
    repicker->standing.count = 0;
    free(repicker->map.bytes);
    repicker->map = sized_map_open(&options->values, 0, 1);
    if (repicker->map.map)
        ie_map_use_level(repicker->map.map, &level);
}

static int by_time(const void *a, const void *b)
{
    return ORDER(((const ie_map_change *)a)->now_ms, ((const ie_map_change *)b)->now_ms);
}

/* Those of one time are about different things, so their order does not matter. */
static void apply_standing(repicker *repicker)
{
    sort(repicker->standing.items, repicker->standing.count, sizeof(ie_map_change), by_time);
    EACH (ie_map_change, change, repicker->standing)
        apply(repicker, change);
    repicker->standing.count = 0;
}

static void take_standing(repicker *repicker, const change_note *change, ie_map_change call)
{
    call.now_ms = change->since_ms;
    if (call.operation == IE_MAP_VISIT)
        APPEND(repicker->standing) = call;
    else if (call.operation == IE_MAP_LINK)
        apply(repicker, &call);
    if (call.operation != IE_MAP_ADD)
        return;
    if (change->written != call.amount)
        APPEND(repicker->standing) = (ie_map_change){.operation = IE_MAP_BUMP,
                                                     .now_ms = call.now_ms,
                                                     .point = call.point,
                                                     .amount = change->written - call.amount};
    call.now_ms = INT64_MIN;
    apply(repicker, &call);
    if (change->claimant)
        ie_map_claim(repicker->map.map, agent_id(repicker, change->claimant), call.point);
}

static void take_change(repicker *repicker, note *note)
{
    change_note *change = &note->change;
    ie_map_change call = change->call;
    if (call.status != IE_OK || (call.operation == IE_MAP_ADD && !note->point))
        return;
    if (call.operation == IE_MAP_ADD) {
        size_t number = names_add(&repicker->points, note->point);
        size_t id_number = names_add(&repicker->ids, as_count(call.point).text);
        AT(repicker->point_ids, number) = call.point;
        AT(repicker->point_names, id_number) = note->point;
    }
    call.agent = agent_id(repicker, note->agent);
    call.point = point_id(repicker, note->has_joins ? note->joins : note->point);
    ie_link link = change->link;
    ie_suspicion suspicion = change->suspicion;
    if (change->link_name) {
        link.id = names_add(&repicker->links, change->link_name) + 1;
        link.from = point_id(repicker, change->from);
        link.to = point_id(repicker, change->to);
        call.link = &link;
    } else if (call.operation == IE_MAP_SUSPECT) {
        suspicion.joins_at = call.point;
        call.suspicion = &suspicion;
    } else if (call.operation == IE_MAP_SEE) {
        call.seen = point_ids_of(repicker, change->seen.items, change->seen.count);
        call.seen_count = (uint32_t)change->seen.count;
    }
    call.kind = IE_PLAIN_NOISE;
    for (unsigned i = 0; change->kind && i < repicker->options.clue_count; i++)
        call.kind = same_text(repicker->options.clues[i].kind, change->kind) ? i : call.kind;
    if (change->standing) {
        take_standing(repicker, change, call);
        return;
    }
    apply(repicker, &call);
    if (call.bumped != change->call.bumped)
        note->as_read = NULL;
    change->call.bumped = call.bumped;
}

static void take_roam(repicker *repicker, const roam_tuning *keys, note *note)
{
    roam_note *roam = &note->roam;
    bool picked = roam->event == IE_ROAM_PICKED;
    if (keys && (picked || roam_has_ended(roam->event)) && keys->options.claim != roam->claim) {
        roam->claim = keys->options.claim;
        note->as_read = NULL;
    }
    ie_map_change call = {.operation = picked ? IE_MAP_CLAIM : IE_MAP_RELEASE,
                          .now_ms = note->time_ms,
                          .agent = agent_id(repicker, note->agent),
                          .point = point_id(repicker, note->point)};
    if (roam->event == IE_ROAM_ARRIVED || roam->event == IE_ROAM_GAVE_UP)
        call.operation = IE_MAP_VISIT;
    bool lets_go = roam->event == IE_ROAM_INTERRUPTED &&
                   ie_map_claim_of(repicker->map.map, call.agent) == call.point;
    if (roam->claim || lets_go || call.operation == IE_MAP_VISIT)
        apply(repicker, &call);
}

static bool asks_the_game(const ie_query *query)
{
    for (size_t i = 0; i < query->consideration_count; i++) {
        if (query->considerations[i].input == IE_INPUT_CALLBACK)
            return true;
    }
    return false;
}

static bool ask_again(repicker *repicker, const roam_tuning *keys, note *note)
{
    best_note *best = &note->best;
    ie_query *query = &repicker->query;
    *query = keys ? keys->query
                  : (ie_query){.exclude_count = best->exclude_count,
                               .considerations = best->considerations,
                               .consideration_count = best->consideration_count,
                               .range = best->range,
                               .tags = best->tags,
                               .ignore_strength = best->ignore_strength,
                               .shared_visits = best->shared_visits};
    const char *const *excluded = keys ? keys->excluded : best->exclude;
    query->exclude = point_ids_of(repicker, excluded, query->exclude_count);
    query->joins_at = point_id(repicker, note->joins);
    query->finder = repicker->map.finder;
    query->agent = agent_id(repicker, note->agent);
    query->position = note->position;
    query->leave_out = point_id(repicker, best->leave_out);
    query->stray = best->stray;
    query->stray_seed = best->stray_seed;
    query->ignore_strength |= keys && best->stray;
    repicker->left_alone += asks_the_game(query);
    ie_pick pick;
    if (asks_the_game(query) ||
        ie_map_best(repicker->map.map, query, note->time_ms, &pick,
                    repicker->ranking.capacity ? &repicker->ranking : NULL) != IE_OK)
        return false;
    put_pick_in_note(best, query, &pick);
    best->exclude = excluded;
    note->point = point_name(repicker, pick.id);
    note->has_joins = repicker->options.values.follow_links;
    note->joins = point_name(repicker, pick.joined);
    note->as_read = NULL;
    repicker->factors = (struct note){NOTE_FACTORS, .time_ms = note->time_ms, .agent = note->agent,
                                      .tag_names = note->tag_names};
    repicker->factors_given = 0;
    return true;
}

bool repicker_take(repicker *repicker, const tuning *tuning, const roam_tuning *keys, note *note)
{
    if (note->type == NOTE_FACTORS)
        return !repicker->was_asked;
    repicker->was_asked = false;
    if (note->type == NOTE_MAP)
        take_map(repicker, tuning, note);
    if (note->type == NOTE_PART)
        repicker->map.map = NULL;
    repicker->left_alone += note->type == NOTE_BEST && repicker->asks_distances;
    if (!repicker->map.map || !note_is_of_the_map(note))
        return true;
    if (note->type != NOTE_CHANGE || !note->change.standing)
        apply_standing(repicker);
    if (note->type == NOTE_CHANGE)
        take_change(repicker, note);
    else if (note->type == NOTE_ROAM)
        take_roam(repicker, keys, note);
    else if (note->type == NOTE_BEST)
        repicker->was_asked = ask_again(repicker, keys, note);
    return true;
}

note *repicker_next_factors(repicker *repicker)
{
    size_t place = repicker->factors_given;
    if (!repicker->was_asked || place == repicker->ranking.count)
        return NULL;
    repicker->factors_given++;
    put_factors_in_note(&repicker->factors, &repicker->query, &repicker->ranking, place);
    repicker->factors.point = point_name(repicker, repicker->leaders[place].point.id);
    return &repicker->factors;
}

uint64_t repicker_left_alone(const repicker *repicker)
{
    return repicker->left_alone;
}

const char *pick_again(const tuning *tuning, const note *notes, size_t count)
{
    repicker *repicker = repicker_open(false);
    ARRAY(const char *) states = {0}; /* by agent */
    note own = {0};
    for (size_t i = 0; i < count; i++) {
        if (notes[i].type == NOTE_BEST && i + 1 < count)
            continue;
        own = notes[i];
        size_t agent = (size_t)agent_id(repicker, own.agent);
        const char **state = &AT(states, agent);
        if (own.type == NOTE_ROAM && own.roam.event == ROAM_BEGAN)
            *state = own.roam.state;
        repicker_take(repicker, tuning, agent ? roam_of(tuning, own.agent, *state) : NULL, &own);
    }
    free(states.items);
    repicker_close(repicker);
    return own.point;
}
