#include "commands/explain/internal.h"

size_t part_meant(const source *source, instant when, const char *observer, bool takes_the_first)
{
    const run_outline *outline = &source->outline;
    size_t meant = outline->parts.items[0].number;
    int best_fit = 0;
    EACH (const run_part, part, outline->parts) {
        bool holds = when.ms >= part->from_ms && when.ms <= part->to_ms;
        bool is_there =
            observer && outline_has_observer(outline, observer, (instant){part->number, when.ms});
        int fit = (when.ms >= part->from_ms) + holds + is_there;
        if (fit > best_fit || (fit && fit == best_fit && !(holds && takes_the_first))) {
            meant = part->number;
            best_fit = fit;
        }
    }
    return when.part ? when.part : meant;
}

void show_part(text *out, const source *source, size_t number)
{
    const run_part *part = outline_part(&source->outline, number);
    if (part && source->outline.parts.count > 1)
        text_print(out, "In part %zu%s%s:\n", number, part->name ? ", " : "",
                   part->name ? part->name : "");
}
