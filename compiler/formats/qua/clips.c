// Gives a .qua file in the form that every format with clips has: see clip/file.h.
#include "formats/qua/qua.h"

#include "base/system/path.h"

// From this version on a number names the bone that moves, and before it the joint above.
#define BONE_NUMBERS_FROM_VERSION 4

static Clip clip_of_header(const Source *source, const QuaHeader *header) {
    return (Clip){.name = path_name(source->path),
                  .span = span_at(source, 0, 4),
                  .duration = (float)(header->frames - 1),
                  .loop = header->loop,
                  .jump = header->jump};
}

bool qua_read_length(Context *context, const Source *source, Clip *clip) {
    QuaHeader header;
    if (!qua_header_read(context, source, &header)) {
        return false;
    }
    *clip = clip_of_header(source, &header);
    return true;
}

const ClipFile *qua_to_clips(Arena *arena, const Qua *qua) {
    ClipFile *file = ARENA_NEW(arena, ClipFile);
    file->source = qua->source;
    file->format = str_format(arena, "version %u", qua->header.version);
    file->extras = qua->extras;
    file->set.space = BONES_ABOUT_PIVOTS;
    file->naming_span = span_at(qua->source, qua->has_names ? QUA_AT_FLAGS : 0, 4);
    if (!qua->has_names) {
        bool names_joints = qua->header.version < BONE_NUMBERS_FROM_VERSION;
        file->naming = names_joints ? BONES_BY_JOINT_NUMBER : BONES_BY_NUMBER;
    }
    VEC_PUSH(arena, &file->set.clips, clip_of_header(qua->source, &qua->header));
    VEC_LAST(&file->set.clips).name = path_stem(arena, qua->source->path);
    for (uint32_t i = 0; i < qua->bones.count; i++) {
        const QuaBone *stored = &qua->bones.items[i];
        ClipBone bone = clip_bone_new(stored->name);
        bone.number = stored->number;
        bone.span = span_at(qua->source, stored->offset, 4);
        VEC_PUSH(arena, &file->set.bones, bone);
        if (stored->keys.count > 0) {
            VEC_PUSH(arena, &file->unbaked, (PoseTrack){i, stored->keys.items, stored->keys.count});
        }
    }
    return file;
}

const ClipFile *qua_read_clips(Context *context, const Source *source) {
    const Qua *qua = qua_read(context, source);
    return qua != NULL ? qua_to_clips(context->arena, qua) : NULL;
}
