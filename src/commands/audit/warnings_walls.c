/* Walks and noises that pass through an occluder. */
#include "commands/audit/search.h"

/* One that holds either end does not count: it may be the locker, or the door that slammed. */
static const occluder_note *occluder_between(const audit *audit, ie_vector from, ie_vector to)
{
    EACH (const occluder_note, box, audit->occluders) {
        if (occluder_bars_way(box, audit->up, from, to) &&
            occluder_met_at(box, audit->up, from, to) > 0 &&
            occluder_met_at(box, audit->up, to, from) > 0)
            return box;
    }
    return NULL;
}

static void report_with_advice(audit *audit, pending_warning *warning)
{
    text_put(&warning->setting, "map.links");
    text_put(&warning->advice,
             audit->search->map.options.values.follow_links
                 ? "remove or close the link that leads through it"
                 : "give the map links that lead round it, such as \"links\": [{\"within\": 10}]");
    report_warning(audit, warning);
}

static void end_walk(audit *audit, size_t number, ie_vector reached)
{
    search_watch *search = audit->search;
    const map_agent *agent = &search->map.agents.items[number];
    const map_point *point = map_find_point(&search->map, agent->heading_for);
    const occluder_note *wall = occluder_between(audit, agent->position, reached);
    if (!wall || !point || !is_walking(agent))
        return;
    pending_warning warning = {0};
    begin_warning(&warning, AT(search->searchers, number).walk, RULE_THROUGH_WALL, wall->name);
    text_print(&warning.message, "%s walks through %s on the way to %s", agent->name, wall->name,
               point->name);
    report_with_advice(audit, &warning);
}

static void watch_following(audit *audit, const note *pick)
{
    const map_state *map = &audit->search->map;
    const map_point *point = map_find_point(map, pick->point);
    if (!point || map->options.values.follow_links || point->cause.operation != IE_MAP_HEARD ||
        pick->best.ignore_strength || point_strength(map, point, pick->time_ms) <= point->base)
        return;
    const map_cause *noise = &point->cause;
    const occluder_note *wall = occluder_between(audit, noise->position, point->position);
    if (!wall)
        return;
    pending_warning warning = {0};
    begin_warning(&warning, audit->here, RULE_THROUGH_WALL, wall->name);
    text_print(&warning.message, "%s picks %s for the noise at %s s, which reached it through %s",
               pick->agent ? pick->agent : "the game", point->name, as_seconds(noise->time_ms).text,
               wall->name);
    report_with_advice(audit, &warning);
}

void watch_walls(audit *audit, const note *note)
{
    search_watch *search = audit->search;
    if (note->type == NOTE_BEST)
        watch_following(audit, note);
    if ((note->type != NOTE_WALK && note->type != NOTE_ROAM) || !note->agent)
        return;
    size_t number = map_agent_number(&search->map, note->agent);
    end_walk(audit, number, note->position);
    AT(search->searchers, number).walk = audit->here;
    if (note->type == NOTE_WALK)
        withdraw_warning(&search->searchers.items[number].stranded);
}

void finish_walks(audit *audit)
{
    for (size_t i = 0; i < audit->search->map.agents.count; i++) {
        const map_agent *agent = &audit->search->map.agents.items[i];
        double seconds = (double)time_since(agent->placed_ms, audit->latest_ms) / 1000;
        end_walk(audit, i, moved_by(agent->position, agent->velocity, seconds));
    }
}
