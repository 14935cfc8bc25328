/* Reading single values, in each way that editors and exporters spell them. */
#include "tool/json/parsing.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <string.h>

const form a_text = {.kind = FORM_TEXT};
const form a_name = {.kind = FORM_NAME};
const form a_name_or_null = {.kind = FORM_NAME, .flags = FORM_NULLABLE};
const form a_name_list = {FORM_LIST, .item = &a_name};
const form a_bool = {.kind = FORM_BOOL};
const form a_number = {FORM_NUMBER, .low = -DBL_MAX, .high = DBL_MAX};
const form an_amount = {FORM_NUMBER, .high = DBL_MAX};
const form a_positive_number = {FORM_NUMBER, FORM_ABOVE_LOW, .high = DBL_MAX};
const form a_unit = {FORM_NUMBER, FORM_FLOAT, .high = 1};
const form a_count = {FORM_NUMBER, FORM_WHOLE, .high = 1e9};
const form a_byte = {FORM_NUMBER, FORM_WHOLE, .high = 255};
const form an_id = {.kind = FORM_ID};
const form a_time = {FORM_TIME, .low = -DBL_MAX};
const form a_duration = {.kind = FORM_TIME};
const form a_positive_duration = {.kind = FORM_TIME, .flags = FORM_ABOVE_LOW};
const form a_vector = {.kind = FORM_VECTOR};

static const char comma_hint[] = "; write decimals with a point, not a comma";

static const char *hint_for(const cJSON *node)
{
    const char *comma = cJSON_IsString(node) ? strchr(node->valuestring, ',') : NULL;
    return comma && isdigit((unsigned char)comma[1]) ? comma_hint : "";
}

bool is_a_name(const char *text)
{
    return *text && strlen(text) <= UINT8_MAX;
}

static bool is_lenient(const loading *loading, const form *form)
{
    return loading->allow_invalid && (form->flags & FORM_LENIENT);
}

/* The number need not be finite. */
static bool number_in(const cJSON *node, double *number)
{
    *number = node->valuedouble;
    if (!cJSON_IsString(node))
        return cJSON_IsNumber(node);
    const char *end = scan_non_finite(skip_spaces(node->valuestring), number);
    return end ? !*skip_spaces(end) : parse_number(node->valuestring, number);
}

static const char *non_finite_hint(const form *form)
{
    return form->flags & FORM_LENIENT ? "; NaN and infinity need allow_invalid" : "";
}

static bool is_in_range(const form *form, double number)
{
    if (form->flags & FORM_FLOAT)
        number = fabs(number) <= FLT_MAX ? (float)number : NAN;
    if ((form->flags & FORM_WHOLE) && number != floor(number))
        return false;
    return (form->flags & FORM_ABOVE_LOW ? number > form->low : number >= form->low) &&
           number <= form->high;
}

static bool read_number(loading *loading, const form *form, const cJSON *node, value *out)
{
    bool is_number = number_in(node, &out->number);
    if (is_number && (is_lenient(loading, form) || is_in_range(form, out->number)))
        return true;
    const char *hint = is_number && !isfinite(out->number) ? non_finite_hint(form) : hint_for(node);
    const char *noun = form->flags & FORM_WHOLE ? "a whole number" : "a number";
    bool above = form->flags & FORM_ABOVE_LOW;
    spelled low = as_double(form->low);
    if (form->high < DBL_MAX)
        return unexpected(loading->document, node,
                          above ? "%s above %s and at most %s%s" : "%s from %s to %s%s", noun,
                          low.text, as_double(form->high).text, hint);
    if (form->low > -DBL_MAX)
        return unexpected(loading->document, node,
                          above ? "a finite number above %s%s" : "a finite number of %s or more%s",
                          low.text, hint);
    return unexpected(loading->document, node, "a finite number%s", hint);
}

static bool read_id(loading *loading, const cJSON *node, value *out)
{
    static const char two_to_the_53[] = "9007199254740992";
    double number;
    if (cJSON_IsString(node) && parse_unsigned(node->valuestring, &out->id))
        return true;
    bool is_number = number_in(node, &number) && isfinite(number);
    if (is_number && number < 0)
        return unexpected(loading->document, node, "no minus sign: ids and seeds are positive");
    if (!is_number || number != floor(number) || (cJSON_IsString(node) && number >= 0x1p53))
        return unexpected(loading->document, node, "a whole number below 2^64");
    size_t length;
    if (number > 0x1p53 ||
        (number == 0x1p53 &&
         !starts_with(source_of(loading->document, node, &length), two_to_the_53)))
        return mistake(loading->document, node,
                       "an id above 2^53 loses digits as a JSON number; put it in quotes");
    out->id = (uint64_t)number;
    return true;
}

