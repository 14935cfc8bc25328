/* Tuned values, put into a profile file that is there already. */
#include "commands/tune/text.h"

#include <stdlib.h>

/* Such as `0.50` or "500ms", which stay as they are written if the value is the same. */
static bool says(const cJSON *node, const knob *knob, double value)
{
    text ignored = {0};
    double written;
    bool same = (cJSON_IsNumber(node) || cJSON_IsString(node)) &&
                setting_parse_value(&knob->setting,
                                    cJSON_IsString(node) ? node->valuestring
                                                         : as_double(node->valuedouble).text,
                                    &written, &ignored) &&
                written == value;
    text_free(&ignored);
    return same;
}

/* A duration keeps its unit. */
static void put_value(text *out, const cJSON *old, const knob *knob, double value)
{
    const char *written = knob_is_duration(knob) && cJSON_IsString(old) ? old->valuestring : "";
    if (ends_with(written, "s")) {
        bool in_ms = ends_with(written, "ms");
        text_print(out, "\"%s%s%s\"", (in_ms ? as_double(value) : knob_spell(knob, value)).text,
                   strchr(written, ' ') ? " " : "", in_ms ? "ms" : "s");
    } else {
        text_put(out, knob_spell(knob, value).text);
    }
}

/* A file's context replaces an inherited one whole, so one value alone would drop the others. */
static bool add_context(document *file, const char *name, const take *take, const profile *tuned)
{
    const json_key path[] = {{"contexts", false}, {name, true}, {0}};
    const cJSON *old = json_at(file->root, path);
    if (old && !cJSON_IsNull(old))
        return true;
    text body = {0};
    put_context(&body, &tuned->prepared.profile.contexts[profile_find_context(tuned, name)],
                &take->tags);
    bool added = json_set(file, path, text_string(&body));
    text_free(&body);
    return added;
}

/* With `only_check`, a value that the file lacks is a mistake. */
static bool settle_value(document *file, const knob *knob, const take *take, const profile *tuned,
                         bool only_check)
{
    const setting *setting = &knob->setting;
    const json_key path[] = {{setting->field ? setting->field->name : "contexts", false},
                             {setting->context, true},
                             {setting->tag ? "affinity" : "fallback_affinity", false},
                             {setting->tag, true},
                             {0}};
    double value = knob_read(knob, tuned, &take->tags);
    if (setting->context && !add_context(file, setting->context, take, tuned))
        return false;
    const cJSON *old = json_at(file->root, path);
    if (says(old, knob, value))
        return true;
    if (only_check)
        return complain(file->problem,
                        "one file cannot hold profiles that differ, as they do in %s", knob->name);
    text written = {0};
    put_value(&written, old, knob, value);
    bool set = json_set(file, path, text_string(&written));
    text_free(&written);
    return set;
}

/* The first profile that a knob reaches, with the tuned values. NULL, or the run that has it. */
static const take *find_tuned(const lab *lab, const knob *knob, profile *tuned)
{
    for (size_t i = 0; i < lab->plan.source_count; i++) {
        for (size_t number = 0; number < lab->takes[i].profiles.count; number++) {
            *tuned = rig_profile(lab->rigs[0], i, number);
            if (take_feels(&lab->takes[i], knob, tuned))
                return &lab->takes[i];
        }
    }
    return NULL;
}

/* The second pass finds two settings, such as a.release and b.release, that share one key. */
bool edit_tuned_profile(document *file, const lab *lab)
{
    for (int pass = 0; pass < 2; pass++) {
        EACH (const knob, own, lab->plan.knobs) {
            profile tuned;
            const take *take = find_tuned(lab, own, &tuned);
            if (take && !settle_value(file, own, take, &tuned, pass == 1))
                return false;
        }
    }
    return true;
}

void warn_of_untuned_fields(const char *path, const lab *lab, text *problem)
{
    profile tuned;
    const take *take = find_tuned(lab, lab->plan.knobs.items, &tuned);
    if (!take)
        return;
    arena arena = {0};
    tag_table tags = {0};
    profile_home home = {&arena, &tags, units_per_meter(take->source->scenario)};
    draft saved = default_draft(&home);
    bool loads = apply_profile_file(&home, path, &saved, problem);
    for (const ie_field *field = ie_fields; loads && field < ie_fields + IE_FIELD_COUNT; field++) {
        double own = ie_field_get(field, &saved.fields);
        double used = ie_field_get(field, &tuned.prepared.profile);
        if (own != used)
            complain(problem, "%s: warning: its %s is %s, but the values were tuned with %s", path,
                     field->name, as_field_value(field, own).text,
                     as_field_value(field, used).text);
    }
    draft_free(&saved);
    arena_free(&arena);
}
