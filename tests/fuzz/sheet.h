// What the two targets for sprite sheets do with a sheet that was read.
#ifndef ANIMC_TESTS_FUZZ_SHEET_H
#define ANIMC_TESTS_FUZZ_SHEET_H

#include "formats/formats.h"
#include "reader.h"
#include "sprite/cells.h"
#include "sprite/review/diff.h"

// Lays the sheet out in a form and a format that `choice` picks. A sheet is the same as itself.
static inline int sheet_fuzz(Context *context, const char *path, size_t choice) {
    SpriteSettings settings = {
        .rate = SPRITE_DEFAULT_RATE,
        .form = (CellForm)(choice % CELLS_NONE),
        .format = (animc_texture_format)(ANIMC_TEXTURE_RGBA8 + choice % ANIMC_TEXTURE_INDEXED1),
    };
    const SpriteSheet *sheet = formats_read_sheet(context, path, (Span){0}, true);
    const Sprite *sprite = sheet ? sprite_resolve(context, sheet, &settings) : NULL;
    const CellTables *tables = sprite ? cells_of_tags(context, sprite) : NULL;
    if (tables) {
        Changes changes = {0};
        sprite_diff(context->arena, sprite, sprite, &changes);
        if (changes.list.count != 0) {
            abort();
        }
    }
    return reader_end(context, tables != NULL);
}

#endif
