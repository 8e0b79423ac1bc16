// The report's drawings that run along time: a trace, and the lanes of one motion.
#include "base/names.h"
#include "base/text/unicode.h"
#include "gen/escape.h"
#include "gen/page/html_parts.h"

#include <math.h>

enum { LANE_HEIGHT = 22, TRACK_WIDTH = 900, AXIS_HEIGHT = 24, CHARACTER_WIDTH = 7, MARGIN = 10 };

// Where ticks and lanes lie in a drawing.
typedef struct Track {
    Names lanes;
    double left;
    double tick_width;
} Track;

// 1, 2, 5, 10, 20, 50...: the first that gives at most a dozen marks.
static size_t mark_spacing(size_t total) {
    size_t spacing = 1;
    for (size_t step = 0; total / spacing > 12; step++) {
        spacing = step % 3 == 1 ? spacing / 2 * 5 : spacing * 2;
    }
    return spacing;
}

// Starts the drawing, with its axis and the names of its lanes.
static void open_track(Track *track, size_t total, Buf *out) {
    size_t widest = 0;
    for (uint32_t lane = 0; lane < track->lanes.list.count; lane++) {
        size_t width = unicode_width(str_of(names_text(&track->lanes, lane)));
        widest = width > widest ? width : widest;
    }
    size_t left = widest * CHARACTER_WIDTH + (size_t)2 * MARGIN;
    size_t bottom = track->lanes.list.count * LANE_HEIGHT;
    size_t width = left + TRACK_WIDTH + (size_t)3 * MARGIN;
    track->left = (double)left;
    track->tick_width = TRACK_WIDTH / (double)total;
    buf_printf(out,
               "<div class=\"picture\"><svg class=\"drawn\" width=\"%zu\" height=\"%zu\" "
               "viewBox=\"0 0 %zu %zu\">\n",
               width, bottom + AXIS_HEIGHT, width, bottom + AXIS_HEIGHT);
    for (size_t tick = 0; tick <= total; tick += mark_spacing(total)) {
        double x = track->left + (double)tick * track->tick_width;
        buf_printf(out,
                   "<path d=\"M%.1f 0V%zu\" stroke=\"#e4e8ec\"/><text x=\"%.1f\" y=\"%zu\" "
                   "text-anchor=\"middle\">%zu</text>\n",
                   x, bottom, x, bottom + 16, tick);
    }
    for (uint32_t lane = 0; lane < track->lanes.list.count; lane++) {
        buf_printf(out, "<text x=\"%zu\" y=\"%u\" text-anchor=\"end\">", left - MARGIN,
                   lane * LANE_HEIGHT + 15);
        html_between(out, "", names_text(&track->lanes, lane), "</text>\n");
    }
}

static void put_step(const TimelineStep *step, size_t start, size_t lane, double left, double scale,
                     Buf *out) {
    double x = left + (double)start * scale;
    buf_printf(out, "<rect x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\" fill=\"%s\"%s><title>",
               x, lane * LANE_HEIGHT + 3, fmax((double)step->length * scale - 0.5, 0.5),
               LANE_HEIGHT - 6, svg_series_colour(out, lane),
               step->blending ? " opacity=\"0.35\"" : "");
    escape_html(out, step->label);
    buf_printf(out, "%s: %zu to %zu", step->blending ? " (blending)" : "", start,
               start + step->length - 1);
    html_between(out, ", after ", step->cause, "");
    buf_put(out, "</title></rect>\n");
}

static void put_dot(const Track *track, const TimelineDot *dot, double offset, Buf *out) {
    size_t lane = names_find(&track->lanes, str_of(dot->lane));
    buf_printf(out, "<circle cx=\"%.1f\" cy=\"%zu\" %s>",
               track->left + ((double)dot->tick + offset) * track->tick_width,
               lane * LANE_HEIGHT + LANE_HEIGHT / 2,
               dot->did_nothing
                   ? "r=\"3.5\" style=\"fill:#fff;stroke:#d1242f;stroke-width:2\" class=\"lost\""
                   : "r=\"2.5\"");
    html_between(out, "<title>", dot->text, "</title>");
    buf_put(out, "</circle>\n");
}

