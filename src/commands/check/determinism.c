#include "commands/check/determinism.h"

const char *way_words(way way)
{
    static const char *const words[WAY_COUNT] = {
        [WAY_USUAL] = "a second time",
        [WAY_SHUFFLED] = "with the candidates shuffled",
        [WAY_MEMORY_COPIED] = "with the memory copied out and back",
        [WAY_UNTRACED] = "untraced",
        [WAY_SCALAR] = "without vector instructions",
        [WAY_CROWD] = "as a crowd",
    };
    return words[way];
}

typedef struct spelled_run {
    run *run;
    record_text spellers[2]; /* without and with the candidates */
} spelled_run;

static bool is_traced(way way)
{
    return way < WAY_UNTRACED;
}

static ie_detail detail_of(way way)
{
    return is_traced(way) ? IE_DETAIL_FULL : IE_DETAIL_STEPS;
}

static bool is_written_at(const record *record, ie_detail detail)
{
    return !record || record->type != RECORD_NOTE || note_belongs_at(record->note, detail);
}

/* The same in any order of the candidates. */
static uint64_t digest_of_values(const step *step)
{
    uint64_t sum = 0;
    for (size_t i = 0; step->trace.values && i < step->inputs.count; i++) {
        uint64_t words[sizeof(ie_values) / sizeof(uint64_t)];
        uint64_t digest = step->inputs.candidates[i].id;
        memcpy(words, &step->trace.values[i], sizeof words);
        for (size_t word = 0; word < COUNT_OF(words); word++)
            digest += ie_mix(words[word] + word);
        sum += ie_mix(digest);
    }
    return sum;
}

static const char *spelled_or_nothing(record_text *record_text, const record *record)
{
    return record ? spell_record(record_text, record) : "";
}

/* Spelling a crowd's candidates takes far longer than stepping it, so only a difference does. */
static field_difference compare_records(record_text spellers[2], const record *expected,
                                        uint64_t digest, spelled_run *other, way way, names *pool)
{
    const record *found;
    do
        found = run_next(other->run);
    while (!is_written_at(found, detail_of(way)));
    bool both_step =
        expected && found && expected->type == RECORD_STEP && found->type == RECORD_STEP;
    bool whole = is_traced(way) && (!both_step || digest != digest_of_values(found->step));
    return find_field_difference(spelled_or_nothing(&spellers[whole], expected),
                                 spelled_or_nothing(&other->spellers[whole], found), pool);
}

static void compare_in_step(spelled_run *traced, spelled_run others[WAY_COUNT], names *pool,
                            field_difference found[WAY_COUNT])
{
    const record *record;
    do {
        record = run_next(traced->run);
        uint64_t digest =
            record && record->type == RECORD_STEP ? digest_of_values(record->step) : 0;
        for (way way = WAY_USUAL; way <= WAY_CROWD; way++) {
            if (!found[way].type && is_written_at(record, detail_of(way)))
                found[way] =
                    compare_records(traced->spellers, record, digest, &others[way], way, pool);
        }
    } while (record);
}

static bool open_way(spelled_run *side, source *scenario, const overrides *overrides, way way,
                     text *problem)
{
    side->run = run_open(
        scenario, &(run_options){*overrides, .candidates = is_traced(way), .way = way}, problem);
    if (side->run) {
        record_text_open(&side->spellers[false], run_catalog(side->run), IE_DETAIL_STEPS);
        record_text_open(&side->spellers[true], run_catalog(side->run), IE_DETAIL_FULL);
    }
    return side->run;
}

static bool close_way(spelled_run *side)
{
    record_text_close(&side->spellers[false]);
    record_text_close(&side->spellers[true]);
    return run_close(side->run);
}

bool check_determinism(source *scenario, const overrides *overrides, names *pool,
                       field_difference found[WAY_COUNT], text *problem)
{
    spelled_run traced = {0}, others[WAY_COUNT] = {0};
    text repeats = {0}; /* whatever goes wrong with the others goes wrong with the first too */
    bool ran = open_way(&traced, scenario, overrides, WAY_USUAL, problem);
    for (way way = WAY_USUAL; way <= WAY_CROWD; way++) {
        found[way] = (field_difference){0};
        ran = ran && open_way(&others[way], scenario, overrides, way, &repeats);
    }
    if (ran)
        compare_in_step(&traced, others, pool, found);
    for (way way = WAY_USUAL; way <= WAY_CROWD; way++)
        close_way(&others[way]);
    text_free(&repeats);
    return close_way(&traced) && ran;
}
