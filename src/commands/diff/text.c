/* What `diff` found, for people. */
#include "commands/diff/private.h"

#include <inttypes.h>

enum { CAUSES_SHOWN = 12, SPANS_SHOWN = 20, TRACKS_SHOWN = 4 };

static const char *const letters[SIDES] = {"A", "B"};

spelled in_part(const comparison *found, size_t part)
{
    spelled words = {""};
    if (found->has_parts)
        snprintf(words.text, sizeof words.text, " in part %zu", part);
    return words;
}

static void put_sides(text *out, const comparison *found)
{
    int width = 0;
    widen_column(&width, found->sides[SIDE_A].name, WIDEST_CELL);
    widen_column(&width, found->sides[SIDE_B].name, WIDEST_CELL);
    for (int side = 0; side < SIDES; side++) {
        text words = {0};
        text_put(out, letters[side]);
        if (width < WIDEST_CELL) {
            put_cell(out, found->sides[side].name, width);
        } else {
            text_print(&words, "%s", found->sides[side].name);
            put_paragraph(out, "  ", &words);
        }
        text_put(out, "  ");
        say_changes(out, found->sides[side].decisions);
        uint64_t rolled_back = found->sides[side].rolled_back;
        if (rolled_back || found->sides[!side].rolled_back)
            text_print(out, "; %" PRIu64 " step%s rolled back", rolled_back, plural(rolled_back));
        text_put(out, "\n");
    }
}

static const char *unit_of(const comparison *found)
{
    bool has_steps = found->sides[SIDE_A].detail != IE_DETAIL_CHANGES ||
                     found->sides[SIDE_B].detail != IE_DETAIL_CHANGES;
    return has_steps ? "step" : "change";
}

static void say_how_many_observers(text *out, const comparison *found)
{
    names all = {0}, differing = {0};
    EACH (const compared_observer, observer, found->observers) {
        names_keep(&all, observer->name);
        names_keep(&differing, observer->differing ? observer->name : NULL);
    }
    if (differing.count && all.count > 1)
        text_print(out, ", for %zu of %zu observers", differing.count, all.count);
    names_free(&all);
    names_free(&differing);
}

static void put_verdict(text *out, const comparison *found)
{
    bool is_complete = comparison_is_complete(found);
    bool can_tell = is_complete || observers_overlap(found);
    const char *unit = unit_of(found);
    text_put(out, "\n");
    text_style(out, found->differing ? BAD : can_tell ? GOOD : CAUTION);
    if (found->differing)
        text_print(out, "They select differently at %" PRIu64 " of %" PRIu64 " %s%s",
                   found->differing, found->steps, unit, plural(found->steps));
    else if (found->steps)
        text_print(out, "They select the same at all %" PRIu64 " %s%s%s", found->steps, unit,
                   plural(found->steps), is_complete ? "" : " compared");
    else if (can_tell)
        text_print(out, "Neither has a %s%s", unit, is_complete ? "" : " where they overlap");
    else
        text_print(out, "They have no %s in common", unit);
    say_how_many_observers(out, found);
    text_put(out, ".");
    text_style(out, PLAIN);
    text_put(out, "\n");
}

void show_difference(text *out, const comparison *found, const char *opening,
                     const field_difference *first)
{
    text words = {0};
    text_put(&words, opening);
    if (found->has_parts)
        text_print(&words, "in part %zu, ", first->when.part);
    say_field_difference(&words, first, letters[SIDE_A], letters[SIDE_B]);
    text_put(&words, ".");
    put_paragraph(out, "", &words);
}

static void show_first_difference(text *out, const comparison *found)
{
    const field_difference *first = &found->first_difference;
    if (first->type)
        show_difference(out, found,
                        first->is_input ? "The first difference is in what went in: "
                                        : "The first difference is in a result: ",
                        first);
    else if (found->steps && found->of_two_runs)
        text_put(out, "Every record that they share is the same.\n");
}

static void say_values(text *out, const differing_setting *setting)
{
    text_print(out, "%s in A, %s in B", setting->values[SIDE_A], setting->values[SIDE_B]);
}

/* A cause of many settings is folded after a plus sign. */
static void put_joined_cause(text *out, const char *cause)
{
    enum { MARGIN = 9 };
    text_put(out, "  ");
    for (size_t column = MARGIN; *cause;) {
        size_t length = strcspn(cause, "+");
        length += cause[length] == '+';
        if (column > MARGIN && column + length > TERMINAL_COLUMNS) {
            text_print(out, "\n%*s", MARGIN, "");
            column = MARGIN;
        }
        text_print(out, "%.*s", (int)length, cause);
        cause += length;
        column += length;
    }
}

static void put_causes(text *out, const comparison *found, size_t most)
{
    size_t count = found->causes.count < most ? found->causes.count : most;
    int width = 0;
    for (size_t i = 0; i < count; i++)
        widen_column(&width, found->causes.items[i].cause, WIDEST_CELL);
    if (count)
        put_title(out, "Causes");
    for (size_t i = 0; i < count; i++) {
        const cause_total *total = &found->causes.items[i];
        size_t setting = names_find(&found->setting_names, total->cause);
        text_print(out, "%7" PRIu64, total->steps);
        if (setting == NOT_FOUND) {
            put_joined_cause(out, total->cause);
        } else {
            put_cell(out, total->cause, width);
            text_put(out, "  ");
            say_values(out, &found->settings.items[setting]);
        }
        text_put(out, "\n");
    }
    if (count < found->causes.count)
        text_print(out, "  and %zu more\n", found->causes.count - count);
    if (found->roughly_explained)
        text_print(out, "  At %" PRIu64 " step%s too many settings differ to try every set.\n",
                   found->roughly_explained, plural(found->roughly_explained));
}

