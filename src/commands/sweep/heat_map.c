/* A sweep of two fields as a picture: the first across, the second up. */
#include "commands/sweep/grid.h"
#include "tool/words/words.h"

#include <math.h>

enum { LEFT = 76, TOP = 84, BOTTOM = 104, RIGHT = 28, WIDTH = 760, TALLEST = 480, SHADES = 8 };
enum { SWATCH = 14, SHADE_WIDTH = 22, TIP_LIMIT = 10000 };

/* The shades darken evenly, so they keep their order in grey and for colour-blind eyes. */
static const char style_sheet[] =
    "text{font:12px Helvetica,Arial,sans-serif;fill:#1d2433;text-anchor:middle}\n"
    ".start{text-anchor:start}.end{text-anchor:end}.faint{fill:#5b6475}.pale{fill:#fff}\n"
    ".title{font-size:16px;font-weight:bold}.field{font-weight:bold}.paper{fill:#fff}\n"
    ".s0{fill:#f3f7e6}.s1{fill:#d3ebcd}.s2{fill:#a5d8bf}.s3{fill:#6fc0be}\n"
    ".s4{fill:#3f9dbd}.s5{fill:#2672ac}.s6{fill:#234b91}.s7{fill:#172a60}\n"
    ".invalid{fill:url(#hatch)}.blank{fill:#e4e6eb}.hatch{stroke:#b9bec9}\n"
    "rect{shape-rendering:crispEdges}.pass{fill:none;stroke:#e8590c;stroke-width:2.5;"
    "stroke-linecap:square}\n"
    ".base{fill:none;stroke:#111;stroke-width:2}.halo{fill:none;stroke:#fff;stroke-width:5}\n";

typedef struct heat_map {
    const sweep_view *view;
    text *out;
    const parameter *across, *up;
    double cell_width, cell_height, bottom;
    double least, most;
} heat_map;

static heat_cell cell_at(const heat_map *map, uint64_t x, uint64_t y)
{
    bool inside = x < map->across->count && y < map->up->count;
    return inside ? map->view->cells[x * map->across->period + y * map->up->period]
                  : (heat_cell){0};
}

/* On whole pixels, or seams would show between cells. */
static rect rect_of_cell(const heat_map *map, double x, double y)
{
    double left = round(x * map->cell_width), right = round((x + 1) * map->cell_width);
    double foot = round(y * map->cell_height), top = round((y + 1) * map->cell_height);
    return (rect){LEFT + left, map->bottom - top, right - left, top - foot};
}

static int shade_of(const heat_map *map, double value)
{
    return map->most > map->least
               ? (int)round((value - map->least) * (SHADES - 1) / (map->most - map->least))
               : 0;
}

static void paint(text *out, int shade, rect place, const char *tip)
{
    svg_rect(out, (char[]){'s', (char)('0' + shade), '\0'}, place, tip);
}

static void draw_cell(const heat_map *map, uint64_t x, uint64_t y, bool with_number, text *tip)
{
    heat_cell cell = cell_at(map, x, y);
    rect place = rect_of_cell(map, (double)x, (double)y);
    spelled number = column_brief(map->view->drawn, cell.value);
    tip->size = 0;
    text_print(tip, "%s %s, %s %s: %s", map->across->name,
               parameter_spell(map->across, parameter_value(map->across, x)).text, map->up->name,
               parameter_spell(map->up, parameter_value(map->up, y)).text,
               cell.invalid ? "invalid" : number.text);
    const char *words = map->view->facts->parameters.rows <= TIP_LIMIT ? text_string(tip) : NULL;
    if (isnan(cell.value)) {
        svg_rect(map->out, cell.invalid ? "invalid" : "blank", place, words);
        return;
    }
    int shade = shade_of(map, cell.value);
    paint(map->out, shade, place, words);
    if (with_number)
        svg_text(map->out, shade > 4 ? "pale" : "", place, number.text);
}

