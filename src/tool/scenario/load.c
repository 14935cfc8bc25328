/* Loading a scenario: read it by its forms, then resolve each part. */
#include "tool/scenario/resolve.h"

#include <stdlib.h>

profile_home home_of(scenario *scenario)
{
    return (profile_home){&scenario->arena, &scenario->tags, units_per_meter(scenario)};
}

static void check_clock(scenario *scenario)
{
    cadence cadence = cadence_of(scenario, 0);
    const cJSON *end = scenario->clock.end.node;
    if (cadence.end_ms < cadence.start_ms)
        unexpected(&scenario->document, end, "the start, %s s, or later",
                   as_seconds(cadence.start_ms).text);
    else if (cadence_is_too_long(cadence))
        mistake(&scenario->document, end, "the run would take more steps than the limit of %d",
                MOST_STEPS);
}

static bool read_scenario(scenario *scenario)
{
    document *document = &scenario->document;
    const cJSON *lenient = member(document->root, "allow_invalid");
    loading loading = {.document = document, .arena = &scenario->arena};
    loading.allow_invalid = cJSON_IsTrue(lenient) ||
                            (cJSON_IsString(lenient) && same_word(lenient->valuestring, "true"));
    bool read =
        check_version(document) && read_form(&loading, &a_scenario, document->root, scenario);
    loading_free(&loading);
    return read;
}

static bool resolve(scenario *scenario)
{
    const size_t *mistakes = &scenario->document.mistakes;
    resolve_profiles(scenario);
    check_clock(scenario);
    EACH (const box, occluder, scenario->occluders)
        check_box(scenario, occluder);
    resolve_actors(scenario);
    if (*mistakes)
        return false;
    resolve_cast(scenario);
    resolve_events(scenario);
    resolve_map(scenario);
    resolve_checks(scenario);
    return *mistakes == 0;
}

scenario *scenario_from(document *document)
{
    scenario *loaded = allocate(1, sizeof *loaded);
    loaded->document = *document;
    *document = (struct document){0};
    if (read_scenario(loaded) && resolve(loaded))
        return loaded;
    scenario_free(loaded);
    return NULL;
}

void scenario_free(scenario *scenario)
{
    if (!scenario)
        return;
    document_free(&scenario->document);
    arena_free(&scenario->arena);
    names_free(&scenario->profile_names);
    names_free(&scenario->observer_names);
    names_free(&scenario->candidate_names);
    names_free(&scenario->patterns);
    free(scenario->built_profiles.items);
    free(scenario->last_of_name.items);
    free(scenario->groups.items);
    free(scenario->timeline.items);
    free(scenario->map_timeline.items);
    map_spec_free(&scenario->map);
    free(scenario->ticks.items);
    free(scenario);
}
