#include "tool/run/world_records.h"

static void write_sight(ie_recorder *notes, const observer *observer)
{
    ie_writer *writer = ie_begin_note(notes, "sight");
    IE_PUT(writer, "observer", string, observer->name.text, IE_MAX_NAME);
    IE_PUT(writer, "half_angle", double, number_or(observer->sight.half_angle, 180));
    if (observer->sight.range.node)
        IE_PUT(writer, "range", double, observer->sight.range.number);
    ie_line_end(writer);
}

void write_stage(ie_recorder *notes, const scenario *scenario)
{
    if (scenario->world.node) {
        ie_writer *writer = ie_begin_note(notes, "world");
        IE_PUT(writer, "up", string, up_word(scenario->world.up.word), IE_MAX_NAME);
        IE_PUT(writer, "units_per_meter", double, units_per_meter(scenario));
        ie_line_end(writer);
    }
    EACH (const box, box, scenario->occluders) {
        ie_writer *writer = ie_begin_note(notes, "occluder");
        IE_PUT(writer, "name", string, box->name.text, IE_MAX_NAME);
        IE_PUT(writer, "min", vector, box->min.vector);
        IE_PUT(writer, "max", vector, box->max.vector);
        ie_line_end(writer);
    }
    EACH (const observer, observer, scenario->observers) {
        if (observer->sight.node)
            write_sight(notes, observer);
    }
}
