/* What `check` found, as the JUnit XML that GitLab and Jenkins read. */
#include "commands/check/private.h"

static void put_attribute(text *out, const char *name, const char *value)
{
    text_print(out, " %s=\"", name);
    put_xml(out, value);
    text_put(out, "\"");
}

static void open_counted(text *out, const char *start, const char *name, result_counts counts)
{
    text_put(out, start);
    put_attribute(out, "name", name);
    text_print(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n", counts.total, counts.failed);
}

static void write_case(text *out, const char *path, result *result)
{
    text_put(out, "    <testcase");
    put_attribute(out, "classname", path);
    put_attribute(out, "name", text_string(&result->name));
    put_attribute(out, "file", path);
    if (result->state < FAILED) {
        text_put(out, "/>\n");
        return;
    }
    /* GitLab shows the text and not the message, so the text has both. */
    text_put(out, ">\n      <failure");
    put_attribute(out, "message", text_string(&result->headline));
    text_put(out, ">");
    put_xml(out, text_string(&result->headline));
    text_put(out, "\n");
    put_xml(out, text_string(&result->details));
    text_put(out, "</failure>\n    </testcase>\n");
}

void write_junit(text *out, const checked_files *all)
{
    text_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_counted(out, "<testsuites", "interest check", count_results(all->items, all->count));
    EACH (const checked_file, file, *all) {
        if (file->results.count == 0)
            continue;
        open_counted(out, "  <testsuite", file->path, count_results(file, 1));
        EACH (result, result, file->results)
            write_case(out, file->path, result);
        text_put(out, "  </testsuite>\n");
    }
    text_put(out, "</testsuites>\n");
}
