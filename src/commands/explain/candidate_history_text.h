/* One candidate's story over a run, for people and for scripts. */
#ifndef EXPLAIN_CANDIDATE_HISTORY_TEXT_H
#define EXPLAIN_CANDIDATE_HISTORY_TEXT_H

#include "commands/explain/candidate_history.h"

/* Without `all`, a crowd gets a line an observer, and a long tale is cut to a screenful. */
void show_story(text *out, const story *story, bool all);

/* One object, and its line break. */
void put_story_json(text *out, const story *story);

/* For both: words to follow the candidate's name, such as "scores under acquire". */
void say_chapter(text *out, const tale *tale, const chapter *told);

#endif
