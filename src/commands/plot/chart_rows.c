/* The rows of a chart that are made of episodes: contexts, events, targets and differences. */
#include "commands/plot/chart.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BAND_HEIGHT = 20, BAR_HEIGHT = 22, REST_HEIGHT = 16, WIDEST_LABEL = 190 };

static bool has_any(const episodes *all, episode_kind kind)
{
    EACH (const episode, episode, *all) {
        if (episode->kind == kind)
            return true;
    }
    return false;
}

static rect span_of(const canvas *canvas, const episode *episode, double top, double height)
{
    return canvas_span(canvas, episode->from_ms, episode->to_ms, top, height);
}

/* Spans come in order. Of those that would fall on one pixel, only the first is drawn. */
static bool is_visible(rect span, double *drawn_to)
{
    if (span.left + span.width < *drawn_to + 0.9)
        return false;
    *drawn_to = span.left + span.width;
    return true;
}

static const char *when(canvas *canvas, const char *what, const episode *episode)
{
    int64_t end_ms = canvas->data->to_ms;
    return canvas_words(canvas, "%s%s, %s to %s s", episode->name, what,
                        as_seconds(episode->from_ms).text,
                        as_seconds(episode->to_ms < end_ms ? episode->to_ms : end_ms).text);
}

/* Labels that lie beneath a row, in as many lines as they turn out to need. */
typedef struct row_labels {
    double top;
    int most_lines, lines;
    taken_rects taken;
    const char *last; /* not said again on a further line */
} row_labels;

static void add_row_label(canvas *canvas, row_labels *below, const char *class, rect span,
                          const char *words)
{
    int most_lines = same_text(below->last, words) ? 1 : below->most_lines;
    words = label_within(&canvas->room, words, WIDEST_LABEL);
    double width = label_width(words), centre = span.left + span.width / 2;
    for (int line = 0; line < most_lines; line++) {
        rect label = {centre - width / 2, below->top + line * LABEL_HEIGHT, width, LABEL_HEIGHT};
        if (label.left < CHART_LEFT - 2)
            label.left = CHART_LEFT - 2;
        if (take_rect(&below->taken, label)) {
            svg_text(&canvas->front, class, label, words);
            below->lines = line < below->lines ? below->lines : line + 1;
            return;
        }
    }
}

static void end_row_labels(canvas *canvas, row_labels *below, double gap)
{
    canvas->y = below->top + below->lines * LABEL_HEIGHT + gap;
    free(below->taken.items);
}

static bool label_inside(canvas *canvas, const char *class, rect span, const char *words)
{
    bool fits = label_width(words) + 2 <= span.width;
    if (fits)
        svg_text(&canvas->front, class, span, words);
    return fits;
}

void draw_contexts(canvas *canvas, const episodes *all, double top, double bottom)
{
    size_t count = 0;
    double drawn_to = 0;
    EACH (const episode, context, *all) {
        rect band = span_of(canvas, context, top, BAND_HEIGHT);
        if (context->kind != EPISODE_CONTEXT || !is_visible(band, &drawn_to))
            continue;
        bool odd = count++ % 2;
        if (odd)
            svg_rect(&canvas->back, "wash", span_of(canvas, context, top, bottom - top), NULL);
        svg_rect(&canvas->back, odd ? "band odd" : "band", band, when(canvas, "", context));
        if (band.width > 36)
            label_inside(canvas, "plain", band,
                         label_within(&canvas->room, context->name, band.width - 6));
    }
}

void leave_room_for_contexts(canvas *canvas)
{
    canvas_caption(canvas, "faint end", "context", BAND_HEIGHT);
    canvas->y += BAND_HEIGHT;
}

