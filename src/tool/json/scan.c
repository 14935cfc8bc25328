#include "lib/borrowed.h"
#include "tool/json/parsing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct scanner {
    char *text, *at, *end;
    const char *fault;
    size_t values, wanted;
    json_place found;
    non_finite_list *non_finite;
} scanner;

static bool stop(scanner *s, const char *fault)
{
    uint32_t code;
    if (s->at == s->end)
        fault =
            "the text ends too soon: a closing bracket or brace is missing, or it was cut short";
    else if (ie_utf8_decode(s->at, &code) && code >= 0x2018 && code <= 0x201e)
        fault = "this is a curly quote; JSON needs straight ones (\")";
    else if (*s->at == '#')
        fault = "a comment begins with //, not #";
    s->fault = s->fault ? s->fault : fault;
    return false;
}

static void blank_until(scanner *s, const char *end)
{
    for (; s->at < end; s->at++)
        *s->at = *s->at == '\n' ? '\n' : ' ';
}

const char *json_skip_comments(const char *text)
{
    for (;;) {
        text = skip_spaces(text);
        const char *close = text[0] == '/' && text[1] == '*' ? strstr(text + 2, "*/") : NULL;
        if (close)
            text = close + 2;
        else if (text[0] == '/' && text[1] == '/')
            text += strcspn(text, "\r\n");
        else if (text[0] == '\xc2' && text[1] == '\xa0')
            text += 2; /* a no-break space, pasted from a page or a chat */
        else
            return text;
    }
}

static void skip_blanks(scanner *s)
{
    blank_until(s, json_skip_comments(s->at));
    if (s->at[0] == '/' && s->at[1] == '*')
        stop(s, "this comment is never closed");
}

/* The four digits of a \u escape; -1 if there is none. */
static long escaped_unit(const char *at)
{
    char digits[5] = {0};
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)at[2 + i]))
            return -1;
        digits[i] = at[2 + i];
    }
    return strtol(digits, NULL, 16);
}

size_t json_unicode_escape(const char *at, uint32_t *code)
{
    long unit = escaped_unit(at);
    *code = (uint32_t)unit;
    if (unit < 0xd800 || unit >= 0xe000)
        return unit > 0 ? 6 : 0;
    long low = escaped_unit(at + 6);
    *code = (uint32_t)(0x10000 + (unit - 0xd800) * 1024 + (low - 0xdc00));
    return unit < 0xdc00 && low >= 0xdc00 && low < 0xe000 ? 12 : 0;
}

static bool scan_escape(scanner *s)
{
    uint32_t code;
    size_t length =
        s->at[1] && strchr("\"\\/bfnrt", s->at[1]) ? 2 : json_unicode_escape(s->at, &code);
    s->at += length;
    if (length)
        return true;
    if (escaped_unit(s->at) >= 0)
        return stop(s, "text may hold neither \\u0000 nor half of a surrogate pair");
    return stop(s, "this is not a JSON escape; write a backslash as \\\\, or use / in a path");
}

static bool scan_string(scanner *s)
{
    char *opening = s->at++;
    while (*s->at != '"') {
        uint32_t code;
        size_t length = ie_utf8_decode(s->at, &code);
        if (length == 0)
            return stop(s, "this is not UTF-8; save the file as UTF-8 or UTF-16");
        if (code == '\n' || code == '\r' || s->at == s->end) {
            s->at = opening;
            return stop(s, "this string is never closed");
        }
        if (code < 0x20)
            return stop(s, "a string may not hold a control character; write a tab as \\t");
        if (code != '\\')
            s->at += length;
        else if (!scan_escape(s))
            return false;
    }
    s->at++;
    return true;
}

static bool scan_digits(scanner *s)
{
    if (!isdigit((unsigned char)*s->at))
        return stop(s, "expected a digit");
    while (isdigit((unsigned char)*s->at))
        s->at++;
    return true;
}

static bool scan_json_number(scanner *s)
{
    enum { LONGEST = 63 }; /* cJSON reads no further */
    char *start = s->at;
    s->at += *s->at == '-';
    if (!scan_digits(s))
        return false;
    if (*s->at == '.') {
        s->at++;
        if (!scan_digits(s))
            return false;
    }
    if (*s->at == 'e' || *s->at == 'E') {
        s->at += 1 + (s->at[1] == '-' || s->at[1] == '+');
        if (!scan_digits(s))
            return false;
    }
    if (s->at - start <= LONGEST)
        return true;
    s->at = start;
    return stop(s, "this number is too long");
}

