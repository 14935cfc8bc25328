/* What `interest stream` answers: one line of JSON each. */
#ifndef STREAM_REPLIES_H
#define STREAM_REPLIES_H

#include "commands/stream/session.h"

void write_reply(text *out, const reply *reply);
/* `problem` holds the line's mistakes. */
void write_error_reply(text *out, size_t line, text *problem);

#endif
