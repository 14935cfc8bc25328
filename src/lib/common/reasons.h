/* The one table of reasons. Traces, scenarios, the schema and explanations all follow from it. */
#ifndef IE_COMMON_REASONS_H
#define IE_COMMON_REASONS_H

#include <interest/kernel.h>

typedef struct ie_reason_row {
    const char *name;
    const char *sentence; /* for a step with no scores; {T} is the target that it began with */
} ie_reason_row;

static const ie_reason_row ie_reasons[] = {
    [IE_NO_ELIGIBLE_CANDIDATE] = {"NoEligibleCandidate", "No candidate is eligible."},
    [IE_BELOW_ACQUIRE_THRESHOLD] = {"BelowAcquireThreshold",
                                    "No candidate reaches the acquire threshold."},
    [IE_HIGHEST_SCORE] = {"HighestScore", "It has the highest score."},
    [IE_CURRENT_INVALID] = {"CurrentInvalid", "{T} is gone or no longer eligible."},
    [IE_INSUFFICIENT_ADVANTAGE] = {"InsufficientAdvantage", "No candidate leads {T} by enough."},
    [IE_ABOVE_RELEASE_THRESHOLD] = {"AboveReleaseThreshold",
                                    "{T} is not under the release threshold."},
    [IE_DWELL_OVERRIDE] = {"DwellOverride", "It leads {T} by the override margin."},
    [IE_MINIMUM_DWELL] = {"MinimumDwell", "{T} has dwell left."},
    [IE_BELOW_RELEASE_THRESHOLD] = {"BelowReleaseThreshold",
                                    "{T} fell under the release threshold."},
    [IE_BETTER_CANDIDATE] = {"BetterCandidate", "It leads {T} by the switch margin."},
    [IE_LOST_GRACE] = {"LostGrace", "{T} is lost, but has grace left."},
    [IE_STARE_LIMIT] = {"StareLimit", "{T} has reached the stare limit."},
    [IE_HIGHER_PRIORITY] = {"HigherPriority", "It has a higher priority than {T}."},
    [IE_REACTING] = {"Reacting", "It is still reacting to another candidate."},
};

#endif
