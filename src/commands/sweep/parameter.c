#include "commands/sweep/cache.h"
#include "commands/sweep/grid.h"

#include <math.h>
#include <string.h>

/* Row numbers stay exact in any JSON reader. */
static const double most_rows = 1e15;

bool varies_the_search(parameters parameters)
{
    bool does = false;
    EACH (const parameter, own, parameters)
        does |= is_of_the_search(&own->setting);
    return does;
}

const char *what_is_varied(parameters parameters)
{
    return varies_the_search(parameters) ? "tuning" : "profile";
}

static bool has_flag(const parameter *parameter, unsigned flags)
{
    return setting_field(&parameter->setting)->flags & flags;
}

bool parameter_changes_scores(const parameter *parameter)
{
    return !is_of_the_search(&parameter->setting) && !has_flag(parameter, IE_FIELD_POLICY);
}

bool parameter_is_duration(const parameter *parameter)
{
    return has_flag(parameter, IE_FIELD_DURATION);
}

/* A profile holds floats, but the values are shown as they were given. */
spelled parameter_spell(const parameter *parameter, double value)
{
    if (is_of_the_search(&parameter->setting) || has_flag(parameter, IE_FIELD_FLAG))
        return setting_spell(&parameter->setting, value);
    return as_double(parameter_is_duration(parameter) ? value / 1000 : value);
}

void put_value_json(json_writer *json, const char *key, const parameter *parameter, double value)
{
    spelled written = parameter_spell(parameter, value);
    if (isnan(value))
        json_null(json, key);
    else
        (same_text(written.text, "none") ? json_string : json_raw)(json, key, written.text);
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
    spelled written = parameter_spell(parameter, value);
    bool has_unit = parameter_is_duration(parameter) && !same_text(written.text, "none");
    text_print(out, "%s%s", written.text, has_unit ? " s" : "");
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
    if (!isfinite(from + to + step))
        return complain(problem, "--vary %s: a range needs finite numbers", written);
    if (step <= 0 || to < from)
        return complain(problem, "--vary %s: %s", written,
                        step <= 0 ? "STEP must be above 0" : "FROM may not be above TO");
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
    values = !values && has_flag(parameter, IE_FIELD_FLAG) ? "false,true" : values;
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
    if (count != 2 || range[0] >= range[1] || !isfinite(range[1] - range[0]))
        return complain(problem,
                        "--vary needs FIELD or FIELD=FROM:TO with FROM below TO, such as "
                        "release=0.2:0.5, not \"%s\"",
                        written);
    parameter->low = range[0];
    parameter->high = range[1];
    parameter->has_range = true;
    return true;
}

static bool parse_parameters(word_list written, bool for_grid, arena *arena, parameters *parsed,
                             text *problem)
{
    if (written.count > MOST_PARAMETERS)
        return complain(problem, "--vary may be given at most %d times", MOST_PARAMETERS);
    *parsed = (parameters){arena_allocate(arena, MOST_PARAMETERS, sizeof(parameter)), 0, 1};
    EACH (const char *const, word, written) {
        parameter *own = &parsed->items[parsed->count];
        const char *equals = strrchr(*word, '=');
        const char *name = equals ? arena_text(arena, *word, (size_t)(equals - *word)) : *word;
        if (!setting_parse(name, arena, &own->setting, problem) ||
            !(for_grid ? parse_axis : parse_range)(own, equals ? equals + 1 : NULL, *word, arena,
                                                   problem))
            return false;
        own->name = setting_name(&own->setting, arena);
        EACH (const parameter, earlier, *parsed) {
            if (settings_overlap(&earlier->setting, &own->setting))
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

bool parameter_read(const parameter *parameter, const profile *profile, const tag_table *tags,
                    double *value)
{
    tuning alone = {.home.tags = (tag_table *)tags, .profiles = {&profile, 1, 1}};
    return !is_of_the_search(&parameter->setting) &&
           setting_get(&parameter->setting, &alone, value);
}

bool parameter_applies(const parameter *parameter, const profile *profile, const tag_table *tags)
{
    bool has_tag = !parameter->setting.tag;
    for (unsigned bit = 0; !has_tag && bit < tags->count; bit++)
        has_tag = same_text(tags->names[bit], parameter->setting.tag);
    return has_tag && parameter_read(parameter, profile, tags, &(double){0});
}

static double usual_limit(const parameter *parameter, run_scale scale)
{
    double size = isfinite(parameter->current) ? 4 * fabs(parameter->current) : 0;
    if (has_flag(parameter, IE_FIELD_UNIT))
        return 1;
    if (has_flag(parameter, IE_FIELD_BYTE))
        return UINT8_MAX;
    if (parameter_is_duration(parameter))
        return fmin(fmax(size, fmax(scale.ms, 10000)), LONGEST_TIME_MS);
    bool is_distance = has_flag(parameter, IE_FIELD_DISTANCE) && scale.distance > 0;
    return fmin(fmax(size, is_distance ? scale.distance : 4), 1e38);
}

void parameter_settle_range(parameter *parameter, run_scale scale)
{
    const ie_field *field = setting_field(&parameter->setting);
    bool is_whole_number = field->flags & (IE_FIELD_DURATION | IE_FIELD_FLAG | IE_FIELD_BYTE);
    if (!parameter->has_range) {
        double limit = usual_limit(parameter, scale);
        double last = parameter->count ? parameter_value(parameter, parameter->count - 1) : 0;
        parameter->high = isfinite(last) ? fmax(limit, last) : limit;
        parameter->low = parameter->current < 0 ? -limit : 0;
    }
    parameter->fineness = is_whole_number ? 1 : 1000;
    while (!is_whole_number && (parameter->high - parameter->low) * parameter->fineness < 100)
        parameter->fineness *= 10;
    while (fmax(parameter->high, -parameter->low) * parameter->fineness > 1e15)
        parameter->fineness /= 10;
    /* A value that is 0 where 0 is not allowed means that there is no limit. */
    if (parameter->low == 0 && field->flags & IE_FIELD_POSITIVE &&
        !(is_of_the_search(&parameter->setting) && parameter->current == 0))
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
