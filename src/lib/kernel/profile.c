/* Validating and preparing a profile. */
#include "lib/common/exact.h"
#include "lib/common/fields.h"

ie_status ie_context_set_affinity(ie_context *context, unsigned tag, float affinity)
{
    if (tag >= IE_MAX_TAGS || !ie_is_unit(affinity))
        return IE_INVALID_ARGUMENT;
    context->affinity_tags |= UINT64_C(1) << tag;
    context->affinity[tag] = affinity;
    return IE_OK;
}

static const char *context_problem(const ie_context *context)
{
    if (context->required_tags & context->excluded_tags)
        return "a context may not both require and exclude a tag";
    if (!ie_is_unit(context->fallback_affinity))
        return "fallback_affinity must be from 0 to 1";
    for (unsigned tag = 0; tag < IE_MAX_TAGS; tag++) {
        if ((context->affinity_tags >> tag & 1) && !ie_is_unit(context->affinity[tag]))
            return "an affinity must be from 0 to 1";
    }
    return NULL;
}

static double weight_sum(const ie_profile *profile)
{
    return (double)profile->attraction_weight + profile->salience_weight + profile->affinity_weight;
}

const char *ie_profile_problem(const ie_profile *profile)
{
    for (const ie_field *field = ie_fields; field < ie_fields + IE_FIELD_COUNT; field++) {
        if (!ie_field_allows(field, ie_field_get(field, profile)))
            return field->problem;
    }
    if (weight_sum(profile) == 0)
        return "attraction_weight, salience_weight and affinity_weight may not all be 0";
    if (profile->release > profile->acquire)
        return "release may not be above acquire";
    if (profile->override_margin < profile->switch_margin)
        return "override_margin may not be below switch_margin";
    if (!profile->contexts || profile->context_count < 1 ||
        profile->context_count > IE_MAX_CONTEXTS)
        return "a profile needs 1 to 256 contexts";
    const char *problem = NULL;
    for (size_t i = 0; i < profile->context_count && !problem; i++)
        problem = context_problem(&profile->contexts[i]);
    return problem;
}

static void prepare_filter(ie_prepared *prepared)
{
    const ie_profile *profile = &prepared->profile;
    /* A lower sharpness only loosens the bound. */
    double sharpness = ie_clamp(profile->angle_sharpness, 0, UINT8_MAX);
    prepared->sharpness_whole = (uint8_t)sharpness;
    prepared->sharpness_fraction = (float)(sharpness - prepared->sharpness_whole);
    prepared->half_lives_per_ms = (float)(1 / (double)profile->novelty_half_life_ms);
    prepared->attraction_share = (float)(profile->attraction_weight / prepared->weight_sum);
    prepared->salience_share = (float)(profile->salience_weight / prepared->weight_sum);
    prepared->affinity_share = (float)(profile->affinity_weight / prepared->weight_sum);
}

ie_status ie_prepare(const ie_profile *profile, ie_prepared *prepared)
{
    bool valid = !ie_profile_problem(profile);
    *prepared =
        (ie_prepared){.profile = *profile, .weight_sum = weight_sum(profile), .valid = valid};
    if (!valid)
        return IE_INVALID_PROFILE;
    prepare_filter(prepared);
    return IE_OK;
}
