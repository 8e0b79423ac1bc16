// Reads the model and the animations, and finds their clips and bones by name.
#include "base/system/path.h"
#include "character/linker.h"
#include "formats/formats.h"

#include <string.h>

typedef VEC(ModelFile) ModelFiles;

// ---- Clips by name ----

static void add_name(Linker *linker, Str name, const SourceClip *clip) {
    Arena *arena = linker->context->arena;
    bool added = false;
    uint32_t number = names_add(arena, &linker->clip_names, name, &added);
    if (added) {
        VEC_PUSH(arena, &linker->namesakes, (Namesakes){clip, NULL, 1});
        Symbol *symbol = symbol_define(linker->context, SYMBOL_CLIP, name, clip->span);
        if (symbol != NULL && clip->span.source != NULL) {
            symbol->detail = str_format(arena, "a clip of %s", path_name(clip->span.source->path));
        }
        return;
    }
    Namesakes *namesakes = &linker->namesakes.items[number];
    namesakes->second = namesakes->second != NULL ? namesakes->second : clip;
    namesakes->count++;
}

// Clips that share a name are also known as "walk#1", "walk#2" and so on.
void link_add_clip(Linker *linker, SourceClip clip) {
    Arena *arena = linker->context->arena;
    const SourceClip *kept = arena_copy(arena, &clip, 1, sizeof clip);
    add_name(linker, str_of(clip.name), kept);
    Namesakes namesakes =
        linker->namesakes.items[names_find(&linker->clip_names, str_of(clip.name))];
    if (namesakes.count == 2) {
        add_name(linker, str_of(str_format(arena, "%s#1", clip.name)), namesakes.first);
    }
    if (namesakes.count > 1) {
        add_name(linker, str_of(str_format(arena, "%s#%u", clip.name, (unsigned)namesakes.count)),
                 kept);
    }
}

static const char *file_of(const SourceClip *clip) {
    return clip->span.source != NULL ? path_name(clip->span.source->path) : "the model";
}

const SourceClip *link_find_clip(Linker *linker, Str name, Span named_at) {
    uint32_t number = names_find(&linker->clip_names, name);
    if (number == NAME_NONE) {
        return NULL;
    }
    Namesakes namesakes = linker->namesakes.items[number];
    if (namesakes.second != NULL) {
        diag_error(linker->context, named_at, "ambiguous-clip",
                   "%u clips are called '%.*s': one is in %s, and another in %s",
                   (unsigned)namesakes.count, STR_ARG(name), file_of(namesakes.first),
                   file_of(namesakes.second));
        diag_note(linker->context, (Span){0},
                  "rename one, or choose with 'clip \"%.*s#1\"' or 'clip \"%.*s#2\"'",
                  STR_ARG(name), STR_ARG(name));
    }
    return namesakes.first;
}

// A few of the names, for a message.
static const char *some_names(Arena *arena, const Names *names) {
    enum { MOST_LISTED = 8 };
    Buf list = buf_new(arena);
    for (uint32_t i = 0; i < names->list.count && i < MOST_LISTED; i++) {
        buf_printf(&list, "%s%s", i > 0 ? ", " : "",
                   character_quote_name(arena, names_text(names, i)));
    }
    if (names->list.count > MOST_LISTED) {
        buf_printf(&list, " and %zu more", names->list.count - MOST_LISTED);
    }
    return buf_text(&list);
}

// Adds the nearest name to the last report, or else a list of some.
static void offer_names(Context *context, const Names *names, Str wrong, const char *plural) {
    if (diag_error_count(context) > DIAG_MAX_PRINTED) {
        return;
    }
    if (names_nearest(names, wrong) != NULL) {
        diag_suggest(context, names, wrong);
    } else {
        diag_note(context, (Span){0}, "the %s are %s", plural, some_names(context->arena, names));
    }
}

void link_report_clip(Linker *linker, CharacterWord name) {
    Context *context = linker->context;
    if (linker->art_failed) {
        return;
    }
    diag_error(context, name.span, "unknown-clip", "there is no clip '%.*s'", STR_ARG(name.text));
    if (linker->clip_names.list.count > 0) {
        offer_names(context, &linker->clip_names, name.text, "clips");
    } else {
        diag_note(context, (Span){0}, "clips come from 'model', 'animations' or 'sprites'");
    }
}

