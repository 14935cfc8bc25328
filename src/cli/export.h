/* The forms that `interest export` writes. Each returns an exit status. */
#ifndef CLI_EXPORT_H
#define CLI_EXPORT_H

#include "cli/commands.h"

int export_scenario(invocation *call, source *source, const window *window);
/* With no source, the operand is a profile file. */
int export_c(invocation *call, source *source, const window *window);

#endif
