#include "commands/sweep/sweep.h"

#include <math.h>
#include <string.h>

/* Row numbers stay exact in any JSON reader. */
static const double most_rows = 1e15;

bool knob_changes_scores(const knob *knob)
{
    return !knob->setting.field || !(knob->setting.field->flags & IE_FIELD_POLICY);
}

bool knob_is_duration(const knob *knob)
{
    return knob->setting.field && knob->setting.field->flags & IE_FIELD_DURATION;
}

spelled knob_spell(const knob *knob, double value)
{
    return as_double(knob_is_duration(knob) ? value / 1000 : value);
}

double knob_value(const knob *knob, uint64_t place)
{
    return knob->list ? knob->list[place]
                      : (knob->first + ie_mul((double)place, knob->stride)) / knob->divisor;
}

uint64_t knob_place(const knob *knob, uint64_t row)
{
    return row / knob->period % knob->count;
}

spelled knob_spell_row(const knob *knob, uint64_t row)
{
    return knob_spell(knob, knob_value(knob, knob_place(knob, row)));
}

static const char *name_of(const setting *setting, arena *arena)
{
    text name = {0};
    const char *const parts[] = {
        setting->profile, setting->field ? setting->field->name : "contexts", setting->context,
        setting->field ? NULL
        : setting->tag ? "affinity"
                       : "fallback_affinity",
        setting->tag};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_put(&name, parts[i] && name.size ? "." : "");
        text_put(&name, parts[i] ? parts[i] : "");
    }
    const char *kept = arena_text(arena, name.bytes, name.size);
    text_free(&name);
    return kept;
}

/*
 * A range may start at 0 even where 0 is not allowed: that row is merely invalid. What is too small
 * for a float is 0 too, as it would be in the profile.
 */
static bool parse_value(const knob *knob, const char *written, double *value, text *problem)
{
    if (!parse_number(written, value) || to_float(*value) != 0)
        return setting_parse_value(&knob->setting, written, value, problem);
    *value = 0;
    return true;
}

/* Returns how many values the separator parts, or 0 if one is wrong. */
static size_t parse_values(const knob *knob, const char *written, const char *separator,
                           arena *arena, double **values, text *problem)
{
    size_t count = 0;
    *values = arena_allocate(arena, strlen(written) + 3, sizeof **values);
    do {
        size_t length = strcspn(written, separator);
        if (!parse_value(knob, arena_text(arena, written, length), &(*values)[count++], problem))
            return 0;
        written += length;
    } while (*written++);
    return count;
}

static bool is_whole(double value)
{
    return fabs(value - round(value)) <= fabs(value) * 1e-14;
}

/* Counts in whole decimals, so that the third step of 0.1 is just what "0.3" would give. */
static bool lay_out_range(knob *knob, const double *range, const char *written, text *problem)
{
    double from = range[0], to = range[1], step = range[2];
    if (step == 0 || to < from)
        return complain(problem, "--vary %s: %s", written,
                        step == 0 ? "STEP must be above 0" : "FROM may not be above TO");
    knob->divisor = 1;
    while (!(is_whole(from * knob->divisor) && is_whole(step * knob->divisor)))
        knob->divisor *= 10;
    knob->first = round(from * knob->divisor);
    knob->stride = round(step * knob->divisor);
    double steps = (to - from) / step;
    knob->count = (uint64_t)fmin(floor(steps + 1e-9), most_rows) + 1;
    return true;
}

static int by_value(const void *a, const void *b)
{
    return ORDER(*(const double *)a, *(const double *)b);
}

static bool parse_axis(knob *knob, const char *values, const char *written, arena *arena,
                       text *problem)
{
    bool is_range = values && strchr(values, ':') && !strchr(values, ',');
    double *parsed = NULL;
    if (values &&
        !(knob->count = parse_values(knob, values, is_range ? ":" : ",", arena, &parsed, problem)))
        return false;
    if (!values || (is_range && knob->count != 3))
        return complain(problem,
                        "--vary needs FIELD=FROM:TO:STEP or FIELD=A,B,C, such as "
                        "release=0.2:0.5:0.05, not \"%s\"",
                        written);
    if (is_range)
        return lay_out_range(knob, parsed, written, problem);
    /* In order, so that neighbours in the grid are neighbours in value. */
    sort(parsed, (size_t)knob->count, sizeof *parsed, by_value);
    knob->list = parsed;
    return true;
}

static bool parse_range(knob *knob, const char *values, const char *written, arena *arena,
                        text *problem)
{
    double *range;
    if (!values)
        return true;
    size_t count = parse_values(knob, values, ":", arena, &range, problem);
    if (count == 0)
        return false;
    if (count != 2 || range[0] >= range[1])
        return complain(problem,
                        "--vary needs FIELD or FIELD=FROM:TO with FROM below TO, such as "
                        "release=0.2:0.5, not \"%s\"",
                        written);
    knob->low = range[0];
    knob->high = range[1];
    knob->has_range = true;
    return true;
}