// ---- Bones by name ----

uint32_t link_find_bone(Linker *linker, CharacterWord name) {
    Context *context = linker->context;
    const ClipSet *set = linker->character->bone_clips;
    symbol_refer(context, SYMBOL_BONE, name.text, name.span);
    uint32_t number = names_find(&linker->bone_names, name.text);
    if (number != NAME_NONE) {
        return linker->bones.items[number];
    }
    int64_t wanted = -1;
    bool is_number = !name.is_quoted && str_to_integer(name.text, &wanted) && wanted >= 0;
    for (uint32_t i = 0; is_number && set != NULL && i < set->bones.count; i++) {
        if (set->bones.items[i].number == wanted) {
            return i;
        }
    }
    if (linker->art_failed) {
        return NAME_NONE;
    }
    diag_error(context, name.span, "unknown-bone", "there is no bone '%.*s'", STR_ARG(name.text));
    if (linker->bone_names.list.count > 0) {
        offer_names(context, &linker->bone_names, name.text, "bones");
    } else {
        diag_note(context, (Span){0}, "bones come from 'model' or 'animations'");
    }
    return NAME_NONE;
}

static void index_bones(Linker *linker, const ClipSet *set) {
    for (uint32_t i = 0; i < set->bones.count; i++) {
        const ClipBone *bone = &set->bones.items[i];
        bool added = false;
        names_add(linker->context->arena, &linker->bone_names, str_of(bone->name), &added);
        if (added) {
            VEC_PUSH(linker->context->arena, &linker->bones, i);
            symbol_define(linker->context, SYMBOL_BONE, str_of(bone->name), bone->span);
        }
    }
}

// ---- Files ----

// False after reporting a file that is missing or of the wrong kind.
static bool find_file(Linker *linker, CharacterWord path, unsigned supplies, ModelFile *file) {
    Context *context = linker->context;
    *file = (ModelFile){character_find_path(context, path), path.span};
    if (file->path != NULL && (format_supplies(file->path) & supplies) == 0) {
        diag_error(context, path.span, "wrong-format", "'%.*s' is of no format that has %s",
                   STR_ARG(path.text), supplies == SUPPLIES_CLIPS ? "clips" : "a model");
        diag_note(context, (Span){0}, "those are %s", formats_supplying(context->arena, supplies));
        file->path = NULL;
    }
    linker->art_failed |= file->path == NULL;
    return file->path != NULL;
}

static const ClipSet *read_model(Linker *linker, const ModelFiles *clip_files) {
    ModelFile file;
    if (!find_file(linker, linker->outline->model->words.items[0],
                   SUPPLIES_MESHES | SUPPLIES_SKELETON, &file)) {
        return NULL;
    }
    ModelSettings settings = linker->settings->model;
    settings.clip_files = clip_files->items;
    settings.clip_file_count = clip_files->count;
    Model *model = formats_read_model(linker->context, file, &settings);
    linker->character->model = model;
    return model != NULL ? &model->clips : NULL;
}

static const ClipSet *read_without_model(Linker *linker, const ModelFiles *clip_files) {
    Context *context = linker->context;
    const ClipFile **files = ARENA_ARRAY(context->arena, const ClipFile *, clip_files->count);
    bool is_whole = true;
    for (size_t i = 0; i < clip_files->count; i++) {
        ModelFile file = clip_files->items[i];
        const Source *source = source_load_binary(context, file.path, file.named_at);
        files[i] = source != NULL ? format_read_clips(context, source) : NULL;
        is_whole &= files[i] != NULL;
        if (files[i] != NULL) {
            extra_keys_leave_out(context, &files[i]->extras);
        }
    }
    return is_whole
               ? clip_files_join(context, files, clip_files->count, linker->settings->graph.bones)
               : NULL;
}

// A model tells namesakes apart as "walk" and "walk#2". Here the bare name is ambiguous instead.
static const char *own_name(const Linker *linker, const char *label) {
    const Model *model = linker->character->model;
    const char *mark = strrchr(label, '#');
    if (model == NULL || mark == NULL ||
        names_find(&model->clip_labels.stems, str_of(label)) != NAME_NONE) {
        return label;
    }
    return str_copy(linker->context->arena, (Str){label, (size_t)(mark - label)});
}

