/* --help, from the same tables that parse the command line. */
#include "commands/main/commands.h"

void print_overview(text *out)
{
    text_put(out,
             "usage: interest COMMAND [OPTION]... [FILE]...\n\n"
             "Replays scenarios of what game characters look at, and audits their traces.\n\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        text_print(out, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    text_put(out, "\nExits with 0 if all is well, 1 on a difference or a fault, 2 on bad input.\n"
                  "More: interest COMMAND --help, interest --version, man interest\n\n"
                  "example: interest replay scenarios/showcase.json\n");
}

static void print_formats(text *out, const char *(*formats)(int))
{
    text_print(out, "%s (the default)", formats(0));
    for (int i = 1; formats(i); i++)
        text_print(out, "%s%s", formats(i + 1) ? ", " : " or ", formats(i));
}

void print_help(text *out, const command *command)
{
    text_print(out, "usage: interest %s [OPTION]...%s%s\n%s\n\n", command->name,
               *command->operands ? " " : "", command->operands, command->summary);
    const option_spec *specs[MOST_OPTIONS];
    size_t count = options_of(command, specs);
    for (size_t i = 0; i < count; i++) {
        const option_spec *spec = specs[i];
        char letter[] = {'-', spec->letter, ',', ' ', '\0'};
        char names[64];
        snprintf(names, sizeof names, "%s--%s %s", spec->letter ? letter : "", spec->name,
                 spec->argument ? spec->argument : "");
        text_print(out, "  %-23s ", names);
        if (spec->help)
            text_put(out, spec->help);
        else
            print_formats(out, command->formats);
        text_put(out, "\n");
    }
    text_print(out, "example: %s\n", command->example);
}
