// The keys of a .qua file that move no bone: textures, alphas, display switches and morphs.
#include "formats/qua/reader.h"

enum { CHANGES_HEAD_BYTES = 12, MORPHS_FROM_VERSION = 10, MORPH_AT_WEIGHT = 12 };

typedef struct ExtraLayout {
    const char *keys; // for messages
    unsigned from_version;
    size_t size;
    size_t count_at; // in a named bone's header
} ExtraLayout;

static const ExtraLayout layouts[EXTRA_KIND_COUNT] = {
    [EXTRA_TEXTURE] = {"texture keys", 6, (size_t)2 * QUA_NAME_BYTES, 268},
    [EXTRA_ALPHA] = {"alpha keys", 11, QUA_NAME_BYTES + 4, 284},
    [EXTRA_SWITCH] = {"switch keys", 7, 8, 272},
    [EXTRA_MORPH] = {"morph keys", MORPHS_FROM_VERSION, 16, 0},
};

// `bone` is NULL for a numbered one, whose name is made only if there is something to list.
static void add_extras(QuaReader *reader, ExtraRun extras, int32_t number) {
    if (extras.count == 0) {
        return;
    }
    if (extras.bone == NULL) {
        extras.bone = qua_number_name(reader->bytes.context->arena, number);
    }
    extras.bone_number = number;
    VEC_PUSH(reader->bytes.context->arena, &reader->qua->extras.runs, extras);
}

// changes: bone frame count change{count}. The three ints at `head` are already taken.
static void read_changes(QuaReader *reader, ExtraKind kind, size_t head, const char *bone) {
    const Source *source = reader->qua->source;
    const ExtraLayout *layout = &layouts[kind];
    size_t count = bytes_count(&reader->bytes, head + 8, layout->size, layout->keys);
    size_t first = 0;
    if (!bytes_take(&reader->bytes, count * layout->size, layout->keys, &first)) {
        return;
    }
    for (size_t i = 0; kind == EXTRA_ALPHA && i < count; i++) {
        bytes_finite(&reader->bytes, first + i * layout->size + QUA_NAME_BYTES, "an alpha");
    }
    ExtraRun extras = {.kind = kind,
                       .bone = bone,
                       .frame = bytes_i32(source, head + 4),
                       .offset = (uint32_t)first,
                       .count = (uint32_t)count};
    add_extras(reader, extras, bone == NULL ? bytes_i32(source, head) : -1);
}

// morphs: (frame base target weight)*, and one more whose frame is negative
static void read_morphs(QuaReader *reader, const char *bone, int32_t number) {
    ExtraRun extras = {.kind = EXTRA_MORPH, .bone = bone, .offset = (uint32_t)reader->bytes.at};
    size_t record = 0;
    while (bytes_take(&reader->bytes, layouts[EXTRA_MORPH].size, "a list of morph keys", &record) &&
           bytes_i32(reader->qua->source, record) >= 0) {
        bytes_finite(&reader->bytes, record + MORPH_AT_WEIGHT, "a morph's weight");
        extras.count++;
    }
    add_extras(reader, extras, number);
}

// Each kind's changes end with a negative bone. Then come (bone morphs)* and a negative bone.
void qua_read_numbered_extras(QuaReader *reader) {
    const Qua *qua = reader->qua;
    size_t head = 0;
    for (ExtraKind kind = EXTRA_TEXTURE; kind < EXTRA_MORPH; kind++) {
        while (qua->header.version >= layouts[kind].from_version &&
               bytes_take(&reader->bytes, CHANGES_HEAD_BYTES, layouts[kind].keys, &head) &&
               bytes_i32(qua->source, head) >= 0) {
            read_changes(reader, kind, head, NULL);
        }
    }
    while (qua->header.version >= MORPHS_FROM_VERSION &&
           bytes_take(&reader->bytes, 4, layouts[EXTRA_MORPH].keys, &head) &&
           bytes_i32(qua->source, head) >= 0) {
        read_morphs(reader, NULL, bytes_i32(qua->source, head));
    }
}

// The bone's header counts each kind's changes. Then come its morphs.
void qua_read_named_extras(QuaReader *reader, size_t bone_header, const char *bone) {
    for (ExtraKind kind = EXTRA_TEXTURE; kind < EXTRA_MORPH; kind++) {
        const ExtraLayout *layout = &layouts[kind];
        size_t left = bytes_count(&reader->bytes, bone_header + layout->count_at,
                                  CHANGES_HEAD_BYTES, layout->keys);
        size_t head = 0;
        for (; left > 0 && bytes_take(&reader->bytes, CHANGES_HEAD_BYTES, layout->keys, &head);
             left--) {
            read_changes(reader, kind, head, bone);
        }
    }
    if (reader->qua->header.version >= MORPHS_FROM_VERSION) {
        read_morphs(reader, bone, -1);
    }
}

ExtraKey qua_extra_key(Context *context, const Source *source, const ExtraRun *extras,
                       size_t index) {
    size_t at = extras->offset + index * layouts[extras->kind].size;
    ExtraKey key = {.frame = extras->frame};
    switch (extras->kind) {
    case EXTRA_TEXTURE:
        key.material = qua_name_at(context, source, at);
        key.texture = qua_name_at(context, source, at + QUA_NAME_BYTES);
        break;
    case EXTRA_ALPHA:
        key.material = qua_name_at(context, source, at);
        key.amount = bytes_float(source, at + QUA_NAME_BYTES);
        break;
    case EXTRA_SWITCH:
        key.subject = bytes_i32(source, at);
        key.setting = bytes_i32(source, at + 4);
        break;
    default:
        key.frame = bytes_i32(source, at);
        key.subject = bytes_i32(source, at + 4);
        key.setting = bytes_i32(source, at + 8);
        key.amount = bytes_float(source, at + MORPH_AT_WEIGHT);
        break;
    }
    return key;
}
