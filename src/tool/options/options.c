/* What the options mean. */
#include "tool/options/options.h"

#include <inttypes.h>

enum { MOST_JOBS = 256 };

const char *text_or_json(int format)
{
    return WORD_AT(format, "text", "json");
}

int misused(invocation *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_print_list(call->problem, format, arguments);
    va_end(arguments);
    text_print(call->problem, "\ntry \"interest %s --help\"\n", call->command->name);
    return EXIT_TROUBLE;
}

const char *option(const invocation *call, const char *name)
{
    for (size_t i = call->given.count; i-- > 0;) {
        if (same_text(call->given.items[i]->name, name))
            return call->given_values.items[i];
    }
    return NULL;
}

word_list option_values(invocation *call, const char *name)
{
    const char **values = arena_allocate(&call->arena, call->given.count, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < call->given.count; i++) {
        if (same_text(call->given.items[i]->name, name))
            values[count++] = call->given_values.items[i];
    }
    return (word_list){values, count};
}

bool option_word(invocation *call, const char *name, const char *(*words)(int), int *word)
{
    guess guess = {.typed = option(call, name)};
    if (!guess.typed || (*word = find_word(words, &guess)) >= 0)
        return true;
    text_print(call->problem, "--%s: ", name);
    return complain_unknown(call->problem, "value", &guess);
}

bool option_number(invocation *call, const char *name, double low, double high, double *number)
{
    const char *written = option(call, name);
    return !written || (parse_number(written, number) && *number >= low && *number <= high) ||
           complain(call->problem, "--%s: found \"%s\", expected a number from %s to %s", name,
                    written, as_double(low).text, as_double(high).text);
}

bool option_count(invocation *call, const char *name, uint64_t low, uint64_t high, uint64_t *count)
{
    const char *written = option(call, name);
    return !written || (parse_unsigned(written, count) && *count >= low && *count <= high) ||
           complain(call->problem,
                    "--%s: found \"%s\", expected a whole number from %" PRIu64 " to %" PRIu64,
                    name, written, low, high);
}

bool option_duration(invocation *call, const char *name, int64_t *ms)
{
    const char *written = option(call, name);
    return !written || (parse_time(written, ms) && *ms >= 0) ||
           complain(call->problem, "--%s: found \"%s\", expected " TIME_FORMS, name, written);
}

static bool read_shard(invocation *call)
{
    const char *written = option(call, "shard");
    uint64_t place = 1, count = 1;
    const char *slash = written ? scan_unsigned(written, &place) : NULL;
    if (written && !(slash && *slash == '/' && parse_unsigned(slash + 1, &count) && place >= 1 &&
                     place <= count && count <= INT32_MAX))
        return complain(call->problem,
                        "--shard: found \"%s\", expected I/N with I from 1 to N, such as 2/4",
                        written);
    call->shard = (size_t)place - 1;
    call->shard_count = (size_t)count;
    return true;
}

static bool read_rate(invocation *call)
{
    const char *written = option(call, "hz");
    double *hz = &call->overrides.hz;
    return !written || (parse_number(written, hz) && *hz > 0 && *hz <= FASTEST_HZ) ||
           complain(call->problem, "--hz: found \"%s\", expected a number above 0 and at most %d",
                    written, FASTEST_HZ);
}

bool read_shared_options(invocation *call)
{
    uint64_t jobs = 1;
    call->overrides.profiles = option_values(call, "profile");
    call->overrides.settings = option_values(call, "set");
    if (!option_word(call, "format", call->command->formats, &call->format) || !read_rate(call) ||
        !option_count(call, "jobs", 0, MOST_JOBS, &jobs) || !read_shard(call))
        return false;
    call->jobs = jobs                            ? (size_t)jobs
                 : processor_count() < MOST_JOBS ? processor_count()
                                                 : MOST_JOBS;
    return true;
}

void keep_source(invocation *call, source *opened)
{
    bool warns = opened && opened->scenario;
    EACH (source *, earlier, call->sources)
        warns = warns && !(*earlier && same_text((*earlier)->name, opened->name));
    if (warns)
        warn_of_scenario(opened->scenario, overrides_change_profiles(&call->overrides),
                         call->problem);
    APPEND(call->sources) = opened;
}

source *open_source(invocation *call, const char *path, bool again)
{
    again |= moment_needs_a_pass(option(call, "from")) || moment_needs_a_pass(option(call, "to"));
    source *opened = source_open(path, again, call->problem);
    keep_source(call, opened);
    return opened;
}

bool read_window(invocation *call, source *source, window *window)
{
    const char *from = option(call, "from"), *to = option(call, "to");
    *window = WHOLE_RUN;
    window->observer = option(call, "observer");
    if ((from && !find_moment(source, from, &window->from_ms, call->problem)) ||
        (to && !find_moment(source, to, &window->to_ms, call->problem)))
        return false;
    return window->from_ms <= window->to_ms ||
           complain(call->problem, "--from %s is later than --to %s", from, to);
}
