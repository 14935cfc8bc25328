/*
 * A run agrees with its own trace, at every detail and through every window. For a longer search:
 * SEEDS=5000 build/tests/commands/diff/own_traces
 */
#include "support/random.h"
#include "support/random_runs.h"
#include "support/unit.h"
#include "tool/options/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { NO_TROUBLE = -1 };

static char folder[64];
static bool has_failed;
static uint64_t first_seed = 0, seeds = 30, seed_in_hand;
static arena room;

PRINTF_LIKE(1) static char *words(const char *format, ...)
{
    text made = {0};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&made, format, arguments);
    va_end(arguments);
    char *kept = arena_text(&room, text_string(&made), made.size);
    text_free(&made);
    return kept;
}

static char *contents_of(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    char *bytes = arena_allocate(&room, size + 1, 1);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_int_equal(fread(bytes, 1, size, file), size);
    fclose(file);
    return bytes;
}

static void save(const char *path, text *contents)
{
    assert_true(write_file(path, contents->bytes, contents->size, &(text){0}));
    text_free(contents);
}

static void require(bool holds, const char *what)
{
    has_failed = !holds;
    if (!holds)
        fail_msg("seed %" PRIu64 " in %s: %s", seed_in_hand, folder, what);
}

/* Runs the command, whose words are parted by spaces, and returns what it writes to `path`. */
static char *run_into(const char *path, int status, const char *line)
{
    char *argv[32] = {"interest"}, *rest = words("%s -o %s", line, path);
    int count = 1;
    while ((argv[count] = strtok(count == 1 ? rest : NULL, " ")))
        count++;
    int errors = dup(STDERR_FILENO);
    FILE *log = fopen("err", "wb");
    dup2(fileno(log), STDERR_FILENO);
    int found = interest_main(count, argv);
    dup2(errors, STDERR_FILENO);
    close(errors);
    fclose(log);
    if (status == NO_TROUBLE ? found == EXIT_TROUBLE : found != status)
        require(false, words("exit %d: interest %s: %s", found, line, contents_of("err")));
    return contents_of(path);
}

/* A trace of changes cannot count a window's steps, or order the unwritten ones among its notes. */
static char *sorted_without_the_end(char *trace)
{
    ARRAY(char *) lines = {0};
    for (char *line = strtok(trace, "\n"); line; line = strtok(NULL, "\n"))
        APPEND(lines) = line;
    sort(lines.items, --lines.count, sizeof *lines.items, by_text);
    char *sorted = "";
    EACH (char *, line, lines)
        sorted = words("%s%s", sorted, *line);
    free(lines.items);
    return sorted;
}

static void require_same_output(const char *line, const char *other, bool of_changes)
{
    char *outputs[] = {run_into("one", EXIT_FINE, line), run_into("other", EXIT_FINE, other)};
    for (size_t i = 0; i < 2 && of_changes; i++)
        outputs[i] = sorted_without_the_end(outputs[i]);
    require(same_text(outputs[0], outputs[1]), words("`%s` is not `%s`", line, other));
}

/* A bound that is left open has no option. */
typedef struct random_window {
    int64_t from_ms, to_ms;
    bool has_from, has_to;
    size_t part;
    const char *observer;
} random_window;

static random_window narrow(random_window window, const run_shape *shape, uint64_t *seed)
{
    /* A trace does not know those who were never in its window. */
    bool has_everyone = !window.has_from && !window.has_to && !window.part && !window.observer;
    if (has_everyone && random_below(seed, 3) == 0)
        window.observer = shape->names.items[random_below(seed, shape->names.count)];
    size_t steps = (size_t)(window.to_ms - window.from_ms) / 50;
    if (random_below(seed, 2)) {
        window.from_ms += (int64_t)random_below(seed, steps / 2 + 1) * 50;
        window.has_from = true;
    }
    if (random_below(seed, 2)) {
        window.to_ms -= (int64_t)random_below(seed, steps / 2 + 1) * 50;
        window.has_to = true;
    }
    if (!window.part && random_below(seed, 3) == 0)
        window.part = 1 + random_below(seed, shape->parts);
    return window;
}

static const char *options_for(random_window window)
{
    return words("%s%s%s%s",
                 window.has_from ? words(" --from %s", as_seconds(window.from_ms).text) : "",
                 window.has_to ? words(" --to %s", as_seconds(window.to_ms).text) : "",
                 window.part ? words(" --part %zu", window.part) : "",
                 window.observer ? words(" --observer %s", window.observer) : "");
}

static void check_pipe(void)
{
    FILE *pipe = popen("cat trace.jsonl", "r"); // NOLINT(cert-env33-c): a fixed command
    assert_non_null(pipe);
    require_same_output("replay trace.jsonl --format csv",
                        words("replay /dev/fd/%d --format csv", fileno(pipe)), false);
    pclose(pipe);
}

/* Beyond its window, nothing is compared. An empty trace has nothing in common with the run. */
static void require_no_difference(const char *trace, const char *run, const char *made)
{
    const char *found = run_into("out", NO_TROUBLE, words("diff %s %s --format json", trace, run));
    require(strstr(found, "\"spans\": []") && strstr(found, "\"first_difference\": null") &&
                !strstr(found, "{\"agent\""),
            words("%s, from `%s`, differs", trace, made));
}

