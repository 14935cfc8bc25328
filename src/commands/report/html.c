#include "commands/report/report.h"
#include "report_assets.h"

#include <stdlib.h>

static bool fits(report *report, size_t size)
{
    report->too_large = size > (size_t)MOST_REPORT_MEGABYTES * 1000 * 1000;
    return !report->too_large;
}

bool report_watch(void *user, const charted_record *seen)
{
    report *report = user;
    report_side *side = &report->sides[seen->side];
    if (seen->timeline) {
        observer_frames *frames = &AT(side->frames, seen->observer);
        report->size -= frames->json.size;
        frames_add(frames, seen->record->step, seen->timeline, &run_catalog(seen->run)->tags);
        report->size += frames->json.size;
        report->reached_ms = seen->timeline->last_ms;
    } else if (seen->record->type == RECORD_NOTE) {
        report->size -= side->scene.size;
        add_scene_items(&side->scene, seen);
        report->size += side->scene.size;
    }
    return fits(report, report->size);
}

static void add_finding(text *items, const finding *found)
{
    json_writer json = next_item_of(items);
    json_object(&json, NULL);
    json_string(&json, "rule", rule_name((int)found->rule));
    json_string(&json, "observer", found->observer);
    json_string(&json, "subject", found->subject);
    json_string(&json, "message", found->message);
    json_string(&json, "advice", found->advice);
    if (found->timed)
        json_int(&json, "time", found->time_ms);
    json_count(&json, "times", found->times);
    json_bool(&json, "violation", !rule_is_warning(found->rule));
    json_close(&json);
}

void report_add_findings(report *report, int side, const findings *findings)
{
    EACH (const finding, found, findings->violations)
        add_finding(&report->sides[side].findings, found);
    EACH (const finding, found, findings->warnings)
        add_finding(&report->sides[side].findings, found);
}

static void write_side(json_writer *json, report_side *side, const chart_data *data, int which)
{
    json_object(json_newline(json), NULL);
    json_string(json, "name", data->sides == SIDES ? data->side_names[which] : NULL);
    json_string(json, "detail", ie_detail_name(data->details[which]));
    write_items(json, "findings", &side->findings);
    write_items(json, "scene", &side->scene);
    json_list(json, "observers");
    for (size_t i = 0; i < data->observers.count; i++)
        write_frames(json, &AT(side->frames, i), &data->observers.items[i].series[which]);
    json_close(json);
    json_close(json);
}

static void write_moments(json_writer *json, const chart_data *data)
{
    json_list(json, "marks");
    EACH (const episode, mark, data->marks) {
        json_object(json, NULL);
        json_string(json, "text", mark->name);
        json_int(json, "time", mark->from_ms);
        json_close(json);
    }
    json_close(json);
    json_list(json, "differences");
    EACH (const differing_span, span, data->differences.spans) {
        json_object(json_newline(json), NULL);
        json_string(json, "observer", span->observer);
        json_string(json, "cause", span->cause);
        json_int(json, "from", span->from_ms);
        json_int(json, "to", span->to_ms);
        json_close(json);
    }
    json_close(json);
}

static void write_run(json_writer *json, report *report, const chart_data *data)
{
    json_object(json, NULL);
    json_int(json, "from", data->from_ms);
    json_int(json, "to", data->to_ms);
    json_bool(json, "mirrored", report->mirrored);
    json_string(json, "up", report->up);
    write_frame_columns(json);
    json_strings(json, "observers", data->observer_names.items, data->observers.count);
    write_moments(json, data);
    json_list(json, "sides");
    for (int side = 0; side < data->sides; side++)
        write_side(json, &report->sides[side], data, side);
    json_close(json);
    json_close(json);
}

/* In JSON a < can only be in a string, where an escape keeps it from ending the script. */
static void put_data(text *page, report *report, const chart_data *data)
{
    text json = {0};
    write_run(&(json_writer){.out = &json}, report, data);
    for (const char *at = text_string(&json); *at;) {
        size_t plain = strcspn(at, "<");
        text_add(page, at, plain);
        text_put(page, at[plain] ? "\\u003c" : "");
        at += plain + (at[plain] != '\0');
    }
    text_free(&json);
}

static void put_charts(text *page, const chart_data *data)
{
    for (size_t i = 0; i < data->observers.count || i == 0; i++) {
        text_put(page, "<template>");
        write_chart_element(page, data, data->observers.count ? &data->observers.items[i] : NULL);
        text_put(page, "</template>\n");
    }
}

static void fill_slot(text *page, const char *slot, report *report, const chart_data *data)
{
    if (starts_with(slot, "title")) {
        put_xml(page, data->title);
    } else if (starts_with(slot, "style")) {
        text_put(page, "<style>\n");
        text_put(page, (const char *)report_css);
        put_chart_style(page);
        text_put(page, "</style>");
    } else if (starts_with(slot, "charts")) {
        put_charts(page, data);
    } else {
        text_put(page, "<script type=\"application/json\" id=\"run\">");
        put_data(page, report, data);
        text_put(page, "</script>\n<script type=\"module\">\n");
        text_put(page, (const char *)report_js);
        text_put(page, "</script>");
    }
}

bool write_report(text *out, report *report, const chart_data *data)
{
    static const char opening[] = "{{", closing[] = "}}";
    text page = {0};
    const char *rest = (const char *)page_html;
    for (const char *slot; (slot = strstr(rest, opening));) {
        text_add(&page, rest, (size_t)(slot - rest));
        fill_slot(&page, slot + strlen(opening), report, data);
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
        EACH (observer_frames, frames, side->frames)
            frames_free(frames);
        free(side->frames.items);
        text_free(&side->scene);
        text_free(&side->findings);
    }
}
