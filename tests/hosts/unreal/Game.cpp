/* A game module that uses the plugin: a player runs behind a pillar, in centimetres. */
#include "InterestUnreal.h"

#include <cstdio>

int main()
{
    ie_profile Tuning = ie_profile_default();
    Tuning.full_range = Tuning.max_range = 3000;
    Tuning.lost_grace_ms = 500;
    const interest::profile Profile(Tuning);
    interest::workspace Workspace(1);
    const ie_observer Guard = interest::observer(FVector(0, 0, 90), FVector(1, 0, 0));
    ie_memory Memory{};
    ie_decision Decision{};

    std::printf("self-check %s\n", interest::name(ie_self_check()));
    for (const double Seconds : {0.0, 0.5, 1.0, 1.5, 1e300}) {
        ie_candidate Seen[] = {interest::point(7, FVector(1000, 200 * Seconds, 90))};
        Seen[0].attraction = 1;
        Seen[0].perception = Seconds < 1 ? 1 : 0;
        const ie_status Status =
            Interest::Step(Workspace, Profile, Guard, Seen, Seconds, Memory, Decision);
        const FVector Last = Interest::ToFVector(Decision.last_position);
        std::printf("%s %s, last seen at %g %g %g\n", interest::name(Status),
                    interest::name(interest::reason_of(Decision)), Last.X, Last.Y, Last.Z);
    }
}
