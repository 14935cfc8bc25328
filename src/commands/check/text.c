/* What `check` found, for a terminal. */
#include "commands/check/results.h"
#include "tool/words/words.h"

static void put_indented(text *out, const char *lines)
{
    for (size_t length; (length = strcspn(lines, "\n")) || *lines;
         lines += length + (lines[length] == '\n')) {
        text_put(out, length ? "          " : "");
        text_add(out, lines, length);
        text_put(out, "\n");
    }
}

void print_file_results(text *out, const file_results *file)
{
    static const char *const words[] = {
        [PASSED] = "ok", [MENDED] = "wrote", [FAILED] = "FAIL", [TROUBLED] = "ERROR"};
    if (file->results.count == 0)
        return;
    outcome worst = worst_outcome(file);
    bool is_orphan = file->results.items[0].subject == OF_ORPHAN;
    print_styled(out,
                 worst == PASSED   ? GOOD
                 : worst == MENDED ? CAUTION
                                   : BAD,
                 "%-6s", is_orphan && worst == MENDED ? "gone" : words[worst]);
    text_print(out, "%s\n", file->path);
    EACH (result, result, file->results) {
        if (result->outcome == PASSED)
            continue;
        text_put(out, "      ");
        print_styled(out, BOLD, "%s", text_string(&result->name));
        text_print(out, "%s%s\n", result->headline.size ? ": " : "",
                   text_string(&result->headline));
        put_indented(out, text_string(&result->details));
    }
}

static void print_count(text *out, size_t count, const char *noun)
{
    if (count)
        text_print(out, ", %zu %s%s", count, noun, plural(count));
}

void print_check_summary(text *out, const check_results *all)
{
    result_counts counts = count_results(all->items, all->count);
    size_t failed = counts.outcomes[FAILED] + counts.outcomes[TROUBLED];
    text_print(out, "\n%zu scenario%s", counts.scenarios, plural(counts.scenarios));
    print_count(out, counts.subjects[OF_GOLDEN_FILE], "golden file");
    print_count(out, counts.subjects[OF_EXPECTATION], "expectation");
    print_count(out, counts.subjects[OF_DETERMINISM], "determinism check");
    print_count(out, counts.subjects[OF_ORPHAN], "orphan");
    text_put(out, ": ");
    text_style(out, failed ? BAD : GOOD);
    if (failed)
        text_print(out, "%zu failed", failed);
    else
        text_put(out, "all passed");
    text_style(out, PLAIN);
    if (counts.outcomes[MENDED])
        text_print(out, ", %zu updated", counts.outcomes[MENDED]);
    text_put(out, ".\n");
}
