/* A run as an SVG chart: scores over time, with the targets beneath. */
#ifndef VIEW_CHART_H
#define VIEW_CHART_H

#include "experiment/gallery.h"

/* A whole file, with a part for each of the gallery's sitters. */
void write_chart_file(text *out, const gallery *gallery);

/* One sitter's chart as an element of a page, which must have the chart's style sheet. */
void write_chart_element(text *out, const gallery *gallery, const sitter *sitter);

#endif
