// Lists each compressed clip's bytes and error.
#include "clip/review/costs.h"

#include <math.h>

static const char *errors_text(Arena *arena, const CodedClip *coded) {
    return str_format(arena, "error %.4g (%.2g between frames)", coded->error,
                      coded->error_between);
}

void clip_tolerance_costs(Arena *arena, const PackedSet *set, Costs *costs) {
    if (set->coded == NULL) {
        return;
    }
    const Clip *clips = set->source->clips.items;
    CodedClip all = {0};
    size_t as_keys = 0;
    for (size_t i = 0; i < set->clip_count; i++) {
        const CodedClip *coded = &set->coded[i];
        size_t owner = set->lengths[i].owner;
        const char *form = owner == i ? clip_form_name(coded->form)
                                      : str_format(arena, "shared with %s", clips[owner].name);
        VEC_PUSH(arena, costs,
                 (Cost){str_format(arena, "clip %s", clips[i].name), clip_packed_bytes(set, i),
                        str_format(arena, "%s, %s", form, errors_text(arena, coded))});
        all.bytes += clip_packed_bytes(set, i);
        all.error = fmax(all.error, coded->error);
        all.error_between = fmax(all.error_between, coded->error_between);
        as_keys += clip_packed_bytes(set->exact, i);
    }
    VEC_PUSH(arena, costs,
             (Cost){"all clips", all.bytes,
                    str_format(arena, "%s; %zu bytes without --tolerance", errors_text(arena, &all),
                               as_keys)});
}
