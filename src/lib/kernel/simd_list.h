/*
 * Searches a list: the target, then the highest key, since that raises the bar most, then all that
 * still reach it. Each simd_*.c includes this, so it has no guard.
 */

/* Keys every candidate, and returns the highest key. Those that may be the target get none. */
V_INLINE float V_OWN(key_list)(const ie_search *search, ie_workspace *workspace,
                               const ie_candidate *candidates, size_t count)
{
    /* Padded with blanks, which are disabled. It is filled early, so that loads need not wait. */
    ie_candidate last[V_WIDTH];
    size_t whole = count / V_WIDTH * V_WIDTH;
    for (size_t lane = 0; lane < V_WIDTH && whole < count; lane++)
        last[lane] = whole + lane < count ? candidates[whole + lane] : ie_blank_candidate;

    v_bits target = v_all_bits(ie_fold(search->view.memory->target));
    v_real highest = v_all(-1);
    for (size_t at = 0; at < count; at += V_WIDTH) {
        const ie_candidate *block = at < whole ? candidates + at : last;
        v_real id[4];
        v_columns(block, offsetof(ie_candidate, id), id);
        v_bits folded = v_xor(v_as_bits(id[0]), v_as_bits(id[1]));
        v_store_bits(workspace->folded_ids + at, folded);
        v_real keys = V_OWN(keys_of_candidates)(search, block);
        keys = v_pick(v_equal(folded, target), v_all(-1), keys);
        v_store(workspace->keys + at, keys);
        highest = v_max(keys, highest);
    }
    return v_highest(highest);
}

/* Counts who holds the id. Given a search, enters all whose ids fold like it. */
V_INLINE size_t V_OWN(find_holders)(const ie_workspace *workspace, const ie_candidate *candidates,
                                    size_t count, uint64_t id, ie_search *search)
{
    size_t holders = 0;
    const uint32_t *folded_ids = workspace->folded_ids;
    for (size_t at = 0; at < count; at += V_WIDTH) {
        unsigned lanes = v_lanes(v_equal(v_load_bits(folded_ids + at), v_all_bits(ie_fold(id))));
        for (; lanes; lanes &= lanes - 1) {
            size_t i = at + ie_lowest_bit(lanes);
            holders += i < count && candidates[i].id == id;
            if (i < count && search)
                ie_search_enter(search, &candidates[i], i);
        }
    }
    return id ? holders : 0;
}

V_INLINE void V_OWN(enter_reaching)(ie_search *search, float *keys, float highest,
                                    const ie_candidate *candidates, size_t count)
{
    size_t first = 0;
    while (!v_lanes(v_at_most(v_all(highest), v_load(keys + first))))
        first += V_WIDTH;
    first += ie_lowest_bit(v_lanes(v_at_most(v_all(highest), v_load(keys + first))));
    keys[first] = -1;
    ie_search_enter(search, &candidates[first], first);
    for (size_t at = 0; at < count; at += V_WIDTH) {
        unsigned lanes = v_lanes(v_at_most(v_all(search->bar), v_load(keys + at)));
        for (; lanes; lanes &= lanes - 1) {
            size_t i = at + ie_lowest_bit(lanes);
            if (ie_search_could_gain(search, &candidates[i], keys[i]))
                ie_search_enter(search, &candidates[i], i);
        }
    }
}

V_FUNCTION bool V_OWN(sift_list)(ie_search *search, ie_workspace *workspace,
                                 const ie_candidate *candidates, size_t count)
{
    float highest = V_OWN(key_list)(search, workspace, candidates, count);
    if (V_OWN(find_holders)(workspace, candidates, count, search->view.memory->target, search) > 1)
        return false;
    if (highest >= search->bar)
        V_OWN(enter_reaching)(search, workspace->keys, highest, candidates, count);
    return !search->best ||
           V_OWN(find_holders)(workspace, candidates, count, search->best->id, NULL) == 1;
}
