#include <interest/interest.h>
#include <stdio.h>

int main(void)
{
    static char scratch[4096]; /* the library never allocates */
    ie_workspace *workspace = ie_workspace_init(scratch, sizeof scratch, 2);
    ie_profile profile = ie_profile_default();
    ie_prepared prepared;
    if (!workspace || ie_prepare(&profile, &prepared) != IE_OK)
        return 1;

    const char *names[] = {"nothing", "the fountain", "the door"};
    ie_candidate seen[] = {ie_candidate_default(), ie_candidate_default()};
    seen[0].id = 1;
    seen[0].position = (ie_vector){4, 0, 0};
    seen[0].attraction = 0.9f;
    seen[1].id = 2;
    seen[1].position = (ie_vector){4, 0, 3};

    ie_memory memory = {0}; /* one for each character */
    ie_inputs inputs = {.prepared = &prepared, .candidates = seen, .count = 2};
    inputs.observer = ie_observer_default(); /* at the origin, facing +x */
    for (; inputs.now_ms < 6000; inputs.now_ms += 100) {
        if (inputs.now_ms == 1000) { /* the door slams */
            seen[1].event_time_ms = inputs.now_ms;
            seen[1].event_strength = 1;
        }
        ie_decision look;
        if (ie_step(workspace, &inputs, &memory, &look, NULL) != IE_OK)
            return 1;
        if (look.selected != look.previous)
            printf("%4d ms: looks at %s (%s)\n", (int)inputs.now_ms, names[look.selected],
                   ie_reason_name(look.reason));
    }
    return 0;
}