static bool read_time(loading *loading, const form *form, const cJSON *node, value *out)
{
    spelled seconds = as_double(node->valuedouble);
    const char *written = cJSON_IsNumber(node)   ? seconds.text
                          : cJSON_IsString(node) ? node->valuestring
                                                 : "";
    double number;
    if (!parse_time(written, &out->ms)) {
        if (cJSON_IsNumber(node) || parse_number(written, &number))
            return unexpected(loading->document, node, "a time within the limit of %s seconds",
                              as_double((double)LONGEST_TIME_MS / 1000).text);
        return unexpected(loading->document, node, TIME_FORMS "%s", hint_for(node));
    }
    if (form->flags & FORM_ABOVE_LOW)
        return out->ms > 0 || unexpected(loading->document, node, "a time of at least 1 ms");
    return (double)out->ms >= form->low ||
           unexpected(loading->document, node, "a time of 0 or more");
}

static vector_parts parts_of(const cJSON *node)
{
    vector_parts parts = {0};
    if (cJSON_IsString(node))
        vector_add_text(&parts, node->valuestring);
    for (const cJSON *part = node->child; part; part = part->next) {
        double number = NAN; /* which Godot and JavaScript write as null */
        bool is_number = cJSON_IsNull(part) || number_in(part, &number);
        vector_add_part(&parts, part->string, is_number ? &number : NULL);
    }
    return parts;
}

static bool read_vector(loading *loading, const form *form, const cJSON *node, value *out)
{
    static const char expected[] = "two or three finite numbers, such as [1, 2.5, 0]";
    vector_parts parts = parts_of(node);
    bool is_direction = form->flags & FORM_FLOAT;
    vector_fault fault = vector_from(&parts, is_direction, &out->vector);
    if (fault == VECTOR_ROTATION)
        return unexpected(loading->document, node, ROTATION_ADVICE);
    if (fault)
        return unexpected(loading->document, node, "%s%s", expected,
                          fault == VECTOR_DECIMAL_COMMAS ? comma_hint : "");
    for (size_t i = 0; i < 3 && !is_lenient(loading, form); i++) {
        if (!isfinite(parts.values[i]))
            return unexpected(loading->document, node, "%s; its %c is %s%s", expected, "xyz"[i],
                              isnan(parts.values[i]) ? "null or NaN" : "infinite",
                              non_finite_hint(form));
        if (is_direction && fabs(parts.values[i]) > FLT_MAX)
            return unexpected(loading->document, node, "numbers that fit a float");
    }
    return true;
}

static bool read_bool(loading *loading, const cJSON *node, value *out)
{
    const char *word = cJSON_IsString(node) ? node->valuestring : "";
    out->flag = cJSON_IsTrue(node) || same_word(word, "true");
    return out->flag || cJSON_IsFalse(node) || same_word(word, "false") ||
           unexpected(loading->document, node, "true or false");
}

static bool read_text(loading *loading, const form *form, const cJSON *node, value *out)
{
    if (cJSON_IsNull(node) && (form->flags & FORM_NULLABLE))
        return true;
    if (!cJSON_IsString(node))
        return unexpected(loading->document, node, "%s in quotes",
                          form->kind == FORM_TEXT   ? "text"
                          : form->kind == FORM_NAME ? "a name"
                                                    : "a word");
    if (form->kind == FORM_WORD) {
        guess guess = {.typed = node->valuestring};
        out->word = find_word(form->words, &guess);
        return out->word >= 0 || unknown(loading->document, node, "word", &guess);
    }
    out->text = node->valuestring;
    return form->kind == FORM_TEXT || is_a_name(out->text) ||
           unexpected(loading->document, node, "a name of 1 to 255 bytes");
}

bool read_scalar(loading *loading, const form *form, const cJSON *node, value *out)
{
    switch (form->kind) {
    case FORM_BOOL:
        return read_bool(loading, node, out);
    case FORM_NUMBER:
        return read_number(loading, form, node, out);
    case FORM_ID:
        return read_id(loading, node, out);
    case FORM_TIME:
        return read_time(loading, form, node, out);
    case FORM_VECTOR:
        return read_vector(loading, form, node, out);
    default:
        return read_text(loading, form, node, out);
    }
}
