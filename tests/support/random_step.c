#include "support/random_step.h"

#include "support/random.h"

const tag_table random_tags = {{"a", "b", "c", "d"}, RANDOM_TAGS};

static float hundredths(uint64_t *seed, int low, int high)
{
    return (float)((low + (int)random_below(seed, (size_t)high - (size_t)low + 1)) / 100.0);
}

static int64_t now_and_then(uint64_t *seed, size_t most_ms)
{
    return random_below(seed, 3) ? 0 : (int64_t)random_below(seed, most_ms);
}

static ie_profile random_profile(uint64_t *seed)
{
    ie_profile made = ie_profile_default();
    made.attraction_weight = hundredths(seed, 0, 300);
    made.salience_weight = hundredths(seed, 1, 300);
    made.affinity_weight = hundredths(seed, 0, 300);
    made.full_range = hundredths(seed, 0, 1200);
    made.max_range = hundredths(seed, 800, 3000);
    made.angle_floor = hundredths(seed, 20, 100);
    made.angle_sharpness = hundredths(seed, 0, 300);
    made.novelty_beta = hundredths(seed, 0, 80);
    made.novelty_half_life_ms = 300 + (int64_t)random_below(seed, 3000);
    made.acquire = hundredths(seed, 30, 60);
    made.release = made.acquire * hundredths(seed, 40, 100);
    made.switch_margin = hundredths(seed, 1, 25);
    made.override_margin = made.switch_margin + hundredths(seed, 0, 20);
    made.min_dwell_ms = now_and_then(seed, 4000);
    made.lost_grace_ms = now_and_then(seed, 2000);
    made.max_stare_ms = now_and_then(seed, 6000);
    made.look_away_ms = (int64_t)random_below(seed, 2000);
    return made;
}

static ie_context random_context(uint64_t *seed)
{
    ie_context made = ie_context_default();
    made.fallback_affinity = hundredths(seed, 0, 100);
    for (unsigned tag = 0; tag < RANDOM_TAGS; tag++) {
        if (random_below(seed, 5))
            ie_context_set_affinity(&made, tag, hundredths(seed, 0, 100));
    }
    made.excluded_tags = random_below(seed, 6) ? 0 : 1 + random_below(seed, 2);
    made.required_tags = random_below(seed, 12) ? 0 : 4;
    return made;
}

static ie_candidate random_candidate(uint64_t *seed, uint64_t id, int64_t now_ms)
{
    ie_candidate made = ie_candidate_default();
    made.id = id;
    made.tags = random_below(seed, 1 << RANDOM_TAGS);
    made.tags &= random_below(seed, 1 << RANDOM_TAGS);
    made.position.x = random_between(seed, -4, 12);
    made.position.y = random_between(seed, -6, 6);
    made.attraction = hundredths(seed, 20, 100);
    made.salience = hundredths(seed, 20, 100);
    made.perception = random_below(seed, 8) ? 1 : 0;
    made.enabled = random_below(seed, 16);
    made.priority = random_below(seed, 8) ? 0 : 2;
    made.max_distance = random_below(seed, 8) ? 0 : 9;
    made.event_strength = random_below(seed, 4) ? 0 : hundredths(seed, 10, 100);
    made.event_time_ms = now_ms - (int64_t)random_below(seed, 3000);
    return made;
}

loose_step random_step(uint64_t *seed)
{
    loose_step made = {.observer = ie_observer_default(), .now_ms = 10000};
    made.profile = random_profile(seed);
    made.context = random_context(seed);
    for (size_t i = 0; i < RANDOM_CANDIDATES; i++)
        made.candidates[i] = random_candidate(seed, i + 1, made.now_ms);
    made.memory.target = random_below(seed, 3);
    if (made.memory.target) {
        made.memory.chosen_ms = made.now_ms - (int64_t)random_below(seed, 3000);
        made.memory.score = hundredths(seed, 30, 80);
    }
    if (!random_below(seed, 4))
        made.memory.resting[0] = (ie_rest){3, made.now_ms - (int64_t)random_below(seed, 1500)};
    return made;
}

void take_loose_step(const loose_step *loose, whole_step *whole)
{
    static const char *const names[RANDOM_CANDIDATES + 1] = {NULL, "1", "2", "3", "4", "5"};
    static const char *const contexts[] = {"idle"};
    static char bytes[1 << 14];
    ie_profile fields = loose->profile;
    ie_memory memory = loose->memory;
    step *step = &whole->step;
    fields.contexts = &loose->context;
    whole->profile = (profile){"random", .context_names = contexts};
    ie_prepare(&fields, &whole->profile.prepared);
    *step = (struct step){.profile = &whole->profile,
                          .context = contexts[0],
                          .inputs = {&whole->profile.prepared, loose->candidates, RANDOM_CANDIDATES,
                                     .now_ms = loose->now_ms, .observer = loose->observer},
                          .names = names + 1,
                          .before = memory,
                          .named.previous = names[memory.target],
                          .trace = {whole->values, .capacity = RANDOM_CANDIDATES}};
    step->status = ie_step(ie_workspace_init(bytes, sizeof bytes, RANDOM_CANDIDATES), &step->inputs,
                           &memory, &step->decision, &step->trace);
    step->named.target = names[step->decision.selected];
}

uint64_t selection_of(const loose_step *loose)
{
    whole_step whole;
    take_loose_step(loose, &whole);
    return whole.step.status == IE_OK ? whole.step.decision.selected : UINT64_MAX;
}
