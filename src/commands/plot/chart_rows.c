/* The rows of a chart that are made of episodes: contexts, events, targets and differences. */
#include "commands/plot/canvas.h"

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

static frame span_of(const sheet *sheet, const episode *episode, double top, double height)
{
    return sheet_span(sheet, episode->from_ms, episode->to_ms, top, height);
}

/* Spans come in order. Of those that would fall on one pixel, only the first is drawn. */
static bool is_visible(frame span, double *drawn_to)
{
    if (span.left + span.width < *drawn_to + 0.9)
        return false;
    *drawn_to = span.left + span.width;
    return true;
}

static const char *when(sheet *sheet, const char *what, const episode *episode)
{
    int64_t end_ms = sheet->gallery->to_ms;
    return sheet_words(sheet, "%s%s, %s to %s s", episode->name, what,
                       as_seconds(episode->from_ms).text,
                       as_seconds(episode->to_ms < end_ms ? episode->to_ms : end_ms).text);
}

/* Labels that lie beneath a row, in as many lines as they turn out to need. */
typedef struct footnotes {
    double top;
    int most_lines, lines;
    claims taken;
    const char *last; /* not said again on a further line */
} footnotes;

static void add_footnote(sheet *sheet, footnotes *notes, const char *class, frame span,
                         const char *words)
{
    int most_lines = same_text(notes->last, words) ? 1 : notes->most_lines;
    words = label_within(&sheet->room, words, WIDEST_LABEL);
    double width = label_width(words), centre = span.left + span.width / 2;
    for (int line = 0; line < most_lines; line++) {
        frame label = {centre - width / 2, notes->top + line * LABEL_HEIGHT, width, LABEL_HEIGHT};
        if (label.left < CHART_LEFT - 2)
            label.left = CHART_LEFT - 2;
        if (claim_frame(&notes->taken, label)) {
            svg_text(&sheet->front, class, label, words);
            notes->lines = line < notes->lines ? notes->lines : line + 1;
            return;
        }
    }
}

static void end_footnotes(sheet *sheet, footnotes *notes, double gap)
{
    sheet->y = notes->top + notes->lines * LABEL_HEIGHT + gap;
    free(notes->taken.items);
}

static bool label_inside(sheet *sheet, const char *class, frame span, const char *words)
{
    bool fits = label_width(words) + 2 <= span.width;
    if (fits)
        svg_text(&sheet->front, class, span, words);
    return fits;
}

void draw_contexts(sheet *sheet, const episodes *all, double top, double bottom)
{
    size_t count = 0;
    double drawn_to = 0;
    EACH (const episode, context, *all) {
        frame band = span_of(sheet, context, top, BAND_HEIGHT);
        if (context->kind != EPISODE_CONTEXT || !is_visible(band, &drawn_to))
            continue;
        bool odd = count++ % 2;
        if (odd)
            svg_rect(&sheet->back, "wash", span_of(sheet, context, top, bottom - top), NULL);
        svg_rect(&sheet->back, odd ? "band odd" : "band", band, when(sheet, "", context));
        if (band.width > 36)
            label_inside(sheet, "plain", band,
                         label_within(&sheet->room, context->name, band.width - 6));
    }
}

void leave_room_for_contexts(sheet *sheet)
{
    sheet_caption(sheet, "faint end", "context", BAND_HEIGHT);
    sheet->y += BAND_HEIGHT;
}

static void draw_event(sheet *sheet, footnotes *notes, const episode *event, bool is_mark)
{
    double x = sheet_x(sheet, event->from_ms), y = sheet->y;
    text_print(&sheet->front, "<path class=\"%s\" d=\"M%s %s%s\"><title>",
               is_mark ? "mark" : "event", as_pixels(x).text, as_pixels(y).text,
               is_mark ? "v12h1.5v-5l8-3.5z" : "l5.5 10h-11z");
    sheet_words(sheet, "%s, %s s", event->name, as_seconds(event->from_ms).text);
    if (event->amount > 0)
        text_print(&sheet->words, ", strength %s", as_float(event->amount).text);
    put_xml(&sheet->front, text_string(&sheet->words));
    text_put(&sheet->front, "</title></path>\n");
    add_footnote(sheet, notes, is_mark ? "strong" : "plain", (frame){x, y, 0, 0}, event->name);
    notes->last = event->name;
}

void draw_events(sheet *sheet, const episodes *all)
{
    if (!has_any(all, EPISODE_EVENT) && !sheet->gallery->marks.count &&
        !sheet->gallery->noises.count)
        return;
    footnotes notes = {sheet->y + 12, .most_lines = 2};
    bool *drawn = allocate((size_t)sheet->width, sizeof *drawn);
    sheet->y += 2;
    sheet_caption(sheet, "faint end", "events", 12);
    sheet->y -= 2;
    EACH (const episode, mark, sheet->gallery->marks)
        draw_event(sheet, &notes, mark, true);
    const episodes *lists[] = {all, &sheet->gallery->noises};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (const episode, event, *lists[i]) {
            bool *place = &drawn[(size_t)sheet_x(sheet, event->from_ms) / 3];
            if (event->kind == EPISODE_EVENT && !*place) {
                *place = true;
                draw_event(sheet, &notes, event, false);
            }
        }
    }
    free(drawn);
    end_footnotes(sheet, &notes, 8);
}