/* As release 1.0 would have written the trace. */
static void save_without_coverage(const char *path, char *trace)
{
    text kept = {0};
    for (char *line = strtok(trace, "\n"); line; line = strtok(NULL, "\n")) {
        char *others = strstr(line, ",\"others\":");
        if (others)
            memcpy(others, "}", sizeof "}");
        if (!strstr(line, "\"covers\"") && !strstr(line, "st_step\""))
            text_print(&kept, "%s\n", line);
    }
    save(path, &kept);
}

static void check_trace(const char *run, const char *detail, random_window outer,
                        random_window inner)
{
    const char *as_trace = words("--format jsonl --detail %s", detail);
    const char *window = options_for(outer), *smaller = options_for(inner);
    const char *made = words("replay %s %s%s", run, as_trace, window);
    char *trace = run_into("trace.jsonl", EXIT_FINE, made);
    run_into("out", EXIT_FINE, "audit trace.jsonl");
    /* Within the window, all of it is compared. */
    run_into("out", EXIT_FINE, words("diff %s trace.jsonl --strict%s", run, window));
    require_no_difference("trace.jsonl", run, made);
    if (ends_with(run, ".json")) {
        save_without_coverage("old.jsonl", trace);
        require_no_difference("old.jsonl", run, made);
    }
    check_pipe();
    /* A trace of changes cannot tell when, or how often, anyone stepped within a window. */
    const char *whole = same_text(detail, "changes") ? "whole.jsonl" : run;
    if (whole != run) {
        run_into(whole, EXIT_FINE, words("replay %s %s", run, as_trace));
        run_into("trace.jsonl", EXIT_FINE, words("replay %s %s%s", whole, as_trace, window));
    }
    require_same_output(words("replay %s %s%s", whole, as_trace, smaller),
                        words("replay trace.jsonl %s%s", as_trace, smaller), whole != run);
    run_into("out", EXIT_FINE, words("diff %s other --strict%s", run, smaller));
}

/* Each seed has one detail, and every other one a window. */
static void check_run(const char *run, run_shape shape)
{
    static const char *const details[] = {"changes", "steps", "changes",
                                          "inputs",  "full",  "frames"};
    uint64_t seed = seed_in_hand;
    random_window outer = {.from_ms = shape.from_ms, .to_ms = shape.to_ms};
    if (random_below(&seed, 4))
        outer = narrow(outer, &shape, &seed);
    check_trace(run, details[seed_in_hand % COUNT_OF(details)], outer,
                narrow(outer, &shape, &seed));
    free(shape.names.items);
    arena_free(&room);
}

TEST(a_scenario_agrees_with_its_traces)
{
    for (seed_in_hand = first_seed; seed_in_hand < first_seed + seeds; seed_in_hand++) {
        text scenario = {0};
        run_shape shape = write_random_scenario(&scenario, seed_in_hand);
        save("run.json", &scenario);
        check_run("run.json", shape);
    }
}

static run_shape record_peer(const char *path, peer peer)
{
    text recording = {0};
    run_shape shape = write_random_recording(&recording, seed_in_hand, peer);
    save(path, &recording);
    return shape;
}

TEST(a_recording_agrees_with_its_traces)
{
    for (seed_in_hand = first_seed; seed_in_hand < first_seed + seeds; seed_in_hand++)
        check_run("run.jsonl", record_peer("run.jsonl", ROLLING_PEER));
}

TEST(peers_are_in_sync_until_an_input_is_wrong)
{
    for (seed_in_hand = first_seed; seed_in_hand < first_seed + (seeds + 1) / 2; seed_in_hand++) {
        free(record_peer("steady.jsonl", STEADY_PEER).names.items);
        free(record_peer("run.jsonl", ROLLING_PEER).names.items);
        run_into("out", EXIT_FINE, "diff steady.jsonl run.jsonl --strict");
        run_shape shape = record_peer("run.jsonl", WRONG_PEER);
        const char *found =
            run_into("out", EXIT_FOUND, "diff steady.jsonl run.jsonl --strict --format json");
        const char *place =
            words("{\"record\": \"candidate\", %s\"t_ms\": %d, \"observer\": \"Ann\", "
                  "\"name\": \"Bell\", \"field\": \"salience\"",
                  shape.parts > 1 ? words("\"part\": %zu, ", shape.parts) : "", WRONG_MS);
        require(strstr(found, place), "the wrong input is not named");
        free(shape.names.items);
        arena_free(&room);
    }
}

static int enter_folder(__attribute__((unused)) void **state)
{
    snprintf(folder, sizeof folder, "/tmp/interest-own-traces-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) != 0;
}

/* A failure leaves its files to look at. */
static int leave_folder(__attribute__((unused)) void **state)
{
    static const char *const files[] = {"run.json",    "run.jsonl", "steady.jsonl", "trace.jsonl",
                                        "whole.jsonl", "old.jsonl", "one",          "other",
                                        "out",         "err"};
    for (size_t i = 0; i < COUNT_OF(files) && !has_failed; i++)
        remove(files[i]);
    return !has_failed && rmdir(folder) != 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_scenario_agrees_with_its_traces, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(a_recording_agrees_with_its_traces, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(peers_are_in_sync_until_an_input_is_wrong, enter_folder,
                                        leave_folder),
    };
    if (getenv("SEEDS"))
        parse_unsigned(getenv("SEEDS"), &seeds);
    if (getenv("FIRST_SEED"))
        parse_unsigned(getenv("FIRST_SEED"), &first_seed);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
