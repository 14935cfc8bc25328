/* Each function adds a schema's members to the object that is open, unless it takes a key. */
#include "tool/json/parsing.h"

#include <float.h>

typedef struct schema_writer {
    json_writer json;
    loading forms;
} schema_writer;

static void add_form(schema_writer *out, const form *form, bool needs_type);

static void put_form(schema_writer *out, const char *key, const form *form, bool needs_type)
{
    json_object(&out->json, key);
    add_form(out, form, needs_type);
    json_close(&out->json);
}

#define OF_TYPE(type) "{\"type\":\"" type "\"}"
#define TEXT_LIKE(pattern) "{\"type\":\"string\",\"pattern\":\"" pattern "\"}"

static void add_number(json_writer *json, const form *form)
{
    json_string(json, "type", form->flags & FORM_WHOLE ? "integer" : "number");
    if (form->low > -DBL_MAX)
        json_double(json, form->flags & FORM_ABOVE_LOW ? "exclusiveMinimum" : "minimum", form->low);
    if (form->kind == FORM_NUMBER && form->high < DBL_MAX)
        json_double(json, "maximum", form->high);
}

static void add_time(json_writer *json, const form *form)
{
    json_list(json, "anyOf");
    json_object(json, NULL);
    add_number(json, form);
    json_close(json);
    json_raw(json, NULL, TEXT_LIKE("^-?([0-9]+:){0,2}[0-9.]+ ?(ms|s)?$"));
    json_close(json);
}

static void add_vector(json_writer *json, const form *form)
{
    json_list(json, "anyOf");
    json_object(json, NULL);
    json_string(json, "type", "array");
    json_count(json, "minItems", 2);
    json_count(json, "maxItems", 3);
    json_raw(json, "items",
             form->flags & FORM_LENIENT ? "{\"anyOf\":[" OF_TYPE("number") "," OF_TYPE("null") "]}"
                                        : OF_TYPE("number"));
    json_close(json);
    json_object(json, NULL);
    json_string(json, "type", "object");
    json_raw(json, "required", "[\"x\",\"y\"]");
    if (form->flags & FORM_FLOAT) /* a quaternion is no direction */
        json_raw(json, "not", "{\"required\":[\"w\"]}");
    json_close(json);
    json_raw(json, NULL, TEXT_LIKE("[0-9]"));
    json_close(json);
}

static void add_any_of(schema_writer *out, const form *const *options)
{
    if (!options[1]) {
        add_form(out, *options, false);
        return;
    }
    json_list(&out->json, "anyOf");
    /* An object without a type is taken for the first option. */
    for (const form *const *option = options; *option; option++)
        put_form(out, NULL, *option, option != options);
    json_close(&out->json);
}

/* Each form that the loader could choose for a key: those up to one that fits anything. */
static void put_keys_named(schema_writer *out, const key *first, const key *end)
{
    const form **options =
        arena_allocate(out->forms.arena, (size_t)(end - first) + 1, sizeof(form *));
    size_t count = 0;
    for (const key *other = first; other < end && (!count || options[count - 1]->fits); other++) {
        if (same_text(other->name, first->name))
            options[count++] = other->form;
    }
    json_object(&out->json, first->name);
    add_any_of(out, options);
    json_string(&out->json, "description", first->help);
    json_close(&out->json);
}

static bool is_first_of_its_name(key_list keys, const key *own)
{
    const key *first = keys.items;
    while (!same_text(first->name, own->name))
        first++;
    return first == own;
}

static void add_object(schema_writer *out, const form *object, bool needs_type)
{
    json_writer *json = &out->json;
    key_list keys = keys_of(&out->forms, object);
    json_string(json, "type", "object");
    json_object(json, "properties");
    if (object->type) {
        json_object(json, "type");
        json_string(json, "const", object->type);
        json_close(json);
    }
    EACH (const key, key, keys) {
        if (is_first_of_its_name(keys, key))
            put_keys_named(out, key, keys.items + keys.count);
    }
    json_raw(json, "description", OF_TYPE("string"));
    json_raw(json, "$schema", OF_TYPE("string"));
    json_close(json);
    json_list(json, "required");
    EACH (const key, key, keys) {
        if (key->required && is_first_of_its_name(keys, key))
            json_string(json, NULL, key->name);
    }
    if (needs_type && object->type)
        json_string(json, NULL, "type");
    json_close(json);
    json_bool(json, "additionalProperties", false);
}

static void add_form(schema_writer *out, const form *form, bool needs_type)
{
    json_writer *json = &out->json;
    track_forms parts;
    switch (form->kind) {
    case FORM_NUMBER:
        add_number(json, form);
        break;
    case FORM_ID:
        json_raw(json, "anyOf", "[{\"type\":\"integer\",\"minimum\":0}," TEXT_LIKE("^[0-9]+$") "]");
        break;
    case FORM_TIME:
        add_time(json, form);
        break;
    case FORM_VECTOR:
        add_vector(json, form);
        break;
    case FORM_WORD:
        json_list(json, "enum");
        for (int i = 0; form->words(i); i++)
            json_string(json, NULL, form->words(i));
        json_close(json);
        break;
    case FORM_LIST:
        if (form->item->kind == FORM_NAME) {
            const struct form list = LIST_OF(a_text);
            add_any_of(out, (const struct form *[]){&list, &a_text, NULL});
            break;
        }
        json_string(json, "type", "array");
        put_form(out, "items", form->item, false);
        break;
    case FORM_DICTIONARY:
        json_string(json, "type", "object");
        put_form(out, "additionalProperties", form->item, false);
        break;
    case FORM_TRACK:
        make_track_forms(form, &parts);
        add_any_of(out, (const struct form *[]){form->item, &parts.keyframes, &parts.loop, NULL});
        break;
    case FORM_OBJECT:
        add_object(out, form, needs_type);
        break;
    case FORM_EITHER:
        add_any_of(out, form->options);
        break;
    default:
        if (form->flags & FORM_NULLABLE)
            json_raw(json, "anyOf", "[" OF_TYPE("string") "," OF_TYPE("null") "]");
        else
            json_string(json, "type", form->kind == FORM_BOOL ? "boolean" : "string");
    }
}

void write_schema(text *out, const form *form, const char *title)
{
    arena arena = {0};
    schema_writer schema = {{.out = out}, {.arena = &arena}};
    json_object(&schema.json, NULL);
    add_form(&schema, form, false);
    json_string(&schema.json, "$schema", "http://json-schema.org/draft-07/schema#");
    json_string(&schema.json, "title", title);
    json_end(&schema.json);
    loading_free(&schema.forms);
    arena_free(&arena);
}
