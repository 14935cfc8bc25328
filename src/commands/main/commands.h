/* The table of commands, and what dispatching to one needs. */
#ifndef MAIN_COMMANDS_H
#define MAIN_COMMANDS_H

#include "tool/options/options.h"

extern const command replay_command, check_command, diff_command, audit_command, explain_command,
    plot_command, report_command, export_command, sweep_command, tune_command, validate_command,
    init_command, schema_command, stream_command;

enum { COMMAND_COUNT = 14 };
extern const command *const commands[COMMAND_COUNT];

void write_schema_of(text *out, file_kind kind);
void print_overview(text *out);
void print_help(text *out, const command *command);

#endif
