#include "character/moa_rows.h"

#include "base/system/files.h"
#include "base/system/path.h"
#include "formats/moa/load.h"
#include "formats/moa/syntax.h"

MoaRows character_read_moa_rows(Context *context, const Source *source, bool finds_files) {
    Context *quiet = context_new(context->arena);
    quiet->files = context->files;
    MoaRows rows = {0};
    MoaSyntax syntax;
    if (!moa_parse(quiet, source, &syntax)) {
        return rows;
    }
    const char *folder = path_folder(context->arena, source->path);
    for (size_t i = 0; i < syntax.trunk.count; i++) {
        GraphPlace place = syntax.trunk.items[i].qua;
        ModelFile file = {.named_at = span_at(source, place.offset, place.length)};
        if (place.length == 0 || !finds_files ||
            files_find(quiet, folder, moa_quoted(source, place), MOA_HOME_ENCODING, file.named_at,
                       &file.path) != LOOKUP_FOUND) {
            file.path = NULL;
        }
        bool added = false;
        Str name = moa_cut_name(moa_quoted(source, syntax.trunk.items[i].name));
        names_add(context->arena, &rows.names, name, &added);
        if (added) {
            VEC_PUSH(context->arena, &rows.files, file);
        }
    }
    return rows;
}
