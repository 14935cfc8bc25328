/* The table of commands, and what dispatching to one needs. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

extern const command replay_command, check_command, diff_command, audit_command, explain_command,
    plot_command, report_command, export_command, sweep_command, tune_command, validate_command,
    init_command, schema_command, stream_command;

enum { COMMAND_COUNT = 14, MOST_OPTIONS = 48 };
extern const command *const commands[COMMAND_COUNT];

/* The command's own options and the shared ones that it takes. Returns how many. */
size_t options_of(const command *command, const option_spec *specs[MOST_OPTIONS]);

/* Fills in the options and operands; argv[0] is the command's name. */
bool parse_arguments(invocation *call, int argc, char **argv);
bool read_shared_options(invocation *call);

void print_overview(text *out);
void print_help(text *out, const command *command);

#endif
