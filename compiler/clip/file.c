// Questions about a file's clips.
#include "clip/file.h"

#include <string.h>

const Clip *clip_file_choose(const ClipFile *file, const char *motion) {
    for (size_t i = 0; i < file->set.clips.count; i++) {
        if (strcmp(file->set.clips.items[i].name, motion) == 0) {
            return &file->set.clips.items[i];
        }
    }
    return file->set.clips.count > 0 ? file->set.clips.items : NULL;
}

const bool *clip_file_keyed_bones(Arena *arena, const ClipFile *file) {
    bool *keyed = ARENA_ARRAY(arena, bool, file->set.bones.count);
    for (size_t i = 0; i < file->unbaked.count; i++) {
        keyed[file->unbaked.items[i].bone] = true;
    }
    for (size_t i = 0; i < file->set.clips.count; i++) {
        const Clip *clip = &file->set.clips.items[i];
        for (size_t at = 0; at < clip->track_count; at++) {
            keyed[clip->tracks[at].bone] |= clip->tracks[at].key_count > 0;
        }
    }
    return keyed;
}
