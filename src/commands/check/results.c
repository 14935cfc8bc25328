/* What `check` found: keeping it, counting it, and writing it for a script. */
#include "commands/check/private.h"

#include <stdlib.h>

result *add_result(checked_file *file, result_kind kind, const char *name_format, ...)
{
    result *added = &APPEND(file->results);
    added->kind = kind;
    va_list arguments;
    va_start(arguments, name_format);
    text_print_list(&added->name, name_format, arguments);
    va_end(arguments);
    return added;
}

void set_result(result *result, result_state state, const char *headline)
{
    result->state = state;
    result->headline.size = 0;
    text_put(&result->headline, headline);
}

void checked_file_free(checked_file *file)
{
    EACH (result, result, file->results) {
        text_free(&result->name);
        text_free(&result->headline);
        text_free(&result->details);
        text_free(&result->parting);
    }
    free(file->results.items);
    free(file->golden_files.items);
    text_free(&file->warnings);
    arena_free(&file->arena);
}

result_counts count_results(const checked_file *files, size_t count)
{
    result_counts counts = {0};
    for (size_t i = 0; i < count; i++) {
        EACH (const result, result, files[i].results) {
            counts.total++;
            counts.failed += result->state >= FAILED;
            counts.states[result->state]++;
            counts.kinds[result->kind]++;
        }
    }
    return counts;
}

static void write_result(json_writer *json, const char *path, result *result)
{
    json_object(json_newline(json), NULL);
    json_string(json, "file", path);
    json_string(json, "kind",
                WORD_AT(result->kind, "search", "scenario", "golden", "expectation", "determinism",
                        "orphan"));
    json_string(json, "outcome", WORD_AT(result->state, "passed", "updated", "failed", "error"));
    json_string(json, "name", text_string(&result->name));
    json_string(json, "message", text_string(&result->headline));
    json_string(json, "details", text_string(&result->details));
    if (result->has_changed) {
        json_string(json, "decisions", WORD_AT(result->decisions, "same", "moved", "new"));
        json_raw(json, "differing_seconds", as_rounded(result->seconds, 3).text);
    }
    json_close(json);
}

void write_check_json(text *out, const checked_files *all)
{
    result_counts counts = count_results(all->items, all->count);
    json_writer json = {out, .spaced = true, .indent = 2};
    json_object(&json, NULL);
    json_count(json_newline(&json), "scenarios", counts.kinds[OF_SCENARIO]);
    json_count(&json, "passed", counts.states[PASSED]);
    json_count(&json, "updated", counts.states[UPDATED]);
    json_count(&json, "failed", counts.failed);
    json_list(json_newline(&json), "results");
    EACH (const checked_file, file, *all) {
        EACH (result, result, file->results)
            write_result(&json, file->path, result);
    }
    json_close_below(&json);
    json_close_below(&json);
    json_end(&json);
}
