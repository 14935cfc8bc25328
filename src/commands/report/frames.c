#include "commands/report/report.h"
#include "tool/words/words.h"

#include <math.h>
#include <stdlib.h>

/* X(its constant, its name in src/commands/report/page/run.js). A vector takes three columns. */
#define VECTOR(X, constant, name) \
    X(constant, name "X") X(constant##_Y, name "Y") X(constant##_Z, name "Z")
#define STEP_COLUMNS(X)           \
    X(TIME, "time")               \
    VECTOR(X, OBSERVER_AT, "at")  \
    X(SENTENCE, "sentence")       \
    X(TARGET_SCORE, "score")      \
    VECTOR(X, FORWARD, "forward") \
    X(DECISION, "decision")       \
    X(REASON, "reason")           \
    X(TARGET, "target")           \
    X(SINCE, "since")             \
    X(LOST, "lost")               \
    VECTOR(X, LAST_SEEN, "seen")  \
    X(PROFILE, "profile")         \
    X(CONTEXT, "context")         \
    X(ACQUIRE, "acquire")         \
    X(RELEASE, "release")         \
    X(FULL_RANGE, "fullRange")    \
    X(MAX_RANGE, "maxRange")      \
    X(SHARPNESS, "sharpness")     \
    X(NOTICING, "noticing")       \
    X(AWARENESS, "awareness")
/* After these come each term's value and its words. */
#define CANDIDATE_COLUMNS(X)      \
    VECTOR(X, CANDIDATE_AT, "at") \
    X(ELIGIBILITY, "eligibility") \
    X(KIND, "kind")               \
    X(PRIORITY, "priority")       \
    X(WHY_NOT, "whyNot")          \
    X(COSTLIEST, "costliest")

#define AS_COLUMN(constant, name) constant,
#define AS_COLUMN_NAME(constant, name) name,
enum { STEP_COLUMNS(AS_COLUMN) STEP_COLUMN_COUNT };
enum { CANDIDATE_COLUMNS(AS_COLUMN) FIRST_TERM };
_Static_assert((int)STEP_COLUMN_COUNT <= MOST_COLUMNS &&
                   FIRST_TERM + 2 * TERM_COUNT <= MOST_COLUMNS,
               "a row's mask has a bit for each column");

void write_frame_columns(json_writer *json)
{
    static const char *const of_steps[] = {STEP_COLUMNS(AS_COLUMN_NAME)};
    static const char *const of_candidates[] = {CANDIDATE_COLUMNS(AS_COLUMN_NAME)};
    const char *labels[TERM_COUNT];
    for (term each = 0; each < TERM_COUNT; each++)
        labels[each] = term_label(each);
    json_object(json, "columns");
    json_strings(json, "step", of_steps, COUNT_OF(of_steps));
    json_strings(json, "candidate", of_candidates, COUNT_OF(of_candidates));
    json_strings(json, "terms", labels, TERM_COUNT);
    json_close(json);
}

/* Ten-thousandths, truncated, so that rounding them later gives what `explain` prints. */
static void set_share(row_writer *row, int column, double share)
{
    set_number(row, column, floor(share * 10000));
}

static void set_vector(row_writer *row, int column, ie_vector vector)
{
    set_number(row, column, round(vector.x * 1000) / 1000);
    set_number(row, column + 1, round(vector.y * 1000) / 1000);
    set_number(row, column + 2, round(vector.z * 1000) / 1000);
}

static void set_direction(row_writer *row, int column, ie_direction way)
{
    double x = way.x, y = way.y, z = way.z, length = sqrt(x * x + y * y + z * z);
    set_vector(row, column, (ie_vector){x / length, y / length, z / length});
}

/* The sentence that was just said into the frames' words. */
static void set_said(observer_frames *frames, int column)
{
    set_words(&frames->writer, column, text_string(&frames->words));
    frames->words.size = 0;
}

static void set_profile(row_writer *row, const step *step)
{
    const ie_profile *profile = &step->profile->prepared.profile;
    set_words(row, PROFILE, step->profile->name);
    set_words(row, CONTEXT, step->context);
    set_share(row, ACQUIRE, profile->acquire);
    set_share(row, RELEASE, profile->release);
    set_number(row, FULL_RANGE, profile->full_range);
    set_number(row, MAX_RANGE, profile->max_range);
    set_number(row, SHARPNESS, profile->angle_sharpness);
}

/* Of the one being noticed, who is the challenger, and so the last of a step with no list. */
static size_t number_of(const step *step, const timeline *timeline, uint64_t noticing)
{
    size_t place = step->trace.values && step->inputs.candidates ? step_find_id(step, noticing)
                                                                 : timeline->scores.count - 1;
    return noticing && place < timeline->scores.count ? timeline->scores.items[place].who
                                                      : NOT_FOUND;
}

static void set_step(observer_frames *frames, const step *step, const timeline *timeline)
{
    row_writer *row = &frames->writer;
    const ie_decision *decision = &step->decision;
    bool failed = step->status != IE_OK;
    row->last = &frames->step;
    set_number(row, TIME, (double)step->inputs.now_ms);
    if (step->profile)
        set_vector(row, OBSERVER_AT, step->inputs.observer.position);
    say_reason(&frames->words, step);
    set_said(frames, SENTENCE);
    set_share(row, TARGET_SCORE, step->profile && !failed ? decision->score : NAN);
    if (step->profile)
        set_direction(row, FORWARD, step->inputs.observer.forward);
    set_words(row, DECISION, failed ? "Failed" : decision_word(decision->kind));
    set_words(row, REASON, failed ? ie_status_name(step->status) : reason_word(decision->reason));
    set_number(row, TARGET, timeline->target == NOT_FOUND ? NAN : (double)timeline->target);
    if (step_is_change(step))
        set_number(row, SINCE, (double)step->inputs.now_ms);
    else if (timeline->steps == 1 && !failed && step->before.chosen_ms)
        set_number(row, SINCE, (double)step->before.chosen_ms);
    set_number(row, LOST, decision->reason == IE_LOST_GRACE);
    set_vector(row, LAST_SEEN,
               decision->lost && decision->last_seen ? decision->last_position
                                                     : (ie_vector){NAN, NAN, NAN});
    if (step->profile)
        set_profile(row, step);
    size_t noticed = failed ? NOT_FOUND : number_of(step, timeline, decision->noticing);
    set_number(row, NOTICING, noticed == NOT_FOUND ? NAN : (double)noticed);
    set_share(row, AWARENESS, noticed == NOT_FOUND ? NAN : decision->awareness);
}

static void set_candidate(observer_frames *frames, const step *step, size_t place,
                          const tag_table *tags, bool with_sum)
{
    row_writer *row = &frames->writer;
    const ie_candidate *candidate = &step->inputs.candidates[place];
    int eligibility = step->trace.values[place].eligibility;
    if (candidate->kind == IE_POINT)
        set_vector(row, CANDIDATE_AT, candidate->position);
    else if (candidate->kind == IE_BEARING)
        set_direction(row, CANDIDATE_AT, candidate->bearing);
    set_words(row, ELIGIBILITY, eligibility_word(eligibility));
    set_words(row, KIND, kind_word(candidate->kind));
    set_number(row, PRIORITY, candidate->priority);
    if (eligibility != IE_ELIGIBLE) {
        say_ineligible(&frames->words, step, place, tags);
        set_said(frames, WHY_NOT);
        return;
    }
    if (!with_sum) {
        set_number(row, FIRST_TERM, NAN);
        set_share(row, FIRST_TERM + 2 * TERM_SCORE, step->trace.values[place].score);
        return;
    }
    cost most;
    set_number(row, COSTLIEST, costliest_factor(step, place, &most) ? (double)most.factor : NAN);
    for (term each = 0; each < TERM_COUNT; each++) {
        set_share(row, FIRST_TERM + 2 * (int)each, term_value(step, place, each));
        say_term(&frames->words, step, place, each, tags);
        set_said(frames, FIRST_TERM + 2 * (int)each + 1);
    }
}

static void write_candidate(json_writer *json, observer_frames *frames, size_t who)
{
    if (frames->writer.changed) {
        json_count(json, NULL, who);
        write_row(json, &frames->writer);
    }
}

static bool is_a_leader(const step *step, const timeline *timeline, size_t place)
{
    const candidate_score *own = &timeline->scores.items[place];
    size_t ahead = 0;
    for (size_t i = 0; i < timeline->scores.count && ahead < SAMPLED_LEADERS; i++)
        ahead += i < place ? timeline->scores.items[i].score >= own->score
                           : timeline->scores.items[i].score > own->score;
    return ahead < SAMPLED_LEADERS || own->who == timeline->target ||
           own->who == number_of(step, timeline, step->decision.noticing);
}

void frames_add(observer_frames *frames, const step *step, const timeline *timeline,
                const tag_table *tags, bool only_leaders)
{
    row_writer *row = &frames->writer;
    json_writer json = next_item_of(&frames->json);
    json_list(&json, NULL);
    set_step(frames, step, timeline);
    write_row(&json, row);
    for (size_t place = 0; place < timeline->scores.count; place++) {
        const candidate_score *scored = &timeline->scores.items[place];
        if (only_leaders && !is_a_leader(step, timeline, place))
            continue;
        candidate_row *candidate = &AT(frames->candidates, scored->who);
        candidate->last_step = timeline->steps;
        row->last = &candidate->row;
        if (step->trace.values && step->inputs.candidates) {
            set_candidate(frames, step, place, tags,
                          !only_leaders || scored->who == timeline->target);
        } else {
            set_words(row, ELIGIBILITY, eligibility_word(IE_ELIGIBLE));
            set_share(row, FIRST_TERM + 2 * TERM_SCORE, scored->score);
        }
        write_candidate(&json, frames, scored->who);
    }
    for (size_t who = 0; who < frames->candidates.count; who++) {
        row->last = &frames->candidates.items[who].row;
        if (frames->candidates.items[who].last_step != timeline->steps)
            set_words(row, ELIGIBILITY, NULL);
        write_candidate(&json, frames, who);
    }
    json_close(&json);
}

void write_frames(json_writer *json, observer_frames *frames, const observer_series *series)
{
    const timeline *timeline = &series->timeline;
    json_object(json_newline(json), NULL);
    json_strings(json, "names", timeline->labels.labels.items, timeline->labels.labels.count);
    json_list(json, "stays");
    EACH (const episode, stay, series->stays) {
        json_object(json, NULL);
        json_int(json, "from", stay->from_ms);
        json_int_or_null(json, "to", stay->to_ms < INT64_MAX, stay->to_ms);
        json_close(json);
    }
    json_close(json);
    json_list(json, "events");
    EACH (const episode, event, timeline->episodes) {
        if (event->kind != EPISODE_EVENT)
            continue;
        json_object(json, NULL);
        json_int(json, "time", event->from_ms);
        json_count(json, "who", event->who);
        json_float(json, "strength", event->amount);
        json_close(json);
    }
    json_close(json);
    write_items(json, "frames", &frames->json);
    json_close(json);
}

void frames_free(observer_frames *frames)
{
    EACH (candidate_row, candidate, frames->candidates)
        last_row_free(&candidate->row);
    free(frames->candidates.items);
    last_row_free(&frames->step);
    row_writer_free(&frames->writer);
    text_free(&frames->json);
    text_free(&frames->words);
}
