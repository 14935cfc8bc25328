/*
 * Searches a crowd's tree. It always follows the highest key that is open, so the first candidate
 * that it reaches is usually the challenger. Once no key is decisive any challenger will do, so it
 * dives to the nearest. Each simd_*.c includes this, so it has no guard.
 */

/* Opens block `at` if the height is 0, else that fork of level height - 1. */
V_INLINE v_real V_OWN(open)(const ie_search *search, const ie_tree *tree, unsigned height,
                            size_t at, ie_frontier *frontier, v_real highest)
{
    size_t place = frontier->count++;
    frontier->first[place] = at * IE_BLOCK;
    frontier->height[place] = height;
    for (size_t lane = 0; lane < IE_BLOCK; lane += V_WIDTH) {
        v_real keys = height
                          ? V_OWN(keys_of_branches)(search, &tree->levels[height - 1][at], lane)
                          : V_OWN(keys_of_candidates)(search, &tree->sorted[at * IE_BLOCK + lane]);
        v_bits raise = v_plus(v_load_bits(ie_lane_numbers + lane),
                              v_all_bits((uint32_t)(IE_MOST_KEYS + place * IE_BLOCK)));
        keys = v_as_real(v_plus(v_and(v_as_bits(keys), v_all_bits(0u - IE_MOST_KEYS)), raise));
        v_store(frontier->keys + place * IE_BLOCK + lane, keys);
        highest = v_max(keys, highest);
    }
    return highest;
}

/* Returns the highest keys that are left. It stores a whole vector, as loading one waits less. */
V_INLINE v_real V_OWN(strike_out)(ie_frontier *frontier, size_t index, float key)
{
    float *around = frontier->keys + index / V_WIDTH * V_WIDTH;
    v_real keys = v_load(around);
    v_store(around, v_pick(v_at_most(v_all(key), keys), v_all(-1), keys));
    v_real highest = v_all(-1);
    for (size_t at = 0; at < frontier->count * IE_BLOCK; at += V_WIDTH)
        highest = v_max(v_load(frontier->keys + at), highest);
    return highest;
}

V_FUNCTION void V_OWN(sift_branch)(ie_search *search, const ie_tree *tree, unsigned height,
                                   size_t at)
{
    ie_frontier frontier;
    frontier.count = 0;
    v_real highest = v_all(-1);
    for (bool opening = true, diving = false;;) {
        if (opening && !diving && frontier.count < IE_MOST_OPEN)
            highest = V_OWN(open)(search, tree, height, at, &frontier, highest);
        else if (opening)
            V_OWN(sift_branch)(search, tree, height, at);
        float key = v_highest(highest);
        if (key < search->bar)
            return;
        size_t index = (ie_bits_of(key) % IE_MOST_KEYS) ^ (IE_BLOCK - 1);
        highest = V_OWN(strike_out)(&frontier, index, key);
        at = frontier.first[index / IE_BLOCK] + index % IE_BLOCK;
        height = frontier.height[index / IE_BLOCK];
        if (height == 0)
            ie_tree_offer(tree, search, at, key);
        opening = height > 1 || (height == 1 && ie_block_could_gain(tree, search, at, key));
        diving = key < search->decisive;
        height--;
    }
}

V_FUNCTION void V_OWN(sift_tree)(ie_search *search, const ie_tree *tree)
{
    if (tree->depth > 0)
        V_OWN(sift_branch)(search, tree, tree->depth, 0);
}

static const ie_filter V_OWN(filter) = {V_NAME, V_OWN(sift_list), V_OWN(sift_tree)};
