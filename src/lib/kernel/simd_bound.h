/*
 * Upper bounds on keys, for V_WIDTH candidates or branches at once. Each simd_*.c includes this,
 * so it has no guard. simd_end.h lists the operations.
 *
 * Every term errs upwards, or by less than the slack that is added at the end. Only an invalid
 * candidate can give a NaN, and its key does not matter.
 */

/* What a score is made of, each at its most favourable. */
typedef struct V_OWN(terms) {
    v_bits possible;
    v_real distance, cutoff, cosine;
    v_real appeal; /* attraction and salience, each by its share of the weights */
    v_real affinity, perception, strength, age_ms, directionality, priority;
} V_OWN(terms);

V_INLINE v_real V_OWN(dot)(const v_real a[3], const v_real b[3])
{
    return v_add(v_add(v_mul(a[0], b[0]), v_mul(a[1], b[1])), v_mul(a[2], b[2]));
}

/* `ahead` is how far the vector reaches forward. A square that over- or underflows says little. */
V_INLINE void V_OWN(measure)(V_OWN(terms) * terms, const v_real vector[3], v_real ahead)
{
    v_real square = V_OWN(dot)(vector, vector);
    v_real capped = v_min(square, v_all(1e30f));
    v_real inverse = v_inverse_sqrt(capped);
    v_bits not_tiny = v_less(v_all(1e-30f), square);
    v_bits trusted = v_and(not_tiny, v_less(square, v_all(1e30f)));
    terms->distance = v_keep(not_tiny, v_mul(v_mul(capped, v_all(1 - IE_ROOT_SLACK)), inverse));
    terms->cosine = v_pick(trusted, v_mul(ahead, inverse), v_all(1));
}

V_INLINE v_real V_OWN(distance_gate)(const ie_profile *profile, const V_OWN(terms) * terms)
{
    v_real full_range = v_all(profile->full_range);
    v_real span = v_max(v_sub(terms->cutoff, full_range), v_all(FLT_MIN));
    v_real u = v_mul(v_sub(terms->distance, full_range), v_div(v_all(1), span));
    u = v_min(v_max(u, v_all(0)), v_all(1));
    return v_sub(v_all(1), v_mul(v_mul(u, u), v_sub(v_all(3), v_add(u, u))));
}

/* For the fraction f of the exponent, x^f is at most its tangent at 1, where the winners are. */
V_INLINE v_real V_OWN(angle_gate)(const ie_prepared *prepared, v_real cosine)
{
    v_real facing = v_min(v_add(v_mul(cosine, v_all(0.5f)), v_all(0.5f + IE_ROOT_SLACK)), v_all(1));
    v_real fraction = v_all(prepared->sharpness_fraction);
    v_real power = v_add(v_sub(v_all(1), fraction), v_mul(fraction, facing));
    for (unsigned whole = prepared->sharpness_whole; whole; whole >>= 1) {
        if (whole & 1)
            power = v_mul(power, facing);
        facing = v_mul(facing, facing);
    }
    v_real lowest = v_all(prepared->profile.angle_floor);
    return v_add(lowest, v_mul(v_sub(v_all(1), lowest), power));
}

/* Read as a float, the bits of (127 - h) * 2^23 are 2^-h along straight lines, which lie above. */
V_INLINE v_real V_OWN(fading)(const ie_prepared *prepared, v_real age_ms)
{
    v_real half_lives = v_min(v_mul(age_ms, v_all(prepared->half_lives_per_ms)), v_all(32));
    return v_as_real(v_truncate(v_mul(v_sub(v_all(127.0001f), half_lives), v_all(0x1p23f))));
}

V_INLINE v_real V_OWN(key)(const ie_prepared *prepared, const V_OWN(terms) * terms)
{
    const ie_profile *profile = &prepared->profile;
    v_real preference =
        v_add(terms->appeal, v_mul(v_all(prepared->affinity_share), terms->affinity));
    v_real novelty = v_mul(v_mul(v_all(profile->novelty_beta), terms->strength),
                           V_OWN(fading)(prepared, terms->age_ms));
    v_real directed = v_mul(novelty, terms->directionality);
    v_real worth =
        v_add(v_mul(V_OWN(angle_gate)(prepared, terms->cosine), v_add(preference, directed)),
              v_sub(novelty, directed));
    v_real gate = v_mul(V_OWN(distance_gate)(profile, terms), v_min(terms->perception, v_all(1)));
    v_real score = v_min(v_add(v_mul(gate, worth), v_all(IE_SLACK)), v_all(1));

    v_real rank = v_drop(v_less(score, v_all(profile->acquire)),
                         v_mul(terms->priority, v_all(IE_KEY_PER_PRIORITY)));
    v_bits possible = v_and(terms->possible, v_less(v_all(0), terms->perception));
    possible = v_and(possible, v_at_most(terms->distance, terms->cutoff));
    return v_pick(possible, v_add(score, rank), v_all(-1));
}

