#include "commands/export/c_header.h"

static bool read_bit(invocation *call, const char *written, const char **bits)
{
    const char *equals = strrchr(written, '=');
    uint64_t bit;
    if (!equals || equals == written || !parse_unsigned(equals + 1, &bit) || bit >= IE_MAX_TAGS)
        return complain(call->problem,
                        "--tag: found \"%s\", expected NAME=BIT with a bit from 0 to %d", written,
                        IE_MAX_TAGS - 1);
    const char *name = arena_text(&call->arena, written, (size_t)(equals - written));
    for (size_t other = 0; other < IE_MAX_TAGS; other++) {
        if (bits[other] && (other == bit) != same_text(bits[other], name))
            return complain(call->problem, "--tag %s clashes with --tag %s=%zu", written,
                            bits[other], other);
    }
    bits[bit] = name;
    return true;
}

static bool write_header(header_writer *header, const found_tuning *found, text *problem)
{
    const tag_table *tags = found->tuning->home.tags;
    header->tuning = found->tuning;
    if (!give_numbers(&header->tags, 0, tags->names, tags->count))
        return complain(problem, "with those of --tag, there are more tags than the limit of %d",
                        IE_MAX_TAGS);
    const char *guard = identifier(header, true, header->prefix, "exported", "h");
    text_print(header->out,
               "/* Written by `interest export --as c`. To change it, export it again. */\n"
               "#ifndef %s\n#define %s\n\n#ifndef IE_RECORDER_H\n#include <interest/recorder.h>\n"
               "#endif\n",
               guard, guard);
    write_numbering(header, &header->tags, "tag",
                    "Each tag's bit: candidate.tags |= UINT64_C(1) << bit.",
                    "For the recorder's options.");
    EACH (const profile *const, profile, found->used)
        write_c_profile(header, *profile);
    if (found->tuning->has_map)
        write_c_map(header);
    text_put(header->out, "\n#endif\n");
    return true;
}

int export_c(invocation *call, source *source, const window *window)
{
    header_writer header = {call->out,
                            .prefix = option(call, "prefix") ? option(call, "prefix") : "tuned"};
    if (!is_an_identifier(header.prefix))
        return misused(call, "--prefix: found \"%s\", expected a letter, then letters, digits or _",
                       header.prefix);
    header.tags = numbering_below(&header, IE_MAX_TAGS);
    word_list bits = option_values(call, "tag");
    found_tuning found = {0};
    bool fine = true;
    EACH (const char *const, written, bits)
        fine = fine && read_bit(call, *written, header.tags.names);
    fine = fine && find_tuning(&found, call, source, window) &&
           write_header(&header, &found, call->problem);
    found_tuning_free(&found);
    names_free(&header.taken);
    arena_free(&header.arena);
    return fine ? EXIT_FINE : EXIT_TROUBLE;
}
