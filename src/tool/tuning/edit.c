/* Tuned values, put into a profile file or a tuning file that is there already. */
#include "tool/tuning/private.h"

enum { LONGEST_PATH = 6 };

typedef struct key_path {
    json_key keys[LONGEST_PATH + 1];
    size_t count;
} key_path;

static key_path with_key(key_path path, const char *key)
{
    path.keys[path.count++] = (json_key){.text = key};
    return path;
}

/* With the key of a dictionary, and a name in it. */
static key_path with_entry(key_path path, const char *key, const char *name)
{
    path = with_key(path, key);
    path.keys[path.count++] = (json_key){.text = name, .is_name = true};
    return path;
}

typedef struct editing {
    document *file;
    const setting *setting;
    const tuning *tuned;
    tuning saved; /* what the file gives with those that it extends */
    text written;
    json_writer json; /* to `written` */
} editing;

static const cJSON *node_at(const editing *edit, key_path path)
{
    const cJSON *node = json_at(edit->file->root, path.keys);
    return cJSON_IsNull(node) ? NULL : node;
}

static json_writer *begin_value(editing *edit)
{
    edit->written.size = 0;
    edit->json = (json_writer){.out = &edit->written, .spaced = true};
    return &edit->json;
}

static json_writer *begin_object(editing *edit)
{
    json_object(begin_value(edit), NULL);
    return &edit->json;
}

static bool set_value(editing *edit, key_path path)
{
    while (edit->json.depth > 0)
        json_close(&edit->json);
    return json_set(edit->file, path.keys, text_string(&edit->written));
}

/* Such as `0.50` or "500ms", which stay as they are written if the value is the same. */
static bool says(const cJSON *node, const setting *setting, double value)
{
    if (cJSON_IsBool(node))
        return cJSON_IsTrue(node) == (value != 0);
    text ignored = {0};
    double written;
    bool same = (cJSON_IsNumber(node) || cJSON_IsString(node)) &&
                setting_parse_value(setting,
                                    cJSON_IsString(node) ? node->valuestring
                                                         : as_double(node->valuedouble).text,
                                    &written, &ignored) &&
                written == value;
    text_free(&ignored);
    return same;
}

/* A duration keeps its unit. */
static bool set_number(editing *edit, key_path path, double value)
{
    const cJSON *old = node_at(edit, path);
    if (says(old, edit->setting, value))
        return true;
    spelled number = setting_spell(edit->setting, value);
    bool is_duration = setting_field(edit->setting)->flags & IE_FIELD_DURATION;
    const char *before = is_duration && cJSON_IsString(old) ? old->valuestring : "";
    json_writer *json = begin_value(edit);
    if (same_text(number.text, "none")) {
        json_null(json, NULL);
    } else if (ends_with(before, "s")) {
        bool in_ms = ends_with(before, "ms");
        text_print(json->out, "\"%s%s%s\"", in_ms ? as_double(value).text : number.text,
                   strchr(before, ' ') ? " " : "", in_ms ? "ms" : "s");
    } else {
        json_raw(json, NULL, number.text);
    }
    return set_value(edit, path);
}

/* A context replaces an inherited one whole, so one value alone would drop the others. */
static bool edit_profile_at(editing *edit, key_path path, const profile *tuned)
{
    const setting *setting = edit->setting;
    const tag_table *tags = edit->tuned->home.tags;
    double value = value_in_profile(setting, tuned, tags);
    if (setting->field)
        return set_number(edit, with_key(path, setting->field->name), value);
    path = with_entry(path, "contexts", setting->context);
    if (!node_at(edit, path)) {
        size_t place = profile_find_context(tuned, setting->context);
        put_context_keys(begin_object(edit), &tuned->prepared.profile.contexts[place], tags);
        if (!set_value(edit, path))
            return false;
    }
    return set_number(edit,
                      setting->tag ? with_entry(path, "affinity", setting->tag)
                                   : with_key(path, "fallback_affinity"),
                      value);
}

static void warn_of_heirs(const editing *edit, const profile *base)
{
    const setting *setting = edit->setting;
    const cJSON *profiles = member(edit->file->root, "profiles");
    for (const cJSON *other = profiles ? profiles->child : NULL; other; other = other->next) {
        if (same_text(cJSON_GetStringValue(member(other, "extends")), base->name) &&
            !member(other, setting->field->name))
            complain(
                edit->file->problem,
                "%s: warning: \"%s\" extends \"%s\", so its %s changes too, which was not tried",
                edit->file->name, other->string, base->name, setting->field->name);
    }
}

