// The report's pictures: each is a PNG inside the page, with its boxes drawn over it.
#include "base/names.h"
#include "gen/page/html_parts.h"
#include "image/png.h"

// Small pictures are enlarged by a whole factor, until the longest side is about this long.
enum { WANTED_SIDE = 160, MOST_ZOOM = 8 };

// In a picture's pixels.
typedef struct Extent {
    int64_t left;
    int64_t top;
    int64_t right;
    int64_t bottom;
} Extent;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// Takes in boxes that reach beyond the picture, but by no more than its own size.
static Extent extent_of(const Picture *picture, int64_t gap) {
    int64_t width = picture->image ? most(picture->image->width, 1) : gap;
    int64_t height = picture->image ? most(picture->image->height, 1) : gap;
    Extent extent = {0, 0, width, height};
    for (size_t i = 0; i < picture->boxes.count; i++) {
        const PictureBox *box = &picture->boxes.items[i];
        extent.left = most(least(extent.left, box->x), -width);
        extent.top = most(least(extent.top, box->y), -height);
        extent.right = least(most(extent.right, (int64_t)box->x + box->width), 2 * width);
        extent.bottom = least(most(extent.bottom, (int64_t)box->y + box->height), 2 * height);
    }
    return extent;
}

static void put_base64(Str bytes, Buf *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.length; at += 3) {
        size_t count = bytes.length - at < 3 ? bytes.length - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (i < count ? (uint8_t)bytes.data[at + i] : 0u);
        }
        for (size_t i = 0; i <= count; i++) {
            buf_char(out, digits[(group >> (18 - 6 * i)) & 63]);
        }
        buf_repeat(out, '=', 3 - count);
    }
}

static void put_image(const Image *image, Buf *out) {
    Arena *scratch = arena_create();
    Buf png = buf_new(scratch);
    png_write(&png, image);
    buf_printf(out,
               "<rect class=\"ground\" width=\"%u\" height=\"%u\"/>"
               "<image width=\"%u\" height=\"%u\" href=\"data:image/png;base64,",
               image->width, image->height, image->width, image->height);
    put_base64(buf_str(&png), out);
    buf_put(out, "\"/>");
    arena_destroy(scratch);
}

static void put_box(const PictureBox *box, Buf *out) {
    const char *colour = svg_series_colour(out, box->series);
    buf_printf(out, "<path class=\"box\" fill=\"%s\" stroke=\"%s\" d=\"M%d %d", colour, colour,
               box->x, box->y);
    if (box->width == 0 && box->height == 0) {
        buf_put(out, "m-2 0h4m-2 -2v4\">");
    } else {
        buf_printf(out, "h%dv%dH%dz\">", box->width, box->height, box->x);
    }
    html_between(out, "<title>", box->label, "</title>");
    buf_put(out, "</path>");
}

static void put_picture(const Picture *picture, int64_t longest, Buf *out) {
    int64_t zoom = least(most(WANTED_SIDE / longest, 1), MOST_ZOOM);
    Extent extent = extent_of(picture, longest);
    long long width = extent.right - extent.left;
    long long height = extent.bottom - extent.top;
    buf_printf(out,
               "<figure class=\"%s\"><svg width=\"%lld\" height=\"%lld\" "
               "viewBox=\"%lld %lld %lld %lld\">",
               html_mark_style(picture->mark), width * zoom, height * zoom, (long long)extent.left,
               (long long)extent.top, width, height);
    if (picture->image && picture->image->width != 0 && picture->image->height != 0) {
        put_image(picture->image, out);
    }
    for (size_t i = 0; i < picture->boxes.count; i++) {
        put_box(&picture->boxes.items[i], out);
    }
    buf_put(out, "</svg><figcaption>");
    html_between(out, "", picture->caption, "");
    html_between(out, " <span class=\"tag\">", html_mark_word(picture->mark), "</span>");
    buf_put(out, "</figcaption></figure>\n");
}

static void put_legend(const Block *block, Buf *out) {
    Names listed = {0};
    for (size_t i = 0; i < block->pictures.count; i++) {
        const Picture *picture = &block->pictures.items[i];
        for (size_t j = 0; j < picture->boxes.count; j++) {
            const PictureBox *box = &picture->boxes.items[j];
            bool added = false;
            if (box->label) {
                names_add(out->arena, &listed, str_of(box->label), &added);
            }
            if (added) {
                buf_printf(out, "%s<span style=\"color:%s\">", listed.list.count == 1 ? "<p>" : " ",
                           svg_series_colour(out, box->series));
                html_between(out, "&#9633;&nbsp;", box->label, "</span>");
            }
        }
    }
    buf_put(out, listed.list.count != 0 ? "</p>\n" : "");
}

void svg_pictures(const Block *block, Buf *out) {
    int64_t longest = 1;
    for (size_t i = 0; i < block->pictures.count; i++) {
        const Image *image = block->pictures.items[i].image;
        longest = image ? most(longest, most(image->width, image->height)) : longest;
    }
    buf_put(out, "<div class=\"plots pictures\">\n");
    for (size_t i = 0; i < block->pictures.count; i++) {
        if (i != 0 && block->pictures.items[i].starts_row) {
            buf_put(out, "</div><div class=\"plots pictures\">\n");
        }
        put_picture(&block->pictures.items[i], longest, out);
    }
    buf_put(out, "</div>\n");
    put_legend(block, out);
}