static void draw_cells(const heat_map *map)
{
    const measure_column *drawn = map->view->drawn;
    double widest = fmax(label_width(column_brief(drawn, map->most).text),
                         label_width(column_brief(drawn, map->least).text));
    bool with_numbers = widest + 4 <= map->cell_width && LABEL_HEIGHT + 2 <= map->cell_height;
    text tip = {0};
    for (uint64_t x = 0; x < map->across->count; x++) {
        for (uint64_t y = 0; y < map->up->count; y++) {
            if (cell_at(map, x, y).tried)
                draw_cell(map, x, y, with_numbers, &tip);
        }
    }
    text_free(&tip);
}

/* Along each edge that has a pass on only one side. */
static void outline_passes(const heat_map *map)
{
    for (uint64_t x = 0; x <= map->across->count; x++) {
        for (uint64_t y = 0; y <= map->up->count; y++) {
            rect at = rect_of_cell(map, (double)x, (double)y);
            bool passes = cell_at(map, x, y).passes;
            double foot = at.top + at.height;
            if (passes != cell_at(map, x - 1, y).passes)
                svg_line(map->out, "pass", at.left, at.top, at.left, foot);
            if (passes != cell_at(map, x, y - 1).passes)
                svg_line(map->out, "pass", at.left, foot, at.left + at.width, foot);
        }
    }
}

/* In cells, with a fraction between two values. NaN if it is off the map. */
static double place_of_current(const parameter *parameter)
{
    for (uint64_t i = 0; i < parameter->count; i++) {
        double value = parameter_value(parameter, i);
        if (value == parameter->current)
            return (double)i;
        if (i > 0 && value > parameter->current &&
            parameter_value(parameter, i - 1) < parameter->current)
            return (double)i -
                   (value - parameter->current) / (value - parameter_value(parameter, i - 1));
    }
    return NAN;
}

static void draw_ring(text *out, rect within, double radius)
{
    for (int i = 0; i < 2; i++)
        text_print(out, "<circle class=\"%s\" cx=\"%s\" cy=\"%s\" r=\"%s\"/>\n",
                   i ? "base" : "halo", as_pixels(within.left + within.width / 2).text,
                   as_pixels(within.top + within.height / 2).text, as_pixels(radius).text);
}

/* Labels go on every 1st, 2nd, 5th, 10th ... value, on round ones if they can. */
static void draw_ticks(const heat_map *map, const parameter *parameter)
{
    bool across = parameter == map->across;
    double needed = across ? 0 : LABEL_HEIGHT + 6,
           size = across ? map->cell_width : map->cell_height;
    for (uint64_t i = 0; across && i < parameter->count; i++)
        needed =
            fmax(needed,
                 label_width(parameter_spell(parameter, parameter_value(parameter, i)).text) + 10);
    uint64_t every = 1;
    for (int round = 0; (double)every * size < needed; round++)
        every = round % 3 == 1 ? every / 2 * 5 : every * 2;
    uint64_t offset = parameter->list || parameter->first < 0
                          ? 0
                          : (uint64_t)fmod(parameter->first / parameter->stride, (double)every);
    for (uint64_t i = (every - offset) % every; i < parameter->count; i += every) {
        rect cell = rect_of_cell(map, (double)i, (double)i);
        svg_text(map->out, across ? "faint" : "faint end",
                 across ? (rect){cell.left, map->bottom + 5, cell.width, LABEL_HEIGHT}
                        : (rect){0, cell.top, LEFT - 8, cell.height},
                 parameter_spell(parameter, parameter_value(parameter, i)).text);
    }
}

static void draw_words(const heat_map *map, const char *class, rect place, text *words)
{
    text fitted = {0};
    svg_text(map->out, class, place, label_within(&fitted, text_string(words), place.width));
    text_free(&fitted);
    text_free(words);
}

