// Prints a compressed clip: its arrays, and the struct of animc_clip_coded.h that points to them.
#include "gen/c/clip/parts.h"
#include "gen/escape.h"

#include <inttypes.h>

enum { BYTES_A_LINE = 24, SHORTS_A_LINE = 16 };

typedef struct CodedPrinter {
    Buf *out;
    const PackedSet *set;
    const ClipNames *names;
    const char *clip; // the suffix of its arrays
    const animc_dense_targets *targets;
} CodedPrinter;

static const char *array_name(const CodedPrinter *p, const char *kind) {
    return str_format(p->out->arena, "%s_coded_%s_%s", p->names->id, p->clip, kind);
}

static void open_array(const CodedPrinter *p, const char *type, const char *kind) {
    buf_printf(p->out, "\nstatic const %s %s[] = {\n", type, array_name(p, kind));
}

static void close_padded(const CodedPrinter *p, size_t padding) {
    buf_put(p->out, "   ");
    for (size_t i = 0; i < padding; i++) {
        buf_put(p->out, " 0,");
    }
    buf_put(p->out, " /* padding */\n};\n");
}

static void put_bytes(Buf *out, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buf_put(out, i % BYTES_A_LINE == 0 ? "    " : "");
        buf_integer(out, bytes[i]);
        buf_put(out, (i + 1) % BYTES_A_LINE == 0 || i + 1 == count ? ",\n" : ",");
    }
}

// ---- Short keys ----

static void put_short_keys(const CodedPrinter *p, const CodedClip *coded) {
    const animc_short_keys *clip = (const void *)coded->codec;
    open_array(p, "uint8_t", "bits");
    put_bytes(p->out, clip->bits, coded->stream_length - ANIMC_SHORT_PADDING);
    close_padded(p, ANIMC_SHORT_PADDING);
    buf_printf(p->out,
               "\nstatic const animc_short_keys %s = {\n"
               "    {ANIMC_TRACKS_CODED, animc_short_keys_decode}, %s,\n};\n",
               array_name(p, "clip"), array_name(p, "bits"));
}

// ---- What splines and flat frames share ----

static void put_bone_name(const CodedPrinter *p, size_t bone) {
    escape_c_comment(p->out, p->set->source->bones.items[bone].name);
}

// Ends a line with "/* hip, x */".
static void comment_turn(const CodedPrinter *p, size_t turn, const char *what) {
    buf_put(p->out, " /* ");
    put_bone_name(p, p->targets->list[turn]);
    buf_printf(p->out, ", %s */\n", what);
}

static const uint16_t *part_of(const CodedPrinter *p, size_t part) {
    return p->targets->list + p->targets->turn_count + 2 * part;
}

static ClipChannel channel_of_part(const uint16_t *part, unsigned *axis) {
    static const unsigned firsts[] = {ANIMC_PART_ROTATION, ANIMC_PART_TRANSLATION,
                                      ANIMC_PART_SCALE};
    ClipChannel channel = CLIP_SCALE;
    while (part[1] < firsts[channel]) {
        channel--;
    }
    *axis = part[1] - firsts[channel];
    return channel;
}

static void comment_part(const CodedPrinter *p, size_t part) {
    unsigned axis = 0;
    ClipChannel channel = channel_of_part(part_of(p, part), &axis);
    buf_put(p->out, " /* ");
    put_bone_name(p, part_of(p, part)[0]);
    buf_printf(p->out, ", %s %c */\n", clip_channel_name(channel), "xyzw"[axis]);
}

