#include "support/unit.h"
#include "tool/json/json.h"

#include <math.h>

static void assert_wrote(json_writer *json, const char *wanted)
{
    json_end(json);
    assert_string_equal(text_string(json->out), wanted);
    text_free(json->out);
}

TEST(every_kind_of_value_is_written_so_that_it_reads_back)
{
    json_writer json = {.out = &(text){0}};
    json_object(&json, NULL);
    json_string(&json, "a\"b", "c\n");
    json_list(&json, "all");
    json_string(&json, NULL, NULL);
    json_int(&json, NULL, INT64_MIN);
    json_id(&json, NULL, UINT64_MAX);
    json_float(&json, NULL, 0.1F);
    json_double(&json, NULL, -INFINITY);
    json_bool(&json, NULL, true);
    assert_wrote(&json, "{\"a\\\"b\":\"c\\u000a\",\"all\":[null,-9223372036854775808,"
                        "\"18446744073709551615\",0.1,\"-Infinity\",true]}\n");
}

TEST(a_new_line_is_indented_by_depth_and_only_comes_before_an_item)
{
    json_writer json = {.out = &(text){0}, .spaced = true, .indent = 2, .outdent = 1};
    json_object(&json, NULL);
    json_list(&json, "none");
    json_close(json_newline(&json));
    json_list(json_newline(&json), "some");
    json_count(json_newline(&json), NULL, 1);
    json_count(&json, NULL, 2);
    json_close_below(&json);
    assert_wrote(&json, "{\"none\": [],\n \"some\": [\n   1, 2\n ]}\n");
}

TEST(an_item_that_would_pass_the_width_begins_a_line)
{
    json_writer json = {.out = &(text){0}, .spaced = true, .indent = 1, .width = 16};
    json_strings(&json, NULL, (const char *[]){"one", "two", "three", "four"}, 4);
    assert_wrote(&json, "[\"one\", \"two\",\n \"three\",\n \"four\"]\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_is_written_so_that_it_reads_back),
        cmocka_unit_test(a_new_line_is_indented_by_depth_and_only_comes_before_an_item),
        cmocka_unit_test(an_item_that_would_pass_the_width_begins_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
