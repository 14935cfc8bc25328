/* What `check` found, for a script. */
#include "commands/check/results.h"

static void write_result(text *out, const char *path, result *result)
{
    static const char *const subjects[] = {"search",      "scenario",    "golden",
                                           "expectation", "determinism", "orphan"};
    static const char *const outcomes[] = {"passed", "updated", "failed", "error"};
    static const char *const drifts[] = {"same", "moved", "new"};
    put_text_member(out, "    {", "file", path);
    put_name_member(out, "kind", subjects[result->subject]);
    put_name_member(out, "outcome", outcomes[result->outcome]);
    put_name_member(out, "name", text_string(&result->name));
    put_name_member(out, "message", text_string(&result->headline));
    put_name_member(out, "details", text_string(&result->details));
    if (result->has_changed)
        text_print(out, ", \"decisions\": \"%s\", \"differing_seconds\": %s", drifts[result->drift],
                   as_rounded(result->seconds, 3).text);
    text_put(out, "}");
}

void write_check_json(text *out, const check_results *all)
{
    result_counts counts = count_results(all->items, all->count);
    text_print(out,
               "{\n  \"scenarios\": %zu, \"passed\": %zu, \"updated\": %zu, \"failed\": %zu,\n  "
               "\"results\": [",
               counts.scenarios, counts.outcomes[PASSED], counts.outcomes[MENDED],
               counts.outcomes[FAILED] + counts.outcomes[TROUBLED]);
    const char *separator = "\n";
    EACH (const file_results, file, *all) {
        EACH (result, result, file->results) {
            text_put(out, separator);
            write_result(out, file->path, result);
            separator = ",\n";
        }
    }
    text_put(out, "\n  ]\n}\n");
}