static void draw_event(canvas *canvas, row_labels *below, const episode *event, bool is_mark)
{
    double x = canvas_x(canvas, event->from_ms), y = canvas->y;
    text_print(&canvas->front, "<path class=\"%s\" d=\"M%s %s%s\"><title>",
               is_mark ? "mark" : "event", as_pixels(x).text, as_pixels(y).text,
               is_mark ? "v12h1.5v-5l8-3.5z" : "l5.5 10h-11z");
    canvas_words(canvas, "%s, %s s", event->name, as_seconds(event->from_ms).text);
    if (event->amount > 0)
        text_print(&canvas->words, ", strength %s", as_float(event->amount).text);
    put_xml(&canvas->front, text_string(&canvas->words));
    text_put(&canvas->front, "</title></path>\n");
    add_row_label(canvas, below, is_mark ? "strong" : "plain", (rect){x, y, 0, 0}, event->name);
    below->last = event->name;
}

void draw_events(canvas *canvas, const episodes *all)
{
    if (!has_any(all, EPISODE_EVENT) && !canvas->data->marks.count && !canvas->data->noises.count)
        return;
    row_labels below = {canvas->y + 12, .most_lines = 2};
    bool *drawn = allocate((size_t)canvas->width, sizeof *drawn);
    canvas->y += 2;
    canvas_caption(canvas, "faint end", "events", 12);
    canvas->y -= 2;
    EACH (const episode, mark, canvas->data->marks)
        draw_event(canvas, &below, mark, true);
    const episodes *lists[] = {all, &canvas->data->noises};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (const episode, event, *lists[i]) {
            bool *place = &drawn[(size_t)canvas_x(canvas, event->from_ms) / 3];
            if (event->kind == EPISODE_EVENT && !*place) {
                *place = true;
                draw_event(canvas, &below, event, false);
            }
        }
    }
    free(drawn);
    end_row_labels(canvas, &below, 8);
}

static void draw_bar(canvas *canvas, const episode *held, rect bar, int side)
{
    char class[24];
    snprintf(class, sizeof class, "bar %s", side_class(side));
    when(canvas, "", held);
    if (held->decision)
        text_print(&canvas->words, ": %s", reason_word(held->reason));
    if (held->ended)
        text_print(&canvas->words, ", until %s", reason_word(held->end_reason));
    bar.width -= bar.width > 3;
    svg_rect(&canvas->back, class, bar, text_string(&canvas->words));
}

static void label_bar(canvas *canvas, row_labels *below, const episode *held, rect bar)
{
    const char *words = held->priority
                            ? canvas_words(canvas, "%s, priority %d", held->name, held->priority)
                            : held->name;
    if (bar.width > WIDEST_LABEL)
        words = label_within(&canvas->room, words, bar.width - 8);
    /* A sliver's label would seem to be its neighbour's. */
    if (!label_inside(canvas, "on-bar", bar, words) && bar.width >= 3)
        add_row_label(canvas, below, "plain", bar, words);
}

/* Hatches the stretches of the track in which the target was lost, or the steps failed. */
static void draw_strips(canvas *canvas, row_labels *below, const episodes *all, episode_kind kind)
{
    bool lost = kind == EPISODE_LOST;
    double drawn_to = 0;
    EACH (const episode, strip, *all) {
        rect span = span_of(canvas, strip, canvas->y + BAR_HEIGHT - 5, 5);
        if (strip->kind != kind || !is_visible(span, &drawn_to))
            continue;
        svg_rect(&canvas->front, lost ? "lost" : "failed", span,
                 when(canvas, lost ? " is lost, and held on grace" : "", strip));
        add_row_label(canvas, below, "faint", span, lost ? "lost" : "failed");
    }
}

static void draw_rests(canvas *canvas, const episodes *all)
{
    /* A brief series sees too few candidates to tell when a rest ends. */
    if (!has_any(all, EPISODE_REST) || canvas->data->is_brief)
        return;
    taken_rects taken = {0};
    double drawn_to = 0;
    canvas_caption(canvas, "faint end", "resting", REST_HEIGHT);
    EACH (const episode, rest, *all) {
        rect span = span_of(canvas, rest, canvas->y, REST_HEIGHT);
        if (rest->kind != EPISODE_REST || !is_visible(span, &drawn_to))
            continue;
        svg_rect(&canvas->back, "rest", span, when(canvas, " rests", rest));
        double width = label_width(rest->name);
        if (width < span.width && take_rect(&taken, (rect){span.left + (span.width - width) / 2,
                                                           span.top, width, span.height}))
            svg_text(&canvas->front, "plain", span, rest->name);
    }
    free(taken.items);
    canvas->y += REST_HEIGHT + 6;
}

