/* What `interest stream` answers: one line of JSON each. */
#ifndef VIEW_STREAM_REPLIES_H
#define VIEW_STREAM_REPLIES_H

#include "experiment/stream.h"

void write_reply(text *out, const reply *reply);
/* `problem` holds the line's mistakes. */
void write_error_reply(text *out, size_t line, text *problem);

#endif
