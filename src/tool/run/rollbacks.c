/* Finds the records that are rolled back by skimming ahead of a pass, so that none need be kept. */
#include "tool/run/recording.h"

#include <stdlib.h>

void skim_open(skim *skim, const input_file *file)
{
    *skim = (struct skim){.lines.input = file, .map_ms = INT64_MIN};
    skim->trace = trace_open(&skim->lines, &skim->catalog, &skim->problem);
    if (skim->trace)
        trace_skim(skim->trace);
}

/* A memory that has stepped at some time takes back only what came after that. */
static int64_t undone_by_step(const step *step)
{
    const ie_memory *before = &step->before;
    if (step->origin != IE_MEMORY_LOADED)
        return INT64_MAX;
    if (!before->has_stepped || before->last_step_ms < step->inputs.now_ms)
        return step->inputs.now_ms;
    return before->last_step_ms + (before->last_step_ms < INT64_MAX);
}

static int64_t undone_by_note(skim *skim, const note *note)
{
    bool goes_back = note->type == NOTE_MAP && note->time_ms < skim->map_ms;
    if (note->type == NOTE_PART || note->type == NOTE_ROLLBACK)
        skim->map_ms = INT64_MIN;
    else if (note_is_of_the_map(note))
        skim->map_ms = note->time_ms;
    return goes_back || note->type == NOTE_ROLLBACK ? note->time_ms : INT64_MAX;
}

const record *skim_next(skim *skim, int64_t *undoes_ms)
{
    const record *record = skim->trace ? trace_next(skim->trace) : NULL;
    *undoes_ms = INT64_MAX;
    if (record && record->type == RECORD_STEP)
        *undoes_ms = undone_by_step(record->step);
    else if (record && record->type == RECORD_NOTE)
        *undoes_ms = undone_by_note(skim, record->note);
    return record;
}

void skim_close(skim *skim)
{
    trace_close(skim->trace);
    reader_free(&skim->lines);
    catalog_free(&skim->catalog);
    text_free(&skim->problem);
}

typedef struct rollback {
    size_t line;
    int64_t from_ms;
} rollback;

/* Those still to come. Each reaches less far back than the one before, so the first decides. */
typedef struct rollback_queue {
    ARRAY(rollback) list;
    size_t passed;
} rollback_queue;

/* Whose records a rollback undoes. The observers follow, numbered as in the outline. */
enum { OF_EVERYONE, OF_THE_MAP, OF_AN_OBSERVER };

struct rollbacks {
    const run_outline *outline;
    skim skim;
    const record *next;
    int64_t undoes_ms; /* by that record */
    ARRAY(rollback_queue) queues;
};

rollbacks *rollbacks_open(const source *source)
{
    rollbacks *ahead = allocate(1, sizeof *ahead);
    ahead->outline = &source->outline;
    skim_open(&ahead->skim, &source->file);
    ahead->next = skim_next(&ahead->skim, &ahead->undoes_ms);
    return ahead;
}

static rollback_queue *queue_for(rollbacks *ahead, const record *record)
{
    size_t number = map_note_of(record) ? OF_THE_MAP : OF_EVERYONE;
    if (record->type == RECORD_STEP || note_of(record, NOTE_LEAVE)) {
        size_t observer = names_find(&ahead->outline->observers, record_subject(record));
        number = observer == NOT_FOUND ? OF_EVERYONE : OF_AN_OBSERVER + observer;
    }
    return &AT(ahead->queues, number);
}

static void add_rollback(rollback_queue *queue, rollback added)
{
    rollback *items = queue->list.items;
    while (queue->list.count > queue->passed &&
           items[queue->list.count - 1].from_ms >= added.from_ms)
        queue->list.count--;
    if (queue->passed > queue->list.count / 2) {
        queue->list.count -= queue->passed;
        memmove(items, items + queue->passed, queue->list.count * sizeof *items);
        queue->passed = 0;
    }
    APPEND(queue->list) = added;
}

/* To the end of the part, or until no rollback could reach that time any more. */
static void read_ahead(rollbacks *ahead, const record *record, int64_t time_ms)
{
    const run_part *next_part = outline_part(ahead->outline, record->part + 1);
    for (const struct record *next; (next = ahead->next);
         ahead->next = skim_next(&ahead->skim, &ahead->undoes_ms)) {
        int64_t next_ms;
        bool moves_the_clock = next->type == RECORD_STEP || map_note_of(next);
        if (next_part && next->line >= next_part->line)
            return;
        if (ahead->undoes_ms != INT64_MAX)
            add_rollback(queue_for(ahead, next), (rollback){next->line, ahead->undoes_ms});
        else if (next->line > record->line && moves_the_clock && record_time(next, &next_ms) &&
                 is_later_by(next_ms, time_ms, DEEPEST_ROLLBACK_MS))
            return;
    }
}

static bool undoes(rollback_queue *queue, size_t line, int64_t time_ms)
{
    while (queue->passed < queue->list.count && queue->list.items[queue->passed].line <= line)
        queue->passed++;
    return queue->passed < queue->list.count && queue->list.items[queue->passed].from_ms <= time_ms;
}

bool is_rolled_back(rollbacks *ahead, const record *record)
{
    int64_t time_ms;
    if (!record_time(record, &time_ms) || note_of(record, NOTE_MARK) || note_of(record, NOTE_PART))
        return false;
    read_ahead(ahead, record, time_ms);
    return undoes(queue_for(ahead, record), record->line, time_ms) ||
           undoes(ahead->queues.items + OF_EVERYONE, record->line, time_ms);
}

void rollbacks_close(rollbacks *ahead)
{
    if (!ahead)
        return;
    EACH (rollback_queue, queue, ahead->queues)
        free(queue->list.items);
    free(ahead->queues.items);
    skim_close(&ahead->skim);
    free(ahead);
}
