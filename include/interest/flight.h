/*
 * The flight recorder: keeps the last stretch of play in a fixed buffer, and writes it as a trace
 * only when asked, such as when a tester presses the bug key.
 *
 * Call it as you would a recorder, with ie_flight_ for ie_record_. It copies what it is given,
 * names too, so the game may destroy a candidate at once. The oldest steps and marks make way for
 * new ones; a profile stays for as long as it is in force. It serves one thread at a time.
 *
 * It keeps none of the interest map's records, which mean little without those before them. To have
 * the map of that moment, call ie_map_save() beside ie_flight_dump().
 */
#ifndef IE_FLIGHT_H
#define IE_FLIGHT_H

#include "recorder.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of different names. Each may be retuned any number of times. */
enum { IE_FLIGHT_MAX_PROFILES = 1024 };

typedef struct ie_flight ie_flight;

/*
 * The bytes needed to keep `history` bytes of play; 0 if that or the options ask for too much, or
 * the detail is not `inputs`. A step takes about 200 bytes, and 50 for each candidate.
 */
IE_API size_t ie_flight_size(const ie_recorder_options *options, size_t history);

/*
 * Lays an empty flight recorder in the caller's bytes, at any alignment. All beyond
 * ie_flight_size(options, 0) hold history; NULL if there are none. The options need no sink.
 */
IE_API ie_flight *ie_flight_init(void *bytes, size_t size, const ie_recorder_options *options);

/*
 * As ie_record_profile(), ie_record_step() and ie_record_mark(). What would not fit beside the
 * profiles, even with all else gone, is left out with IE_INSUFFICIENT_CAPACITY.
 */
IE_API ie_status ie_flight_profile(ie_flight *flight, const ie_named_profile *profile);
IE_API ie_status ie_flight_step(ie_flight *flight, const ie_step_record *step);
IE_API ie_status ie_flight_mark(ie_flight *flight, int64_t time_ms, const char *text);

/*
 * Writes what it holds as a whole trace, in which each observer starts from its memory of that
 * moment. Nothing is used up, even by IE_SINK_FAILED: go on recording, and dump again at will.
 */
IE_API ie_status ie_flight_dump(ie_flight *flight, ie_sink *sink, void *user);

#ifdef __cplusplus
}
#endif

#endif
