/* Reading single values, in each way that editors and exporters spell them. */
#include "support/form.h"

#include "support/numbers.h"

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

static bool number_in(const cJSON *node, bool lenient, double *number)
{
    *number = node->valuedouble;
    if (!cJSON_IsString(node))
        return cJSON_IsNumber(node) && isfinite(*number);
    const char *word = skip_spaces(node->valuestring);
    if (lenient && (same_word(word, "nan") || same_word(word, "infinity"))) {
        *number = same_word(word, "nan") ? NAN : *word == '-' ? -INFINITY : INFINITY;
        return true;
    }
    return parse_number(word, number);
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
    bool lenient = is_lenient(loading, form);
    if (number_in(node, lenient, &out->number) && (lenient || is_in_range(form, out->number)))
        return true;
    const char *noun = form->flags & FORM_WHOLE ? "a whole number" : "a number";
    bool above = form->flags & FORM_ABOVE_LOW;
    spelled low = as_double(form->low);
    if (form->high < DBL_MAX)
        return unexpected(loading->document, node,
                          above ? "%s above %s and at most %s%s" : "%s from %s to %s%s", noun,
                          low.text, as_double(form->high).text, hint_for(node));
    if (form->low > -DBL_MAX)
        return unexpected(loading->document, node,
                          above ? "a finite number above %s%s" : "a finite number of %s or more%s",
                          low.text, hint_for(node));
    return unexpected(loading->document, node, "a finite number%s", hint_for(node));
}

static bool read_id(loading *loading, const cJSON *node, value *out)
{
    static const char two_to_the_53[] = "9007199254740992";
    double number;
    if (cJSON_IsString(node) && parse_unsigned(node->valuestring, &out->id))
        return true;
    if (!number_in(node, false, &number) || number < 0 || number != floor(number) ||
        (cJSON_IsString(node) && number >= 0x1p53))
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

/* Each of these returns how many parts there were, or 0 if one is not a number. */
static size_t parts_in_list(const cJSON *node, bool lenient, double parts[3])
{
    size_t count = 0;
    for (const cJSON *part = node->child; part; part = part->next) {
        if (!number_in(part, lenient, &parts[count++ % 3]))
            return 0;
    }
    return count;
}

static size_t parts_in_object(const cJSON *node, bool lenient, double parts[3])
{
    static const char *const axes[] = {"x", "y", "z"};
    size_t given[3] = {0};
    for (const cJSON *part = node->child; part; part = part->next) {
        for (size_t axis = 0; axis < 3; axis++) {
            if (same_word(part->string, axes[axis]) && !cJSON_IsNull(part) &&
                (given[axis]++ || !number_in(part, lenient, &parts[axis])))
                return 0;
        }
    }
    return given[0] && given[1] ? 3 : 0;
}

/* "(1, 2, 3)" as Unity and Godot print it, or "X=1 Y=2 Z=3" as Unreal does. */
static size_t parts_in_text(const char *text, double parts[3])
{
    text = skip_spaces(text);
    bool bracketed = *text == '(';
    size_t count = 0, tight_commas = 0, other_gaps = 0;
    for (text = skip_spaces(text + bracketed); *text && *text != ')'; count++) {
        if (count < 3 && tolower((unsigned char)*text) == "xyz"[count] &&
            *skip_spaces(text + 1) == '=')
            text = skip_spaces(skip_spaces(text + 1) + 1);
        const char *end = scan_number(text, &parts[count % 3]);
        if (!end || !isfinite(parts[count % 3]))
            return 0;
        text = skip_spaces(end);
        text = skip_spaces(text + (*text == ','));
        bool is_last = !*text || *text == ')';
        bool is_bare_comma = *end == ',' && text == end + 1;
        if (!is_last && text == end)
            return 0;
        tight_commas += is_bare_comma && isdigit((unsigned char)*text);
        other_gaps += !is_last && !is_bare_comma;
    }
    if (bracketed != (*text == ')') || *skip_spaces(text + bracketed))
        return 0;
    return tight_commas && other_gaps ? SIZE_MAX : count; /* as in "(1,5, 2)" */
}

static bool read_vector(loading *loading, const form *form, const cJSON *node, value *out)
{
    double parts[3] = {0};
    bool lenient = is_lenient(loading, form);
    size_t count = cJSON_IsArray(node)    ? parts_in_list(node, lenient, parts)
                   : cJSON_IsObject(node) ? parts_in_object(node, lenient, parts)
                   : cJSON_IsString(node) ? parts_in_text(node->valuestring, parts)
                                          : 0;
    out->vector = (ie_vector){parts[0], parts[1], parts[2]};
    if (count != 2 && count != 3)
        return unexpected(loading->document, node,
                          "two or three finite numbers, such as [1, 2.5, 0]%s",
                          count > 3 ? comma_hint : hint_for(node));
    if ((form->flags & FORM_FLOAT) && !lenient &&
        fmax(fabs(parts[0]), fmax(fabs(parts[1]), fabs(parts[2]))) > FLT_MAX)
        return unexpected(loading->document, node, "numbers that fit a float");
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
