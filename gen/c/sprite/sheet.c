// The calls of a sheet that is built by itself: frames by number, and tags by tick.
#include "base/text/ident.h"
#include "gen/c/sprite/sprite.h"
#include "gen/escape.h"

#include <inttypes.h>

typedef struct SheetNames {
    const char **tags;
    const char **boxes;
    const char **cues;
    const char **cells; // whole names, by frame
} SheetNames;

static const char **identifiers(Arena *arena, const Names *names) {
    static const char *const reserved[] = {"COUNT", NULL};
    const char **texts = ARENA_ARRAY(arena, const char *, names->list.count);
    for (uint32_t i = 0; i < names->list.count; i++) {
        texts[i] = names_text(names, i);
    }
    return ident_assign(arena, texts, names->list.count, reserved);
}

static void put_enum(CFiles *files, const char *kind, const Names *names, const char **ids) {
    Buf *out = &files->header;
    buf_put(out, "enum {\n");
    for (uint32_t i = 0; i < names->list.count; i++) {
        buf_printf(out, "    %s_%s_%s,", files->upper, kind, ids[i]);
        if (!str_is_any_case(names->list.items[i], ids[i])) {
            buf_put(out, " /* ");
            escape_c_comment(out, names_text(names, i));
            buf_put(out, " */");
        }
        buf_char(out, '\n');
    }
    buf_printf(out, "    %s_%s_COUNT\n};\n\n", files->upper, kind);
}

static void put_frames(CFiles *files, const Sprite *sprite, const SheetNames *names) {
    size_t count = sprite->sheet->frames.count;
    buf_printf(&files->header, "#define %s_FRAME_COUNT %zu\n\n", files->upper, count);
    c_template(files, &files->header,
               "/* A frame of the sheet, from 0. A wrong number gives an empty cell. */\n"
               "const animc_cell *$id_frame(unsigned frame);\n\n");
    c_template(files, &files->source,
               "static const animc_cell *const $id_art_frames[$ID_FRAME_COUNT] = {\n");
    for (size_t i = 0; i < count; i++) {
        buf_printf(&files->source, "    &%s,\n", names->cells[i]);
    }
    c_template(files, &files->source,
               "};\n\n"
               "const animc_cell *$id_frame(unsigned frame) {\n"
               "    return frame < $ID_FRAME_COUNT ? $id_art_frames[frame] : &$id_art_nothing;\n"
               "}\n\n");
}

static void put_tags(CFiles *files, const Sprite *sprite, const SheetNames *names) {
    put_enum(files, "TAG", &sprite->clip_names, names->tags);
    buf_printf(&files->header, "#define %s_RATE %u /* ticks a second */\n\n", files->upper,
               (unsigned)sprite->settings.rate);
    c_template(
        files, &files->header,
        "/* A tag plays once, with its repeats, and then stays on its last cell. To loop it, take "
        "the\n"
        " * tick modulo its length. A wrong tag has the length 1 and shows an empty cell. */\n"
        "unsigned $id_tag_ticks(unsigned tag);\n"
        "const animc_cell *$id_tag_cell(unsigned tag, uint32_t tick);\n\n");
    c_template(files, &files->source,
               "unsigned $id_tag_ticks(unsigned tag) {\n"
               "    return tag < $ID_TAG_COUNT ? "
               "$id_art_flipbooks[tag].ends[$id_art_flipbooks[tag].count - 1] : 1u;\n"
               "}\n\n"
               "const animc_cell *$id_tag_cell(unsigned tag, uint32_t tick) {\n"
               "    if (tag >= $ID_TAG_COUNT) {\n"
               "        return &$id_art_nothing;\n"
               "    }\n"
               "    return "
               "$id_art_flipbooks[tag].cells[animc_flipbook_find(&$id_art_flipbooks[tag], tick)];\n"
               "}\n");
}

static const char *box_rows(const CFiles *files, const SpriteFrame *frame,
                            const SheetNames *names) {
    Buf rows = buf_new(files->source.arena);
    for (size_t i = 0; i < frame->boxes.count; i++) {
        const SpriteBox *box = &frame->boxes.items[i];
        buf_printf(&rows, "    {%s_BOX_%s, %d, %d, %d, %d},\n", files->upper,
                   names->boxes[box->kind], (int)box->area.x, (int)box->area.y,
                   (int)box->area.width, (int)box->area.height);
    }
    return buf_text(&rows);
}

