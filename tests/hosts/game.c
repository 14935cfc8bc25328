/*
 * The game of tests/project/loop.sh, which records itself to standard output. Two jugglers vie for
 * a guard's eye, at an uneven frame rate. With an argument, the guard has that switch margin.
 */
#include <interest/interest.h>

#include <stdio.h>
#include <stdlib.h>

static bool to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size;
}

/* Ann's act is the better by 0.06 in even seconds, and Bo's in odd ones. */
static ie_candidate juggler(uint64_t id, int64_t now_ms)
{
    ie_candidate candidate = ie_candidate_default();
    candidate.id = id;
    candidate.position = (ie_vector){2, id == 1 ? 0.25 : -0.25, 0};
    candidate.attraction = (uint64_t)(now_ms / 1000 % 2) == id - 1 ? 0.98f : 0.8f;
    return candidate;
}

static void play(ie_recorder *recorder, const ie_profile *profile)
{
    static const char *const names[] = {"Ann", "Bo"};
    static char scratch[4096];
    ie_workspace *workspace = ie_workspace_init(scratch, sizeof scratch, 2);
    ie_prepared prepared;
    ie_prepare(profile, &prepared);
    ie_named_profile named = {.name = "guard", .profile = profile};
    ie_record_profile(recorder, &named);

    ie_memory memory = {0};
    for (int64_t now_ms = 0, frame = 0; now_ms < 6000; now_ms += 16 + frame++ % 3 * 9) {
        ie_candidate seen[] = {juggler(1, now_ms), juggler(2, now_ms)};
        ie_inputs inputs = {.prepared = &prepared, .candidates = seen, .count = 2};
        inputs.now_ms = now_ms;
        inputs.observer = ie_observer_default();
        ie_memory before = memory;
        ie_decision decision;
        ie_step_record record = {.observer_name = "Guard", .profile = &named, .inputs = &inputs};
        record.names = names;
        record.before = &before;
        record.decision = &decision;
        record.status = ie_step(workspace, &inputs, &memory, &decision, NULL);
        ie_record_step(recorder, &record);
        if (frame == 100)
            ie_record_mark(recorder, now_ms, "twitchy");
    }
}

int main(int argc, char **argv)
{
    ie_profile profile = ie_profile_default();
    if (argc > 1)
        profile.switch_margin = strtof(argv[1], NULL);
    ie_recorder_options options = ie_recorder_options_default();
    options.sink = to_file;
    options.user = stdout;
    size_t size = ie_recorder_size(&options);
    void *bytes = malloc(size);
    ie_recorder *recorder = ie_recorder_init(bytes, size, &options);
    if (recorder)
        play(recorder, &profile);
    bool whole = recorder && ie_recorder_finish(recorder) == IE_OK;
    free(bytes);
    return whole ? 0 : 1;
}