static void put_list(const CodedPrinter *p) {
    const animc_dense_targets *targets = p->targets;
    open_array(p, "uint16_t", "list");
    for (size_t i = 0; i < targets->turn_count; i++) {
        buf_put(p->out, "    ");
        c_clips_bone_row(p->out, p->set, p->names, targets->list[i]);
    }
    for (size_t i = 0; i < targets->part_count; i++) {
        unsigned axis = 0;
        const char *channel = clip_channel_name(channel_of_part(part_of(p, i), &axis));
        buf_put(p->out, "    ");
        c_clips_bone(p->out, p->names, part_of(p, i)[0]);
        buf_printf(p->out, ", ANIMC_PART_%s + %u,\n", str_upper(p->out->arena, str_of(channel)),
                   axis);
    }
    for (size_t i = 0; i < targets->spinning_count; i++) {
        buf_put(p->out, "    ");
        c_clips_bone(p->out, p->names, part_of(p, targets->part_count)[i]);
        buf_put(p->out, ", /* spins */\n");
    }
    buf_put(p->out, "};\n");
}

// An array that is laid out as the origins are.
static void put_by_target(const CodedPrinter *p, const char *kind, const float *values) {
    static const char *const axes[] = {"x", "y", "z"};
    size_t turns = p->targets->turn_count;
    open_array(p, "float", kind);
    for (size_t i = 0; i < 3 * turns + p->targets->part_count; i++) {
        buf_put(p->out, "    ");
        c_float(p->out, values[i]);
        buf_char(p->out, ',');
        if (i < 3 * turns) {
            comment_turn(p, i % turns, axes[i / turns]);
        } else {
            comment_part(p, i - 3 * turns);
        }
    }
    close_padded(p, ANIMC_CODED_PADDING);
}

static void open_struct(const CodedPrinter *p, const char *form) {
    const animc_dense_targets *targets = p->targets;
    buf_printf(p->out,
               "\nstatic const animc_%s %s = {\n"
               "    {ANIMC_TRACKS_CODED, animc_%s_decode},\n"
               "    {%s, %s, /* turns */ %u, /* parts */ %u, /* spinning */ %u, /* end */ ",
               form, array_name(p, "clip"), form, array_name(p, "list"), array_name(p, "origins"),
               (unsigned)targets->turn_count, (unsigned)targets->part_count,
               (unsigned)targets->spinning_count);
    c_float(p->out, targets->end);
    buf_put(p->out, "},\n");
}

// ---- Splines ----

static size_t turn_channels(const animc_splines *clip) {
    return (size_t)clip->axis_counts[0] + clip->axis_counts[1] + clip->axis_counts[2];
}

static void comment_channel(const CodedPrinter *p, const animc_splines *clip, size_t channel) {
    static const char *const axes[] = {"first axis", "second axis", "third axis"};
    for (size_t axis = 0; axis < 3; channel -= clip->axis_counts[axis++]) {
        if (channel < clip->axis_counts[axis]) {
            comment_turn(p, channel, axes[axis]);
            return;
        }
    }
    comment_part(p, channel);
}

static void put_channels(const CodedPrinter *p, const animc_splines *clip, size_t count) {
    open_array(p, "uint32_t", "layouts");
    buf_put(p->out, "    /* first byte, bits a point, whether it is curved */\n");
    for (size_t i = 0; i < count; i++) {
        uint32_t layout = clip->layouts[i];
        buf_printf(p->out, "    ANIMC_SPLINE_LAYOUT(%" PRIu32 ", %" PRIu32 ", %d),",
                   layout >> ANIMC_SPLINE_BYTE_SHIFT, layout & ANIMC_SPLINE_WIDTH_MASK,
                   (layout & ANIMC_SPLINE_CURVED) != 0);
        comment_channel(p, clip, i);
    }
    close_padded(p, ANIMC_CODED_PADDING);
    open_array(p, "uint32_t", "paces");
    buf_put(p->out, "    /* step, segments */\n");
    for (size_t i = 0; i < count; i++) {
        buf_printf(p->out, "    ANIMC_SPLINE_PACE(0x%04" PRIX32 ", %" PRIu32 "),",
                   clip->paces[i] >> ANIMC_SPLINE_STEP_SHIFT,
                   clip->paces[i] & ANIMC_SPLINE_SEGMENTS_MASK);
        comment_channel(p, clip, i);
    }
    close_padded(p, ANIMC_CODED_PADDING);
}

