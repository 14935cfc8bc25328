/* The wait before a candidate is taken. */
#ifndef IE_KERNEL_REACTION_H
#define IE_KERNEL_REACTION_H

#include "lib/kernel/policy.h"

static inline void ie_stop_reacting(ie_memory *memory)
{
    memory->noticing = 0;
    memory->noticing_ms = memory->reacting_ms = 0;
}

/* Notes that this is the one to take, and returns how far the wait for it has got, from 0 to 1. */
float ie_react(const ie_profile *profile, uint64_t seed, const ie_contender *noticed,
               int64_t now_ms, ie_memory *memory);

#endif
