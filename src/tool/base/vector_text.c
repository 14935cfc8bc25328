#include "tool/base/base.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { LONGEST_WORD = 40 };

static bool is_any_of(const char *word, const char *const *words)
{
    while (*words && !same_word(word, *words))
        words++;
    return *words;
}

static bool holds_any_of(const char *word, const char *const *pieces)
{
    while (*pieces && !strstr(word, *pieces))
        pieces++;
    return *pieces;
}

void vector_add_part(vector_parts *parts, const char *label, const double *number)
{
    static const char *const axes[] = {"x", "y", "z", "w"};
    static const char *const angles[] = {"pitch", "yaw", "roll", "p", "r", NULL};
    static const char *const marks[] = {"order", "isEuler", "isQuaternion", NULL};
    size_t axis = label ? 0 : parts->unlabelled++;
    while (label && axis < 4 && !same_word(label, axes[axis]))
        axis++;
    if (label && axis == 4) {
        parts->has_angle |= is_any_of(label, angles);
        parts->is_named_rotation |= is_any_of(label, marks);
    }
    if (axis >= 4)
        return;
    parts->malformed |= (!number && !(label && axis == 3)) || (parts->given >> axis & 1);
    parts->given |= 1U << axis;
    parts->values[axis] = number ? *number : NAN;
}

/* Copies the word that the text begins with, in lower case, and returns what follows it. */
static const char *scan_word(const char *text, const char *joiners, char word[LONGEST_WORD])
{
    size_t length = 0;
    if (isalpha((unsigned char)*text) || *text == '_') {
        for (; length < LONGEST_WORD - 1 && *text &&
               (isalnum((unsigned char)*text) || strchr(joiners, *text));
             text++)
            word[length++] = (char)tolower((unsigned char)*text);
    }
    word[length] = '\0';
    return skip_spaces(text);
}

/* Passes the opening brackets and the type's name, and notes the brackets that must close. */
static const char *scan_opening(const char *text, char name[LONGEST_WORD], char closers[4])
{
    static const char opening[] = "([{<", closing[] = ")]}>";
    for (size_t depth = 0; depth < 3; depth++) {
        char word[LONGEST_WORD];
        double number;
        const char *at = scan_word(starts_with(text, "new ") ? text + 4 : text, "_.:", word);
        const char *bracket = *at ? strchr(opening, *at) : NULL;
        if (!bracket || scan_non_finite(text, &number))
            break;
        if (*word)
            memcpy(name, word, LONGEST_WORD);
        closers[depth] = closing[bracket - opening];
        text = skip_spaces(at + 1);
    }
    return text;
}

/* A number, with any label before it and any f after it. NULL if there is none. */
static const char *scan_part(vector_parts *parts, const char *text)
{
    char label[LONGEST_WORD];
    const char *sign = scan_word(text, "_", label);
    bool labelled = *label && (*sign == '=' || *sign == ':');
    text = labelled ? skip_spaces(sign + 1) : text;
    double number;
    const char *end = scan_non_finite(text, &number);
    if (!end && !(end = scan_number(text, &number)))
        return NULL;
    /* In "X=1 2 3", the 2 is y. */
    if (labelled && same_word(label, (char[]){"xyz"[parts->unlabelled % 3], '\0'}) &&
        parts->unlabelled < 3 && parts->given == (1U << parts->unlabelled) - 1)
        labelled = false;
    vector_add_part(parts, labelled ? label : NULL, &number);
    return end + (*end == 'f' || *end == 'F');
}

/* Returns what follows the last part, or NULL. */
static const char *scan_parts(vector_parts *parts, const char *text)
{
    bool tight_comma = false, other_gap = false;
    for (bool is_last = false; !is_last;) {
        const char *end = scan_part(parts, text);
        if (!end)
            return NULL;
        text = skip_spaces(end);
        text = skip_spaces(text + (*text == ','));
        is_last = !*text || strchr(")]}>", *text);
        if (!is_last && text == end)
            return NULL;
        bool is_bare_comma = *end == ',' && text == end + 1;
        tight_comma |= is_bare_comma && isdigit((unsigned char)*text);
        other_gap |= !is_last && !is_bare_comma;
        parts->has_mixed_commas = tight_comma && other_gap; /* as in "(1,5, 2)" */
    }
    return text;
}

void vector_add_text(vector_parts *parts, const char *text)
{
    static const char *const rotations[] = {"quat",   "euler", "rot", "angle",
                                            "cframe", "basis", NULL};
    static const char *const vectors[] = {"vec", "float", "double", "int", NULL};
    char name[LONGEST_WORD] = "", closers[4] = "";
    text = scan_parts(parts, scan_opening(skip_spaces(text), name, closers));
    for (size_t depth = strlen(closers); text && depth > 0; depth--)
        text = *text == closers[depth - 1] ? skip_spaces(text + 1) : NULL;
    parts->malformed |= !text || *text;
    if (holds_any_of(name, rotations) || same_text(name, "r"))
        parts->is_named_rotation = parts->malformed = true;
    else if (same_text(name, "v")) /* Unreal's compact form leaves out the parts that are 0 */
        parts->given |= PART_X | PART_Y | PART_Z;
    else if (*name)
        parts->malformed |= !holds_any_of(name, vectors) ||
                            (strchr(name, '3') && !strchr(name, '2') && !(parts->given & PART_Z));
}

static bool is_a_rotation(const vector_parts *parts, bool is_direction)
{
    const double *v = parts->values;
    if (parts->is_named_rotation && (is_direction || parts->malformed))
        return true;
    if (!(parts->given & PART_W) || parts->unlabelled > 4)
        return parts->has_angle && !(parts->given & PART_X);
    /* The margin allows for parts that were printed with one decimal. */
    bool is_unit = fabs(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + v[3] * v[3] - 1) < 0.2;
    if (parts->unlabelled == 4)
        return is_unit;
    /* A position may be homogeneous, but a direction with a w of 0 may be half a turn. */
    return is_direction || (is_unit && v[3] != 0 && v[3] != 1);
}

static bool has_fraction(const vector_parts *parts)
{
    size_t i = 0;
    while (i < 4 && parts->values[i] == floor(parts->values[i]))
        i++;
    return i < 4;
}

vector_fault vector_from(const vector_parts *parts, bool is_direction, ie_vector *vector)
{
    *vector = (ie_vector){parts->values[0], parts->values[1], parts->values[2]};
    if (parts->has_mixed_commas)
        return VECTOR_DECIMAL_COMMAS;
    if (is_a_rotation(parts, is_direction))
        return VECTOR_ROTATION;
    if (parts->unlabelled > 3)
        return has_fraction(parts) ? VECTOR_MALFORMED : VECTOR_DECIMAL_COMMAS;
    return parts->malformed || (parts->given & (PART_X | PART_Y)) != (PART_X | PART_Y)
               ? VECTOR_MALFORMED
               : VECTOR_FINE;
}
