#include "commands/explain/candidate_history_text.h"
#include "tool/json/json.h"

#include <inttypes.h>

static void put_peak(text *out, const char *key, peak best)
{
    put_key(out, ", ", key);
    if (best.known) {
        text_print(out, "{\"t_ms\": %" PRId64, best.time_ms);
        put_float_member(out, "score", best.score);
    }
    text_put(out, best.known ? "}" : "null");
}

static void put_chapter_json(text *out, const tale *tale, const chapter *told)
{
    static const char *const states[] = {"absent",     "ineligible", "under_acquire", "passed_over",
                                         "not_target", "target",     "on_grace"};
    text words = {0};
    put_text_member(out, told == tale->chapters.items ? "\n  {" : ",\n  {", "state",
                    states[told->lot]);
    put_whole_member(out, "from_ms", told->from_ms);
    put_whole_member(out, "to_ms", told->to_ms);
    put_peak(out, "best", told->best);
    put_name_member(out, "eligibility",
                    told->lot == LOT_INELIGIBLE ? eligibility_word(told->eligibility) : NULL);
    put_name_member(out, "hidden", told->hidden);
    put_name_member(out, "reason", reason_word(told->reason));
    put_name_member(out, "other_target", told->holder);
    say_chapter(&words, tale, told);
    put_words_member(out, "words", &words);
    text_put(out, "}");
}

void put_story_json(text *out, const story *story)
{
    put_text_member(out, "{", "candidate", story->candidate);
    text_put(out, ", \"observers\": [");
    EACH (const tale, tale, story->tales) {
        put_text_member(out, tale == story->tales.items ? "\n {" : ",\n {", "observer",
                        tale->observer);
        put_count_member(out, "looks", tale->looks);
        put_count_member(out, "watched_ms", tale->watched_ms);
        put_peak(out, "best", tale->best);
        text_put(out, ", \"spans\": [");
        EACH (const chapter, each, tale->chapters)
            put_chapter_json(out, tale, each);
        text_put(out, "]}");
    }
    text_put(out, "]}\n");
}
