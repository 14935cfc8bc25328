#include "commands/stream/stream.h"

static const form milliseconds = {FORM_NUMBER, FORM_WHOLE, .low = -(double)LONGEST_TIME_MS,
                                  .high = (double)LONGEST_TIME_MS};

static const form a_tally = {FORM_NUMBER, FORM_WHOLE, .high = UINT16_MAX};

static const key candidate_keys[] = {
    KEY(given_candidate, name, a_name, "what replies call it; by default its id"),
    KEY(given_candidate, id, an_id, "who it is from step to step; by default made from its name"),
    KEY(given_candidate, tags, a_name_list, "what contexts know it by"),
    KEY(given_candidate, position, a_host_position, "where it is"),
    KEY(given_candidate, bearing, a_host_direction, "its direction, if it has no position"),
    KEY(given_candidate, attraction, a_host_unit, "how much it appeals"),
    KEY(given_candidate, salience, a_host_unit, "how much it stands out"),
    KEY(given_candidate, perception, a_host_unit, "how well it is perceived"),
    KEY(given_candidate, max_distance, a_host_distance, "its own range; 0 uses the profile's"),
    KEY(given_candidate, priority, a_byte, "outranks score, once that is high enough"),
    KEY(given_candidate, enabled, a_bool, "while false it is ineligible"),
    KEY(given_candidate, hidden, a_name, "why its perception is 0, for the recording"),
    KEY(given_candidate, event_t_ms, milliseconds, "when its latest event happened"),
    KEY(given_candidate, event_at, a_time, "the same, in seconds"),
    KEY(given_candidate, event_strength, a_host_unit, "how startling that was"),
    KEY(given_candidate, event_directionality, a_host_unit,
        "at 0 it is noticed as well from behind"),
    KEY(given_candidate, event_repeats, a_tally, "how often that event has come before"),
    KEY(given_candidate, max_watchers, a_tally, "the most that may look at it; 0 is any number"),
    KEY(given_candidate, watchers, a_tally, "how many do"),
    {0}};
static const form a_candidate = OBJECT(given_candidate, candidate_keys);
static const form a_candidate_list = {FORM_LIST, .item = &a_candidate};

static const key time_keys[] = {KEY(request, t_ms, milliseconds, "the time in milliseconds"),
                                KEY(request, at, a_time, "the time in seconds"),
                                {0}};
static const form a_moment = OBJECT(request, time_keys);
static const key step_keys[] = {
    {.form = &a_moment},
    KEY(request, observer, a_name, "who steps"),
    KEY(request, profile, a_name, "its profile"),
    KEY(request, context, a_name, "its context"),
    KEY(request, position, a_host_position, "where it is"),
    KEY(request, forward, a_host_direction, "where its body faces"),
    KEY(request, seed, an_id, "for variety; by default made from its name"),
    KEY(request, candidates, a_candidate_list, "what it has noticed"),
    {0}};
static const key reset_keys[] = {
    {.form = &a_moment},
    KEY(request, observer, a_name, "whose memory; by default everyone's"),
    {0}};
static const key mark_keys[] = {
    {.form = &a_moment}, NEEDED(request, text, a_text, "what to find the moment by"), {0}};
static const key leave_keys[] = {
    {.form = &a_moment}, NEEDED(request, observer, a_name, "who leaves"), {0}};
static const key part_keys[] = {
    {.form = &a_moment}, KEY(request, name, a_name, "what --part finds it by"), {0}};

static const form a_step = {FORM_OBJECT, .keys = step_keys, .type = "step"};
static const form a_reset = {FORM_OBJECT, .keys = reset_keys, .type = "reset"};
static const form a_mark = {FORM_OBJECT, .keys = mark_keys, .type = "mark"};
static const form a_leave = {FORM_OBJECT, .keys = leave_keys, .type = "leave"};
static const form a_part = {FORM_OBJECT, .keys = part_keys, .type = "part"};
static const form *const requests[] = {
    [REQUEST_STEP] = &a_step,   [REQUEST_RESET] = &a_reset, [REQUEST_MARK] = &a_mark,
    [REQUEST_LEAVE] = &a_leave, [REQUEST_PART] = &a_part,   NULL};
static const form a_request = {FORM_EITHER, .options = requests};

const char *request_word(request_type type)
{
    return requests[type]->type;
}

bool read_request(loading *loading, request *out)
{
    const cJSON *root = loading->document->root;
    if (!read_form(loading, &a_request, root, out))
        return false;
    const cJSON *type = member(root, "type");
    while (type && !same_word(request_word(out->type), type->valuestring))
        out->type++;
    return out->type == REQUEST_RESET || out->t_ms.node || out->at.node ||
           mistake(loading->document, root, "\"t_ms\" is missing: the time in milliseconds");
}

bool read_either_time(document *document, value in_ms, value as_time, int64_t *ms)
{
    *ms = in_ms.node ? (int64_t)in_ms.number : as_time.ms;
    return !in_ms.node || !as_time.node ||
           mistake(document, as_time.node, "give this or \"%s\", not both", in_ms.node->string);
}
