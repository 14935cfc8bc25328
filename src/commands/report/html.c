#include "commands/report/report.h"
#include "report_assets.h"

/* In JSON a < can only be in a string, where an escape keeps it from ending the script. */
static void put_data(text *page, text *parts)
{
    text_put(page, "<script type=\"application/json\" id=\"run\">[");
    for (const char *at = text_string(parts); *at;) {
        size_t plain = strcspn(at, "<");
        text_add(page, at, plain);
        text_put(page, at[plain] ? "\\u003c" : "");
        at += plain + (at[plain] != '\0');
    }
    text_put(page, "]</script>\n");
}

static void put_template(text *out, const chart_data *data, const charted_observer *observer)
{
    text_put(out, "<template>");
    write_chart_element(out, data, observer);
    text_put(out, "</template>\n");
}

void write_part_charts(text *out, const chart_data *data)
{
    text_put(out, "<div>");
    EACH (const charted_observer, observer, data->observers)
        put_template(out, data, observer);
    if (data->crowd || data->observers.count == 0)
        put_template(out, data, NULL);
    text_put(out, "</div>");
}

static void fill_slot(text *page, const char *slot, report *report)
{
    if (starts_with(slot, "title")) {
        put_xml(page, text_string(&report->title));
    } else if (starts_with(slot, "style")) {
        text_put(page, "<style>\n");
        text_put(page, (const char *)report_css);
        put_chart_style(page, true);
        text_put(page, "</style>");
    } else if (starts_with(slot, "charts")) {
        text_put(page, text_string(&report->charts));
    } else {
        put_data(page, &report->parts);
        text_put(page, "<script type=\"module\">\n");
        text_put(page, (const char *)report_js);
        text_put(page, "</script>");
    }
}

void write_report(text *out, report *report)
{
    static const char opening[] = "{{", closing[] = "}}";
    const char *rest = (const char *)page_html;
    for (const char *slot; (slot = strstr(rest, opening));) {
        text_add(out, rest, (size_t)(slot - rest));
        fill_slot(out, slot + strlen(opening), report);
        rest = strstr(slot, closing) + strlen(closing);
    }
    text_put(out, rest);
}