static bool is_from_file(const Clip *clip, const char *path) {
    return clip->span.source != NULL && strcmp(clip->span.source->path, path) == 0;
}

// The clips of `unnamed` come last. A file's only clip is also known by the file's name, since
// many exporters give every clip the same one.
static void index_clips(Linker *linker, const ClipSet *set, const ModelFile *unnamed,
                        size_t unnamed_count) {
    Arena *arena = linker->context->arena;
    const Clip *clips = set->clips.items;
    uint32_t count = (uint32_t)set->clips.count;
    for (size_t i = unnamed_count; i-- > 0;) {
        while (count > 0 && is_from_file(&clips[count - 1], unnamed[i].path)) {
            count--;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        link_add_clip(linker,
                      (SourceClip){own_name(linker, clips[i].name), clips[i].span, false, i});
    }
    for (uint32_t i = 0; i < count; i++) {
        const Source *source = clips[i].span.source;
        bool is_alone = source != NULL && (i == 0 || clips[i - 1].span.source != source) &&
                        (i + 1 == count || clips[i + 1].span.source != source);
        const char *stem = is_alone ? path_stem(arena, source->path) : NULL;
        if (is_alone && names_find(&linker->clip_names, str_of(stem)) == NAME_NONE) {
            link_add_clip(linker, (SourceClip){stem, clips[i].span, false, i});
        }
    }
}

static void read_sprites(Linker *linker) {
    Context *context = linker->context;
    CharacterWord written = linker->outline->sprites->words.items[0];
    SpriteSettings settings = linker->settings->sprite;
    settings.rate = linker->character->rate;
    const char *path = character_find_path(context, written);
    const SpriteSheet *sheet =
        path != NULL ? formats_read_sheet(context, path, written.span, settings.form != CELLS_NONE)
                     : NULL;
    const Sprite *sprite = sheet != NULL ? sprite_resolve(context, sheet, &settings) : NULL;
    linker->character->sprite = sprite;
    linker->art_failed |= sprite == NULL;
    for (uint32_t i = 0; sprite != NULL && i < sprite->clips.count; i++) {
        const SpriteClip *clip = &sprite->clips.items[i];
        link_add_clip(linker, clip->tag != NULL
                                  ? (SourceClip){clip->tag->name, clip->tag->span, true, i}
                                  : (SourceClip){clip->name, sheet->span, true, i});
    }
}

// A file that is named twice is read once.
static void add_file(Arena *arena, ModelFile file, Names *paths, ModelFiles *files) {
    bool added = false;
    names_add(arena, paths, str_of(file.path), &added);
    if (added) {
        VEC_PUSH(arena, files, file);
    }
}

void link_art(Linker *linker, const ModelFile *motion_files, size_t count) {
    Arena *arena = linker->context->arena;
    const CharacterOutline *outline = linker->outline;
    const ModelSettings *given = &linker->settings->model;
    ModelFiles files = {0};
    Names paths = {0};
    for (size_t i = 0; i < outline->animations.count; i++) {
        ModelFile file;
        if (find_file(linker, outline->animations.items[i], SUPPLIES_CLIPS, &file)) {
            add_file(arena, file, &paths, &files);
        }
    }
    for (size_t i = 0; i < given->clip_file_count; i++) {
        add_file(arena, given->clip_files[i], &paths, &files);
    }
    size_t named = files.count;
    for (size_t i = 0; i < count; i++) {
        add_file(arena, motion_files[i], &paths, &files);
    }
    if (outline->model != NULL || files.count > 0) {
        const ClipSet *set = outline->model != NULL ? read_model(linker, &files)
                                                    : read_without_model(linker, &files);
        linker->character->bone_clips = set;
        linker->art_failed |= set == NULL;
    }
    if (linker->character->bone_clips != NULL) {
        size_t unnamed = files.count - named;
        index_bones(linker, linker->character->bone_clips);
        index_clips(linker, linker->character->bone_clips, unnamed > 0 ? files.items + named : NULL,
                    unnamed);
    }
    if (outline->sprites != NULL) {
        read_sprites(linker);
    }
}
