/* Compares two records as their lines, so that it needs to know no type of record. */
#include "commands/diff/private.h"

#include <stdlib.h>

/* Goes through the lines of one text. */
typedef struct line_cursor {
    const char *rest;
    text line;
    json_line fields;
    bool has_line;
} line_cursor;

static void move_on(line_cursor *side)
{
    size_t length = strcspn(side->rest, "\n");
    side->has_line = length > 0;
    side->line.size = 0;
    text_add(&side->line, side->rest, length);
    side->rest += length + (side->rest[length] == '\n');
    if (!json_line_split(&side->fields, text_string(&side->line), length))
        side->fields.count = 0;
}

static bool is_step(json_line *line)
{
    return type_is(line, "step") || type_is(line, "failed_step");
}

static bool key_is_among(const field *field, const char *const *keys)
{
    while (*keys && !key_is(field, *keys))
        keys++;
    return *keys;
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool is_input(json_line *line, const field *field)
{
    if (type_is(line, "best"))
        return !key_is_among(field, KEYS("point", "score", "strongest"));
    if (!is_step(line) && !type_is(line, "candidate"))
        return !type_is(line, "factors") && !key_is_among(field, KEYS("bumped", "points"));
    for (size_t i = 0; i < IE_INPUT_KEY_COUNT; i++) {
        if (key_is(field, ie_input_keys[i].name))
            return true;
    }
    return key_is_among(field, KEYS("t_ms", "observer", "profile", "context", "position", "forward",
                                    "seed", "name", "id", "kind", "hidden"));
}

static field_difference place_of(json_line *line)
{
    const char *type = field_text(line, optional(line, "type"));
    const field *time = optional(line, "t_ms");
    const field *who = optional(line, "observer");
    return (field_difference){.type = type ? type : "unreadable",
                              .timed = time,
                              .time_ms = field_integer(line, time),
                              .observer = field_text(line, who ? who : optional(line, "agent")),
                              .name = field_text(line, optional(line, "name"))};
}

static field_difference only_in(line_cursor sides[SIDES], size_t which)
{
    field_difference found = place_of(&sides[which].fields);
    /* A step that one side lacks is a change that it did not make. */
    found.is_input = !same_text(found.type, "step") && !same_text(found.type, "factors");
    found.values[which] = names_keep(sides[which].fields.pool, text_string(&sides[which].line));
    return found;
}

/* Keeps the first difference, unless a later one is the first in an input. */
static void compare_fields(line_cursor sides[SIDES], size_t leading, field_difference *found)
{
    json_line *own = &sides[leading].fields, *other = &sides[!leading].fields;
    EACH (const field, mine, *own) {
        const char *key = field_key_text(own, mine);
        const field *theirs = optional(other, key);
        if (theirs && theirs->length == mine->length &&
            memcmp(theirs->value, mine->value, mine->length) == 0)
            continue;
        bool input = is_input(own, mine);
        if (found->type && (found->is_input || !input))
            continue;
        *found = place_of(&sides[0].fields);
        found->key = key;
        found->is_input = input;
        found->values[leading] = arena_text(&own->pool->arena, mine->value, mine->length);
        found->values[!leading] =
            theirs ? arena_text(&own->pool->arena, theirs->value, theirs->length) : NULL;
    }
}

/* The side whose line the other does not have, or NOT_FOUND if the two lines belong together. */
static size_t odd_one_out(line_cursor sides[SIDES])
{
    json_line *a = &sides[0].fields, *b = &sides[1].fields;
    if (!sides[0].has_line || !sides[1].has_line)
        return sides[1].has_line;
    if (type_is(a, "candidate") && type_is(b, "candidate")) {
        uint64_t first = field_id(a, optional(a, "id")), second = field_id(b, optional(b, "id"));
        return first == second || place_of(a).name == place_of(b).name ? NOT_FOUND : second < first;
    }
    field_difference first = place_of(a), second = place_of(b);
    if (first.timed && second.timed && first.time_ms != second.time_ms)
        return second.time_ms < first.time_ms;
    return same_text(first.type, second.type) || (is_step(a) && is_step(b))
               ? NOT_FOUND
               : is_step(a) || type_is(a, "end");
}

field_difference find_field_difference(const char *a, const char *b, names *pool)
{
    line_cursor sides[SIDES] = {{.rest = a, .fields.pool = pool}, {.rest = b, .fields.pool = pool}};
    field_difference found = {0};
    while (!found.is_input && strcmp(sides[0].rest, sides[1].rest) != 0) {
        move_on(&sides[0]);
        move_on(&sides[1]);
        size_t odd = odd_one_out(sides);
        if (odd != NOT_FOUND) {
            found = only_in(sides, odd);
        } else if (!same_text(text_string(&sides[0].line), text_string(&sides[1].line))) {
            compare_fields(sides, 0, &found);
            compare_fields(sides, 1, &found);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        text_free(&sides[i].line);
        json_line_free(&sides[i].fields);
    }
    return found;
}

static void say_side(text *out, const char *value, const char *side)
{
    enum { LONGEST = 80 };
    if (!value) {
        text_print(out, "left out in %s", side);
        return;
    }
    size_t length = strlen(value) < LONGEST ? strlen(value) : LONGEST;
    while (length > 0 && (value[length] & 0xc0) == 0x80)
        length--; /* back to the start of a character */
    text_print(out, "%.*s%s in %s", (int)length, value, value[length] ? "..." : "", side);
}

void say_field_difference(text *out, const field_difference *found, const char *a, const char *b)
{
    bool is_step = same_text(found->type, "step");
    if (found->timed)
        text_print(out, "at %s s, ", as_seconds(found->time_ms).text);
    if (found->observer)
        text_print(out, "%s%s", found->observer, is_step ? "" : ", ");
    if (found->name)
        text_print(out, "%s \"%s\"", found->type, found->name);
    else if (!is_step || !found->observer)
        text_print(out, "the %s record", found->type);
    if (!found->key) {
        text_print(out, ": %sonly in %s", is_step ? "this step is " : "", found->values[0] ? a : b);
        return;
    }
    text_print(out, ": %s is ", found->key);
    say_side(out, found->values[0], a);
    text_put(out, " and ");
    say_side(out, found->values[1], b);
}
