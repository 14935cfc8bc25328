#include "commands/replay/replay.h"
#include "tool/words/words.h"

#include <inttypes.h>

static bool head(map_row *row, const char *word, style style)
{
    row->word = word;
    row->style = style;
    return true;
}

static bool word_pick(map_log *log, const note *note)
{
    map_row *row = &log->row;
    const map_point *point = map_find_point(&log->map, note->point);
    double strength = point ? point_strength(&log->map, point, note->time_ms) : 0;
    row->has_score = note->point;
    row->score = note->best.score;
    if (!point) {
        text_put(&row->why, note->point ? "It scores highest." : "No point scores above 0.");
        return head(row, "Pick", note->point ? GOOD : CAUTION);
    }
    if (note->best.stray || note->best.ignore_strength)
        text_put(&row->why, note->best.stray ? "By luck" : "Whatever its strength");
    else
        text_print(&row->why, "Strength %s", as_rounded(strength, 2).text);
    if (!note->best.ignore_strength && strength != point->base && point->cause.amount != 0) {
        text_put(&row->why, " after ");
        say_cause(&row->why, &point->cause);
    }
    double away = distance_between(point->position, note->position);
    text_print(&row->why, "; %s away%s.", as_rounded(away, 1).text,
               note->has_joins && away > 0 ? " as the crow flies" : "");
    return head(row, "Pick", GOOD);
}

static bool word_factors(map_log *log, const note *note)
{
    log->row.agent = "";
    log->row.has_score = note->factors.score > 0;
    log->row.score = note->factors.score;
    say_factors(&log->row.why, &note->factors, note->consideration_count);
    return log->listing->detail == IE_DETAIL_FULL && head(&log->row, "", DIM);
}

static bool word_roam(map_log *log, const roam_note *roam)
{
    static const char *const endings[] = {[IE_ROAM_NO_POINT] = "Nowhere left to go",
                                          [IE_ROAM_TIMED_OUT] = "Its time is up",
                                          [IE_ROAM_STOPPED] = "Called away"};
    map_row *row = &log->row;
    switch (roam->event) {
    case ROAM_BEGAN:
        text_print(&row->why, "%s", roam->state ? roam->state : "Roams");
        if (roam->limited)
            text_print(&row->why, " for %s s", as_seconds(roam->duration_ms).text);
        text_put(&row->why, ".");
        return head(row, "Begin", ACCENT);
    case IE_ROAM_PICKED:
        return false;
    case IE_ROAM_ARRIVED:
    case IE_ROAM_GAVE_UP:
        text_print(&row->why, "Lingers for %s s.", as_seconds(roam->linger_ms).text);
        return roam->event == IE_ROAM_GAVE_UP
                   ? head(row, "Give up", CAUTION)
                   : log->listing->detail > IE_DETAIL_CHANGES && head(row, "Arrive", DIM);
    case IE_ROAM_POINT_LOST:
        text_put(&row->why, "The point, or its claim on it, is gone.");
        return head(row, "Turn", CAUTION);
    case IE_ROAM_INTERRUPTED:
        text_put(&row->why, "Another point has overtaken it, or it was seen to be empty.");
        return head(row, "Turn", CAUTION);
    default:
        text_print(&row->why, "%s%s%s.", endings[roam->event], roam->state ? "; on to " : "",
                   roam->state ? roam->state : "");
        /* The next row says as much. */
        return (roam->event != IE_ROAM_STOPPED || !roam->state ||
                log->listing->detail > IE_DETAIL_CHANGES) &&
               head(row, "End", CAUTION);
    }
}

static void say_reach(text *out, const note *note)
{
    uint64_t count = note->change.call.bumped;
    text_put(out, " at ");
    say_place(out, note->position);
    if (count)
        text_print(out, " reaches %" PRIu64 " point%s.", count, plural(count));
    else
        text_put(out, " reaches no point.");
}