/* Whether, among the tags in `mask`, each lane has just those in `wanted`. */
V_INLINE v_bits V_OWN(tags_are)(const v_bits tags[2], uint64_t mask, uint64_t wanted)
{
    return v_and(
        v_equal(v_and(tags[0], v_all_bits(ie_half(mask, 0))), v_all_bits(ie_half(wanted, 0))),
        v_equal(v_and(tags[1], v_all_bits(ie_half(mask, 1))), v_all_bits(ie_half(wanted, 1))));
}

V_INLINE v_real V_OWN(raise_to_tiers)(const ie_search *search, const v_bits tags[2],
                                      v_real affinity)
{
    for (const ie_tier *tier = search->tiers; tier < search->tiers + search->tier_count; tier++)
        affinity =
            v_max(affinity, v_drop(V_OWN(tags_are)(tags, tier->tags, 0), v_all(tier->affinity)));
    return affinity;
}

V_INLINE void V_OWN(read_tags)(const ie_search *search, const ie_candidate *block,
                               V_OWN(terms) * terms)
{
    const ie_context *context = search->view.context;
    uint64_t tested = context->required_tags | context->excluded_tags;
    terms->affinity = v_all(context->fallback_affinity);
    if (!tested && !context->affinity_tags)
        return;
    v_real words[4];
    v_columns(block, offsetof(ie_candidate, id), words);
    v_bits tags[2] = {v_as_bits(words[2]), v_as_bits(words[3])};
    terms->possible = v_and(terms->possible, V_OWN(tags_are)(tags, tested, context->required_tags));
    terms->affinity = V_OWN(raise_to_tiers)(
        search, tags, v_keep(V_OWN(tags_are)(tags, context->affinity_tags, 0), terms->affinity));
}

V_INLINE v_bits V_OWN(byte_is)(v_bits word, unsigned byte, uint32_t value)
{
    return v_equal(v_and(word, v_all_bits(255 * ie_byte_unit(byte))),
                   v_all_bits(value * ie_byte_unit(byte)));
}

/* Offsets are taken in double and only then rounded: far from the origin, floats are too coarse. */
V_INLINE void V_OWN(read_geometry)(const ie_search *search, const ie_candidate *block,
                                   const v_real bearing[3], v_bits flags, V_OWN(terms) * terms)
{
    v_bits is_point = V_OWN(byte_is)(flags, 0, IE_POINT);
    v_bits is_bearing = V_OWN(byte_is)(flags, 0, IE_BEARING);
    v_real offset[3];
    v_offsets(block, &search->view.position, offset);
    v_real vector[3] = {v_pick(is_point, offset[0], v_keep(is_bearing, bearing[0])),
                        v_pick(is_point, offset[1], v_keep(is_bearing, bearing[1])),
                        v_pick(is_point, offset[2], v_keep(is_bearing, bearing[2]))};
    v_real forward[3] = {v_all(search->forward.x), v_all(search->forward.y),
                         v_all(search->forward.z)};
    V_OWN(measure)(terms, vector, V_OWN(dot)(vector, forward));
    terms->distance = v_keep(is_point, terms->distance);
}

/* The low 31 bits of an age are no more than the whole, and are all of it for 24 days. */
V_INLINE v_real V_OWN(read_age)(const ie_candidate *block, int64_t now_ms)
{
    v_real words[4];
    v_columns(block, offsetof(ie_candidate, position.z), words);
    v_bits event_ms = v_as_bits(ie_half(1, 0) ? words[2] : words[3]);
    return v_convert(v_and(v_minus(v_all_bits((uint32_t)now_ms), event_ms), v_all_bits(INT32_MAX)));
}

