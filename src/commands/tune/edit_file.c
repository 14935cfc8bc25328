/* Tuned values, put into a profile file that is there already. */
#include "commands/tune/tune.h"

#include <stdlib.h>

/* Such as `0.50` or "500ms", which stay as they are written if the value is the same. */
static bool says(const cJSON *node, const parameter *parameter, double value)
{
    text ignored = {0};
    double written;
    bool same = (cJSON_IsNumber(node) || cJSON_IsString(node)) &&
                setting_parse_value(&parameter->setting,
                                    cJSON_IsString(node) ? node->valuestring
                                                         : as_double(node->valuedouble).text,
                                    &written, &ignored) &&
                written == value;
    text_free(&ignored);
    return same;
}

/* A duration keeps its unit. */
static void put_value(text *out, const cJSON *old, const parameter *parameter, double value)
{
    const char *written =
        parameter_is_duration(parameter) && cJSON_IsString(old) ? old->valuestring : "";
    if (ends_with(written, "s")) {
        bool in_ms = ends_with(written, "ms");
        text_print(out, "\"%s%s%s\"",
                   (in_ms ? as_double(value) : parameter_spell(parameter, value)).text,
                   strchr(written, ' ') ? " " : "", in_ms ? "ms" : "s");
    } else {
        text_put(out, parameter_spell(parameter, value).text);
    }
}

/* A file's context replaces an inherited one whole, so one value alone would drop the others. */
static bool add_context(document *file, const char *name, const varied_profile *tuned)
{
    const json_key path[] = {{"contexts", false}, {name, true}, {0}};
    const cJSON *old = json_at(file->root, path);
    if (old && !cJSON_IsNull(old))
        return true;
    text body = {0};
    put_context(
        &body,
        &tuned->profile.prepared.profile.contexts[profile_find_context(&tuned->profile, name)],
        tuned->tags);
    bool added = json_set(file, path, text_string(&body));
    text_free(&body);
    return added;
}

/* With `only_check`, a value that the file lacks is a mistake. */
static bool settle_value(document *file, const parameter *parameter, const varied_profile *tuned,
                         bool only_check)
{
    const setting *setting = &parameter->setting;
    const json_key path[] = {{setting->field ? setting->field->name : "contexts", false},
                             {setting->context, true},
                             {setting->tag ? "affinity" : "fallback_affinity", false},
                             {setting->tag, true},
                             {0}};
    double value = parameter_read(parameter, &tuned->profile, tuned->tags);
    if (setting->context && !add_context(file, setting->context, tuned))
        return false;
    const cJSON *old = json_at(file->root, path);
    if (says(old, parameter, value))
        return true;
    if (only_check)
        return complain(file->problem,
                        "one file cannot hold profiles that differ, as they do in %s",
                        parameter->name);
    text written = {0};
    put_value(&written, old, parameter, value);
    bool set = json_set(file, path, text_string(&written));
    text_free(&written);
    return set;
}

/* The second pass finds two settings, such as a.release and b.release, that share one key. */
bool edit_tuned_profile(document *file, const evaluator *evaluator)
{
    for (int pass = 0; pass < 2; pass++) {
        EACH (const parameter, own, evaluator->plan.parameters) {
            varied_profile tuned;
            if (find_varied_profile(evaluator, (parameters){(parameter *)own, .count = 1}, 0,
                                    &tuned) &&
                !settle_value(file, own, &tuned, pass == 1))
                return false;
        }
    }
    return true;
}

void warn_of_untuned_fields(const char *path, const evaluator *evaluator, text *problem)
{
    varied_profile tuned;
    if (!find_varied_profile(evaluator, evaluator->plan.parameters, 0, &tuned))
        return;
    arena arena = {0};
    tag_table tags = {0};
    profile_home home = {&arena, &tags, units_per_meter(tuned.source->scenario)};
    draft saved = default_draft(&home);
    bool loads = apply_profile_file(&home, path, &saved, problem);
    for (const ie_field *field = ie_fields; loads && field < ie_fields + IE_FIELD_COUNT; field++) {
        double own = ie_field_get(field, &saved.fields);
        double used = ie_field_get(field, &tuned.profile.prepared.profile);
        if (own != used)
            complain(problem, "%s: warning: its %s is %s, but the values were tuned with %s", path,
                     field->name, as_field_value(field, own).text,
                     as_field_value(field, used).text);
    }
    draft_free(&saved);
    arena_free(&arena);
}
