/* Whatever bytes a name holds, it stays one line of text. */
#include "support/unit.h"
#include "tool/base/base.h"

#include <string.h>

TEST(only_the_formats_own_line_breaks_come_out_as_such)
{
    text out = {0};
    text_print(&out, "%s\n%s\n", "a\nb", "\n");
    assert_string_equal(text_string(&out), "a\\x0ab\n\\x0a\n");
    text_free(&out);
}

TEST(every_byte_that_is_not_printable_comes_out_as_its_own_escape)
{
    for (unsigned byte = 1; byte <= 0xff; byte++) {
        text out = {0};
        char wanted[16];
        snprintf(wanted, sizeof wanted, byte >= ' ' && byte <= '~' ? "<%c>\n" : "<\\x%02x>\n",
                 byte);
        text_print(&out, "<%c>\n", byte);
        assert_string_equal(text_string(&out), wanted);
        text_free(&out);
    }
}

TEST(text_of_any_length_is_printed_whole)
{
    for (int width = 505; width < 520; width++) {
        text out = {0};
        text_print(&out, "%*s\n", width, "\n");
        assert_int_equal(strspn(text_string(&out), " "), width - 1);
        assert_string_equal(text_string(&out) + width - 1, "\\x0a\n");
        text_free(&out);
    }
}

TEST(a_malformed_byte_cannot_begin_a_new_row_of_a_spreadsheet)
{
    text out = {0};
    put_csv(&out, "a\xff=1+1");
    assert_string_equal(text_string(&out), "a\\xff=1+1");
    text_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_formats_own_line_breaks_come_out_as_such),
        cmocka_unit_test(every_byte_that_is_not_printable_comes_out_as_its_own_escape),
        cmocka_unit_test(text_of_any_length_is_printed_whole),
        cmocka_unit_test(a_malformed_byte_cannot_begin_a_new_row_of_a_spreadsheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
