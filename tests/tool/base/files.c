/* Editing JSON in place, and the list of the files that a command uses. */
#include "support/unit.h"
#include "tool/base/base.h"
#include "tool/json/json.h"

#include <stdlib.h>

static void assert_edit(const char *before, const char *after)
{
    const json_key path[] = {
        {"map", false}, {"states", false}, {"Search", true}, {"linger", false}, {0}};
    text problem = {0};
    document file = {.name = "game.json", .problem = &problem};
    text_put(&file.source, before);
    assert_true(document_parse(&file) && json_set(&file, path, "2"));
    assert_string_equal(text_string(&file.source), after);
    assert_int_equal(json_at(file.root, path)->valueint, 2);
    document_free(&file);
}

TEST(an_edit_makes_the_objects_on_its_way)
{
    assert_edit("{}", "{\"map\": {\"states\": {\"Search\": {\"linger\": 2}}}}");
    assert_edit("{\"Map\":{\"states\":[]}}", "{\"Map\":{\"states\":{\"Search\":{\"linger\":2}}}}");
    assert_edit("{\"map\": {\"states\": {\n  \"search\": {}\n}}}",
                "{\"map\": {\"states\": {\n  \"search\": {},\n  \"Search\": {\"linger\": 2}\n}}}");
}

TEST(each_file_that_was_read_is_listed_once)
{
    text problem = {0};
    arena arena = {0};
    path_list read = {0};
    used_files_start();
    assert_true(use_file("Makefile", USE_INPUT, &problem));
    assert_true(use_file("no/report", USE_OUTPUT, &problem));
    assert_true(use_file("no/golden.jsonl", USE_GOLDEN, &problem));
    assert_true(use_file("Makefile", USE_INPUT, &problem));
    list_files_read(&arena, &read);
    used_files_end();
    assert_int_equal(read.count, 2);
    assert_string_equal(read.items[0], "Makefile");
    assert_string_equal(read.items[1], "no/golden.jsonl");
    free(read.items);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_makes_the_objects_on_its_way),
        cmocka_unit_test(each_file_that_was_read_is_listed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
