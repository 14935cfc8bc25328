#include "chart_style.h"
#include "commands/plot/canvas.h"

#include <inttypes.h>

enum { FILE_WIDTH = 960, FILE_PANEL = 260, PAGE_WIDTH = 1280, PAGE_PANEL = 124 };

/* `scale` is the size of the class's text, as a multiple of a label's. */
static void draw_heading_line(sheet *sheet, const char *class, double scale, const char *words)
{
    frame line = {CHART_MARGIN, sheet->y, sheet->width - 2 * CHART_MARGIN, LABEL_HEIGHT * scale};
    svg_text(&sheet->front, class, line, label_within(&sheet->room, words, line.width / scale));
    sheet->y += line.height + 2;
}

static uint64_t changes_in(const portrait *portrait)
{
    return changes_among(portrait->timeline.decisions);
}

static void say_one_side(text *out, const gallery *gallery, const sitter *sitter)
{
    const portrait *portrait = &sitter->portraits[SIDE_A];
    if (sitter->profiles[SIDE_A])
        text_print(out, "Profile %s%s: ", sitter->profiles[SIDE_A],
                   sitter->changes_profile[SIDE_A] ? " at first" : "");
    say_changes(out, portrait->timeline.decisions);
    text_put(out, ".");
    if (gallery->details[SIDE_A] == IE_DETAIL_CHANGES)
        text_put(out, " This trace has no scores.");
    else if (gallery->details[SIDE_A] == IE_DETAIL_STEPS)
        text_put(out, " This trace has only the scores of the target and its challenger.");
    else if (portrait->unscored)
        text_print(out, " %zu candidate%s never scored.", portrait->unscored,
                   plural(portrait->unscored));
}

static void say_differences(text *out, const comparison *found, const char *name)
{
    EACH (const compared_observer, observer, found->observers) {
        if (!same_text(observer->name, name))
            continue;
        text_print(out, " They differ on %" PRIu64 " of %" PRIu64 " steps%s", observer->differing,
                   observer->steps, observer->differing ? " (shaded)" : "");
        for (size_t i = 0; found->observers.count == 1 && i < found->causes.count; i++)
            text_print(out, "%s %" PRIu64 " %s %s", i ? "," : ":", found->causes.items[i].steps,
                       i ? "to" : "owed to", found->causes.items[i].cause);
        text_put(out, ".");
    }
}

static void say_both_sides(text *out, const gallery *gallery, const sitter *sitter)
{
    uint64_t changes = changes_in(&sitter->portraits[SIDE_A]);
    text_print(out, "%" PRIu64 " change%s against %" PRIu64 ".", changes, plural(changes),
               changes_in(&sitter->portraits[SIDE_B]));
    say_differences(out, &gallery->differences, sitter->name);
}

static void say_summary(text *out, const gallery *gallery, const sitter *sitter)
{
    (gallery->sides == 1 ? say_one_side : say_both_sides)(out, gallery, sitter);
}

static void draw_heading(sheet *sheet, const sitter *sitter)
{
    const gallery *gallery = sheet->gallery;
    sheet_words(sheet, "%s: what %s looks at", gallery->title, sitter->name);
    if (gallery->sides == SIDES)
        text_print(&sheet->words, ", %s against %s", gallery->side_names[SIDE_A],
                   gallery->side_names[SIDE_B]);
    draw_heading_line(sheet, "title start", 1.6, text_string(&sheet->words));
    sheet->words.size = 0;
    say_summary(&sheet->words, gallery, sitter);
    draw_heading_line(sheet, "subtitle start", 1.1, text_string(&sheet->words));
    sheet->y += 14;
}

/* One context called "default" is how a run has none. */
static bool has_contexts(const timeline *timeline)
{
    EACH (const episode, episode, timeline->episodes) {
        if (episode->kind == EPISODE_CONTEXT && !same_text(episode->name, "default"))
            return true;
    }
    return false;
}

static void draw_panels(sheet *sheet, const sitter *sitter)
{
    const gallery *gallery = sheet->gallery;
    bool shared = gallery->sides == 1 ||
                  portraits_share_scores(&sitter->portraits[SIDE_A], &sitter->portraits[SIDE_B]);
    double height = sheet->panel_height;
    sheet->panel_height = shared ? height : height * 0.75;
    for (int side = 0; side < (shared ? 1 : SIDES); side++) {
        if (gallery->details[side] == IE_DETAIL_CHANGES)
            continue;
        sheet->y += LABEL_HEIGHT + 8;
        if (!shared)
            sheet_side_caption(sheet, side, gallery->side_names[side], sheet->panel_height / 4);
        draw_scores(sheet, sitter, side, shared ? gallery->sides - 1 : side);
    }
    sheet->panel_height = height;
}

