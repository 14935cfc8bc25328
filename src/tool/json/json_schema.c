#include "tool/json/parsing.h"

#include <float.h>
#include <stdlib.h>

static cJSON *schema_of(loading *forms, const form *form);

static cJSON *of_type(const char *type)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static cJSON *with(cJSON *schema, const char *key, cJSON *value)
{
    cJSON_AddItemToObject(schema, key, value);
    return schema;
}

static cJSON *also(cJSON *list, cJSON *item)
{
    cJSON_AddItemToArray(list, item);
    return list;
}

static cJSON *any_of(cJSON *options)
{
    if (cJSON_GetArraySize(options) != 1)
        return with(cJSON_CreateObject(), "anyOf", options);
    cJSON *only = cJSON_DetachItemFromArray(options, 0);
    cJSON_Delete(options);
    return only;
}

static cJSON *either(cJSON *first, cJSON *second)
{
    return any_of(also(also(cJSON_CreateArray(), first), second));
}

static cJSON *number_schema(const form *form)
{
    cJSON *schema = of_type(form->flags & FORM_WHOLE ? "integer" : "number");
    if (form->low > -DBL_MAX)
        cJSON_AddNumberToObject(
            schema, form->flags & FORM_ABOVE_LOW ? "exclusiveMinimum" : "minimum", form->low);
    if (form->kind == FORM_NUMBER && form->high < DBL_MAX)
        cJSON_AddNumberToObject(schema, "maximum", form->high);
    return schema;
}

static cJSON *text_like(const char *pattern)
{
    return with(of_type("string"), "pattern", cJSON_CreateString(pattern));
}

static cJSON *vector_schema(const form *form)
{
    cJSON *list = cJSON_Parse("{\"type\":\"array\",\"minItems\":2,\"maxItems\":3}");
    cJSON *object = cJSON_Parse("{\"type\":\"object\",\"required\":[\"x\",\"y\"]}");
    with(list, "items",
         form->flags & FORM_LENIENT ? either(of_type("number"), of_type("null"))
                                    : of_type("number"));
    if (form->flags & FORM_FLOAT) /* a quaternion is no direction */
        with(object, "not", cJSON_Parse("{\"required\":[\"w\"]}"));
    return any_of(also(also(also(cJSON_CreateArray(), list), object), text_like("[0-9]")));
}

static cJSON *word_schema(const form *form)
{
    cJSON *words = cJSON_CreateArray();
    for (int i = 0; form->words(i); i++)
        also(words, cJSON_CreateString(form->words(i)));
    return with(cJSON_CreateObject(), "enum", words);
}

static cJSON *list_schema(loading *forms, const form *item)
{
    cJSON *list = with(of_type("array"), "items", schema_of(forms, item));
    return item->kind == FORM_NAME ? either(list, of_type("string")) : list;
}

static cJSON *track_schema(loading *forms, const form *track)
{
    track_forms parts;
    make_track_forms(track, &parts);
    cJSON *options = also(cJSON_CreateArray(), schema_of(forms, track->item));
    return any_of(
        also(also(options, schema_of(forms, &parts.keyframes)), schema_of(forms, &parts.loop)));
}

/* Each form that the loader could choose for a key: those up to one that fits anything. */
static cJSON *key_schema(loading *forms, const key *first, const key *end)
{
    cJSON *options = cJSON_CreateArray();
    for (const key *other = first; other < end; other++) {
        if (!same_text(other->name, first->name))
            continue;
        also(options, schema_of(forms, other->form));
        if (!other->form->fits)
            break;
    }
    return with(any_of(options), "description", cJSON_CreateString(first->help));
}

static cJSON *object_schema(loading *forms, const form *object)
{
    key_list keys = keys_of(forms, object);
    cJSON *properties = cJSON_CreateObject(), *required = cJSON_CreateArray();
    if (object->type)
        with(properties, "type",
             with(cJSON_CreateObject(), "const", cJSON_CreateString(object->type)));
    EACH (const key, key, keys) {
        if (cJSON_GetObjectItemCaseSensitive(properties, key->name))
            continue;
        with(properties, key->name, key_schema(forms, key, keys.items + keys.count));
        if (key->required)
            also(required, cJSON_CreateString(key->name));
    }
    with(with(properties, "description", of_type("string")), "$schema", of_type("string"));
    return with(with(with(of_type("object"), "properties", properties), "required", required),
                "additionalProperties", cJSON_CreateFalse());
}

static cJSON *options_schema(loading *forms, const form *const *options)
{
    cJSON *schemas = cJSON_CreateArray();
    for (const form *const *option = options; *option; option++) {
        cJSON *schema = schema_of(forms, *option);
        if ((*option)->type && option != options) /* without a type, it is the first */
            also(cJSON_GetObjectItem(schema, "required"), cJSON_CreateString("type"));
        also(schemas, schema);
    }
    return any_of(schemas);
}

static cJSON *schema_of(loading *forms, const form *form)
{
    switch (form->kind) {
    case FORM_BOOL:
        return of_type("boolean");
    case FORM_NUMBER:
        return number_schema(form);
    case FORM_ID:
        return either(with(of_type("integer"), "minimum", cJSON_CreateNumber(0)),
                      text_like("^[0-9]+$"));
    case FORM_TIME:
        return either(number_schema(form), text_like("^-?([0-9]+:){0,2}[0-9.]+ ?(ms|s)?$"));
    case FORM_VECTOR:
        return vector_schema(form);
    case FORM_WORD:
        return word_schema(form);
    case FORM_LIST:
        return list_schema(forms, form->item);
    case FORM_DICTIONARY:
        return with(of_type("object"), "additionalProperties", schema_of(forms, form->item));
    case FORM_TRACK:
        return track_schema(forms, form);
    case FORM_OBJECT:
        return object_schema(forms, form);
    case FORM_EITHER:
        return options_schema(forms, form->options);
    default:
        return form->flags & FORM_NULLABLE ? either(of_type("string"), of_type("null"))
                                           : of_type("string");
    }
}

void write_schema(text *out, const form *form, const char *title)
{
    arena arena = {0};
    loading forms = {.arena = &arena};
    cJSON *schema = schema_of(&forms, form);
    with(schema, "$schema", cJSON_CreateString("http://json-schema.org/draft-07/schema#"));
    with(schema, "title", cJSON_CreateString(title));
    char *printed = cJSON_PrintUnformatted(schema);
    text_put(out, printed);
    text_put(out, "\n");
    free(printed);
    cJSON_Delete(schema);
    loading_free(&forms);
    arena_free(&arena);
}