static void put_shorts(Buf *out, const int16_t *shorts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buf_put(out, i % SHORTS_A_LINE == 0 ? "    " : "");
        buf_integer(out, shorts[i]);
        buf_put(out, (i + 1) % SHORTS_A_LINE == 0 || i + 1 == count ? ",\n" : ",");
    }
}

static void put_points(const CodedPrinter *p, const animc_splines *clip, size_t channels,
                       size_t length) {
    open_array(p, "uint8_t", "points");
    for (size_t i = 0; i < channels; i++) {
        size_t first = clip->layouts[i] >> ANIMC_SPLINE_BYTE_SHIFT;
        size_t end = i + 1 < channels ? clip->layouts[i + 1] >> ANIMC_SPLINE_BYTE_SHIFT : length;
        buf_put(p->out, "   ");
        comment_channel(p, clip, i);
        put_bytes(p->out, clip->points + first, end - first);
    }
    close_padded(p, ANIMC_SPLINE_PADDING);
}

static void put_splines(CodedPrinter *p, const CodedClip *coded) {
    const animc_splines *clip = (const void *)coded->codec;
    size_t channels = turn_channels(clip) + clip->targets.part_count;
    p->targets = &clip->targets;
    put_list(p);
    put_by_target(p, "origins", clip->targets.origins);
    put_channels(p, clip, channels);
    open_array(p, "int16_t", "axes");
    for (size_t axis = 0; axis < 3; axis++) {
        buf_printf(p->out, "    /* %c */\n", "xyz"[axis]);
        put_shorts(p->out, clip->axes + axis * turn_channels(clip), turn_channels(clip));
    }
    close_padded(p, ANIMC_CODED_PADDING);
    put_points(p, clip, channels, coded->stream_length - ANIMC_SPLINE_PADDING);
    open_struct(p, "splines");
    buf_printf(p->out, "    /* turns with each axis */ {%u, %u, %u},\n    %s, %s, %s, %s,\n};\n",
               (unsigned)clip->axis_counts[0], (unsigned)clip->axis_counts[1],
               (unsigned)clip->axis_counts[2], array_name(p, "layouts"), array_name(p, "paces"),
               array_name(p, "axes"), array_name(p, "points"));
}

// ---- Flat frames ----

static void put_flat_frames(CodedPrinter *p, const CodedClip *coded) {
    const animc_flat_frames *clip = (const void *)coded->codec;
    size_t columns = 3 * (size_t)clip->moving_count + clip->targets.part_count;
    p->targets = &clip->targets;
    put_list(p);
    put_by_target(p, "origins", clip->targets.origins);
    put_by_target(p, "steps", clip->steps);
    open_array(p, "int16_t", "frames");
    for (size_t frame = 0; frame <= clip->segments && columns > 0; frame++) {
        buf_printf(p->out, "    /* frame %zu */\n", frame);
        put_shorts(p->out, clip->frames + frame * columns, columns);
    }
    close_padded(p, coded->stream_length - (clip->segments + 1U) * columns);
    open_struct(p, "flat_frames");
    buf_printf(p->out, "    /* moving turns */ %u, /* segments */ %u, %s, %s,\n};\n",
               (unsigned)clip->moving_count, (unsigned)clip->segments, array_name(p, "steps"),
               array_name(p, "frames"));
}

void c_clips_coded(Buf *out, const PackedSet *set, size_t clip, const ClipNames *names) {
    CodedPrinter printer = {.out = out, .set = set, .names = names, .clip = names->clips[clip]};
    const CodedClip *coded = &set->coded[clip];
    if (coded->form == CLIP_FORM_SHORT_KEYS) {
        put_short_keys(&printer, coded);
    } else if (coded->form == CLIP_FORM_SPLINES) {
        put_splines(&printer, coded);
    } else {
        put_flat_frames(&printer, coded);
    }
}
