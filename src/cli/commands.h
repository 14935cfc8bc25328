/* The table of commands, and what dispatching to one needs. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

#define WEAK __attribute__((weak))
extern const command replay_command, check_command WEAK, diff_command WEAK, audit_command WEAK,
    explain_command WEAK, plot_command WEAK, report_command WEAK, export_command WEAK,
    sweep_command WEAK, tune_command WEAK, validate_command WEAK, init_command WEAK,
    schema_command WEAK, stream_command WEAK;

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
