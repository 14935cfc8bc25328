/*
 * usage: saves write|resume
 *
 * A small game on the public headers. Both ways end by printing its second half: `write` plays the
 * first half and saves it in the current folder, and `resume` loads that.
 */
#include <interest/interest.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 20, HALF_MS = 4300, STEP_MS = 100 };

static ie_memory memory;
static ie_roamer roamer;
static ie_map *map;
static unsigned char bytes[1 << 14];

static void must(bool done, const char *what)
{
    if (!done) {
        fprintf(stderr, "cannot %s\n", what);
        exit(1);
    }
}

static ie_decision look(int64_t now_ms)
{
    static char room[1 << 14];
    ie_profile profile = ie_profile_default();
    profile.min_dwell_ms = 1500;
    ie_prepared prepared;
    must(ie_prepare(&profile, &prepared) == IE_OK, "prepare");
    ie_candidate seen[2];
    for (int i = 0; i < 2; i++) {
        seen[i] = ie_candidate_default();
        seen[i].id = (uint64_t)i + 1;
        seen[i].position = (ie_vector){4, 0, i};
        seen[i].attraction = seen[i].salience = now_ms / 1000 % 2 == i ? 1 : 0.6f;
    }
    ie_inputs inputs = {.prepared = &prepared, .candidates = seen, .count = 2, .now_ms = now_ms};
    inputs.observer = ie_observer_default();
    ie_workspace *workspace = ie_workspace_init(room, sizeof room, 2);
    ie_decision decision;
    must(ie_step(workspace, &inputs, &memory, &decision, NULL) == IE_OK, "step");
    return decision;
}

static ie_roam_result search(int64_t now_ms)
{
    ie_query query = ie_query_default();
    ie_roam_report report = now_ms % 500 ? IE_REPORT_NOTHING : IE_REPORT_ARRIVED;
    ie_roam_result result = {0};
    must(ie_roam_step(map, &roamer, &query, report, now_ms, &result, NULL) == IE_OK, "roam");
    return result;
}

static void write_file(const char *name, size_t size)
{
    FILE *file = fopen(name, "wb");
    must(file && size <= sizeof bytes && fwrite(bytes, size, 1, file) && !fclose(file), "write");
}

static size_t read_file(const char *name)
{
    FILE *file = fopen(name, "rb");
    must(file != NULL, "read");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

static void play_and_save(void)
{
    for (int i = 1; i <= POINTS; i++)
        must(ie_map_add(map, (uint64_t)i, (ie_vector){i, 0, 0}, i, 0, 0) == IE_OK, "add");
    ie_roam_options options = {.linger_min_ms = 200, .linger_max_ms = 900, .claim = true};
    must(ie_roam_begin(&roamer, &options, 1, 7, 0) == IE_OK, "begin");
    for (int64_t now_ms = 0; now_ms < HALF_MS; now_ms += STEP_MS) {
        look(now_ms);
        search(now_ms);
    }
    write_file("memory", ie_memory_save(&memory, bytes, sizeof bytes));
    write_file("roamer", ie_roamer_save(&roamer, bytes, sizeof bytes));
    write_file("map", ie_map_save(map, bytes, sizeof bytes));
}

static void load(void)
{
    must(ie_memory_load(&memory, bytes, read_file("memory")) == IE_OK, "load the memory");
    must(ie_roamer_load(&roamer, bytes, read_file("roamer")) == IE_OK, "load the roamer");
    must(ie_map_load(map, bytes, read_file("map")) == IE_OK, "load the map");
}

int main(int argc, char **argv)
{
    static char room[1 << 16];
    map = ie_map_init(room, sizeof room, &(ie_map_counts){POINTS, POINTS, .claims = 1}, NULL);
    must(argc == 2 && map, "start");
    if (strcmp(argv[1], "write") == 0)
        play_and_save();
    else
        load();
    for (int now_ms = HALF_MS; now_ms < 2 * HALF_MS; now_ms += STEP_MS) {
        ie_decision decision = look(now_ms);
        ie_roam_result result = search(now_ms);
        printf("%d %d %s %d %s %a\n", now_ms, (int)decision.selected,
               ie_reason_name(decision.reason), (int)result.point, ie_roam_event_name(result.event),
               result.pick.score);
    }
    return 0;
}
