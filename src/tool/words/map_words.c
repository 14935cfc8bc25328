#include "tool/words/words.h"

void say_vector(text *out, ie_vector vector, int decimals)
{
    text_print(out, "(%s, %s, %s)", as_rounded(vector.x, decimals).text,
               as_rounded(vector.y, decimals).text, as_rounded(vector.z, decimals).text);
}

void say_place(text *out, ie_vector place)
{
    say_vector(out, place, 1);
}

void say_cause(text *out, const map_cause *cause)
{
    if (cause->operation == IE_MAP_SUSPECT)
        text_print(out, "the suspicion from losing %s", cause->quarry ? cause->quarry : "a target");
    else if (cause->operation == IE_MAP_SEE)
        text_put(out, "being seen empty");
    else if (cause->quarry)
        text_print(out, "losing %s", cause->quarry);
    else if (cause->kind)
        text_print(out, "the %s noise", cause->kind);
    else
        text_put(out, cause->operation == IE_MAP_HEARD ? "a noise" : "a bump");
    text_print(out, " at %s s", as_seconds(cause->time_ms).text);
}

const char *veto_words(ie_veto veto)
{
    static const char *const words[] = {
        [IE_VETO_NONE] = "scores",
        [IE_VETO_TAGS] = "has none of the tags asked for",
        [IE_VETO_EXCLUDED] = "is left out",
        [IE_VETO_NO_STRENGTH] = "has no strength",
        [IE_VETO_OUT_OF_RANGE] = "is out of range",
        [IE_VETO_VISITED] = "was visited lately",
        [IE_VETO_CLAIMED] = "is claimed by another",
        [IE_VETO_CONSIDERATION] = "gets 0 from a consideration",
        [IE_VETO_UNREACHABLE] = "cannot be reached",
    };
    return words[veto];
}

void say_factors(text *out, const ie_factors *factors, size_t considerations)
{
    if (factors->veto != IE_VETO_NONE) {
        text_put(out, veto_words((ie_veto)factors->veto));
        return;
    }
    text_print(out, "strength %.2f x nearness %.2f", factors->strength_factor,
               factors->distance_factor);
    for (size_t i = 0; i < considerations; i++)
        text_print(out, " x %.2f", factors->considerations[i]);
    if (factors->stray_factor != 1)
        text_print(out, " x luck %.2f", factors->stray_factor);
}
