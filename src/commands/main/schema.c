/* `interest schema`. */
#include "commands/main/commands.h"

static const struct kind_of_schema {
    const form *form;
    const char *title;
} schemas[] = {[FILE_SCENARIO] = {&a_scenario, "interest scenario"},
               [FILE_PROFILE] = {&a_profile_file, "interest profile file"},
               [FILE_TUNING] = {&a_tuning_file, "interest tuning file"}};

void write_schema_of(text *out, file_kind kind)
{
    write_schema(out, schemas[kind].form, schemas[kind].title);
}

static const char *schema_word(int kind)
{
    return (size_t)kind < COUNT_OF(schemas) ? file_kind_word(kind) : NULL;
}

static int schema(invocation *call)
{
    guess guess = {.typed = call->operands.count ? call->operands.items[0] : schema_word(0)};
    int kind = find_word(schema_word, &guess);
    if (kind < 0) {
        complain_unknown(call->problem, "kind of file", &guess);
        return EXIT_TROUBLE;
    }
    write_schema_of(call->out, (file_kind)kind);
    return EXIT_FINE;
}

const command schema_command = {
    .name = "schema",
    .operands = "[scenario|profile|tuning]",
    .most_operands = 1,
    .summary = "Print the JSON Schema that gives editors completion.",
    .takes = TAKES_OUTPUT,
    .example = "interest schema -o interest.schema.json",
    .run = schema,
};
