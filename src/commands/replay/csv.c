/* The cells come from the trace's own lines, so the two formats cannot disagree. */
#include "commands/replay/csv.h"

typedef struct column {
    const char *key;
    const char *heading;   /* if not the key */
    const char *otherwise; /* the default that a trace leaves out */
    ie_detail least_detail;
    bool is_vector;
} column;

#define ALWAYS(name) \
    {                \
        .key = #name \
    }
#define IN_STEPS(name)                                \
    {                                                 \
        .key = #name, .least_detail = IE_DETAIL_STEPS \
    }
#define IN_FULL(name)                                \
    {                                                \
        .key = #name, .least_detail = IE_DETAIL_FULL \
    }

static const column step_columns[] = {
    ALWAYS(t_ms),
    ALWAYS(observer),
    ALWAYS(decision),
    ALWAYS(reason),
    ALWAYS(target),
    ALWAYS(previous),
    {.key = "status", .otherwise = "Ok"},
    IN_STEPS(profile),
    IN_STEPS(context),
    IN_STEPS(raw),
    IN_STEPS(score),
    IN_STEPS(leader),
    IN_STEPS(leader_score),
    IN_STEPS(challenger),
    IN_STEPS(challenger_score),
    IN_STEPS(current_eligible),
    IN_STEPS(current_score),
    IN_STEPS(dwell_left_ms),
    IN_STEPS(grace_left_ms),
    IN_STEPS(candidates),
    {.key = "position", .least_detail = IE_DETAIL_STEPS, .is_vector = true},
    {.key = "forward", .least_detail = IE_DETAIL_STEPS, .is_vector = true},
    {0}};

static const column candidate_columns[] = {
    {.key = "name", .heading = "candidate"},
    ALWAYS(id),
    ALWAYS(tags),
    {.key = "position", .heading = "candidate", .is_vector = true},
    {.key = "bearing", .is_vector = true},
    ALWAYS(attraction),
    ALWAYS(salience),
    ALWAYS(perception),
    {.key = "max_distance", .otherwise = "0"},
    {.key = "enabled", .otherwise = "true"},
    {.key = "priority", .otherwise = "0"},
    ALWAYS(event_t_ms),
    {.key = "event_strength", .otherwise = "0"},
    {.key = "event_directionality", .otherwise = "1"},
    ALWAYS(hidden),
    ALWAYS(eligibility),
    ALWAYS(distance),
    ALWAYS(distance_gate),
    ALWAYS(angle_gate),
    ALWAYS(gate),
    ALWAYS(affinity),
    ALWAYS(preference),
    {.key = "raw", .heading = "candidate_raw"},
    ALWAYS(novelty_gate),
    ALWAYS(event_novelty),
    ALWAYS(novelty),
    {.key = "score", .heading = "candidate_score"},
    {0}};

static const column map_columns[] = {ALWAYS(t_ms),
                                     ALWAYS(type),
                                     ALWAYS(agent),
                                     ALWAYS(event),
                                     ALWAYS(point),
                                     ALWAYS(score),
                                     {.key = "position", .is_vector = true},
                                     ALWAYS(state),
                                     ALWAYS(then),
                                     ALWAYS(tags),
                                     IN_STEPS(strength),
                                     IN_STEPS(amount),
                                     IN_STEPS(radius),
                                     IN_STEPS(loudness),
                                     IN_STEPS(kind),
                                     IN_STEPS(bumped),
                                     IN_STEPS(status),
                                     IN_FULL(rank),
                                     IN_FULL(distance),
                                     IN_FULL(strength_factor),
                                     IN_FULL(distance_factor),
                                     IN_FULL(visit_factor),
                                     IN_FULL(claim_factor),
                                     IN_FULL(stray_factor),
                                     IN_FULL(veto),
                                     {0}};

static const char *comma_before(const column *column)
{
    return column == step_columns || column == map_columns ? "" : ",";
}

static void put_headings(const csv *table, const column *columns)
{
    for (const column *column = columns; column->key; column++) {
        const char *heading = column->heading ? column->heading : column->key;
        if (column->least_detail > table->detail)
            continue;
        text_put(table->out, comma_before(column));
        if (column->is_vector)
            text_print(table->out, "%s_x,%s_y,%s_z", heading, heading, heading);
        else
            text_put(table->out, heading);
    }
}

void csv_open(csv *table, const catalog *catalog, ie_detail detail, bool of_the_map, text *out)
{
    *table =
        (csv){.out = out, .detail = detail, .of_the_map = of_the_map, .line.pool = &table->pool};
    record_text_open(&table->record_text, catalog, detail);
    put_headings(table, of_the_map ? map_columns : step_columns);
    if (detail == IE_DETAIL_FULL && !of_the_map)
        put_headings(table, candidate_columns);
    text_put(out, "\n");
}

static void put_cell(text *out, json_line *line, const field *value)
{
    if (value->value[0] == '"') {
        put_csv(out, field_text(line, value));
    } else if (value->value[0] == '[') {
        text joined = {0};
        for (field item = {0}; field_next(line, value, &item);)
            text_print(&joined, "%s%s", joined.size ? "|" : "", field_text(line, &item));
        put_csv(out, text_string(&joined));
        text_free(&joined);
    } else if (value->value[0] != 'n') {
        text_add(out, value->value, value->length);
    }
}

static void put_cells(csv *table, const column *columns, text *out)
{
    json_line *line = &table->line;
    for (const column *column = columns; column->key; column++) {
        const field *value = optional(line, column->key);
        field part = {0};
        for (int i = 0; column->least_detail <= table->detail && i < (column->is_vector ? 3 : 1);
             i++) {
            text_put(out, comma_before(column));
            if (value)
                put_cell(out, line,
                         column->is_vector && field_next(line, value, &part) ? &part : value);
            else if (column->otherwise && line->count)
                text_put(out, column->otherwise);
        }
    }
}

static void put_row(csv *table)
{
    text_add(table->out, table->cells.bytes, table->cells.size);
    if (table->detail == IE_DETAIL_FULL)
        put_cells(table, candidate_columns, table->out);
    text_put(table->out, "\n");
}

static bool has_rows(const csv *table, const record *record)
{
    const note *note = map_note_of(record);
    if (!table->of_the_map)
        return record->type == RECORD_STEP;
    return note && note->type != NOTE_MAP && note->type != NOTE_WALK && note->type != NOTE_PREDICT;
}

void csv_add(csv *table, const record *record)
{
    if (!has_rows(table, record))
        return;
    spell_record(&table->record_text, record);
    text *lines = &table->record_text.lines;
    for (char *at = lines->bytes, *end; lines->size && (end = strchr(at, '\n')); at = end + 1) {
        *end = '\0';
        json_line_split(&table->line, at, (size_t)(end - at));
        if (table->of_the_map) {
            put_cells(table, map_columns, table->out);
            text_put(table->out, "\n");
        } else if (type_is(&table->line, "candidate")) {
            put_row(table);
        } else if (type_is(&table->line, "step") || type_is(&table->line, "failed_step")) {
            table->cells.size = 0;
            put_cells(table, step_columns, &table->cells);
            table->line.count = 0;
            if (table->detail != IE_DETAIL_FULL || record->step->inputs.count == 0)
                put_row(table);
        }
    }
}

void csv_close(csv *table)
{
    record_text_close(&table->record_text);
    json_line_free(&table->line);
    names_free(&table->pool);
    text_free(&table->cells);
}
