/* A step that is simulated again, with the same inputs and memory, must have the same result. */
#include "commands/audit/auditor.h"

/* A step that was rolled back. Digests stand for its lists, which would be large for a crowd. */
typedef struct void_step {
    int64_t time_ms;
    const profile *profile;
    uint64_t given, values;
    const char *target;
    uint64_t target_id;
    uint8_t reason;
} void_step;

static uint64_t digest(uint64_t sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return sum;
}

#define DIGEST(sum, value) ((sum) = digest(sum, &(value), sizeof(value)))

/* Sightings are left out, since they decide nothing. */
static void_step void_step_of(const step *step, const ie_memory *memory)
{
    void_step made = {step->inputs.now_ms,     step->profile,        1, 1, step->named.target,
                      step->decision.selected, step->decision.reason};
    DIGEST(made.given, memory->target);
    DIGEST(made.given, memory->chosen_ms);
    DIGEST(made.given, memory->lost);
    DIGEST(made.given, memory->lost_ms);
    DIGEST(made.given, memory->resting);
    DIGEST(made.given, memory->noticing);
    DIGEST(made.given, memory->noticing_ms);
    DIGEST(made.given, memory->reacting_ms);
    DIGEST(made.given, memory->score);
    DIGEST(made.given, memory->priority);
    DIGEST(made.given, step->inputs.observer);
    for (size_t i = 0; i < step->inputs.count; i++) {
        DIGEST(made.given, step->inputs.candidates[i]);
        DIGEST(made.values, step->trace.values[i]);
    }
    return made;
}

static void compare_results(audit *audit, const void_step *now, const void_step *before)
{
    const char *target = now->target ? now->target : "nobody";
    const char *earlier = before->target ? before->target : "nobody";
    finding violation = violation_here(audit, RULE_REPEATED_STEP);
    if (now->target_id != before->target_id || now->reason != before->reason)
        add_finding(audit, violation,
                    "the same inputs and memory give %s (%s), but gave %s (%s) before the rollback",
                    target, reason_word(now->reason), earlier, reason_word(before->reason));
    else if (now->values != before->values)
        add_finding(audit, violation,
                    "the same inputs and memory give other values than before the rollback");
}

void check_repeat(audit *audit)
{
    const step *step = audit->step;
    void_steps *earlier = &AT(audit->void_steps, audit->observer);
    size_t kept = 0;
    bool repeats = false;
    /* Nothing can go back past a confirmed step. */
    EACH (const void_step, other, *earlier) {
        repeats |= other->time_ms == step->inputs.now_ms;
        if (audit->rolled_back || other->time_ms >= step->inputs.now_ms)
            earlier->items[kept++] = *other;
    }
    earlier->count = kept;
    if (!repeats && !audit->rolled_back)
        return;
    void_step now = void_step_of(step, &audit->due->memory);
    EACH (const void_step, other, *earlier) {
        if (other->time_ms == now.time_ms && other->given == now.given &&
            profiles_agree(other->profile, now.profile)) {
            compare_results(audit, &now, other);
            return;
        }
    }
    if (audit->rolled_back)
        APPEND(*earlier) = now;
}