static void draw_titles(const heat_map *map)
{
    const sweep_view *view = map->view;
    text words = {0};
    svg_text(map->out, "title start", (rect){RIGHT, 18, WIDTH, 18}, view->drawn->title);
    say_runs(&words, view->facts->runs);
    text_put(&words, view->rows < view->facts->parameters.rows ? " (interrupted)" : "");
    draw_words(map, "faint start", (rect){RIGHT, 38, WIDTH - 2 * RIGHT, LABEL_HEIGHT}, &words);
    text_print(&words, "%s%s", map->up->name, parameter_is_duration(map->up) ? " (s)" : "");
    draw_words(map, "field start", (rect){RIGHT, TOP - 22, WIDTH - 2 * RIGHT, LABEL_HEIGHT},
               &words);
    text_print(&words, "%s%s", map->across->name, parameter_is_duration(map->across) ? " (s)" : "");
    draw_words(map, "field", (rect){LEFT, map->bottom + 26, WIDTH - LEFT - RIGHT, LABEL_HEIGHT},
               &words);
}

/* Each of these moves the pen past what it draws. */
static void write_on(text *out, rect *pen, const char *words, double gap)
{
    svg_text(out, "faint start", *pen, words);
    pen->left += label_width(words) + gap;
}

static void draw_key(text *out, rect *pen, const char *class, const char *words)
{
    if (class)
        svg_rect(out, class, *pen, NULL);
    else
        draw_ring(out, *pen, SWATCH / 2.0);
    pen->left += SWATCH + 6;
    write_on(out, pen, words, 16);
}

static void draw_legend(const heat_map *map, bool shows_base)
{
    const sweep_view *view = map->view;
    rect pen = {LEFT, map->bottom + 64, SWATCH, SWATCH};
    if (!isnan(map->least)) {
        write_on(map->out, &pen, column_brief(view->drawn, map->least).text, 6);
        for (int shade = 0; shade < (map->most > map->least ? SHADES : 1); shade++) {
            paint(map->out, shade, (rect){pen.left, pen.top, SHADE_WIDTH, SWATCH}, NULL);
            pen.left += SHADE_WIDTH;
        }
        pen.left += 6;
        write_on(map->out, &pen, column_brief(view->drawn, map->most).text, 24);
    }
    if (view->facts->expectation_count && view->passing)
        draw_key(map->out, &pen, "pass", "meets every expectation");
    if (shows_base)
        draw_key(map->out, &pen, NULL,
                 varies_the_search(view->facts->parameters) ? "base tuning" : "base profile");
    if (view->valid < view->rows)
        draw_key(map->out, &pen, "invalid", "invalid");
}

void draw_heat_map(sweep_view *view)
{
    const parameter *across = view->facts->parameters.items, *up = across + 1;
    heat_map map = {view, view->out, across, up, .least = NAN, .most = NAN};
    map.cell_width = (WIDTH - LEFT - RIGHT) / (double)across->count;
    map.cell_height = fmin(TALLEST / (double)up->count, 48);
    map.bottom = TOP + round(map.cell_height * (double)up->count);
    for (const heat_cell *cell = view->cells; cell < view->cells + view->facts->parameters.rows;
         cell++) {
        map.least = cell->tried ? fmin(map.least, cell->value) : map.least;
        map.most = cell->tried ? fmax(map.most, cell->value) : map.most;
    }
    double height = map.bottom + BOTTOM, x = place_of_current(across), y = place_of_current(up);
    text_print(map.out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
               "viewBox=\"0 0 %d %d\" role=\"img\">\n<title>%s</title>\n<style>\n",
               WIDTH, (int)height, WIDTH, (int)height, view->drawn->title);
    text_put(map.out, style_sheet);
    text_put(map.out,
             "</style>\n<pattern id=\"hatch\" width=\"6\" height=\"6\" "
             "patternUnits=\"userSpaceOnUse\"><path class=\"hatch\" d=\"M0 6L6 0\"/></pattern>\n");
    svg_rect(map.out, "paper", (rect){0, 0, WIDTH, height}, NULL);
    draw_titles(&map);
    draw_cells(&map);
    if (view->facts->expectation_count)
        outline_passes(&map);
    if (!isnan(x + y))
        draw_ring(map.out, rect_of_cell(&map, x, y), 11);
    draw_ticks(&map, across);
    draw_ticks(&map, up);
    draw_legend(&map, !isnan(x + y));
    text_put(map.out, "</svg>\n");
}
