/* Whole runs of the command: ten times the work may cost at most about twelve times as much. */
#include "support/output.h"
#include "support/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 5, MOST_RATIO = 12 };

typedef struct size {
    int candidates, keyframes, events, observers, seconds;
    int villagers, occluders; /* in the square */
} size;

typedef struct cost {
    double seconds, kilobytes;
} cost;

static void write_plain(text *out, size size)
{
    text_print(
        out,
        "{\"clock\": {\"end\": %d}, \"profiles\": {\"p\": {\"acquire\": 0.4}}, \"observers\": [",
        size.seconds);
    for (int i = 0; i < size.observers; i++)
        text_print(out, "{\"name\": \"O%d\", \"position\": [%d, %d]},\n", i, i % 7 - 3, i % 11 - 5);
    text_put(out, "], \"candidates\": [");
    for (int i = 0; i < size.candidates; i++) {
        text_print(out, "{\"name\": \"C%d\", \"salience\": 0.%d, \"position\": [", i,
                   100 + i % 800);
        for (int key = 0; key < size.keyframes; key++)
            text_print(out, "{\"at\": \"%dms\", \"value\": [%d, %d]},\n", key * 20, (i + key) % 23,
                       i % 17 - 8);
        text_put(out, "]},");
    }
    text_put(out, "], \"events\": [");
    for (int i = 0; i < size.events; i++)
        text_print(out, "{\"at\": \"%dms\", \"candidate\": \"C%d\"},\n", i * 37 % 9973,
                   i % size.candidates);
    text_put(out, "]}");
}

/* scenarios/square.json, grown at the same density, with posts for the villagers to look round. */
static void write_square(text *out, size size)
{
    double scale = sqrt(size.villagers / 200.0);
    text_put(out,
             "{\"clock\": {\"end\": 60}, \"contexts\": {\"default\": {\"affinity\": {\"music\": 1, "
             "\"villager\": 0.3}, \"fallback_affinity\": 0.2}},"
             "\"profiles\": {\"p\": {\"full_range\": 8, \"angle_floor\": 0.7, \"novelty_beta\": "
             "0.9, \"novelty_half_life\": 3,"
             "\"acquire\": 0.4, \"release\": 0.3, \"min_dwell\": 0.5, \"override_margin\": 0.3}},"
             "\"events\": [{\"at\": 20, \"candidate\": \"Cart\", \"directionality\": 0}], "
             "\"candidates\": ["
             "{\"name\": \"Performer\", \"tags\": [\"music\"], \"position\": [0, 0], "
             "\"attraction\": 0.7, \"salience\": 0.6, \"max_distance\": 45},"
             "{\"name\": \"Cart\", \"position\": [13, 9], \"attraction\": 0.1, \"salience\": 0.2, "
             "\"max_distance\": 200}], \"actors\": [");
    for (int walking = 0; walking < 2; walking++) {
        double half = (walking ? 20 : 16) * scale;
        text_print(out,
                   "{\"name\": \"V%d\", \"count\": %d, \"tags\": [\"villager\"], \"scatter\": "
                   "{\"min\": [-%f, -%f], \"max\": [%f, %f]}, %s},",
                   walking, size.villagers * (walking ? 15 : 85) / 100, half, half, half, half,
                   walking ? "\"speed\": 1.2, \"attraction\": 0.4, \"salience\": 0.55"
                           : "\"attraction\": 0.3, \"salience\": 0.2");
    }
    text_put(out, "], \"occluders\": [");
    for (int i = 0; i < size.occluders; i++) {
        double x = fmod(i * 0.7548776662, 1) * 40 - 20, y = fmod(i * 0.5698402910, 1) * 40 - 20;
        text_print(out, "{\"name\": \"Post %d\", \"min\": [%f, %f], \"max\": [%f, %f]},", i, x, y,
                   x + 0.3, y + 0.3);
    }
    text_put(out, "]}");
}

static void write_scenario(const char *path, size size)
{
    output out;
    text problem = {0};
    if (!output_open(&out, path, &problem))
        abort();
    (size.villagers ? write_square : write_plain)(&out.text, size);
    if (!output_commit(&out, &problem))
        abort();
}

/* Through a process in between, whose only child this run is, so that the peak is its own. */
static cost replay(const char *command, const char *path)
{
    cost found = {0};
    int ends[2];
    fflush(stdout);
    if (pipe(ends) != 0)
        abort();
    if (fork() == 0) {
        if (fork() == 0)
            _exit(execl(command, command, "replay", path, "--format", "jsonl", "--detail",
                        "changes", "-o", "/dev/null", (char *)NULL));
        int status;
        struct rusage used;
        wait(&status);
        getrusage(RUSAGE_CHILDREN, &used);
        found.seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                        (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
        found.kilobytes = (double)used.ru_maxrss;
        _exit(status != 0 || write(ends[1], &found, sizeof found) < 0);
    }
    close(ends[1]);
    if (read(ends[0], &found, sizeof found) != sizeof found)
        abort();
    close(ends[0]);
    wait(NULL);
    return found;
}

static void compare(const char *what, size small, size large, double most_memory)
{
    char command[1024], paths[2][1024], label[100];
    cost least[2] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}};
    snprintf(command, sizeof command, "%s/interest", getenv("BUILD"));
    for (int i = 0; i < 2; i++) {
        snprintf(paths[i], sizeof paths[i], "%s/scale-%d.json", getenv("BUILD"), i);
        write_scenario(paths[i], i ? large : small);
    }
    for (int i = 0; i < 2 * ROUNDS; i++) {
        cost found = replay(command, paths[i % 2]);
        least[i % 2] = (cost){fmin(least[i % 2].seconds, found.seconds),
                              fmin(least[i % 2].kilobytes, found.kilobytes)};
    }
    snprintf(label, sizeof label, "%s: time (from %.0f ms)", what, least[0].seconds * 1000);
    report_at_most(label, least[1].seconds / least[0].seconds, MOST_RATIO);
    snprintf(label, sizeof label, "%s: memory (from %.0f MB)", what, least[0].kilobytes / 1024);
    report_at_most(label, least[1].kilobytes / least[0].kilobytes, most_memory);
    remove(paths[0]);
    remove(paths[1]);
}

int main(void)
{
    puts("interest replay: the cost of ten times as much");
    compare("10,000 candidates", (size){10000, 2, 0, 1, .seconds = 5},
            (size){100000, 2, 0, 1, .seconds = 5}, MOST_RATIO);
    compare("50,000 keyframes", (size){10, 5000, 0, 1, .seconds = 100},
            (size){10, 50000, 0, 1, .seconds = 100}, MOST_RATIO);
    compare("50,000 events", (size){10, 2, 50000, 1, .seconds = 10},
            (size){10, 2, 500000, 1, .seconds = 10}, MOST_RATIO);
    compare("1,000 observers", (size){50, 2, 0, 1000, .seconds = 10},
            (size){50, 2, 0, 10000, .seconds = 10}, MOST_RATIO);
    compare("3 hours", (size){10, 2, 10, 1, .seconds = 10800},
            (size){10, 2, 10, 1, .seconds = 108000}, 1.2);
    compare("the square's 200 villagers, and its area", (size){.villagers = 200},
            (size){.villagers = 2000}, MOST_RATIO);
    compare("20 occluders in the square", (size){.villagers = 200, .occluders = 20},
            (size){.villagers = 200, .occluders = 200}, MOST_RATIO);
    return 0;
}
