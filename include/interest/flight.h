/*
 * The flight recorder: keeps the last stretch of play in a fixed buffer, and writes it as a trace
 * only when asked, such as when a tester presses the bug key.
 *
 * Call it as you would a recorder, with ie_flight_ for ie_record_. It copies what it is given,
 * names too, so the game may destroy a candidate at once. The oldest steps and marks make way for
 * new ones; a profile or a part stays for as long as it is in force. It serves one thread at a
 * time.
 */
#ifndef IE_FLIGHT_H
#define IE_FLIGHT_H

#include "map_recorder.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of different names. Each may be retuned any number of times. */
enum { IE_FLIGHT_MAX_PROFILES = 1024 };

typedef struct ie_flight ie_flight;

/*
 * The bytes needed to keep `history` bytes of play; 0 if that or the options ask for too much, or
 * the detail is neither `inputs` nor `frames`. A step takes about 200 bytes, and each candidate of
 * a step or a frame 50.
 */
IE_API size_t ie_flight_size(const ie_recorder_options *options, size_t history);

/*
 * Lays an empty flight recorder in the caller's bytes, at any alignment. All beyond
 * ie_flight_size(options, 0) hold history; NULL if there are none. The options need no sink.
 */
IE_API ie_flight *ie_flight_init(void *bytes, size_t size, const ie_recorder_options *options);

/*
 * As the ie_record_*() of the same name. What would not fit beside the profiles, even with all else
 * gone, is left out with IE_INSUFFICIENT_CAPACITY.
 */
IE_API ie_status ie_flight_profile(ie_flight *flight, const ie_named_profile *profile);
IE_API ie_status ie_flight_step(ie_flight *flight, const ie_step_record *step);
IE_API ie_status ie_flight_mark(ie_flight *flight, int64_t time_ms, const char *text);
IE_API ie_status ie_flight_frame(ie_flight *flight, const ie_candidate *candidates,
                                 const char *const *names, size_t count, int64_t now_ms);
IE_API ie_status ie_flight_leave(ie_flight *flight, size_t observer, const char *name,
                                 int64_t now_ms);
IE_API ie_status ie_flight_part(ie_flight *flight, int64_t now_ms, const char *name);
IE_API ie_status ie_flight_rollback(ie_flight *flight, int64_t from_ms);

/*
 * Call this in place of ie_record_map(), once a frame before the map changes. Give the recorder
 * that it returns to the other calls of map_recorder.h, and to nothing else. NULL if
 * ie_record_map() would refuse the map.
 *
 * It copies the map after a part or a rollback, and each time about a sixteenth of the history has
 * gone by. A dump's map begins at the oldest copy that is left.
 */
IE_API ie_recorder *ie_flight_map(ie_flight *flight, const ie_named_map *map, int64_t now_ms);

/*
 * Writes what it holds as a whole trace, in which each observer starts from its memory of that
 * moment. Nothing is used up, even by IE_SINK_FAILED: go on recording, and dump again at will.
 */
IE_API ie_status ie_flight_dump(ie_flight *flight, ie_sink *sink, void *user);

#ifdef __cplusplus
}
#endif

#endif
