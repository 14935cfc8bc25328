/* What a command line asks to have compared. */
#include "commands/diff/private.h"

static bool is_meant_for(invocation *call, const char *setting, const char *chosen)
{
    const char *equals = strchr(chosen, '=');
    const char *name = path_file_name(equals ? equals + 1 : chosen);
    const char *stem = path_stem(&call->arena, name);
    return starts_with(setting, stem) && setting[strlen(stem)] == '.';
}

/* All of --set, but for what names the other side's profile, which this side may not know. */
static word_list settings_for(invocation *call, const char *own, const char *other)
{
    word_list all = call->overrides.settings;
    const char **kept = arena_allocate(&call->arena, all.count, sizeof *kept);
    size_t count = 0;
    EACH (const char *const, setting, all) {
        if (is_meant_for(call, *setting, own) || !is_meant_for(call, *setting, other))
            kept[count++] = *setting;
    }
    return (word_list){kept, count};
}

static void add_words(text *name, word_list words)
{
    EACH (const char *const, word, words) {
        text_put(name, name->size ? " " : "");
        text_put(name, *word);
    }
}

static const char *name_of(invocation *call, const char *file, const overrides *overrides)
{
    text name = {0};
    text_put(&name, file ? file : "");
    add_words(&name, overrides->profiles);
    add_words(&name, overrides->settings);
    const char *kept = name.size ? arena_text(&call->arena, name.bytes, name.size) : "as written";
    text_free(&name);
    return kept;
}

static void share_out_tuning(invocation *call, comparison_plan *plan)
{
    const char *const *chosen = call->overrides.profiles.items;
    bool is_one_run = call->operands.count == 1;
    for (int side = 0; side < SIDES; side++) {
        overrides *own = &plan->overrides[side];
        *own = call->overrides;
        if (call->overrides.profiles.count == SIDES)
            *own = (overrides){
                {&chosen[side], 1}, settings_for(call, chosen[side], chosen[!side]), .hz = own->hz};
        else if (is_one_run && side == SIDE_A)
            *own = (overrides){.hz = own->hz};
        /* Beside a trace, --hz gives a scenario that trace's rate. */
        if (!plan->sources[side]->scenario && plan->sources[!side]->scenario)
            own->hz = 0;
        plan->names[side] = name_of(call, is_one_run ? NULL : plan->sources[side]->name, own);
    }
}

/* How many parts of the other run come before the one that has the name of this run's first. */
static size_t parts_before(const run_outline *own, const run_outline *other)
{
    const run_part *first = own->parts.items, *best = NULL;
    if (!own->parts.count || !first->name)
        return 0;
    EACH (const run_part, part, other->parts) {
        if (part->number >= first->number && same_text(part->name, first->name) &&
            (!best || (best->to_ms < first->from_ms && part->to_ms >= first->from_ms)))
            best = part;
    }
    return best ? best->number - first->number : 0;
}

/* The side whose parts and marks the window names. */
static int line_up_parts(comparison_plan *plan)
{
    const run_outline *outlines[SIDES] = {&plan->sources[SIDE_A]->outline,
                                          &plan->sources[SIDE_B]->outline};
    for (int side = 0; side < SIDES; side++) {
        if ((plan->part_shifts[side] = parts_before(outlines[side], outlines[!side])))
            return !side;
    }
    return plan->sources[SIDE_A]->scenario
               ? !plan->sources[SIDE_B]->scenario
               : outlines[SIDE_B]->parts.count > outlines[SIDE_A]->parts.count;
}

window window_of_side(const comparison_plan *plan, int side)
{
    window own = plan->window;
    size_t shift = plan->part_shifts[side];
    /* A window that ends before the side's first part shows nothing of it. */
    if (own.last_part && own.last_part <= shift)
        own.to_ms = INT64_MIN;
    if (own.first_part && own.first_part <= shift)
        own.from_ms = INT64_MIN;
    own.first_part = own.first_part > shift ? own.first_part - shift : own.first_part != 0;
    own.last_part = own.last_part > shift ? own.last_part - shift : own.last_part != 0;
    return own;
}

bool read_sides(invocation *call, comparison_plan *plan)
{
    const char *const *paths = call->operands.items;
    bool is_one_run = call->operands.count == 1;
    const char *mistake = NULL;
    if (call->overrides.profiles.count > SIDES)
        mistake = "-p may be given twice at most, once for each side";
    else if (is_one_run && !overrides_change_profiles(&call->overrides))
        mistake = "nothing to compare with: give a second run, or -p or --set";
    else if (!is_one_run && same_text(paths[0], "-") && same_text(paths[1], "-"))
        mistake = "only one of the runs can be standard input";
    if (mistake) {
        misused(call, "%s", mistake);
        return false;
    }
    *plan = (comparison_plan){.jobs = call->jobs};
    source **sources = plan->sources;
    if (!(sources[SIDE_A] = open_source(call, paths[0])) ||
        !(sources[SIDE_B] = is_one_run ? sources[SIDE_A] : open_source(call, paths[1])))
        return false;
    share_out_tuning(call, plan);
    int leader = line_up_parts(plan);
    if (!read_window(call, sources[leader], &plan->window))
        return false;
    /* A scenario stands for whichever part of a recording is asked for. */
    if (sources[!leader]->scenario && plan->window.first_part)
        plan->part_shifts[!leader] = plan->window.first_part - 1;
    return true;
}