static void say_change(text *out, const map_state *map, const note *note)
{
    const ie_map_change *call = &note->change.call;
    const map_point *point = map_find_point(map, note->point);
    spelled amount = as_rounded(call->amount, 2);
    if (call->status != IE_OK) {
        text_print(out, "Refused with %s.", ie_status_name(call->status));
    } else if (call->operation == IE_MAP_HEARD) {
        text_print(out, "%s", note->change.kind ? note->change.kind : "A noise");
        ie_clue clue = map_clue_for(map, &note->change);
        if (map->known && !(clue.radius > 0 && clue.heat > 0))
            text_put(out, " is no clue.");
        else
            say_reach(out, note);
    } else if (call->operation == IE_MAP_BUMP_NEAR) {
        text_print(out, "%s%s", call->amount > 0 ? "+" : "", amount.text);
        say_reach(out, note);
    } else if (call->operation == IE_MAP_LINK) {
        text_print(out, "It %s %s %s %s.", note->change.link.one_way ? "leads from" : "joins",
                   note->change.from ? note->change.from : "-",
                   note->change.link.one_way ? "to" : "and",
                   note->change.to ? note->change.to : "-");
    } else if (call->operation == IE_MAP_SUSPECT) {
        text_put(out, "Suspicion spreads from ");
        say_place(out, note->position);
        text_print(out, " at %s a second.", as_rounded(note->change.suspicion.speed, 2).text);
    } else if (call->operation == IE_MAP_SEE) {
        text_print(out, "%zu point%s in sight; suspicion reaches %" PRIu64 " more.",
                   note->change.seen.count, plural(note->change.seen.count), call->bumped);
    } else if (point && call->operation == IE_MAP_BUMP) {
        text_print(out, "%s%s makes its strength %s.", call->amount > 0 ? "+" : "", amount.text,
                   as_rounded(point->written, 2).text);
    } else if (call->operation == IE_MAP_ADD || call->operation == IE_MAP_SET) {
        text_print(out, "Its strength and base are %s.", amount.text);
    } else {
        static const char *const others[] = {[IE_MAP_REMOVE] = "It is off the map.",
                                             [IE_MAP_CLEAR] = "Every point is off the map.",
                                             [IE_MAP_BUMP] = "Its strength changes.",
                                             [IE_MAP_VISIT] = "It counts as visited.",
                                             [IE_MAP_FORGET_VISITS] = "Old visits are dropped.",
                                             [IE_MAP_CLAIM] = "It scores 0 for the others.",
                                             [IE_MAP_RELEASE] = "Its claim ends.",
                                             [IE_MAP_REMOVE_AGENT] = "Its visits are dropped.",
                                             [IE_MAP_UNLINK] = "The link is gone.",
                                             [IE_MAP_OPEN] = "The link opens.",
                                             [IE_MAP_CLOSE] = "The link closes."};
        text_put(out, others[call->operation]);
    }
}

static bool word_change(map_log *log, const note *note)
{
    static const char *const words[] = {"(add)",   "(remove)", "(clear)", "(set)",    "(bump)",
                                        "(bump)",  "(noise)",  "(visit)", "(forget)", "(claim)",
                                        "(free)",  "(leave)",  "(link)",  "(unlink)", "(open)",
                                        "(close)", "(spread)", "(see)"};
    const ie_map_change *call = &note->change.call;
    _Static_assert(COUNT_OF(words) == IE_MAP_SEE + 1, "a word for each operation");
    /* Searchers look around several times a second. */
    if (note->change.standing ||
        (call->operation == IE_MAP_SEE && log->listing->detail == IE_DETAIL_CHANGES))
        return false;
    if (note->change.link_name)
        log->row.point = note->change.link_name;
    say_change(&log->row.why, &log->map, note);
    return head(&log->row, words[call->operation], call->status == IE_OK ? BOLD : BAD);
}

static bool word_prediction(map_row *row, const ie_prediction *prediction)
{
    row->point = prediction->target ? prediction->target : "-";
    text_put(&row->why, "Last seen at ");
    say_place(&row->why, prediction->last_position);
    text_put(&row->why, "; guesses ");
    say_place(&row->why, prediction->place);
    text_put(&row->why, ".");
    return head(row, "Predict", ACCENT);
}

static bool word_note(map_log *log, const note *note)
{
    switch (note->type) {
    case NOTE_BEST:
        return word_pick(log, note);
    case NOTE_FACTORS:
        return word_factors(log, note);
    case NOTE_ROAM:
        return word_roam(log, &note->roam);
    case NOTE_CHANGE:
        return word_change(log, note);
    case NOTE_PREDICT:
        return word_prediction(&log->row, &note->prediction);
    default:
        return false;
    }
}

map_row *map_log_row(map_log *log, const record *record)
{
    const note *note = map_follow(&log->map, record);
    if (!note)
        return NULL;
    log->began = true;
    if (!window_holds(&log->listing->window, note->agent, (instant){record->part, note->time_ms}))
        return NULL;
    if (!record->rolled_back) {
        log->picks += note->type == NOTE_BEST;
        log->arrivals += note->type == NOTE_ROAM && note->roam.event == IE_ROAM_ARRIVED;
    }
    log->row.why.size = 0;
    log->row = (map_row){note->agent ? note->agent : "-", .point = note->point ? note->point : "-",
                         .why = log->row.why};
    return word_note(log, note) ? &log->row : NULL;
}