/* Python and PowerShell print True and False. */
static bool scan_word(scanner *s)
{
    static const char *const words[] = {"true", "false", "null"};
    char word[8] = {0};
    size_t length = 0;
    for (; length < sizeof word - 1 && isalpha((unsigned char)s->at[length]); length++)
        word[length] = (char)tolower((unsigned char)s->at[length]);
    for (size_t i = 0; i < 3; i++) {
        if (strcmp(word, words[i]) == 0) {
            memcpy(s->at, word, length);
            s->at += length;
            return true;
        }
    }
    if (*s->at == '.')
        return stop(s, "a number needs a digit before its point, as in 0.5");
    return stop(s, length || *s->at == '\'' ? "text needs double quotes (\")" : "expected a value");
}

static bool scan_value(scanner *s, const char *key, int depth);

static bool scan_member(scanner *s, int depth)
{
    const char *key = s->at;
    if (isdigit((unsigned char)*key) && key[-1] == ',' && isdigit((unsigned char)key[-2]))
        return stop(s, "this looks like a decimal comma; write a point, as in 1.5");
    if (*key != '"')
        return stop(s, "expected a key in double quotes (\")");
    if (!scan_string(s))
        return false;
    skip_blanks(s);
    if (*s->at != ':')
        return stop(s, "expected a colon after the key");
    s->at++;
    skip_blanks(s);
    return scan_value(s, key, depth);
}

static bool scan_items(scanner *s, int depth)
{
    char closer = *s->at == '{' ? '}' : ']';
    if (depth > DEEPEST_JSON)
        return stop(s, "brackets are nested deeper than the limit of 64");
    s->at++;
    skip_blanks(s);
    while (*s->at != closer) {
        if (!(closer == '}' ? scan_member(s, depth) : scan_value(s, s->at, depth)))
            return false;
        skip_blanks(s);
        if (*s->at == closer)
            break;
        if (*s->at != ',')
            return stop(s, closer == '}' ? "expected a comma or }" : "expected a comma or ]");
        char *comma = s->at++;
        skip_blanks(s);
        if (*s->at == closer)
            *comma = ' ';
    }
    s->at++;
    return true;
}

static bool scan_by_kind(scanner *s, int depth)
{
    if (*s->at == '{' || *s->at == '[')
        return scan_items(s, depth + 1);
    if (*s->at == '"')
        return scan_string(s);
    double value;
    const char *end = s->non_finite ? scan_non_finite(s->at, &value) : NULL;
    if (end) {
        APPEND(*s->non_finite) = (non_finite){s->values - 1, value};
        while (s->at < end)
            *s->at++ = '0';
        return true;
    }
    return *s->at == '-' || isdigit((unsigned char)*s->at) ? scan_json_number(s) : scan_word(s);
}

/* False at a fault, and also once the wanted value is found, since either ends the scan. */
static bool scan_value(scanner *s, const char *key, int depth)
{
    const char *start = s->at;
    bool wanted = s->values++ == s->wanted;
    bool scanned = scan_by_kind(s, depth);
    if (wanted)
        s->found = (json_place){(size_t)(key - s->text), (size_t)(start - s->text),
                                (size_t)(s->at - s->text)};
    return scanned && !wanted;
}

/* NULL if the text begins as JSON does. A log's line may begin with [ too. */
static const char *why_not_json(const char *text)
{
    if (strchr("{#/", *text) || (*text == '[' && strchr("[]{\"", *skip_spaces(text + 1))))
        return NULL;
    size_t cell = strcspn(text, ",;\t{[:\r\n");
    return text[cell] && strchr(",;\t", text[cell])
               ? "this is not JSON; it looks like CSV, which interest does not read"
               : "this is not JSON that interest reads, which begins with {";
}

const char *json_clean(char *text, size_t size, non_finite_list *list, size_t *offset)
{
    scanner s = {text, text, text + size, .wanted = SIZE_MAX, .non_finite = list};
    skip_blanks(&s);
    if (!s.fault)
        s.fault = s.at == s.end ? "the file is empty" : why_not_json(s.at);
    if (!s.fault && scan_value(&s, s.at, 0))
        skip_blanks(&s);
    if (!s.fault && s.at != s.end)
        s.fault = "there is more text after the closing brace";
    *offset = (size_t)(s.at - text);
    return s.fault;
}

json_place json_find_value(char *clean_text, size_t size, size_t number)
{
    scanner s = {.text = clean_text, .at = clean_text, .end = clean_text + size, .wanted = number};
    skip_blanks(&s);
    scan_value(&s, s.at, 0);
    return s.found;
}
