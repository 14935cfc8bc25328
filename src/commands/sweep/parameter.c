#include "commands/sweep/cache.h"
#include "commands/sweep/grid.h"

#include <math.h>
#include <string.h>

/* Row numbers stay exact in any JSON reader. */
static const double most_rows = 1e15;

bool parameter_changes_scores(const parameter *parameter)
{
    return !parameter->setting.field || !(parameter->setting.field->flags & IE_FIELD_POLICY);
}

bool parameter_is_duration(const parameter *parameter)
{
    return parameter->setting.field && parameter->setting.field->flags & IE_FIELD_DURATION;
}

spelled parameter_spell(const parameter *parameter, double value)
{
    return as_double(parameter_is_duration(parameter) ? value / 1000 : value);
}

double parameter_value(const parameter *parameter, uint64_t place)
{
    return parameter->list
               ? parameter->list[place]
               : (parameter->first + ie_mul((double)place, parameter->stride)) / parameter->divisor;
}

double value_in_row(const parameter *parameter, uint64_t row)
{
    return parameter_value(parameter, row / parameter->period % parameter->count);
}

void say_value(text *out, const parameter *parameter, double value)
{
    text_print(out, "%s%s", parameter_spell(parameter, value).text,
               parameter_is_duration(parameter) ? " s" : "");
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
static bool parse_value(const parameter *parameter, const char *written, double *value,
                        text *problem)
{
    if (!parse_number(written, value) || to_float(*value) != 0)
        return setting_parse_value(&parameter->setting, written, value, problem);
    *value = 0;
    return true;
}

/* Returns how many values the separator parts, or 0 if one is wrong. */
static size_t parse_values(const parameter *parameter, const char *written, const char *separator,
                           arena *arena, double **values, text *problem)
{
    size_t count = 0;
    *values = arena_allocate(arena, strlen(written) + 3, sizeof **values);
    do {
        size_t length = strcspn(written, separator);
        if (!parse_value(parameter, arena_text(arena, written, length), &(*values)[count++],
                         problem))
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
static bool lay_out_range(parameter *parameter, const double *range, const char *written,
                          text *problem)
{
    double from = range[0], to = range[1], step = range[2];
    if (step == 0 || to < from)
        return complain(problem, "--vary %s: %s", written,
                        step == 0 ? "STEP must be above 0" : "FROM may not be above TO");
    parameter->divisor = 1;
    while (!(is_whole(from * parameter->divisor) && is_whole(step * parameter->divisor)))
        parameter->divisor *= 10;
    parameter->first = round(from * parameter->divisor);
    parameter->stride = round(step * parameter->divisor);
    double steps = (to - from) / step;
    parameter->count = (uint64_t)fmin(floor(steps + 1e-9), most_rows) + 1;
    return true;
}

static int by_value(const void *a, const void *b)
{
    return ORDER(*(const double *)a, *(const double *)b);
}

static bool parse_axis(parameter *parameter, const char *values, const char *written, arena *arena,
                       text *problem)
{
    bool is_range = values && strchr(values, ':') && !strchr(values, ',');
    double *parsed = NULL;
    if (values && !(parameter->count = parse_values(parameter, values, is_range ? ":" : ",", arena,
                                                    &parsed, problem)))
        return false;
    if (!values || (is_range && parameter->count != 3))
        return complain(problem,
                        "--vary needs FIELD=FROM:TO:STEP or FIELD=A,B,C, such as "
                        "release=0.2:0.5:0.05, not \"%s\"",
                        written);
    if (is_range)
        return lay_out_range(parameter, parsed, written, problem);
    /* In order, so that neighbours in the grid are neighbours in value. */
    sort(parsed, (size_t)parameter->count, sizeof *parsed, by_value);
    parameter->list = parsed;
    return true;
}

static bool parse_range(parameter *parameter, const char *values, const char *written, arena *arena,
                        text *problem)
{
    double *range;
    if (!values)
        return true;
    size_t count = parse_values(parameter, values, ":", arena, &range, problem);
    if (count == 0)
        return false;
    if (count != 2 || range[0] >= range[1])
        return complain(problem,
                        "--vary needs FIELD or FIELD=FROM:TO with FROM below TO, such as "
                        "release=0.2:0.5, not \"%s\"",
                        written);
    parameter->low = range[0];
    parameter->high = range[1];
    parameter->has_range = true;
    return true;
}

static bool overlap(const setting *a, const setting *b)
{
    return a->field == b->field && same_text(a->context, b->context) && same_text(a->tag, b->tag) &&
           (!a->profile || !b->profile || same_text(a->profile, b->profile));
}

static bool parse_parameters(word_list written, bool for_grid, arena *arena, parameters *parsed,
                             text *problem)
{
    if (written.count > MOST_PARAMETERS)
        return complain(problem, "--vary may be given at most %d times", MOST_PARAMETERS);
    *parsed = (parameters){arena_allocate(arena, written.count, sizeof(parameter)), 0, 1};
    EACH (const char *const, word, written) {
        parameter *own = &parsed->items[parsed->count];
        const char *equals = strrchr(*word, '=');
        const char *name = equals ? arena_text(arena, *word, (size_t)(equals - *word)) : *word;
        if (!setting_parse(name, arena, &own->setting, problem) ||
            !(for_grid ? parse_axis : parse_range)(own, equals ? equals + 1 : NULL, *word, arena,
                                                   problem))
            return false;
        own->name = name_of(&own->setting, arena);
        EACH (const parameter, earlier, *parsed) {
            if (overlap(&earlier->setting, &own->setting))
                return complain(problem, "--vary names %s twice", own->name);
        }
        parsed->count++;
    }
    return true;
}

bool parse_ranges(word_list written, arena *arena, parameters *parsed, text *problem)
{
    return parse_parameters(written, false, arena, parsed, problem);
}

bool parse_grid(word_list written, arena *arena, parameters *parsed, text *problem)
{
    if (!parse_parameters(written, true, arena, parsed, problem))
        return false;
    /* Policy fields move fastest, so that rows with the same scores lie together. */
    for (int scoring = 0; scoring < 2; scoring++) {
        for (size_t i = parsed->count; i-- > 0;) {
            parameter *own = &parsed->items[i];
            if (parameter_changes_scores(own) != scoring)
                continue;
            if ((double)parsed->rows * (double)own->count > most_rows)
                return complain(problem, "that grid has more than 10^15 rows");
            own->period = parsed->rows;
            parsed->rows *= own->count;
        }
    }
    return true;
}

bool parameter_reaches(const parameter *parameter, const profile *profile)
{
    const setting *setting = &parameter->setting;
    return (!setting->profile || same_text(setting->profile, profile->name)) &&
           (setting->field || profile_find_context(profile, setting->context) != NOT_FOUND);
}

/* A float as the short decimal that was probably typed. */
static double as_typed(float value)
{
    double typed;
    return parse_number(as_float(value).text, &typed) ? typed : value;
}

double parameter_read(const parameter *parameter, const profile *profile, const tag_table *tags)
{
    const setting *setting = &parameter->setting;
    const ie_profile *fields = &profile->prepared.profile;
    if (setting->field) {
        double value = ie_field_get(setting->field, fields);
        return parameter_is_duration(parameter) ? value : as_typed((float)value);
    }
    const ie_context *context = &fields->contexts[profile_find_context(profile, setting->context)];
    for (unsigned bit = 0; setting->tag && bit < tags->count; bit++) {
        if (same_text(tags->names[bit], setting->tag) && context->affinity_tags >> bit & 1)
            return as_typed(context->affinity[bit]);
    }
    return as_typed(context->fallback_affinity);
}

static double usual_limit(const parameter *parameter, const profile *profile)
{
    const ie_field *field = parameter->setting.field;
    if (!field || field->flags & IE_FIELD_UNIT)
        return 1;
    double least = field->flags & IE_FIELD_DISTANCE ? as_typed(profile->prepared.profile.max_range)
                   : parameter_is_duration(parameter) ? 2500
                                                      : 1;
    return fmin(4 * fmax(least, parameter->current),
                parameter_is_duration(parameter) ? LONGEST_TIME_MS : 1e38);
}

void parameter_settle_range(parameter *parameter, const profile *profile)
{
    if (!parameter->has_range)
        parameter->high =
            fmax(usual_limit(parameter, profile),
                 parameter->count ? parameter_value(parameter, parameter->count - 1) : 0);
    parameter->fineness = parameter_is_duration(parameter) ? 1 : 1000;
    while (!parameter_is_duration(parameter) &&
           (parameter->high - parameter->low) * parameter->fineness < 100)
        parameter->fineness *= 10;
    while (parameter->high * parameter->fineness > 1e15)
        parameter->fineness /= 10;
    if (parameter->low == 0 && parameter->setting.field &&
        parameter->setting.field->flags & IE_FIELD_POSITIVE)
        parameter->low = 1 / parameter->fineness;
}

double parameter_span(const parameter *parameter)
{
    return fmax(parameter->high - parameter->low, 1 / parameter->fineness);
}

double parameter_snap(const parameter *parameter, double value)
{
    return ie_clamp(round(value * parameter->fineness) / parameter->fineness, parameter->low,
                    parameter->high) +
           0.0;
}
