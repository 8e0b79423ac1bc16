// The report's plots.
#include "base/names.h"
#include "gen/page/html_parts.h"

#include <math.h>

enum { MARGIN = 10 };

const char *svg_series_colour(Buf *out, size_t series) {
    return str_format(out->arena, "#%06x", (unsigned)series_colour(series));
}

typedef struct Bounds {
    double left;
    double top;
    double right;
    double bottom;
} Bounds;

static bool is_finite(Point point) {
    return fabsf(point.x) < HUGE_VALF && fabsf(point.y) < HUGE_VALF;
}

static Bounds bounds_of(const Plot *plot) {
    Bounds bounds = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < plot->strokes.count; i++) {
        const Stroke *stroke = &plot->strokes.items[i];
        for (size_t j = 0; j < stroke->count; j++) {
            double x = (double)stroke->points[j].x;
            double y = (double)stroke->points[j].y;
            if (is_finite(stroke->points[j])) {
                bounds = (Bounds){fmin(bounds.left, x), fmin(bounds.top, y), fmax(bounds.right, x),
                                  fmax(bounds.bottom, y)};
            }
        }
    }
    return bounds.left <= bounds.right ? bounds : (Bounds){0};
}

// Centres the bounds in a square of `size` pixels.
static Point to_pixels(Point point, Bounds bounds, int size) {
    double extent = fmax(bounds.right - bounds.left, bounds.bottom - bounds.top);
    double scale = extent > 0 ? (size - 2 * MARGIN) / extent : 0;
    return (Point){
        (float)(size / 2.0 + ((double)point.x - (bounds.left + bounds.right) / 2) * scale),
        (float)(size / 2.0 + ((double)point.y - (bounds.top + bounds.bottom) / 2) * scale)};
}

// Neighbouring strokes of one series share a path, which keeps the page small.
static void put_strokes(const Plot *plot, Bounds bounds, int size, Buf *out) {
    for (size_t i = 0; i < plot->strokes.count; i++) {
        const Stroke *stroke = &plot->strokes.items[i];
        if (i == 0 || stroke[-1].series != stroke->series) {
            buf_printf(out, "%s<path stroke=\"%s\" d=\"", i == 0 ? "" : "\"/>\n",
                       svg_series_colour(out, stroke->series));
        }
        bool pen_down = false;
        for (size_t j = 0; j < stroke->count; j++) {
            if (is_finite(stroke->points[j])) {
                Point pixel = to_pixels(stroke->points[j], bounds, size);
                buf_printf(out, "%s%.1f %.1f", pen_down ? " " : "M", (double)pixel.x,
                           (double)pixel.y);
            }
            pen_down = is_finite(stroke->points[j]);
        }
    }
    buf_put(out, plot->strokes.count != 0 ? "\"/>\n" : "");
}

static void put_starts(const Plot *plot, Bounds bounds, int size, Buf *out) {
    for (size_t i = 0; i < plot->strokes.count; i++) {
        const Stroke *stroke = &plot->strokes.items[i];
        if (stroke->count != 0 && is_finite(stroke->points[0])) {
            Point pixel = to_pixels(stroke->points[0], bounds, size);
            buf_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"/>\n",
                       (double)pixel.x, (double)pixel.y, svg_series_colour(out, stroke->series));
        }
    }
}

static void put_caption(const Plot *plot, Bounds bounds, Buf *out) {
    buf_put(out, "<figcaption>");
    html_between(out, "", plot->caption, "");
    if (plot->axes) {
        buf_printf(out, "<div class=\"dim\">across %.4g to %.4g, down %.4g to %.4g</div>",
                   bounds.left, bounds.right, bounds.top, bounds.bottom);
    }
    Names listed = {0};
    for (size_t i = 0; i < plot->strokes.count; i++) {
        const Stroke *stroke = &plot->strokes.items[i];
        bool added = false;
        if (stroke->label) {
            names_add(out->arena, &listed, str_of(stroke->label), &added);
        }
        if (added) {
            buf_printf(out, " <span style=\"color:%s\">", svg_series_colour(out, stroke->series));
            html_between(out, "&#9632;&nbsp;", stroke->label, "</span>");
        }
    }
    buf_put(out, "</figcaption>");
}

void svg_plots(const Block *block, Buf *out) {
    int size = block->plots.count <= 3 ? 360 : 170;
    buf_put(out, "<div class=\"plots\">\n");
    for (size_t i = 0; i < block->plots.count; i++) {
        const Plot *plot = &block->plots.items[i];
        Bounds bounds = bounds_of(plot);
        buf_printf(out,
                   "<figure><svg width=\"%d\" height=\"%d\" fill=\"none\" stroke-width=\"%s\" "
                   "stroke-linejoin=\"round\">\n",
                   size, size, plot->axes ? "1.5" : "0.5");
        put_strokes(plot, bounds, size, out);
        if (plot->axes) {
            put_starts(plot, bounds, size, out);
        }
        buf_put(out, "</svg>");
        put_caption(plot, bounds, out);
        buf_put(out, "</figure>\n");
    }
    buf_put(out, "</div>\n");
}
