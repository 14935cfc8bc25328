/* Follows the map for the warnings about a search, and names the settings that they advise on. */
#include "commands/audit/search.h"

#include <stdlib.h>

void withdraw_warning(pending_warning *warning)
{
    text_free(&warning->message);
    text_free(&warning->setting);
    text_free(&warning->advice);
    *warning = (pending_warning){0};
}

void begin_warning(pending_warning *warning, finding place, rule rule, const char *subject)
{
    withdraw_warning(warning);
    warning->place = warning_at(place, rule, subject, (cure){0});
}

void report_warning(audit *audit, pending_warning *warning)
{
    finding found = warning->place;
    found.setting = text_string(&warning->setting);
    found.advice = text_string(&warning->advice);
    if (found.timed &&
        window_holds(&audit->window, found.observer, (instant){found.part, found.time_ms}))
        add_finding(audit, found, "%s", text_string(&warning->message));
    withdraw_warning(warning);
}

const char *name_roam_setting(pending_warning *warning, const map_agent *agent, const char *key)
{
    if (agent && agent->state)
        text_print(&warning->setting, "map.states.%s.", agent->state);
    else if (agent && agent->roams)
        text_print(&warning->setting, "roamers.%s.", agent->name);
    text_put(&warning->setting, key);
    return text_string(&warning->setting);
}

const char *name_noise_setting(pending_warning *warning, const char *clue, const char *key)
{
    if (clue)
        text_print(&warning->setting, "map.clues.%s.%s", clue, key);
    else
        text_print(&warning->setting, "map.noise_%s", key);
    return text_string(&warning->setting);
}

bool advise_on_veto(pending_warning *warning, const map_agent *agent, const ie_factors *factors)
{
    if (factors->veto == IE_VETO_OUT_OF_RANGE) {
        text_print(&warning->message, " is out of range");
        text_print(&warning->advice, "raise %s well above %s",
                   name_roam_setting(warning, agent, "range"),
                   as_rounded(factors->distance, 1).text);
    } else if (factors->veto == IE_VETO_UNREACHABLE) {
        text_print(&warning->message, " cannot be reached");
        text_put(&warning->setting, "map.links");
        text_put(&warning->advice, "add a link that leads there, or open the one that is closed");
    } else if (factors->veto == IE_VETO_VISITED) {
        text_print(&warning->message, " counts as visited");
        text_put(&warning->setting, "map.visited");
        text_print(&warning->advice, "lower map.visited below %s s",
                   as_rounded(factors->since_visit, 3).text);
    }
    return warning->setting.size > 0;
}

void watch_search(audit *audit, const note *note)
{
    if (!audit->search)
        audit->search = allocate(1, sizeof *audit->search);
    search_watch *search = audit->search;
    if (note->type == NOTE_WORLD)
        audit->up = same_text(note->world.up, up_word(UP_Y)) ? UP_Y : UP_Z;
    if (note->type == NOTE_OCCLUDER)
        memcpy(&APPEND(audit->occluders), &note->occluder, sizeof note->occluder);
    if (!note_is_of_the_map(note))
        return;
    if (note->type == NOTE_BEST)
        keep_best(&search->pick, note);
    if (search->map.known && !search->map.options.game_distances) {
        watch_noises(audit, note);
        watch_walls(audit, note);
        if (note->type == NOTE_ROAM && note->agent)
            watch_roam(audit, note);
    }
    map_apply(&search->map, note);
}

void watch_searcher(audit *audit, const char *name, const ie_vector *position)
{
    search_watch *search = audit->search;
    size_t number = search ? names_find(&search->map.agent_names, name) : NOT_FOUND;
    if (number == NOT_FOUND)
        return;
    searcher *agent = &AT(search->searchers, number);
    if (!position || (agent->observed && distance_between(*position, agent->stands_at) > 0))
        withdraw_warning(&agent->stranded);
    agent->observed = position;
    agent->stands_at = position ? *position : agent->stands_at;
}

void finish_search(audit *audit)
{
    search_watch *search = audit->search;
    if (!search)
        return;
    finish_noises(audit);
    finish_walks(audit);
    EACH (searcher, agent, search->searchers) {
        report_warning(audit, &agent->ping_pong);
        report_warning(audit, &agent->stranded);
    }
    map_state_free(&search->map);
    free(search->pick.excluded.items);
    free(search->searchers.items);
    names_free(&search->states);
    free(search->noises.items);
    free(search);
    audit->search = NULL;
}
