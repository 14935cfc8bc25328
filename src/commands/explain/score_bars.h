/* A step's scores as bars against release and acquire. */
#ifndef EXPLAIN_SCORE_BARS_H
#define EXPLAIN_SCORE_BARS_H

#include "commands/explain/explain.h"

/* Whole lines. Without the candidates' values it draws the target and the challenger. */
void draw_score_bars(text *out, const step *step, const step_notes *notes);

#endif