static void draw_sitter(sheet *sheet, const sitter *sitter)
{
    const gallery *gallery = sheet->gallery;
    const timeline *timeline = &sitter->portraits[SIDE_A].timeline;
    double top = sheet->y;
    if (has_contexts(timeline))
        leave_room_for_contexts(sheet);
    double below_bands = sheet->y;
    draw_panels(sheet, sitter);
    if (has_contexts(timeline))
        draw_contexts(sheet, &timeline->episodes, top, sheet->y - PANEL_GAP);
    draw_events(sheet, &timeline->episodes);
    for (int side = 0; side < gallery->sides; side++)
        draw_track(sheet, &sitter->portraits[side].timeline.episodes,
                   gallery->sides == 1 ? "target" : gallery->side_names[side], side);
    draw_differences(sheet, sitter->name, below_bands);
}

static void draw_tours(sheet *sheet)
{
    const gallery *gallery = sheet->gallery;
    if (gallery->tours.count == 0)
        return;
    sheet_words(sheet, "where roamers go");
    if (gallery->roamers.count > gallery->tours.count)
        text_print(&sheet->words, " (%zu of %zu)", gallery->tours.count, gallery->roamers.count);
    svg_text(&sheet->front, "faint start", (frame){CHART_LEFT, sheet->y + 2, 0, LABEL_HEIGHT},
             text_string(&sheet->words));
    sheet->y += LABEL_HEIGHT + 5;
    text_put(&sheet->back, "<g class=\"tours\">\n");
    text_put(&sheet->front, "<g class=\"tours\">\n");
    EACH (const tour, tour, gallery->tours) {
        for (int side = 0; side < gallery->sides; side++)
            draw_track(sheet, &tour->legs[side], tour->name, side);
    }
    text_put(&sheet->back, "</g>\n");
    text_put(&sheet->front, "</g>\n");
}

/* `sitter` is NULL for a map that nobody watches. */
static void draw_part(sheet *sheet, const sitter *sitter, bool with_tours)
{
    if (sitter)
        draw_sitter(sheet, sitter);
    else
        draw_events(sheet, &(episodes){0});
    if (with_tours)
        draw_tours(sheet);
    sheet->y += 3;
    draw_time_axis(sheet);
}

/* `sitter` is the one to describe to those who cannot see it, and may be NULL. */
static void put_sheet(text *out, sheet *sheet, const sitter *sitter, bool alone)
{
    spelled width = as_pixels(sheet->width), height = as_pixels((int)sheet->y);
    text_print(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" "
               "viewBox=\"0 0 %s %s\" width=\"%s\" height=\"%s\" data-left=\"%d\" "
               "data-right=\"%s\" aria-label=\"",
               width.text, height.text, width.text, height.text, CHART_LEFT,
               as_pixels(sheet->width - CHART_RIGHT).text);
    sheet_words(sheet, "%s. ", sheet->gallery->title);
    if (sitter)
        say_summary(&sheet->words, sheet->gallery, sitter);
    put_xml(out, text_string(&sheet->words));
    text_put(out, "\">\n");
    if (alone) {
        text_put(out, "<style>\n");
        put_chart_style(out);
        text_put(out, "</style>\n");
        text_print(out, "<rect class=\"paper\" width=\"%s\" height=\"%s\" rx=\"8\"/>\n", width.text,
                   height.text);
    }
    text *layers[] = {&sheet->shades, &sheet->back, &sheet->front};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        text_put(out, text_string(layers[i]));
        text_free(layers[i]);
    }
    text_put(out, "</svg>\n");
    text_free(&sheet->words);
    text_free(&sheet->room);
}

void put_chart_style(text *out)
{
    text_put(out, (const char *)chart_css);
}

void write_chart_file(text *out, const gallery *gallery)
{
    sheet sheet = {gallery, FILE_WIDTH, FILE_PANEL, .y = CHART_MARGIN};
    if (gallery->sitters.count > 1)
        sheet.panel_height *= 0.7;
    EACH (const sitter, sitter, gallery->sitters) {
        draw_heading(&sheet, sitter);
        draw_part(&sheet, sitter, sitter + 1 == gallery->sitters.items + gallery->sitters.count);
        sheet.y += CHART_MARGIN;
    }
    if (gallery->sitters.count == 0) {
        draw_heading_line(&sheet, "title start", 1.6, gallery->title);
        sheet.y += 14;
        draw_part(&sheet, NULL, true);
        sheet.y += CHART_MARGIN;
    }
    size_t left_out = gallery->observers.count - gallery->sitters.count;
    if (left_out) {
        draw_heading_line(&sheet, "subtitle start", 1.1,
                          sheet_words(&sheet, "And %zu more observer%s: choose with --observer.",
                                      left_out, plural(left_out)));
        sheet.y += CHART_MARGIN;
    }
    put_sheet(out, &sheet, gallery->sitters.items, true);
}

void write_chart_element(text *out, const gallery *gallery, const sitter *sitter)
{
    sheet sheet = {gallery, PAGE_WIDTH, PAGE_PANEL, .y = 4};
    draw_part(&sheet, sitter, true);
    sheet.y += 4;
    put_sheet(out, &sheet, sitter, false);
}
