#include "commands/report/html.h"
#include "commands/report/scene_json.h"
#include "report_assets.h"

#include <inttypes.h>
#include <stdlib.h>

static bool fits(report *report, size_t size)
{
    report->too_large = size > (size_t)MOST_REPORT_MEGABYTES * 1000 * 1000;
    return !report->too_large;
}

bool report_watch(void *user, const glimpse *seen)
{
    report *report = user;
    report_side *side = &report->sides[seen->side];
    if (seen->timeline) {
        reel *reel = &AT(side->reels, seen->sitter);
        report->size -= reel->frames.size;
        reel_add(reel, seen->record->step, seen->timeline, &run_catalog(seen->run)->tags);
        report->size += reel->frames.size;
        report->reached_ms = seen->timeline->last_ms;
    } else if (seen->record->type == RECORD_NOTE) {
        report->size -= side->scenery.size;
        put_scenery(&side->scenery, seen);
        report->size += side->scenery.size;
    }
    return fits(report, report->size);
}

static void put_member(text *out, const char *key, const char *words)
{
    text_print(out, "\"%s\":", key);
    put_json(out, words);
    text_put(out, ",");
}

static void put_finding(text *list, const finding *found)
{
    text_put(list, list->size ? ",\n{" : "\n{");
    put_member(list, "rule", rule_name((int)found->rule));
    put_member(list, "observer", found->observer);
    put_member(list, "subject", found->subject);
    put_member(list, "message", found->message);
    put_member(list, "advice", found->advice);
    if (found->timed)
        text_print(list, "\"time\":%" PRId64 ",", found->time_ms);
    text_print(list, "\"times\":%" PRIu64 ",\"violation\":%s}", found->times,
               rule_is_warning(found->rule) ? "false" : "true");
}

void report_add_findings(report *report, int side, const findings *findings)
{
    EACH (const finding, found, findings->violations)
        put_finding(&report->sides[side].findings, found);
    EACH (const finding, found, findings->warnings)
        put_finding(&report->sides[side].findings, found);
}

static void put_side(text *out, report_side *side, const gallery *gallery, int which)
{
    text_put(out, which ? ",\n{" : "\n{");
    put_member(out, "name", gallery->sides == SIDES ? gallery->side_names[which] : NULL);
    put_member(out, "detail", ie_detail_name(gallery->details[which]));
    text_put(out, "\"findings\":[");
    text_put(out, text_string(&side->findings));
    text_put(out, "],\"scenery\":[");
    text_put(out, text_string(&side->scenery));
    text_put(out, "],\"reels\":[");
    for (size_t i = 0; i < gallery->sitters.count; i++) {
        text_put(out, i ? ",\n" : "\n");
        put_reel(out, &AT(side->reels, i), &gallery->sitters.items[i].portraits[which].timeline);
    }
    text_put(out, "]}");
}

static void put_moments(text *out, const gallery *gallery)
{
    text_put(out, "\"marks\":[");
    EACH (const episode, mark, gallery->marks) {
        text_put(out, mark == gallery->marks.items ? "{" : ",{");
        put_member(out, "text", mark->name);
        text_print(out, "\"time\":%" PRId64 "}", mark->from_ms);
    }
    text_put(out, "],\"differences\":[");
    EACH (const differing_span, span, gallery->differences.spans) {
        text_put(out, span == gallery->differences.spans.items ? "{" : ",\n{");
        put_member(out, "observer", span->observer);
        put_member(out, "cause", span->cause);
        text_print(out, "\"from\":%" PRId64 ",\"to\":%" PRId64 "}", span->from_ms, span->to_ms);
    }
    text_put(out, "],");
}

static void put_run(text *out, report *report, const gallery *gallery)
{
    text_print(out, "{\"from\":%" PRId64 ",\"to\":%" PRId64 ",\"mirrored\":%s,", gallery->from_ms,
               gallery->to_ms, report->mirrored ? "true" : "false");
    put_member(out, "up", report->up);
    text_put(out, "\"columns\":");
    put_reel_columns(out);
    text_put(out, ",\"observers\":[");
    EACH (const sitter, sitter, gallery->sitters) {
        text_put(out, sitter == gallery->sitters.items ? "" : ",");
        put_json(out, sitter->name);
    }
    text_put(out, "],");
    put_moments(out, gallery);
    text_put(out, "\"sides\":[");
    for (int side = 0; side < gallery->sides; side++)
        put_side(out, &report->sides[side], gallery, side);
    text_put(out, "]}");
}

/* In JSON a < can only be in a string, where an escape keeps it from ending the script. */
static void put_data(text *page, report *report, const gallery *gallery)
{
    text json = {0};
    put_run(&json, report, gallery);
    for (const char *at = text_string(&json); *at;) {
        size_t plain = strcspn(at, "<");
        text_add(page, at, plain);
        text_put(page, at[plain] ? "\\u003c" : "");
        at += plain + (at[plain] != '\0');
    }
    text_free(&json);
}

static void put_charts(text *page, const gallery *gallery)
{
    for (size_t i = 0; i < gallery->sitters.count || i == 0; i++) {
        text_put(page, "<template>");
        write_chart_element(page, gallery,
                            gallery->sitters.count ? &gallery->sitters.items[i] : NULL);
        text_put(page, "</template>\n");
    }
}

static void fill_slot(text *page, const char *slot, report *report, const gallery *gallery)
{
    if (starts_with(slot, "title")) {
        put_xml(page, gallery->title);
    } else if (starts_with(slot, "style")) {
        text_put(page, "<style>\n");
        text_put(page, (const char *)report_css);
        put_chart_style(page);
        text_put(page, "</style>");
    } else if (starts_with(slot, "charts")) {
        put_charts(page, gallery);
    } else {
        text_put(page, "<script type=\"application/json\" id=\"run\">");
        put_data(page, report, gallery);
        text_put(page, "</script>\n<script type=\"module\">\n");
        text_put(page, (const char *)report_js);
        text_put(page, "</script>");
    }
}

bool write_report(text *out, report *report, const gallery *gallery)
{
    static const char opening[] = "{{", closing[] = "}}";
    text page = {0};
    const char *rest = (const char *)page_html;
    for (const char *slot; (slot = strstr(rest, opening));) {
        text_add(&page, rest, (size_t)(slot - rest));
        fill_slot(&page, slot + strlen(opening), report, gallery);
        rest = strstr(slot, closing) + strlen(closing);
    }
    text_put(&page, rest);
    if (fits(report, page.size))
        text_add(out, page.bytes, page.size);
    text_free(&page);
    return !report->too_large;
}

void report_free(report *report)
{
    for (report_side *side = report->sides; side < report->sides + SIDES; side++) {
        EACH (reel, reel, side->reels)
            reel_free(reel);
        free(side->reels.items);
        text_free(&side->scenery);
        text_free(&side->findings);
    }
}