static void put_other_settings(text *out, const comparison *found)
{
    bool are_cleared = !found->differing_picks; /* only each agent's first has a cause */
    EACH (const cause_total, total, found->causes)
        are_cleared &= !same_text(total->cause, UNKNOWN_CAUSE);
    int width = 0;
    EACH (const differing_setting, setting, found->settings)
        widen_column(&width, setting->is_a_cause ? "" : setting->name, WIDEST_CELL);
    if (width)
        put_title(out, are_cleared ? "Differing, but caused nothing" : "Differing settings");
    EACH (const differing_setting, setting, found->settings) {
        if (setting->is_a_cause)
            continue;
        put_cell(out, setting->name, width);
        text_put(out, "  ");
        say_values(out, setting);
        text_put(out, "\n");
    }
    if (!found->of_two_runs && !found->settings.count)
        text_put(out, "No setting differs.\n");
}

static void say_gap(text *out, const comparison *found, int side, gap where)
{
    static const char *const words[GAPS] = {"before %s begins", "at times when %s has none",
                                            "after %s ends", "by observers that %s lacks",
                                            "in parts that %s lacks"};
    const uncompared *skipped = &found->sides[side].gaps[where];
    if (!skipped->steps)
        return;
    text_print(out, "  %" PRIu64 " step%s of %s ", skipped->steps, plural(skipped->steps),
               letters[side]);
    text_print(out, words[where], letters[!side]);
    text_print(out, " (%s", as_seconds(skipped->from.ms).text);
    if (skipped->from.part != skipped->to.part)
        text_print(out, " s%s", in_part(found, skipped->from.part).text);
    text_print(out, " to %s s%s)", as_seconds(skipped->to.ms).text,
               in_part(found, skipped->to.part).text);
    const char *before = ": ";
    size_t named = 0;
    EACH (const compared_observer, observer, found->observers) {
        if (where == GAP_OBSERVER && !observer->overlaps && !observer->is_in[!side] &&
            named++ < 3) {
            text_print(out, "%s%s", before, observer->name);
            before = ", ";
        }
    }
    if (named > 3)
        text_print(out, " and %zu more", named - 3);
    text_put(out, "\n");
}

static void say_limits(text *out, const comparison *found, int side)
{
    const compared_side *own = &found->sides[side], *other = &found->sides[!side];
    for (gap where = 0; where < GAPS; where++)
        say_gap(out, found, side, where);
    if (own->uncompared_picks)
        text_print(out, "  %" PRIu64 " pick%s of %s that %s does not cover\n",
                   own->uncompared_picks, plural(own->uncompared_picks), letters[side],
                   letters[!side]);
    if (own->is_truncated)
        text_print(out, "  whatever followed the cut in %s\n", letters[side]);
    if (own->detail >= IE_DETAIL_INPUTS || !found->observers.count ||
        (side == SIDE_B && own->detail == other->detail))
        return;
    const char *who = own->detail == other->detail ? "each" : letters[side];
    if (own->detail == IE_DETAIL_STEPS) {
        text_print(out, "  the candidates: %s has only the detail \"steps\"\n", who);
        return;
    }
    text_print(out, "  scores and inputs: %s has only the detail \"changes\"\n", who);
    if (step_counts_differ(found))
        text_print(out,
                   "  lengths and rates: A has %" PRIu64 " steps and B %" PRIu64
                   "; a target is taken to last until a change\n",
                   found->sides[SIDE_A].steps, found->sides[SIDE_B].steps);
}

static void put_limits(text *out, const comparison *found)
{
    text lines = {0};
    say_limits(&lines, found, SIDE_A);
    say_limits(&lines, found, SIDE_B);
    if (lines.size)
        put_title(out, "Not compared");
    text_put(out, text_string(&lines));
    text_free(&lines);
}

void show_comparison(text *out, const comparison *found, bool all)
{
    bool is_of_the_map_alone = found->picks && !found->sides[SIDE_A].steps &&
                               !found->sides[SIDE_B].steps && !found->observers.count;
    if (is_of_the_map_alone) {
        text_print(out, "A  %s\nB  %s\n", found->sides[SIDE_A].name, found->sides[SIDE_B].name);
    } else {
        put_sides(out, found);
        put_verdict(out, found);
    }
    show_first_difference(out, found);
    put_causes(out, found, all ? SIZE_MAX : CAUSES_SHOWN);
    put_other_settings(out, found);
    if (found->differing) {
        list_spans(out, found, all ? SIZE_MAX : SPANS_SHOWN);
        draw_target_tracks(out, found, all ? SIZE_MAX : TRACKS_SHOWN);
    }
    put_limits(out, found);
    show_picks(out, found, all);
}
