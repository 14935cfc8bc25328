#include "lib/kernel/tree.h"

#include "lib/common/bits.h"
#include "lib/common/exact.h"
#include "lib/kernel/cluster.h"
#include "lib/kernel/validate.h"

enum { IE_GROUPS = 5, IE_LEFT_OUT = IE_GROUPS };

/* One branch of a fork, while it is worked out. */
typedef struct ie_branch {
    double low[3], high[3];
    float top[IE_TOP_COUNT];
    uint64_t tags;
} ie_branch;

static size_t blocks_for(size_t count)
{
    return (count + IE_BLOCK - 1) / IE_BLOCK;
}

ie_tree ie_tree_lay_out(ie_layout *layout, size_t capacity)
{
    ie_tree tree = {0};
    size_t branches = blocks_for(capacity) + IE_GROUPS; /* each group ends a block */
    tree.sorted = ie_layout_take(layout, branches * IE_BLOCK, sizeof(ie_candidate));
    tree.indices = ie_layout_take(layout, branches * IE_BLOCK, sizeof(uint32_t));
    tree.lowest_alike = ie_layout_take(layout, branches, sizeof(uint8_t));
    tree.order = ie_layout_take(layout, capacity, sizeof(uint64_t));
    tree.spare = ie_layout_take(layout, capacity, sizeof(uint64_t));
    tree.groups = ie_layout_take(layout, capacity, sizeof(uint8_t));
    tree.places = ie_layout_take(layout, capacity, sizeof(ie_vector));
    for (size_t level = 0; level < IE_MOST_LEVELS; level++) {
        branches = blocks_for(branches);
        tree.levels[level] = ie_layout_take(layout, branches, sizeof(ie_fork));
    }
    return tree;
}

static bool could_be_eligible(const ie_candidate *candidate, const ie_ids *ids, int64_t now_ms)
{
    if (!candidate->id || !(candidate->perception > 0) || ie_id_is_repeated(ids, candidate->id))
        return false;
    if (candidate->perception <= 1)
        return ie_validate_candidate(candidate, now_ms) == IE_ELIGIBLE;
    ie_candidate dimmed = *candidate; /* a member's own perception may bring it down to 1 */
    dimmed.perception = 1;
    return ie_validate_candidate(&dimmed, now_ms) == IE_ELIGIBLE;
}

/* Each kind is sorted apart. With no distance to rule them out, so are those with an event. */
static int group_for(const ie_candidate *c)
{
    return c->kind + 2 * ((c->kind != IE_POINT) & (c->event_strength > 0));
}

/* The age of an event, in milliseconds; with none, older than any. */
static float age_of(const ie_candidate *candidate, int64_t now_ms)
{
    return candidate->event_strength > 0 ? (float)ie_elapsed(candidate->event_time_ms, now_ms)
                                         : FLT_MAX;
}

/* Where it goes among its group. What is nowhere goes by the parts of its score. */
static ie_vector place_in_group(const ie_candidate *c, int64_t now_ms)
{
    if (c->kind == IE_POINT)
        return c->position;
    if (c->kind == IE_BEARING)
        return ie_normalize(ie_widen(c->bearing));
    double lowest_id_first = (double)c->id * 0x1p-94; /* since it wins a tie */
    return (ie_vector){c->attraction + c->salience + lowest_id_first, c->event_strength,
                       1000 / (1000 + age_of(c, now_ms))};
}

static ie_branch empty_branch(void)
{
    ie_branch branch = {.low = {DBL_MAX, DBL_MAX, DBL_MAX},
                        .high = {-DBL_MAX, -DBL_MAX, -DBL_MAX},
                        .top = {[IE_TOP_MINUS_AGE] = -FLT_MAX, [IE_TOP_MINUS_DIRECTIONALITY] = -1}};
    for (size_t i = IE_TOP_TOWARDS; i < IE_TOP_COUNT; i++)
        branch.top[i] = -1;
    return branch;
}

static uint8_t lowest_of_alike(const ie_candidate *block)
{
    uint8_t lowest = 0;
    for (uint8_t i = 1; i < IE_BLOCK && block[i].id; i++) {
        if (!ie_are_alike(&block[i], block, block->perception))
            return IE_NOT_ALIKE;
        lowest = block[i].id < block[lowest].id ? i : lowest;
    }
    return lowest;
}

/* A block is all of one kind, and only its end may be blank. */
static ie_branch sum_up_block(const ie_tree *tree, size_t at, int64_t now_ms)
{
    const ie_candidate *block = &tree->sorted[at];
    ie_branch branch = empty_branch();
    float *top = branch.top;
    ie_vector low = tree->places[tree->indices[at]];
    ie_vector high = low;
    for (size_t i = 0; i < IE_BLOCK && block[i].id; i++) {
        const ie_candidate *c = &block[i];
        ie_vector place = tree->places[tree->indices[at + i]];
        low = ie_lower_corner(low, place);
        high = ie_upper_corner(high, place);
        ie_lift(&top[IE_TOP_ATTRACTION], c->attraction);
        ie_lift(&top[IE_TOP_SALIENCE], c->salience);
        ie_lift(&top[IE_TOP_BOTH], c->attraction + c->salience);
        ie_lift(&top[IE_TOP_PERCEPTION], c->perception);
        ie_lift(&top[IE_TOP_STRENGTH], c->event_strength);
        ie_lift(&top[IE_TOP_MINUS_AGE], -age_of(c, now_ms));
        ie_lift(&top[IE_TOP_MINUS_DIRECTIONALITY], -c->event_directionality);
        ie_lift(&top[IE_TOP_PRIORITY], c->priority);
        if (c->kind == IE_POINT) {
            ie_lift(&top[IE_TOP_MAX_DISTANCE], c->max_distance);
            ie_lift(&top[IE_TOP_USES_RANGE], c->max_distance == 0 ? 1.0f : 0);
        }
        branch.tags |= c->tags;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        branch.low[axis] = block->kind == IE_POINT ? ie_along(&low, axis) : -DBL_MAX;
        branch.high[axis] = block->kind == IE_POINT ? ie_along(&high, axis) : DBL_MAX;
        float *towards = &top[IE_TOP_TOWARDS + 2 * axis];
        towards[0] = block->kind == IE_BEARING ? (float)ie_along(&high, axis) : 1;
        towards[1] = block->kind == IE_BEARING ? (float)-ie_along(&low, axis) : 1;
    }
    return branch;
}

