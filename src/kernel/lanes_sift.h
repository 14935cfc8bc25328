/*
 * Puts forward the candidates whose keys reach the bar, the highest first, since that raises the
 * bar most. Each filter_*.c includes this, so it has no guard.
 */

/* One bit for each key of a block that reaches the bar. */
V_INLINE unsigned V_OWN(reaching)(const float *keys, float bar)
{
    unsigned lanes = 0;
    for (size_t lane = 0; lane < IE_BLOCK; lane += V_WIDTH)
        lanes |= v_lanes(v_at_most(v_all(bar), v_load(keys + lane))) << lane;
    return lanes;
}

/*
 * Works out every key, and returns the highest. Whoever may be the target is scored at once, and
 * counted if it is.
 */
V_INLINE float V_OWN(key_list)(ie_search *search, ie_workspace *workspace,
                               const ie_candidate *candidates, size_t count, size_t *targets)
{
    uint64_t target = search->view.memory->target;
    v_real highest = v_all(-1);
    for (size_t at = 0; at < count; at += V_WIDTH) {
        const ie_candidate *block = candidates + at;
        ie_candidate last[V_WIDTH];
        if (count - at < V_WIDTH) {
            for (size_t lane = 0; lane < V_WIDTH; lane++)
                last[lane] = lane < count - at ? block[lane] : (ie_candidate){.id = target ^ 1};
            block = last;
        }
        v_real id[4];
        v_columns(block, offsetof(ie_candidate, id), id);
        v_bits folded = v_xor(v_as_bits(id[0]), v_as_bits(id[1]));
        v_bits like_target = v_equal(folded, v_all_bits(ie_fold(target)));
        v_real keys = v_pick(like_target, v_all(-1), V_OWN(keys_of_candidates)(search, block));
        v_store_bits(workspace->folded_ids + at, folded);
        v_store(workspace->keys + at, keys);
        highest = v_max(keys, highest);
        for (unsigned lanes = v_lanes(like_target); lanes; lanes &= lanes - 1) {
            size_t i = at + ie_lowest_bit(lanes);
            *targets += candidates[i].id == target && target != 0;
            ie_search_enter(search, &candidates[i], i);
        }
    }
    return v_highest(highest);
}

V_INLINE size_t V_OWN(holders)(const ie_workspace *workspace, const ie_candidate *candidates,
                               size_t count, uint64_t id)
{
    size_t holders = 0;
    v_bits folded = v_all_bits(ie_fold(id));
    for (size_t at = 0; at < count; at += V_WIDTH) {
        unsigned lanes = v_lanes(v_equal(v_load_bits(workspace->folded_ids + at), folded));
        for (; lanes; lanes &= lanes - 1) {
            size_t i = at + ie_lowest_bit(lanes);
            holders += i < count && candidates[i].id == id;
        }
    }
    return holders;
}

V_FUNCTION bool V_OWN(sift_list)(ie_search *search, ie_workspace *workspace,
                                 const ie_candidate *candidates, size_t count)
{
    size_t targets = 0;
    const float *keys = workspace->keys;
    float highest = V_OWN(key_list)(search, workspace, candidates, count, &targets);
    if (highest >= search->bar) {
        size_t first = 0;
        unsigned lanes;
        while (!(lanes = v_lanes(v_at_most(v_all(highest), v_load(keys + first)))))
            first += V_WIDTH;
        first += ie_lowest_bit(lanes);
        ie_search_enter(search, &candidates[first], first);
        workspace->keys[first] = -1;
        for (size_t at = 0; at < count; at += V_WIDTH) {
            lanes = v_lanes(v_at_most(v_all(search->bar), v_load(keys + at)));
            for (; lanes; lanes &= lanes - 1) {
                size_t i = at + ie_lowest_bit(lanes);
                if (ie_search_could_gain(search, &candidates[i], keys[i]))
                    ie_search_enter(search, &candidates[i], i);
            }
        }
    }
    return targets < 2 &&
           (!search->best || V_OWN(holders)(workspace, candidates, count, search->best->id) < 2);
}

/* Block `at` if the height is 0, else that fork of level height - 1. */
V_FUNCTION void V_OWN(sift_branch)(ie_search *search, const ie_tree *tree, unsigned height,
                                   size_t at)
{
    float keys[IE_BLOCK];
    v_real highest = v_all(-1);
    for (size_t lane = 0; lane < IE_BLOCK; lane += V_WIDTH) {
        v_real some = height
                          ? V_OWN(keys_of_branches)(search, &tree->levels[height - 1][at], lane)
                          : V_OWN(keys_of_candidates)(search, &tree->sorted[at * IE_BLOCK + lane]);
        v_store(keys + lane, some);
        highest = v_max(some, highest);
    }
    unsigned left = V_OWN(reaching)(keys, search->bar);
    if (!left)
        return;
    unsigned lane = ie_lowest_bit(V_OWN(reaching)(keys, v_highest(highest)));
    for (;;) {
        size_t below = at * IE_BLOCK + lane;
        if (height)
            V_OWN(sift_branch)(search, tree, height - 1, below);
        else if (ie_search_could_gain(search, &tree->sorted[below], keys[lane]) &&
                 tree->sorted[below].id != search->member->self &&
                 tree->sorted[below].id != search->view.memory->target)
            ie_search_enter(search, &tree->sorted[below], tree->indices[below]);
        left &= ~(1u << lane) & V_OWN(reaching)(keys, search->bar);
        if (!left)
            return;
        lane = ie_lowest_bit(left);
    }
}

V_FUNCTION void V_OWN(sift_tree)(ie_search *search, const ie_tree *tree)
{
    if (tree->depth > 0)
        V_OWN(sift_branch)(search, tree, tree->depth, 0);
}

static const ie_filter V_OWN(filter) = {V_NAME, V_OWN(sift_list), V_OWN(sift_tree)};
