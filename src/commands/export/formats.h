/* The forms that `interest export` writes. Each returns an exit status. */
#ifndef EXPORT_FORMATS_H
#define EXPORT_FORMATS_H

#include "tool/options/options.h"

int export_scenario(invocation *call, source *source, const window *window);
/* With no source, the operand is a profile file. */
int export_c(invocation *call, source *source, const window *window);

#endif