static inline void widen_branch(ie_branch *branch, const ie_branch *part)
{
    for (size_t axis = 0; axis < 3; axis++) {
        branch->low[axis] =
            branch->low[axis] < part->low[axis] ? branch->low[axis] : part->low[axis];
        branch->high[axis] =
            branch->high[axis] > part->high[axis] ? branch->high[axis] : part->high[axis];
    }
    for (size_t i = 0; i < IE_TOP_COUNT; i++)
        ie_lift(&branch->top[i], part->top[i]);
    branch->tags |= part->tags;
}

static void set_branch(ie_fork *fork, size_t lane, const ie_branch *branch)
{
    for (size_t axis = 0; axis < 3; axis++) {
        fork->low[axis][lane] = branch->low[axis];
        fork->high[axis][lane] = branch->high[axis];
    }
    for (size_t i = 0; i < IE_TOP_COUNT; i++)
        fork->top[i][lane] = branch->top[i];
    fork->tags[0][lane] = ie_half(branch->tags, 0);
    fork->tags[1][lane] = ie_half(branch->tags, 1);
}

/* Sums up block `at` if the height is 0, else fills in that fork of level height - 1 too. */
static ie_branch grow_branch(ie_tree *tree, unsigned height, size_t at, size_t count,
                             int64_t now_ms)
{
    ie_branch whole = empty_branch();
    if (at << 3 * (height + 1) >= count)
        return whole;
    if (height == 0) {
        tree->lowest_alike[at] = lowest_of_alike(&tree->sorted[at * IE_BLOCK]);
        return sum_up_block(tree, at * IE_BLOCK, now_ms);
    }
    for (size_t lane = 0; lane < IE_BLOCK; lane++) {
        ie_branch part = grow_branch(tree, height - 1, at * IE_BLOCK + lane, count, now_ms);
        set_branch(&tree->levels[height - 1][at], lane, &part);
        widen_branch(&whole, &part);
    }
    return whole;
}

static double gap_between(ie_vector a, ie_vector b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z);
}

/* Sorts the points, which are the first group, unless the order that they had still serves. */
static void order_points(ie_tree *tree, uint64_t *entries, size_t count, bool are_the_same)
{
    for (size_t i = 0; are_the_same && i < count && tree->slack > 0; i++)
        tree->slack -= gap_between(tree->places[tree->indices[i]], tree->sorted[i].position);
    if (are_the_same && tree->slack > 0) {
        for (size_t i = 0; i < count; i++)
            entries[i] = tree->indices[i];
        return;
    }
    ie_cluster(entries, tree->spare, count, tree->places);
    /* An eighth of the way to a neighbour, on average. */
    tree->slack = 0;
    for (size_t i = 1; i < count; i += IE_BLOCK)
        tree->slack += gap_between(tree->places[ie_index_in(entries[i])],
                                   tree->places[ie_index_in(entries[i - 1])]);
}

/* Copies a group of candidates in at `used`, as whole blocks. Returns the new length. */
static size_t append_group(ie_tree *tree, size_t used, const ie_candidate *candidates,
                           const uint64_t *entries, size_t count)
{
    for (size_t i = 0; i < count; i++, used++) {
        tree->indices[used] = (uint32_t)ie_index_in(entries[i]);
        tree->sorted[used] = candidates[tree->indices[used]];
    }
    for (; used % IE_BLOCK; used++)
        tree->sorted[used] = (ie_candidate){0};
    return used;
}

void ie_tree_build(ie_tree *tree, const ie_ids *ids, const ie_candidate *candidates, size_t count,
                   int64_t now_ms)
{
    bool has_same_groups = count == tree->last_count;
    tree->last_count = count;
    size_t next[IE_GROUPS + 2] = {0}; /* where each group's next entry goes */
    for (size_t i = 0; i < count; i++) {
        const ie_candidate *c = &candidates[i];
        int group = could_be_eligible(c, ids, now_ms) ? group_for(c) : IE_LEFT_OUT;
        has_same_groups = has_same_groups && tree->groups[i] == group;
        if (group != IE_LEFT_OUT)
            tree->places[i] = place_in_group(c, now_ms);
        tree->groups[i] = (uint8_t)group;
        next[group + 1]++;
    }
    for (size_t group = 1; group <= IE_GROUPS; group++)
        next[group] += next[group - 1];
    for (size_t i = 0; i < count; i++)
        tree->order[next[tree->groups[i]]++] = i;

    size_t used = 0;
    for (size_t group = 0, start = 0; group < IE_GROUPS; start = next[group++]) {
        if (group == IE_POINT)
            order_points(tree, tree->order, next[group], has_same_groups);
        else
            ie_cluster(tree->order + start, tree->spare, next[group] - start, tree->places);
        used = append_group(tree, used, candidates, tree->order + start, next[group] - start);
    }

    tree->depth = used > 0;
    while ((size_t)IE_BLOCK << 3 * tree->depth < used)
        tree->depth++;
    grow_branch(tree, tree->depth, 0, used, now_ms);
}
