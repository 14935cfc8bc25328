/* A run as an SVG chart: scores over time, with the targets beneath. */
#ifndef PLOT_CHART_H
#define PLOT_CHART_H

#include "commands/plot/chart_data.h"

/* A whole file, with a part for each of the gallery's sitters. */
void write_chart_file(text *out, const gallery *gallery);

/* One sitter's chart as an element of a page, which must have the chart's style sheet. */
void write_chart_element(text *out, const gallery *gallery, const sitter *sitter);

void put_chart_style(text *out);

#endif
