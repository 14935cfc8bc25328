/* Finding the parts and the instants that options name. */
#include "tool/run/run.h"

#include <stdlib.h>

static const char mark_prefix[] = "mark:";

bool find_part(const source *source, const char *written, size_t *part, text *problem)
{
    const run_outline *outline = &source->outline;
    uint64_t number;
    bool is_a_number = parse_unsigned(written, &number);
    *part = is_a_number && number < INT32_MAX ? (size_t)number : 0;
    if (outline_part(outline, *part))
        return true;
    guess guess = {.typed = written};
    EACH (const run_part, own, outline->parts) {
        *part = own->number;
        if (same_text(own->name, written))
            return true;
        if (own->name)
            guess_offer(&guess, own->name);
    }
    if (!is_a_number && guess.count)
        return complain_unknown(problem, "part", &guess);
    size_t first = outline->parts.items->number, last = first + outline->parts.count - 1;
    text_print(problem, "%s has no part \"%s\": ", source->name, written);
    return first == last ? complain(problem, "it has only part %zu", first)
                         : complain(problem, "it has parts %zu to %zu", first, last);
}

static int64_t moved_by(int64_t time_ms, int64_t by_ms)
{
    if (by_ms > 0 ? time_ms > INT64_MAX - by_ms : time_ms < INT64_MIN - by_ms)
        return by_ms > 0 ? INT64_MAX : INT64_MIN;
    return time_ms + by_ms;
}

static bool find_mark(const run_outline *outline, const char *pattern, size_t part, instant *found)
{
    EACH (const mark_place, mark, outline->mark_places) {
        const run_part *own = outline->parts.items;
        while (outline_part(outline, own->number + 1) && own[1].line <= mark->line)
            own++;
        *found = (instant){own->number, mark->ms};
        if ((!part || own->number == part) && glob_matches(pattern, mark->text))
            return true;
    }
    return false;
}

static bool find_near_mark(const source *source, const char *written, size_t part, instant *found,
                           text *problem)
{
    const run_outline *outline = &source->outline;
    if (source->scenario)
        return complain(problem, "only a recording has marks, and %s is a scenario", source->name);
    if (find_mark(outline, written, part, found))
        return true;
    char *words = duplicate(written), *sign = words + strlen(words);
    while (sign > words && *sign != '+' && *sign != '-')
        sign--;
    int64_t by_ms = 0;
    if (sign > words && parse_time(sign, &by_ms))
        *sign = '\0';
    bool is_found = find_mark(outline, words, part, found);
    if (is_found) {
        found->ms = moved_by(found->ms, by_ms);
    } else if (find_mark(outline, words, 0, found)) {
        complain(problem, "the mark \"%s\" is in part %zu, not part %zu", words, found->part, part);
    } else {
        guess guess = names_guess(&outline->marks, words);
        complain_unknown(problem, "mark", &guess);
    }
    free(words);
    return is_found;
}

bool find_instant(const source *source, const char *written, size_t part, instant *found,
                  text *problem)
{
    if (starts_with(written, mark_prefix))
        return find_near_mark(source, written + strlen(mark_prefix), part, found, problem);
    found->part = part;
    if (!parse_time(written, &found->ms))
        return complain(problem, "found \"%s\", expected " TIME_FORMS ", +TIME or mark:TEXT",
                        written);
    if (*written != '+')
        return true;
    const run_outline *outline = &source->outline;
    const run_part *start = part ? outline_part(outline, part) : outline->parts.items;
    if (start->from_ms > start->to_ms)
        return complain(problem, "%s has no step to count from", source->name);
    found->ms = moved_by(start->from_ms, found->ms);
    return true;
}
