#include "tool/options/options.h"

static const char *file_kind_word(int kind)
{
    return WORD_AT(kind, "scenario", "profile");
}

static int schema(invocation *call)
{
    guess guess = {.typed = call->operands.count ? call->operands.items[0] : file_kind_word(0)};
    int kind = find_word(file_kind_word, &guess);
    if (kind < 0) {
        complain_unknown(call->problem, "kind of file", &guess);
        return EXIT_TROUBLE;
    }
    write_schema(call->out, kind ? &a_profile_file : &a_scenario,
                 kind ? "interest profile file" : "interest scenario");
    return EXIT_FINE;
}

const command schema_command = {
    .name = "schema",
    .operands = "[scenario|profile]",
    .most_operands = 1,
    .summary = "Print the JSON Schema that gives editors completion.",
    .takes = TAKES_OUTPUT,
    .example = "interest schema -o interest.schema.json",
    .run = schema,
};