static bool edit_named_profile(editing *edit, const profile *tuned)
{
    const setting *setting = edit->setting;
    key_path path = with_entry((key_path){0}, "profiles", tuned->name);
    if (setting->context && !setting->profile &&
        !node_at(edit, with_entry(path, "contexts", setting->context)))
        return edit_profile_at(edit, (key_path){0}, tuned);
    const cJSON *old = node_at(edit, path);
    if (cJSON_IsString(old) || (!old && !profile_called(&edit->saved, tuned->name))) {
        if (old)
            json_string(begin_object(edit), "extends", old->valuestring);
        else
            put_profile_fields(begin_object(edit), edit->tuned, tuned);
        if (!set_value(edit, path))
            return false;
    }
    if (setting->field && setting->profile &&
        !says(node_at(edit, with_key(path, setting->field->name)), setting,
              value_in_profile(setting, tuned, edit->tuned->home.tags)))
        warn_of_heirs(edit, tuned);
    return edit_profile_at(edit, path, tuned);
}

static key_path path_of_owner(setting_kind kind, const char *owner)
{
    key_path root = {0}, map = with_key(root, "map");
    return kind == SETTING_CLUE     ? with_entry(map, "clues", owner)
           : kind == SETTING_STATE  ? with_entry(map, "states", owner)
           : kind == SETTING_ROAMER ? with_entry(root, "roamers", owner)
                                    : with_key(with_entry(root, "observers", owner), "on_lost");
}

/* -p replaces a clue or a state whole, so the file must have all of it. */
static bool add_owner(editing *edit, key_path path, const char *owner)
{
    setting_kind kind = edit->setting->kind;
    if (node_at(edit, path))
        return true;
    if (kind == SETTING_STATE && !roam_of(&edit->saved, NULL, owner)) {
        put_roam_keys(begin_object(edit), edit->tuned, roam_of(edit->tuned, NULL, owner));
    } else if (kind == SETTING_CLUE && !clue_called(&edit->saved, owner)) {
        begin_object(edit);
        for (size_t i = 0; i < CLUE_FIELD_COUNT; i++) {
            setting key = {.field = &clue_fields[i], .kind = kind};
            json_double(&edit->json, key.field->name,
                        value_of(&key, edit->tuned, names_find(&edit->tuned->kinds, owner)));
        }
    } else {
        return true;
    }
    return set_value(edit, path);
}

static bool edit_search(editing *edit, size_t number)
{
    const setting *setting = edit->setting;
    const char *key = setting->consideration ? "considerations" : setting->field->name;
    double value = value_of(setting, edit->tuned, number);
    if (setting->kind == SETTING_MAP)
        return set_number(edit, with_key(with_key((key_path){0}, "map"), key), value);
    const char *owner = owners_of(edit->tuned, setting->kind)->items[number];
    key_path path = path_of_owner(setting->kind, owner);
    if (!add_owner(edit, path, owner))
        return false;
    const roam_tuning *roam = roam_numbered(edit->tuned, setting->kind, number);
    if (setting->consideration) {
        put_considerations(begin_value(edit), NULL, &roam->query);
        return set_value(edit, with_key(path, key));
    }
    if (setting->end) {
        put_field(begin_value(edit), NULL, setting->field, roam);
        return set_value(edit, with_key(path, key));
    }
    /* Agents go under the setting's own glob, unless they have the key by name. */
    if (setting->kind >= SETTING_ROAMER && !node_at(edit, with_key(path, key)))
        path = path_of_owner(setting->kind, setting->owner);
    return set_number(edit, with_key(path, key), value);
}

static bool edit_tuning_file(editing *edit)
{
    const setting *setting = edit->setting;
    document *file = edit->file;
    if (member(file->root, "extends") && !load_tuning(&edit->saved, file->name, file->problem))
        return false;
    EACH (const profile *const, tuned, edit->tuned->profiles) {
        if (reaches_profile(setting, *tuned) && !edit_named_profile(edit, *tuned))
            return false;
    }
    for (size_t i = 0; is_of_the_search(setting) && next_owner(setting, edit->tuned, &i); i++) {
        if (!edit_search(edit, i))
            return false;
    }
    return true;
}

static bool edit_profile_file(editing *edit)
{
    document *file = edit->file;
    if (is_of_the_search(edit->setting))
        return complain(file->problem, "%s is a profile file, and only a tuning file can hold %s",
                        file->name, setting_name(edit->setting, edit->saved.home.arena));
    EACH (const profile *const, tuned, edit->tuned->profiles) {
        if (reaches_profile(edit->setting, *tuned))
            return edit_profile_at(edit, (key_path){0}, *tuned);
    }
    return true;
}

bool edit_setting(document *file, const setting *setting, const tuning *tuned)
{
    arena arena = {0};
    tag_table tags = {0};
    editing edit = {file, setting, tuned,
                    .saved =
                        empty_tuning((profile_home){&arena, &tags, tuned->home.units_per_meter})};
    bool is_a_tuning =
        kind_of_document(file) == FILE_TUNING || (is_of_the_search(setting) && !file->root->child);
    bool edited = is_a_tuning ? edit_tuning_file(&edit) : edit_profile_file(&edit);
    text_free(&edit.written);
    tuning_free(&edit.saved);
    arena_free(&arena);
    return edited;
}
