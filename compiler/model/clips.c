// Adds the clips of another file to a model.
#include "base/system/path.h"
#include "clip/match.h"
#include "model/axes.h"
#include "model/draft.h"
#include "model/looks.h"

// Exporters often give every file's clip one name, and then the file's name tells them apart.
static const char *label_clip(Arena *arena, Model *model, const Clip *clip, const ClipFile *file) {
    Str name = str_of(clip->name);
    if (str_is(name, path_name(file->source->path)) ||
        names_find(&model->clip_labels.names, name) != NAME_NONE) {
        name = str_of(path_stem(arena, file->source->path));
    }
    return model_label_add(arena, &model->clip_labels, name);
}

void draft_add_clips(Draft *draft, const ClipFile *file, unsigned file_axes) {
    Context *context = draft->context;
    Arena *arena = context->arena;
    Model *model = draft->model;
    // The bones are matched in the file's axes, since its keys may still be curves.
    if (!draft->matchers[file_axes]) {
        ClipSet *skeleton = ARENA_NEW(arena, ClipSet);
        for (size_t i = 0; i < model->clips.bones.count; i++) {
            VEC_PUSH(arena, &skeleton->bones, model->clips.bones.items[i]);
            axes_convert_transform(model->axes, file_axes, &VEC_LAST(&skeleton->bones).rest);
        }
        draft->matchers[file_axes] = bone_matcher_new(context, skeleton);
    }
    Clip *clips = clip_file_retarget(draft->matchers[file_axes], file);
    size_t count = draft->one_clip_a_file ? 1 : file->set.clips.count;
    if (!clips || !draft_within_limit(draft, clips[0].span, model->clips.clips.count + count,
                                      MODEL_MAX_ITEMS, "clips")) {
        return;
    }
    if (file->extras.runs.count > 0) {
        clips[0].looks = looks_of_listed_keys(context, &file->extras, clips[0].duration);
    }
    for (size_t i = 0; i < count; i++) {
        axes_convert_clip(arena, file_axes, model->axes, &clips[i]);
        clips[i].name = label_clip(arena, model, &clips[i], file);
        VEC_PUSH(arena, &model->clips.clips, clips[i]);
    }
}