static void draw_lane(canvas *canvas, const episodes *stays)
{
    episode throughout = {.from_ms = INT64_MIN, .to_ms = INT64_MAX};
    episodes lanes = stays ? *stays : (episodes){&throughout, .count = 1};
    double drawn_to = 0;
    EACH (const episode, stay, lanes) {
        rect lane = span_of(canvas, stay, canvas->y, BAR_HEIGHT);
        if (is_visible(lane, &drawn_to))
            svg_rect(&canvas->back, "lane", lane, NULL);
    }
}

void draw_track(canvas *canvas, const episodes *all, const episodes *stays, const char *caption,
                int side)
{
    const chart_data *data = canvas->data;
    row_labels below = {canvas->y + BAR_HEIGHT + 1, .most_lines = 2};
    double drawn_to = 0;
    canvas_side_caption(canvas, side, caption, BAR_HEIGHT);
    draw_lane(canvas, stays);
    EACH (const episode, held, *all) {
        rect bar = span_of(canvas, held, canvas->y, BAR_HEIGHT);
        if (held->kind == EPISODE_TARGET && held->to_ms >= data->from_ms &&
            is_visible(bar, &drawn_to)) {
            draw_bar(canvas, held, bar, side);
            label_bar(canvas, &below, held, bar);
        }
    }
    draw_strips(canvas, &below, all, EPISODE_LOST);
    draw_strips(canvas, &below, all, EPISODE_FAILURE);
    end_row_labels(canvas, &below, 5);
    draw_rests(canvas, all);
}

void draw_rollbacks(canvas *canvas)
{
    enum { ROLLBACK_HEIGHT = 10 };
    for (int side = 0; side < canvas->data->sides; side++) {
        const episodes *all = &canvas->data->rollbacks[side];
        double drawn_to = 0;
        if (all->count == 0)
            continue;
        canvas_side_caption(canvas, side, "rolled back", ROLLBACK_HEIGHT);
        EACH (const episode, taken_back, *all) {
            rect span = span_of(canvas, taken_back, canvas->y, ROLLBACK_HEIGHT);
            if (is_visible(span, &drawn_to))
                svg_rect(&canvas->back, "rollback", span,
                         canvas_words(canvas, "rolled back, %s to %s s",
                                      as_seconds(taken_back->from_ms).text,
                                      as_seconds(taken_back->to_ms).text));
        }
        canvas->y += ROLLBACK_HEIGHT + 6;
    }
}

void draw_differences(canvas *canvas, const char *observer, double top)
{
    row_labels below = {canvas->y, .most_lines = 3};
    double drawn_to = 0;
    EACH (const differing_span, span, canvas->data->differences.spans) {
        int64_t end_ms = span->until_ms > span->to_ms ? span->until_ms : span->to_ms;
        rect shade = canvas_span(canvas, span->from_ms, end_ms, top, canvas->y - top);
        if (!same_text(span->observer, observer) || !is_visible(shade, &drawn_to))
            continue;
        const char *cause = span->cause ? span->cause : "differs";
        svg_rect(&canvas->shades, "differs", shade,
                 canvas_words(canvas, "%s: %" PRIu64 " step%s, %s to %s s", cause, span->steps,
                              plural(span->steps), as_seconds(span->from_ms).text,
                              as_seconds(span->to_ms).text));
        add_row_label(canvas, &below, "cause", shade, cause);
    }
    if (below.lines)
        canvas_caption(canvas, "faint end", "cause", LABEL_HEIGHT);
    end_row_labels(canvas, &below, below.lines ? 5 : 0);
}
