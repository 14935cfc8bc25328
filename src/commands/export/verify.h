/* Replays an exported scenario, to see whether it decides as its excerpt did. */
#ifndef EXPORT_VERIFY_H
#define EXPORT_VERIFY_H

#include "commands/export/slice.h"

/* `path` is where the text will be saved. False, saying where they part, unless all are the same.
 */
bool rehearse(const excerpt *excerpt, const text *scenario, const char *path, text *problem);

#endif
