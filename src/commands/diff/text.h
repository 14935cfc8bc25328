/* What `diff` found, for people and for scripts. */
#ifndef DIFF_TEXT_H
#define DIFF_TEXT_H

#include "commands/diff/pick_comparison.h"

/* Without `all`, it shows a screenful of spans and of tracks. */
void show_comparison(text *out, const comparison *found, const pick_comparison *picks, bool all);

/* One object, and its line break. */
void put_comparison_json(text *out, const comparison *found, const pick_comparison *picks);

/* Parts of the text. */

/* Unless `most` is SIZE_MAX, a cause too long for its row is shortened. */
void list_spans(text *out, const comparison *found, size_t most);
/* Each side's targets over time, as a row of letters, for some observers that differ. */
void draw_target_tracks(text *out, const comparison *found, size_t most_observers);

#endif
