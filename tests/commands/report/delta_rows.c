#include "commands/report/report.h"
#include "support/unit.h"

TEST(a_row_is_written_as_only_what_changed)
{
    const struct {
        double number;
        const char *words, *written;
    } rows[] = {{NAN, NULL, "0"},
                {1.5, "12 degrees off forward", "5,1.5,\"12 degrees off forward\""},
                {1.5, "13 degrees off forward", "4,[0,\"13\"]"},
                {2, "13 degrees off forward", "1,2"},
                {2, "13 degrees off forward now", "4,\"13 degrees off forward now\""},
                {INFINITY, NULL, "5,null,null"}};
    last_row last = {0};
    row_writer writer = {.last = &last};
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        text out = {0};
        set_number(&writer, 0, rows[i].number);
        set_words(&writer, 2, rows[i].words);
        write_row(&(json_writer){.out = &out}, &writer);
        assert_string_equal(text_string(&out), rows[i].written);
        text_free(&out);
    }
    last_row_free(&last);
    row_writer_free(&writer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_is_written_as_only_what_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
