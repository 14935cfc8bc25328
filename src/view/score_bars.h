/* A step's scores as bars against release and acquire. */
#ifndef VIEW_SCORE_BARS_H
#define VIEW_SCORE_BARS_H

#include "view/explanation.h"

/* Whole lines. Without the candidates' values it draws the target and the challenger. */
void draw_score_bars(text *out, const step *step, const step_notes *notes);

#endif