void svg_timeline(const Block *block, Buf *out) {
    Track track = {0};
    size_t total = 0;
    for (size_t i = 0; i < block->dots.count; i++) {
        names_add(out->arena, &track.lanes, str_of(block->dots.items[i].lane), NULL);
    }
    for (size_t i = 0; i < block->steps.count; i++) {
        names_add(out->arena, &track.lanes, str_of(block->steps.items[i].label), NULL);
        total += block->steps.items[i].length;
    }
    if (total == 0) {
        buf_put(out, "<p class=\"dim\">The input is empty.</p>\n");
        return;
    }
    open_track(&track, total, out);
    for (size_t i = 0; i < block->dots.count; i++) {
        put_dot(&track, &block->dots.items[i], 0.5, out);
    }
    size_t start = 0;
    for (size_t i = 0; i < block->steps.count; i++) {
        const TimelineStep *step = &block->steps.items[i];
        put_step(step, start, names_find(&track.lanes, str_of(step->label)), track.left,
                 track.tick_width, out);
        if (step->cause && block->dots.count == 0) {
            put_dot(&track, &(TimelineDot){.tick = start, .lane = step->label}, 0, out);
        }
        start += step->length;
    }
    buf_put(out, "</svg></div>\n");
}

static void put_bar_title(const LaneBar *bar, Buf *out) {
    html_between(out, "<title>", bar->label ? bar->label : bar->lane, ": ");
    buf_printf(out, "%zu", bar->first);
    if (!bar->is_moment && bar->last != bar->first) {
        buf_printf(out, " to %zu", bar->last);
    }
    html_between(out, " (", html_mark_word(bar->mark), ")");
    buf_put(out, "</title>");
}

static void put_bar(const Track *track, const LaneBar *bar, Buf *out) {
    size_t top = (size_t)names_find(&track->lanes, str_of(bar->lane)) * LANE_HEIGHT;
    double x = track->left + (double)bar->first * track->tick_width;
    double width = fmax((double)(bar->last - bar->first + 1) * track->tick_width - 1, 1);
    buf_printf(out, "<path class=\"%s\" stroke-width=\"2\" fill=\"%s\" ",
               html_mark_style(bar->mark), svg_series_colour(out, bar->series));
    if (bar->is_moment) {
        buf_printf(out, "d=\"M%.1f %zul7 8l-7 8l-7 -8z\">", x + track->tick_width / 2, top + 3);
    } else {
        buf_printf(out, "fill-opacity=\".35\" d=\"M%.1f %zuh%.1fv%dH%.1fz\">", x, top + 3, width,
                   LANE_HEIGHT - 6, x);
    }
    put_bar_title(bar, out);
    buf_put(out, "</path>\n");
    if (bar->label && !bar->is_moment &&
        (double)(unicode_width(str_of(bar->label)) * CHARACTER_WIDTH) + 4 <= width) {
        buf_printf(out, "<text x=\"%.1f\" y=\"%zu\">", x + 4, top + 15);
        html_between(out, "", bar->label, "</text>\n");
    }
}

void svg_lanes(const Block *block, Buf *out) {
    if (block->bars.count == 0 || block->frame_count == 0) {
        return;
    }
    Track track = {0};
    for (size_t i = 0; i < block->bars.count; i++) {
        names_add(out->arena, &track.lanes, str_of(block->bars.items[i].lane), NULL);
    }
    open_track(&track, block->frame_count, out);
    for (size_t i = 0; i < block->bars.count; i++) {
        put_bar(&track, &block->bars.items[i], out);
    }
    buf_put(out, "</svg></div>\n");
}
