#include "commands/export/export.h"

#include <stdlib.h>

static bool read_bit(invocation *call, const char *written, c_source *header)
{
    const char *equals = strrchr(written, '=');
    uint64_t bit;
    if (!equals || equals == written || !parse_unsigned(equals + 1, &bit) || bit >= IE_MAX_TAGS)
        return complain(call->problem,
                        "--tag: found \"%s\", expected NAME=BIT with a bit from 0 to %d", written,
                        IE_MAX_TAGS - 1);
    const char *name = arena_text(&call->arena, written, (size_t)(equals - written));
    for (size_t other = 0; other < IE_MAX_TAGS; other++) {
        if (header->bits[other] && (other == bit) != same_text(header->bits[other], name))
            return complain(call->problem, "--tag %s clashes with --tag %s=%zu", written,
                            header->bits[other], other);
    }
    header->bits[bit] = name;
    return true;
}

static bool write_header(invocation *call, c_source *header)
{
    if (header->count == 0)
        return complain(call->problem, "no profile is in use there");
    for (size_t i = 0; i < header->count; i++) {
        if (header->profiles[i]->prepared.valid)
            continue;
        text_print(call->problem, "profile \"%s\": ", header->profiles[i]->name);
        explain_invalid_profile(header->profiles[i], call->problem);
        return complain(call->problem, "%s", "");
    }
    return write_c_source(call->out, header, call->problem);
}

static bool export_file(invocation *call, c_source header)
{
    if (call->overrides.profiles.count || call->overrides.hz > 0 || option(call, "observer") ||
        option(call, "from") || option(call, "to"))
        return complain(call->problem, "%s is a profile file, which only --set applies to",
                        call->operands.items[0]);
    if (same_text(call->operands.items[0], "-"))
        return complain(call->problem, "give a profile file by its path, which names the profile");
    profile_set set = {0};
    overrides overrides = {.profiles = call->operands, .settings = call->overrides.settings};
    bool written = profile_set_open(&set, NULL, overrides, call->problem);
    header.profiles = set.in_force.items;
    header.count = set.in_force.count;
    header.tags = &set.catalog.tags;
    written = written && write_header(call, &header);
    profile_set_free(&set);
    return written;
}

/* The last version of each profile; given a window, of each that a step in it uses. */
static bool export_latest(invocation *call, source *source, const window *window, c_source header)
{
    bool narrowed = window->observer || option(call, "from") || option(call, "to");
    run_options options = {call->overrides, window, .least = IE_DETAIL_STEPS};
    run *run = run_open(source, &options, call->problem);
    if (!run)
        return false;
    names known = {0};
    ARRAY(const profile *) latest = {0};
    for (const record *record; (record = run_next(run));) {
        const profile *seen = narrowed && record->type == RECORD_STEP       ? record->step->profile
                              : !narrowed && record->type == RECORD_PROFILE ? record->profile
                                                                            : NULL;
        size_t number = seen ? names_add(&known, seen->name) : 0;
        if (seen)
            AT(latest, number) = seen;
        if (source->scenario && !narrowed && record->type == RECORD_STEP)
            break;
    }
    header.profiles = latest.items;
    header.count = latest.count;
    header.tags = &run_catalog(run)->tags;
    bool written = !run_failed(run) && write_header(call, &header);
    free(latest.items);
    names_free(&known);
    return run_close(run) && written;
}

int export_c(invocation *call, source *source, const window *window)
{
    c_source header = {.prefix = option(call, "prefix") ? option(call, "prefix") : "tuned"};
    if (!is_an_identifier(header.prefix))
        return misused(call, "--prefix: found \"%s\", expected a letter, then letters, digits or _",
                       header.prefix);
    word_list bits = option_values(call, "tag");
    EACH (const char *const, written, bits) {
        if (!read_bit(call, *written, &header))
            return EXIT_TROUBLE;
    }
    bool written = source ? export_latest(call, source, window, header) : export_file(call, header);
    return written ? EXIT_FINE : EXIT_TROUBLE;
}