V_INLINE v_real V_OWN(keys_of_candidates)(const ie_search *search, const ie_candidate *block)
{
    const ie_prepared *prepared = search->view.prepared;
    v_real bearing_on[4], salience_on[4], directionality_on[4];
    v_columns(block, offsetof(ie_candidate, bearing), bearing_on);
    v_columns(block, offsetof(ie_candidate, salience), salience_on);
    v_columns(block, offsetof(ie_candidate, event_directionality), directionality_on);
    v_real max_distance = salience_on[2];
    v_bits flags = v_as_bits(directionality_on[1]); /* kind, enabled and priority */

    V_OWN(terms) terms;
    V_OWN(read_geometry)(search, block, bearing_on, flags, &terms);
    terms.possible = v_xor(V_OWN(byte_is)(flags, 1, false), v_all_bits(UINT32_MAX));
    terms.cutoff =
        v_pick(v_less(v_all(0), max_distance), max_distance, v_all(prepared->profile.max_range));
    terms.appeal = v_add(v_mul(v_all(prepared->attraction_share), bearing_on[3]),
                         v_mul(v_all(prepared->salience_share), salience_on[0]));
    terms.perception = salience_on[1];
    terms.strength = salience_on[3];
    terms.age_ms = V_OWN(read_age)(block, search->view.now_ms);
    terms.directionality = directionality_on[0];
    terms.priority = v_mul(v_convert(v_and(flags, v_all_bits(255 * ie_byte_unit(2)))),
                           v_all(1 / (float)ie_byte_unit(2)));
    V_OWN(read_tags)(search, block, &terms);
    return V_OWN(key)(prepared, &terms);
}

/* Along one axis of a box: the gap to it, and how far forward it reaches. */
V_INLINE v_real V_OWN(read_side)(const ie_fork *fork, size_t lane, size_t axis, double position,
                                 float forward, v_real *gap)
{
    v_real low = v_load_less(&fork->low[axis][lane], position);
    v_real high = v_load_less(&fork->high[axis][lane], position);
    *gap = v_max(v_max(low, v_sub(v_all(0), high)), v_all(0));
    /* Kept finite, since infinity times a forward of 0 is NaN. */
    return v_max(v_mul(v_max(low, v_all(-1e37f)), v_all(forward)),
                 v_mul(v_min(high, v_all(1e37f)), v_all(forward)));
}

/* One axis's part of the most that any bearing's cosine can be. */
V_INLINE v_real V_OWN(read_towards)(const ie_fork *fork, size_t lane, size_t axis, float forward)
{
    const float *towards = fork->top[IE_TOP_TOWARDS + 2 * axis + (forward < 0)];
    return v_mul(v_load(towards + lane), v_all(forward < 0 ? -forward : forward));
}

V_INLINE v_real V_OWN(keys_of_branches)(const ie_search *search, const ie_fork *fork, size_t lane)
{
    const ie_prepared *prepared = search->view.prepared;
    const ie_context *context = search->view.context;
    ie_vector from = search->view.position;
    V_OWN(terms) terms;
    v_real gap[3];
    v_real ahead = V_OWN(read_side)(fork, lane, 0, from.x, search->forward.x, &gap[0]);
    ahead = v_add(ahead, V_OWN(read_side)(fork, lane, 1, from.y, search->forward.y, &gap[1]));
    ahead = v_add(ahead, V_OWN(read_side)(fork, lane, 2, from.z, search->forward.z, &gap[2]));
    V_OWN(measure)(&terms, gap, v_max(ahead, v_all(0)));
    v_real towards = v_add(V_OWN(read_towards)(fork, lane, 0, search->forward.x),
                           V_OWN(read_towards)(fork, lane, 1, search->forward.y));
    terms.cosine =
        v_min(terms.cosine, v_add(towards, V_OWN(read_towards)(fork, lane, 2, search->forward.z)));

#define V_TOP(what) v_load(&fork->top[IE_TOP_##what][lane])
    /* The best attraction and the best salience are seldom one candidate's, so their sum helps. */
    v_real attraction = v_all(prepared->attraction_share);
    v_real salience = v_all(prepared->salience_share);
    v_real both = v_min(attraction, salience);
    terms.appeal =
        v_add(v_mul(both, V_TOP(BOTH)), v_add(v_mul(v_sub(attraction, both), V_TOP(ATTRACTION)),
                                              v_mul(v_sub(salience, both), V_TOP(SALIENCE))));
    terms.cutoff =
        v_max(V_TOP(MAX_DISTANCE), v_mul(V_TOP(USES_RANGE), v_all(prepared->profile.max_range)));
    terms.perception = V_TOP(PERCEPTION);
    terms.strength = V_TOP(STRENGTH);
    terms.age_ms = v_sub(v_all(0), V_TOP(MINUS_AGE));
    terms.directionality = v_sub(v_all(0), V_TOP(MINUS_DIRECTIONALITY));
    terms.priority = V_TOP(PRIORITY);
#undef V_TOP

    v_bits tags[2] = {v_load_bits(&fork->tags[0][lane]), v_load_bits(&fork->tags[1][lane])};
    terms.possible = V_OWN(tags_are)(tags, context->required_tags, context->required_tags);
    terms.affinity = V_OWN(raise_to_tiers)(search, tags, v_all(context->fallback_affinity));
    return V_OWN(key)(prepared, &terms);
}
