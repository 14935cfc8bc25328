#include "tool/base/base.h"

#include <string.h>

/* The special characters go to `escape`, and the rest through text_print(). */
static void put_escaped(text *out, const char *string, const char *special,
                        void (*escape)(text *, char))
{
    while (*string) {
        size_t plain = strcspn(string, special);
        text_print(out, "%.*s", (int)plain, string);
        string += plain;
        if (*string)
            escape(out, *string++);
    }
}

static void escape_for_xml(text *out, char c)
{
    const char *entity = c == '<'   ? "&lt;"
                         : c == '>' ? "&gt;"
                         : c == '&' ? "&amp;"
                         : c == '"' ? "&quot;"
                                    : "&#39;";
    text_put(out, c == '\n' ? "\n" : entity);
}

void put_xml(text *out, const char *string)
{
    text escaped = {0};
    put_escaped(&escaped, string, "<>&\"'\n", escape_for_xml);
    /* XML has no way to write U+FFFE and U+FFFF, so they become U+FFFD. */
    for (size_t i = 2; i < escaped.size; i++) {
        if (memcmp(escaped.bytes + i - 2, "\xef\xbf", 2) == 0 && (escaped.bytes[i] & 0xfe) == 0xbe)
            escaped.bytes[i] = '\xbd';
    }
    text_add(out, escaped.bytes, escaped.size);
    text_free(&escaped);
}

static void escape_for_csv(text *out, char c)
{
    text_put(out, c == '"' ? "\"\"" : "\n");
}

void put_csv(text *out, const char *string)
{
    const char *first = string + strspn(string, " ");
    bool formula = *first && strchr("=+-@", *first);
    const char *quote = strpbrk(string, ",;\"\n") ? "\"" : "";
    text_put(out, quote);
    text_put(out, formula ? "'" : "");
    put_escaped(out, string, "\"\n", escape_for_csv);
    text_put(out, quote);
}

static void escape_with_backslash(text *out, char c)
{
    text_print(out, "\\%c", c);
}

void put_markdown(text *out, const char *string)
{
    put_escaped(out, string, "\\`*_[]<>|&~#$@", escape_with_backslash);
}

static void escape_for_shell(text *out, char c)
{
    text_print(out, "'\\%c'", c);
}

void put_shell(text *out, const char *string)
{
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    const char *quote = !*string || string[strspn(string, safe)] ? "'" : "";
    text_put(out, quote);
    put_escaped(out, string, "'", escape_for_shell);
    text_put(out, quote);
}
