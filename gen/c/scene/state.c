// The type of a script's state, which under --lean holds only the parts that the script uses.
#include "gen/c/scene/script.h"
#include "hsp/words.h"

static bool holds(const CScript *printer, uint32_t part) {
    return (printer->script->holds & part) != 0;
}

// Gives how many it has named.
static unsigned put_groups(const CScript *printer, uint32_t first_bit) {
    unsigned count = 0;
    for (unsigned group = 0; group < ANIMC_GROUP_COUNT; group++) {
        if (holds(printer, first_bit << group)) {
            buf_printf(&printer->files->header, "%s%s", count++ != 0 ? ", " : " ",
                       hsp_groups[group]);
        }
    }
    buf_put(&printer->files->header, count != 0 ? ".\n" : " none.\n");
    return count;
}

// The members of animc_scene_object, in its order.
static void put_lean_record(const CScript *printer) {
    Buf *out = &printer->files->header;
    unsigned slots = 0;
    while (slots + 1 < ANIMC_SLOT_COUNT && holds(printer, ANIMC_HOLDS_SLOT(slots + 1))) {
        slots++;
    }
    c_template(printer->files, out,
               "typedef struct $id_record {\n    animc_scene_detail detail;\n");
    if (slots != 0) {
        buf_printf(out, "    animc_scene_slot slots[%u];\n", slots);
    }
    buf_put(out, holds(printer, ANIMC_HOLDS_REACH) ? "    float reach[3];\n" : "");
    buf_put(out, holds(printer, ANIMC_HOLDS_CLIP) ? "    animc_scene_playback playback;\n" : "");
    buf_put(out, holds(printer, ANIMC_HOLDS_CELLS) ? "    animc_scene_cells cells;\n" : "");
    buf_put(out, holds(printer, ANIMC_HOLDS_LINKS) ? "    animc_scene_links links;\n" : "");
    c_template(printer->files, out, "} $id_record;\n\n");
}

// Gives the number of vectors that an object has.
static unsigned put_lean_comment(const CScript *printer) {
    Buf *out = &printer->files->header;
    buf_put(out, "/* This pool is lean. Its groups:");
    unsigned vectors = put_groups(printer, ANIMC_HOLDS_GROUP(0));
    buf_put(out, " * Those with a tween's origin:");
    vectors += put_groups(printer, ANIMC_HOLDS_ORIGIN(0));
    buf_put(
        out,
        " * What is left out reads as its default, and cannot be set. --keep brings it back:\n *");
    for (const HspPart *part = hsp_parts; part->name != NULL; part++) {
        buf_printf(out, "%s%s", holds(printer, part->bit) ? "" : " ",
                   holds(printer, part->bit) ? "" : part->name);
    }
    buf_put(out, " */\n");
    return vectors;
}

void c_script_state(const CScript *printer) {
    const HspScript *script = printer->script;
    CFiles *files = printer->files;
    Buf *out = &files->header;
    c_template(files, out,
               "/* The objects that a state holds. A program may define another number. */\n"
               "#ifndef $ID_CAPACITY\n#define $ID_CAPACITY ");
    buf_printf(out, "%u\n#endif\n", (unsigned)script->capacity);
    c_template(files, out,
               script->emitters.count != 0 || script->look != NULL
                   ? "#define $ID_SAVE_MAX ANIMC_SCENE_LONG_SAVE_MAX($ID_CAPACITY)\n\n"
                   : "#define $ID_SAVE_MAX ANIMC_SCENE_SAVE_MAX($ID_CAPACITY)\n\n");
    const char *members = "    ANIMC_SCENE_POOL($ID_CAPACITY);\n";
    if (script->holds != ANIMC_HOLDS_ALL) {
        members =
            str_format(printer->arena, "    ANIMC_SCENE_LEAN_POOL($ID_CAPACITY, %u, $id_record);\n",
                       put_lean_comment(printer));
        put_lean_record(printer);
    }
    c_template(files, out, "/* Plain data: memcpy rolls it back. */\ntypedef struct $id_state {\n");
    c_template(files, out, members);
    c_template(files, out, "} $id_state;\n\n");
}

void c_script_omitted(const CScript *printer) {
    static const char *const records[] = {"REACH", "CLIP", "CELLS", "LINKS"};
    Buf *out = &printer->files->source;
    buf_put(out, "    .omitted = ANIMC_HOLDS_ALL");
    for (unsigned column = 0; column < 2 * ANIMC_GROUP_COUNT; column++) {
        if (holds(printer, ANIMC_HOLDS_GROUP(column))) {
            buf_printf(out, "\n        - ANIMC_HOLDS_%s(ANIMC_%s)",
                       column < ANIMC_GROUP_COUNT ? "GROUP" : "ORIGIN",
                       str_upper(printer->arena, str_of(hsp_groups[column % ANIMC_GROUP_COUNT])));
        }
    }
    for (unsigned slot = 1; slot < ANIMC_SLOT_COUNT && holds(printer, ANIMC_HOLDS_SLOT(slot));
         slot++) {
        buf_printf(out, "\n        - ANIMC_HOLDS_SLOT(%u)", slot);
    }
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        if (holds(printer, ANIMC_HOLDS_REACH << i)) {
            buf_printf(out, "\n        - ANIMC_HOLDS_%s", records[i]);
        }
    }
    buf_put(out, ",\n");
}
