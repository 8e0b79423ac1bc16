// Questions about the keys that move no bone.
#include "clip/extras.h"

#include "base/diag.h"
#include "base/hash.h"

const char *extra_kind_name(ExtraKind kind) {
    static const char *const names[EXTRA_KIND_COUNT] = {"texture", "alpha", "switch", "morph"};
    return names[kind];
}

const char *extra_keys_summary(Arena *arena, const ExtraKeys *keys) {
    size_t counts[EXTRA_KIND_COUNT] = {0};
    size_t total = 0;
    for (size_t i = 0; i < keys->runs.count; i++) {
        counts[keys->runs.items[i].kind] += keys->runs.items[i].count;
        total += keys->runs.items[i].count;
    }
    Buf text = buf_new(arena);
    size_t left = total;
    for (ExtraKind kind = EXTRA_TEXTURE; kind < EXTRA_KIND_COUNT; kind++) {
        if (counts[kind] > 0) {
            const char *separator = counts[kind] == left ? " and " : ", ";
            buf_printf(&text, "%s%zu %s", left == total ? "" : separator, counts[kind],
                       extra_kind_name(kind));
            left -= counts[kind];
        }
    }
    buf_put(&text, total == 1 ? " key" : " keys");
    return total > 0 ? buf_text(&text) : NULL;
}

uint64_t extra_keys_hash(Context *context, const ExtraKeys *keys) {
    Hasher *hasher = hasher_new(context->arena);
    for (size_t i = 0; i < keys->runs.count; i++) {
        const ExtraRun *run = &keys->runs.items[i];
        for (size_t at = 0; at < run->count; at++) {
            ExtraKey key = keys->read(context, keys->source, run, at);
            hasher_integer(hasher, run->kind);
            hasher_text(hasher, run->bone);
            hasher_integer(hasher, key.frame);
            hasher_text(hasher, key.material != NULL ? key.material : "");
            hasher_text(hasher, key.texture != NULL ? key.texture : "");
            hasher_integer(hasher, key.subject);
            hasher_integer(hasher, key.setting);
            hasher_float(hasher, key.amount);
        }
    }
    return hasher_result(hasher);
}

void extra_keys_leave_out(Context *context, const ExtraKeys *keys) {
    if (keys->runs.count > 0) {
        diag_warning(context, span_at(keys->source, keys->runs.items[0].offset, 4), "keys-left-out",
                     "only bone keys are compiled, which leaves out %s",
                     extra_keys_summary(context->arena, keys));
    }
}
