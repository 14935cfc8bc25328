#include "kernel/tree.h"

#include "kernel/bits.h"
#include "kernel/cluster.h"
#include "kernel/exact.h"
#include "kernel/validate.h"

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
    size_t branches = blocks_for(capacity) + 1; /* the points and the rest each end a block */
    tree.sorted = ie_layout_take(layout, branches * IE_BLOCK, sizeof(ie_candidate));
    tree.indices = ie_layout_take(layout, branches * IE_BLOCK, sizeof(uint32_t));
    tree.order = ie_layout_take(layout, capacity, sizeof(uint64_t));
    tree.places = ie_layout_take(layout, capacity, sizeof(ie_vector));
    for (size_t level = 0; level < IE_MOST_LEVELS; level++) {
        branches = blocks_for(branches);
        tree.levels[level] = ie_layout_take(layout, branches, sizeof(ie_fork));
    }
    return tree;
}

static bool could_be_eligible(const ie_candidate *candidate, const ie_ids *ids, int64_t now_ms)
{
    if (!candidate->id || !(candidate->perception > 0) || ie_ids_find(ids, candidate->id)->repeated)
        return false;
    if (candidate->perception <= 1)
        return ie_validate_candidate(candidate, now_ms) == IE_ELIGIBLE;
    ie_candidate dimmed = *candidate; /* a member's own perception may bring it down to 1 */
    dimmed.perception = 1;
    return ie_validate_candidate(&dimmed, now_ms) == IE_ELIGIBLE;
}

/* The age of an event, in milliseconds; with none, older than any. */
static float age_of(const ie_candidate *candidate, int64_t now_ms)
{
    return candidate->event_strength > 0 ? (float)ie_elapsed(candidate->event_time_ms, now_ms)
                                         : FLT_MAX;
}

/* What has no position is placed by its worth, roughly as the default profile would judge it. */
static ie_vector worth_of(const ie_candidate *c, int64_t now_ms)
{
    return (ie_vector){(c->attraction + c->salience) / 3,
                       c->event_strength * 500 / (1000 + age_of(c, now_ms)), c->priority};
}

static ie_branch empty_branch(void)
{
    return (ie_branch){.low = {DBL_MAX, DBL_MAX, DBL_MAX},
                       .high = {-DBL_MAX, -DBL_MAX, -DBL_MAX},
                       .top = {[IE_TOP_MINUS_AGE] = -FLT_MAX, [IE_TOP_MINUS_DIRECTIONALITY] = -1}};
}

static ie_branch branch_for(const ie_candidate *c, int64_t now_ms)
{
    bool is_point = c->kind == IE_POINT;
    ie_vector everywhere = {DBL_MAX, DBL_MAX, DBL_MAX};
    ie_vector low = is_point ? c->position : ie_subtract((ie_vector){0}, everywhere);
    ie_vector high = is_point ? c->position : everywhere;
    return (ie_branch){.low = {low.x, low.y, low.z},
                       .high = {high.x, high.y, high.z},
                       .top = {[IE_TOP_ATTRACTION] = c->attraction,
                               [IE_TOP_SALIENCE] = c->salience,
                               [IE_TOP_BOTH] = c->attraction + c->salience,
                               [IE_TOP_PERCEPTION] = c->perception,
                               [IE_TOP_MAX_DISTANCE] = is_point ? c->max_distance : 0,
                               [IE_TOP_USES_RANGE] = is_point && c->max_distance == 0 ? 1.0f : 0,
                               [IE_TOP_STRENGTH] = c->event_strength,
                               [IE_TOP_MINUS_AGE] = -age_of(c, now_ms),
                               [IE_TOP_MINUS_DIRECTIONALITY] = -c->event_directionality,
                               [IE_TOP_PRIORITY] = c->priority},
                       .tags = c->tags};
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
        branch->top[i] = branch->top[i] > part->top[i] ? branch->top[i] : part->top[i];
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

/* Sums up block `at` if the height is 0, else fills in and sums up that fork of level height - 1.
 */
static ie_branch grow_branch(ie_tree *tree, unsigned height, size_t at, size_t count,
                             int64_t now_ms)
{
    ie_branch whole = empty_branch();
    if (at << 3 * (height + 1) >= count)
        return whole;
    for (size_t lane = 0; lane < IE_BLOCK; lane++) {
        size_t below = at * IE_BLOCK + lane;
        if (height > 0) {
            ie_branch part = grow_branch(tree, height - 1, below, count, now_ms);
            set_branch(&tree->levels[height - 1][at], lane, &part);
            widen_branch(&whole, &part);
        } else if (tree->sorted[below].id) {
            ie_branch part = branch_for(&tree->sorted[below], now_ms);
            widen_branch(&whole, &part);
        }
    }
    return whole;
}

/* Copies a group of candidates in at `used`, as whole blocks. Returns the new length. */
static size_t append_group(ie_tree *tree, size_t used, const ie_candidate *candidates,
                           uint64_t *entries, size_t count)
{
    ie_cluster(entries, count, tree->places);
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
    size_t points = 0;
    size_t others = 0;
    for (size_t i = 0; i < count; i++) {
        const ie_candidate *candidate = &candidates[i];
        if (!could_be_eligible(candidate, ids, now_ms))
            continue;
        bool is_point = candidate->kind == IE_POINT;
        tree->places[i] = is_point ? candidate->position : worth_of(candidate, now_ms);
        tree->order[is_point ? points++ : count - ++others] = i;
    }
    size_t used = append_group(tree, 0, candidates, tree->order, points);
    used = append_group(tree, used, candidates, tree->order + count - others, others);

    tree->depth = used > 0;
    while ((size_t)IE_BLOCK << 3 * tree->depth < used)
        tree->depth++;
    grow_branch(tree, tree->depth, 0, used, now_ms);
}
