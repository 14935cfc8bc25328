/* Over many runs, an override is wrong only if none of them has what it names. */
#include "tool/tuning/private.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct tallied_word {
    bool is_found;
    char *complaint;
} tallied_word;

struct override_tally {
    atomic_flag is_locked;
    names words;
    ARRAY(tallied_word) findings; /* numbered as words */
};

override_tally *tally_open(const overrides *overrides)
{
    override_tally *tally = allocate(1, sizeof *tally);
    atomic_flag_clear(&tally->is_locked);
    EACH (const char *const, word, overrides->profiles)
        names_add(&tally->words, *word);
    EACH (const char *const, word, overrides->settings)
        names_add(&tally->words, *word);
    return tally;
}

/* One with a suggestion is the most use. The rest keeps the choice apart from the threads' order.
 */
static bool is_better(const char *complaint, const char *other)
{
    int order = ORDER(!strchr(complaint, '?'), !strchr(other, '?'));
    return (order ? order : strcmp(complaint, other)) < 0;
}

void tally_note(override_tally *tally, const char *word, const char *complaint)
{
    size_t number = names_find(&tally->words, word);
    if (number == NOT_FOUND)
        return;
    while (atomic_flag_test_and_set(&tally->is_locked))
        continue;
    tallied_word *own = &AT(tally->findings, number);
    own->is_found |= !*complaint;
    if (!own->complaint || is_better(complaint, own->complaint)) {
        free(own->complaint);
        own->complaint = duplicate(complaint);
    }
    atomic_flag_clear(&tally->is_locked);
}

bool tally_close(override_tally *tally, text *problem)
{
    if (!tally)
        return true;
    bool all_found = true;
    EACH (tallied_word, own, tally->findings) {
        if (own->complaint && !own->is_found) {
            text_put(problem, own->complaint);
            all_found = false;
        }
        free(own->complaint);
    }
    free(tally->findings.items);
    names_free(&tally->words);
    free(tally);
    return all_found;
}
