#include "experiment/determinism.h"

#include "analysis/speller.h"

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
    speller speller;
} spelled_run;

static bool is_traced(way way)
{
    return way < WAY_UNTRACED;
}

static ie_detail detail_of(way way)
{
    return is_traced(way) ? IE_DETAIL_FULL : IE_DETAIL_STEPS;
}

/* Passes over the notes that this detail leaves out. */
static const char *next_lines(spelled_run *side)
{
    const char *lines = "";
    for (const record *record; !*lines && (record = run_next(side->run));)
        lines = spell_record(&side->speller, record);
    return lines;
}

static void compare_in_step(run *traced, spelled_run others[WAY_COUNT], names *pool,
                            mismatch found[WAY_COUNT])
{
    speller spellers[2];
    speller_open(&spellers[false], run_catalog(traced), IE_DETAIL_STEPS);
    speller_open(&spellers[true], run_catalog(traced), IE_DETAIL_FULL);
    for (bool more = true; more;) {
        const record *record = run_next(traced);
        const char *expected[2] = {"", ""};
        more = record;
        for (size_t i = 0; more && i < 2; i++)
            expected[i] = spell_record(&spellers[i], record);
        for (way way = WAY_USUAL; way <= WAY_CROWD; way++) {
            const char *lines = expected[is_traced(way)];
            if (!found[way].type && (*lines || !more))
                found[way] = find_mismatch(lines, next_lines(&others[way]), pool);
        }
    }
    speller_close(&spellers[false]);
    speller_close(&spellers[true]);
}

bool check_determinism(source *scenario, const tuning *tuning, names *pool,
                       mismatch found[WAY_COUNT], text *problem)
{
    spelled_run others[WAY_COUNT] = {0};
    run *traced = run_open(scenario, &(run_options){*tuning, .candidates = true}, problem);
    text repeats = {0}; /* whatever goes wrong with the others goes wrong with the first too */
    bool ran = traced;
    for (way way = WAY_USUAL; way <= WAY_CROWD; way++) {
        found[way] = (mismatch){0};
        others[way].run =
            ran ? run_open(scenario,
                           &(run_options){*tuning, .candidates = is_traced(way), .way = way},
                           &repeats)
                : NULL;
        ran = others[way].run;
        if (ran)
            speller_open(&others[way].speller, run_catalog(others[way].run), detail_of(way));
    }
    if (ran)
        compare_in_step(traced, others, pool, found);
    for (way way = WAY_USUAL; way <= WAY_CROWD; way++) {
        speller_close(&others[way].speller);
        run_close(others[way].run);
    }
    text_free(&repeats);
    return run_close(traced) && ran;
}
