/*
 * Reasons, scores and picks in English, and the pieces of tables and pictures.
 * What a say_ function adds does not end its line.
 */
#ifndef WORDS_H
#define WORDS_H

#include "tool/outcomes/outcomes.h"
#include "tool/reference/reference.h"

/* ---- Numbers and names ---- */

/* Exactly, and with two decimals at least: 0.50, 0.001. */
spelled as_score(float value);

/* Such as 40%. A reaction that is under way is never 100%. */
spelled as_awareness(const ie_decision *decision);

/* Such as: (10, 2.5, 0) */
void say_vector(text *out, ie_vector vector, int decimals);

static inline const char *or_nobody(const char *name)
{
    return name ? name : "nobody";
}

static inline const char *or_nothing(const char *name)
{
    return name ? name : "nothing";
}

/* ---- Steps ---- */

/* The reason for a step as a sentence, with its numbers if the step has them. */
void say_reason(text *out, const step *step);

/* Words to follow a candidate's name, such as "is out of range". `hidden` may be NULL. */
void say_eligibility(text *out, ie_eligibility eligibility, const char *hidden);

/* Such as: 8 changes (4 acquires, 1 switch, 3 clears). The counts go by ie_decision_kind. */
void say_changes(text *out, const uint64_t counts[IE_CLEAR + 1]);

/* Such as: at 8.4 s Visitor should look at Performer, but looks at Jogger */
void say_verdict(text *out, const scenario *scenario, const verdict *verdict);

/* ---- One candidate's score. The step needs its values, and `place` is in its list. ---- */

/* Where a term of an eligible candidate comes from, such as "127 degrees off forward". */
void say_term(text *out, const step *step, size_t place, term term, const tag_table *tags);

/* Words to follow its name, such as "is hidden behind Pillar 2". */
void say_ineligible(text *out, const step *step, size_t place, const tag_table *tags);

/* A sentence, such as: Novelty adds 0.80 to the raw 0.07 of Crates (angle gate 0.18). */
void say_sum(text *out, const step *step, size_t place, const tag_table *tags);

/* Whole lines: a row a term and the factor that costs most, or why it is ineligible. */
void explain_sum(text *out, const step *step, size_t place, const tag_table *tags);

/* ---- The map ---- */

/* A position, to one decimal. */
void say_place(text *out, ie_vector place);

/* Such as: the Door noise at 5.0 s */
void say_cause(text *out, const map_cause *cause);

/* Words to follow a point's name, such as "is out of range". */
const char *veto_words(ie_veto veto);

/* The product that a score is, or why it is 0. */
void say_factors(text *out, const ie_factors *factors, size_t considerations);

/* ---- One pick on the map, taken apart ---- */

typedef struct weighed_point {
    map_point point; /* as the pick found it; its name is NULL if there is none */
    ie_factors factors;
    bool is_a_bound; /* the game's own consideration was not recorded for it, and counts as 1 */
    /* Where distances go along links. The way has the points before this one, and lasts until the
     * next pick is weighed. */
    bool is_by_links;
    double straight_distance;
    name_list way;
} weighed_point;

enum { PICK_LEADERS = 8 };

/* It may be filled again and again, and must not outlive the map. */
typedef struct weighed_pick {
    const note *note;  /* the `best`; NULL until one is weighed */
    const char *asked; /* a point to feature wherever it ranks; may be NULL */
    const char *state, *strongest;
    int64_t visited_ms;
    weighed_point chosen, featured, leaders[PICK_LEADERS];
    size_t leader_count;
    bool by_game_distances; /* so it has only the points whose factors were recorded */

    kept_best kept;
    pick_reading reading;
    bool awaits_factors;
    arena ways;
} weighed_pick;

void weigh_pick(weighed_pick *pick, const map_state *map, const note *best, const char *asked);
/* Give it the map's later records: only they know what a game's own consideration said. */
void weigh_recorded_factors(weighed_pick *pick, const note *note);
/* The point asked about if it lost, or else the runner-up. NULL if there is none. */
const weighed_point *rival_of(const weighed_pick *pick);
void weighed_pick_free(weighed_pick *pick);

/* Sentences: where a pick was asked from, and what counts in it. */
void say_pick_query(text *out, const weighed_pick *pick);
/* A sentence: how far a point is, how strong, and what made it so. */
void say_point_strength(text *out, const weighed_point *weighed);
/* A sentence about a point that was not picked, such as: It scores 0, since it is out of range. */
void say_point_loss(text *out, const weighed_pick *pick, const weighed_point *loser);

/* Whole lines: all of those, and the leading points as bars. */
void explain_pick(text *out, const weighed_pick *pick);

/* ---- Terminals ---- */

enum { TERMINAL_COLUMNS = 100 };

/* text_print() in a style, with plain text after it. */
PRINTF_LIKE(3) void print_styled(text *out, style style, const char *format, ...);

/* Writes the words as whole lines that start with `indent`, and frees them. */
void put_paragraph(text *out, const char *indent, text *words);

/* A line in bold, after a blank one. */
void put_title(text *out, const char *title);

/* A longer one pushes the rest of its row along. */
enum { WIDEST_CELL = 40, WIDEST_NAME = 24 };

void widen_column(int *width, const char *cell, int widest);
/* After a gap. A negative width aligns it to the right. */
void put_cell(text *out, const char *cell, int width);

/* ---- SVG. Lengths are in pixels. ---- */

enum { LABEL_SIZE = 12, LABEL_HEIGHT = 14 };

typedef struct rect {
    double left, top, width, height;
} rect;

spelled as_pixels(double length);

/* `tip` is shown under the pointer, and may be NULL. */
void svg_rect(text *out, const char *class, rect rect, const char *tip);
void svg_line(text *out, const char *class, double x1, double y1, double x2, double y2);
/* Centred in the rectangle, unless the class says "start" or "end". */
void svg_text(text *out, const char *class, rect rect, const char *words);

/* At LABEL_SIZE. It is exact for ASCII, and errs on the wide side for the rest. */
double label_width(const char *words);
/* The words, shortened with an ellipsis if they are too wide. They last until `room` changes. */
const char *label_within(text *room, const char *words, double width);

/* Where labels already stand, so that the next keeps clear of them. */
typedef ARRAY(rect) taken_rects;

bool rect_is_free(const taken_rects *taken, rect rect);
/* Adds it if it is free. */
bool take_rect(taken_rects *taken, rect rect);

#endif