// Frames with equal boxes share the list of the first of them.
static void put_boxes(CFiles *files, const Sprite *sprite, const SheetNames *names) {
    Buf *out = &files->source;
    Arena *arena = out->arena;
    c_template(files, &files->header, "#include \"animc_box.h\"\n\n");
    put_enum(files, "BOX", &sprite->box_kinds, names->boxes);
    c_template(
        files, &files->header,
        "/* The slices on a frame, such as a cell's `frame`. Returns how many there are. */\n"
        "size_t $id_frame_boxes(unsigned frame, const animc_box **boxes);\n\n");
    Names lists = {0};
    VEC(const char *) owners = {0};
    Buf table = buf_new(arena);
    buf_char(out, '\n');
    for (size_t i = 0; i < sprite->sheet->frames.count; i++) {
        size_t count = sprite->frames[i].boxes.count;
        if (count == 0) {
            buf_put(&table, "    {NULL, 0},\n");
            continue;
        }
        bool added = false;
        uint32_t list =
            names_add(arena, &lists, str_of(box_rows(files, &sprite->frames[i], names)), &added);
        if (added) {
            VEC_PUSH(arena, &owners, names->cells[i]);
            buf_printf(out, "static const animc_box %s_boxes[] = {\n%s};\n", names->cells[i],
                       names_text(&lists, list));
        }
        buf_printf(&table, "    {%s_boxes, %zu},\n", owners.items[list], count);
    }
    c_template(files, out,
               "\nstatic const struct {\n    const animc_box *boxes;\n    size_t count;\n} "
               "$id_art_boxes[$ID_FRAME_COUNT] = {\n");
    buf_put(out, buf_text(&table));
    c_template(files, out,
               "};\n\n"
               "size_t $id_frame_boxes(unsigned frame, const animc_box **boxes) {\n"
               "    *boxes = frame < $ID_FRAME_COUNT ? $id_art_boxes[frame].boxes : NULL;\n"
               "    return frame < $ID_FRAME_COUNT ? $id_art_boxes[frame].count : 0;\n"
               "}\n");
}

static void put_clip_cues(CFiles *files, const SpriteClip *clip, const char *id,
                          const SheetNames *names) {
    Buf cases = buf_new(files->source.arena);
    for (size_t i = 0; i < clip->cells.count; i++) {
        uint32_t cues = clip->cells.items[i].cues;
        if (cues != 0) {
            buf_printf(&cases, "        case %zu: return ", i);
        }
        for (unsigned bit = 0; cues != 0; bit++, cues >>= 1) {
            if (cues & 1) {
                buf_printf(&cases, "%s_CUE_%s%s", files->upper, names->cues[bit],
                           cues > 1 ? " | " : ";\n");
            }
        }
    }
    if (cases.length != 0) {
        buf_printf(&files->source,
                   "    case %s_TAG_%s:\n        switch (cell) {\n%s        default: return 0;\n   "
                   "     }\n",
                   files->upper, id, buf_text(&cases));
    }
}

static void put_cues(CFiles *files, const Sprite *sprite, const SheetNames *names) {
    for (size_t i = 0; i < sprite->cues.list.count; i++) {
        buf_printf(&files->header, "#define %s_CUE_%s UINT32_C(0x%" PRIX32 ")\n", files->upper,
                   names->cues[i], UINT32_C(1) << i);
    }
    c_template(files, &files->header,
               "\n/* The cues of the cell that starts on this tick of the tag, if one does. */\n"
               "uint32_t $id_tag_cues(unsigned tag, uint32_t tick);\n\n");
    c_template(files, &files->source,
               "\nuint32_t $id_tag_cues(unsigned tag, uint32_t tick) {\n"
               "    if (tag >= $ID_TAG_COUNT) {\n"
               "        return 0;\n"
               "    }\n"
               "    unsigned cell = animc_flipbook_find(&$id_art_flipbooks[tag], tick);\n"
               "    if (tick != (cell == 0 ? 0u : $id_art_flipbooks[tag].ends[cell - 1])) {\n"
               "        return 0;\n"
               "    }\n"
               "    switch (tag) {\n");
    for (size_t i = 0; i < sprite->clips.count; i++) {
        put_clip_cues(files, &sprite->clips.items[i], names->tags[i], names);
    }
    buf_put(&files->source, "    default:\n        return 0;\n    }\n}\n");
}

void c_sprite_of_tags(CFiles *files, const CellTables *tables) {
    Arena *arena = files->source.arena;
    const Sprite *sprite = tables->sprite;
    SheetNames names = {
        .tags = identifiers(arena, &sprite->clip_names),
        .boxes = identifiers(arena, &sprite->box_kinds),
        .cues = identifiers(arena, &sprite->cues),
        .cells = c_sprite_cell_names(files, sprite),
    };
    put_frames(files, sprite, &names);
    put_tags(files, sprite, &names);
    if (sprite->box_kinds.list.count != 0) {
        put_boxes(files, sprite, &names);
    }
    if (sprite->cues.list.count != 0) {
        put_cues(files, sprite, &names);
    }
}
