/* What `check` found, as the summary of a retuning for its pull request. */
#include "commands/check/private.h"

#include <stdlib.h>

enum { MOST_ROWS = 50 };

typedef struct summary_row {
    const char *path;
    result *result;
    size_t place;
} summary_row;

typedef ARRAY(summary_row) summary_rows;

static int most_changed_first(const void *a, const void *b)
{
    const summary_row *first = a, *second = b;
    return first->result->seconds != second->result->seconds
               ? ORDER(second->result->seconds, first->result->seconds)
               : ORDER(first->place, second->place);
}

static void write_table_row(text *out, const summary_row *row)
{
    text_put(out, "| ");
    put_markdown(out, row->path);
    text_put(out, " | ");
    put_markdown(out, path_file_name(text_string(&row->result->name)));
    text_print(out, " | %s | ", as_rounded(row->result->seconds, 3).text);
    put_markdown(out, text_string(&row->result->parting));
    text_put(out, " |\n");
}

static void write_item(text *out, const summary_row *row)
{
    text_put(out, "- ");
    put_markdown(out, row->path);
    text_put(out, ", ");
    put_markdown(out, text_string(&row->result->name));
    text_put(out, ": ");
    put_markdown(out, text_string(&row->result->headline));
    text_put(out, "\n");
}

static void write_section(text *out, const char *title, summary_rows *rows, bool as_table)
{
    if (rows->count)
        text_print(out, "\n### %s (%zu)\n\n", title, rows->count);
    if (rows->count && as_table)
        text_put(out, "| scenario | golden file | seconds of differing target | first difference "
                      "|\n|---|---|--:|---|\n");
    sort(rows->items, rows->count, sizeof(summary_row), most_changed_first);
    for (size_t i = 0; i < rows->count && i < MOST_ROWS; i++)
        (as_table ? write_table_row : write_item)(out, &rows->items[i]);
    if (rows->count > MOST_ROWS)
        text_print(out, "\nAnd %zu more.\n", rows->count - MOST_ROWS);
    free(rows->items);
}

void write_check_markdown(text *out, const checked_files *all)
{
    summary_rows expectations = {0}, others = {0}, changed[NEW_SEQUENCE + 1] = {0};
    size_t place = 0;
    EACH (const checked_file, file, *all) {
        EACH (result, result, file->results) {
            summary_rows *section = result->has_changed && result->state != IN_ERROR
                                        ? &changed[result->decisions]
                                    : result->kind == OF_EXPECTATION ? &expectations
                                                                     : &others;
            if (result->state != PASSED)
                APPEND(*section) = (summary_row){file->path, result, place++};
        }
    }
    bool color = out->color;
    out->color = false;
    text_put(out, "## interest check\n");
    print_check_summary(out, all);
    out->color = color;
    write_section(out, "Failed expectations", &expectations, false);
    write_section(out, "New sequences of targets", &changed[NEW_SEQUENCE], true);
    write_section(out, "The same targets, moved in time", &changed[MOVED_IN_TIME], true);
    write_section(out, "Other findings", &others, false);
    size_t quiet = changed[SAME_DECISIONS].count;
    if (quiet)
        text_print(out, "\nIn %zu golden file%s only numbers changed, and no decision.\n", quiet,
                   plural(quiet));
    free(changed[SAME_DECISIONS].items);
}