static void draw_bar(sheet *sheet, const episode *held, frame bar, int side)
{
    char class[24];
    snprintf(class, sizeof class, "bar %s", side_class(side));
    when(sheet, "", held);
    if (held->decision)
        text_print(&sheet->words, ": %s", reason_word(held->reason));
    if (held->ended)
        text_print(&sheet->words, ", until %s", reason_word(held->end_reason));
    bar.width -= bar.width > 3;
    svg_rect(&sheet->back, class, bar, text_string(&sheet->words));
}

static void label_bar(sheet *sheet, footnotes *notes, const episode *held, frame bar)
{
    const char *words = held->priority
                            ? sheet_words(sheet, "%s, priority %d", held->name, held->priority)
                            : held->name;
    if (bar.width > WIDEST_LABEL)
        words = label_within(&sheet->room, words, bar.width - 8);
    /* A sliver's label would seem to be its neighbour's. */
    if (!label_inside(sheet, "on-bar", bar, words) && bar.width >= 3)
        add_footnote(sheet, notes, "plain", bar, words);
}

/* Hatches the stretches of the track in which the target was lost, or the steps failed. */
static void draw_troubles(sheet *sheet, footnotes *notes, const episodes *all, episode_kind kind)
{
    bool lost = kind == EPISODE_LOST;
    double drawn_to = 0;
    EACH (const episode, trouble, *all) {
        frame span = span_of(sheet, trouble, sheet->y + BAR_HEIGHT - 5, 5);
        if (trouble->kind != kind || !is_visible(span, &drawn_to))
            continue;
        svg_rect(&sheet->front, lost ? "lost" : "failed", span,
                 when(sheet, lost ? " is lost, and held on grace" : "", trouble));
        add_footnote(sheet, notes, "faint", span, lost ? "lost" : "failed");
    }
}

static void draw_rests(sheet *sheet, const episodes *all)
{
    if (!has_any(all, EPISODE_REST))
        return;
    claims taken = {0};
    double drawn_to = 0;
    sheet_caption(sheet, "faint end", "resting", REST_HEIGHT);
    EACH (const episode, rest, *all) {
        frame span = span_of(sheet, rest, sheet->y, REST_HEIGHT);
        if (rest->kind != EPISODE_REST || !is_visible(span, &drawn_to))
            continue;
        svg_rect(&sheet->back, "rest", span, when(sheet, " rests", rest));
        double width = label_width(rest->name);
        if (width < span.width && claim_frame(&taken, (frame){span.left + (span.width - width) / 2,
                                                              span.top, width, span.height}))
            svg_text(&sheet->front, "plain", span, rest->name);
    }
    free(taken.items);
    sheet->y += REST_HEIGHT + 6;
}

void draw_track(sheet *sheet, const episodes *all, const char *caption, int side)
{
    const gallery *gallery = sheet->gallery;
    footnotes notes = {sheet->y + BAR_HEIGHT + 1, .most_lines = 2};
    double drawn_to = 0;
    sheet_side_caption(sheet, side, caption, BAR_HEIGHT);
    svg_rect(&sheet->back, "lane",
             sheet_span(sheet, gallery->from_ms, gallery->to_ms, sheet->y, BAR_HEIGHT), NULL);
    EACH (const episode, held, *all) {
        frame bar = span_of(sheet, held, sheet->y, BAR_HEIGHT);
        if (held->kind == EPISODE_TARGET && held->to_ms >= gallery->from_ms &&
            is_visible(bar, &drawn_to)) {
            draw_bar(sheet, held, bar, side);
            label_bar(sheet, &notes, held, bar);
        }
    }
    draw_troubles(sheet, &notes, all, EPISODE_LOST);
    draw_troubles(sheet, &notes, all, EPISODE_FAILURE);
    end_footnotes(sheet, &notes, 5);
    draw_rests(sheet, all);
}

void draw_differences(sheet *sheet, const char *observer, double top)
{
    footnotes notes = {sheet->y, .most_lines = 3};
    double drawn_to = 0;
    EACH (const differing_span, span, sheet->gallery->differences.spans) {
        int64_t end_ms = span->until_ms > span->to_ms ? span->until_ms : span->to_ms;
        frame shade = sheet_span(sheet, span->from_ms, end_ms, top, sheet->y - top);
        if (!same_text(span->observer, observer) || !is_visible(shade, &drawn_to))
            continue;
        const char *cause = span->cause ? span->cause : "differs";
        svg_rect(&sheet->shades, "differs", shade,
                 sheet_words(sheet, "%s: %" PRIu64 " step%s, %s to %s s", cause, span->steps,
                             plural(span->steps), as_seconds(span->from_ms).text,
                             as_seconds(span->to_ms).text));
        add_footnote(sheet, &notes, "cause", shade, cause);
    }
    if (notes.lines)
        sheet_caption(sheet, "faint end", "cause", LABEL_HEIGHT);
    end_footnotes(sheet, &notes, notes.lines ? 5 : 0);
}