static bool overlap(const setting *a, const setting *b)
{
    return a->field == b->field && same_text(a->context, b->context) && same_text(a->tag, b->tag) &&
           (!a->profile || !b->profile || same_text(a->profile, b->profile));
}

static bool parse_knobs(word_list written, bool for_grid, arena *arena, knobs *parsed,
                        text *problem)
{
    if (written.count > MOST_KNOBS)
        return complain(problem, "--vary may be given at most %d times", MOST_KNOBS);
    *parsed = (knobs){arena_allocate(arena, written.count, sizeof(knob)), 0, 1};
    EACH (const char *const, word, written) {
        knob *own = &parsed->items[parsed->count];
        const char *equals = strrchr(*word, '=');
        const char *name = equals ? arena_text(arena, *word, (size_t)(equals - *word)) : *word;
        if (!setting_parse(name, arena, &own->setting, problem) ||
            !(for_grid ? parse_axis : parse_range)(own, equals ? equals + 1 : NULL, *word, arena,
                                                   problem))
            return false;
        own->name = name_of(&own->setting, arena);
        EACH (const knob, earlier, *parsed) {
            if (overlap(&earlier->setting, &own->setting))
                return complain(problem, "--vary names %s twice", own->name);
        }
        parsed->count++;
    }
    return true;
}

bool parse_ranges(word_list written, arena *arena, knobs *parsed, text *problem)
{
    return parse_knobs(written, false, arena, parsed, problem);
}

bool parse_grid(word_list written, arena *arena, knobs *parsed, text *problem)
{
    if (!parse_knobs(written, true, arena, parsed, problem))
        return false;
    /* Policy fields move fastest, so that rows with the same scores lie together. */
    for (int scoring = 0; scoring < 2; scoring++) {
        for (size_t i = parsed->count; i-- > 0;) {
            knob *own = &parsed->items[i];
            if (knob_changes_scores(own) != scoring)
                continue;
            if ((double)parsed->rows * (double)own->count > most_rows)
                return complain(problem, "that grid has more than 10^15 rows");
            own->period = parsed->rows;
            parsed->rows *= own->count;
        }
    }
    return true;
}

bool knob_reaches(const knob *knob, const profile *profile)
{
    const setting *setting = &knob->setting;
    return (!setting->profile || same_text(setting->profile, profile->name)) &&
           (setting->field || profile_find_context(profile, setting->context) != NOT_FOUND);
}

/* A float as the short decimal that was probably typed. */
static double as_typed(float value)
{
    double typed;
    return parse_number(as_float(value).text, &typed) ? typed : value;
}

double knob_read(const knob *knob, const profile *profile, const tag_table *tags)
{
    const setting *setting = &knob->setting;
    const ie_profile *fields = &profile->prepared.profile;
    if (setting->field) {
        double value = ie_field_get(setting->field, fields);
        return knob_is_duration(knob) ? value : as_typed((float)value);
    }
    const ie_context *context = &fields->contexts[profile_find_context(profile, setting->context)];
    for (unsigned bit = 0; setting->tag && bit < tags->count; bit++) {
        if (same_text(tags->names[bit], setting->tag) && context->affinity_tags >> bit & 1)
            return as_typed(context->affinity[bit]);
    }
    return as_typed(context->fallback_affinity);
}

static double usual_limit(const knob *knob, const profile *profile)
{
    const ie_field *field = knob->setting.field;
    if (!field || field->flags & IE_FIELD_UNIT)
        return 1;
    double least = field->flags & IE_FIELD_DISTANCE ? as_typed(profile->prepared.profile.max_range)
                   : knob_is_duration(knob)         ? 2500
                                                    : 1;
    return fmin(4 * fmax(least, knob->current), knob_is_duration(knob) ? LONGEST_TIME_MS : 1e38);
}

void knob_settle_range(knob *knob, const profile *profile)
{
    if (!knob->has_range)
        knob->high =
            fmax(usual_limit(knob, profile), knob->count ? knob_value(knob, knob->count - 1) : 0);
    knob->fineness = knob_is_duration(knob) ? 1 : 1000;
    while (!knob_is_duration(knob) && (knob->high - knob->low) * knob->fineness < 100)
        knob->fineness *= 10;
    while (knob->high * knob->fineness > 1e15)
        knob->fineness /= 10;
    if (knob->low == 0 && knob->setting.field && knob->setting.field->flags & IE_FIELD_POSITIVE)
        knob->low = 1 / knob->fineness;
}

double knob_span(const knob *knob)
{
    return fmax(knob->high - knob->low, 1 / knob->fineness);
}

double knob_snap(const knob *knob, double value)
{
    return ie_clamp(round(value * knob->fineness) / knob->fineness, knob->low, knob->high) + 0.0;
}
