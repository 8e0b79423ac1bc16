// Reads the bones and keys of a .qua file, in any of its 13 versions and both of its layouts.
// Bytes that no field covers are leftovers from the editor's memory, and are never looked at.
#include "formats/qua/reader.h"

#include "base/diag.h"

#include <math.h>
#include <string.h>

enum { FLAG_SCALE = 1, FLAG_NAMES = 2 };
enum { LONG_KEYS_FROM_VERSION = 3, MORPH_INDEX_FROM_VERSION = 10, HANDLES_FROM_VERSION = 12 };
enum { MORPH_INDEX_ENTRY_BYTES = 264, MORPH_ENTRY_AT_ID = 260, NAMES_MARK_BYTES = 9 };
enum { BONE_HEADER_BYTES = 348, BONE_AT_NAME = 4, BONE_AT_KEY_COUNT = 264 };
enum { HANDLE_BYTES = 36, HANDLE_GROUP_BYTES = 236, GROUP_AT_LOCK = 220, HANDLE_BLOCK_BYTES = 724 };

// Offsets within a key; 0 for a field that it lacks.
typedef struct KeyLayout {
    size_t size;
    size_t frame;
    size_t translation;
    size_t rotation;
    size_t kind;
    size_t scale;
    size_t handles;
    bool curved; // where keys have no kind of their own
} KeyLayout;

typedef struct BoneReader {
    QuaReader in;
    KeyLayout layout;
    Names names; // by bone
} BoneReader;

static KeyLayout key_layout(const Qua *qua, int32_t flags) {
    unsigned version = qua->header.version;
    KeyLayout layout = {.size = 60, .frame = 8, .translation = 24, .rotation = 36};
    if (qua->has_names) {
        layout = (KeyLayout){
            .size = 148, .frame = 4, .translation = 20, .rotation = 32, .kind = 52, .scale = 56};
    } else if (version >= LONG_KEYS_FROM_VERSION) {
        layout.size = 112;
        layout.kind = 76;
        layout.scale = 80;
    }
    if (version < LONG_KEYS_FROM_VERSION) {
        layout.kind = 0;
        layout.curved = version == 1 || bytes_i32(qua->source, QUA_AT_KEY_KIND) != 0;
    }
    if ((flags & FLAG_SCALE) == 0) {
        layout.scale = 0;
    }
    if (version >= HANDLES_FROM_VERSION) {
        layout.handles = layout.size;
        layout.size += HANDLE_BLOCK_BYTES;
    }
    return layout;
}

// ---- Keys ----

// Stored as w, x, y, z.
static void read_rotation(QuaReader *in, size_t at, float *rotation) {
    double square = 0;
    bool is_zero = true;
    for (size_t i = 0; i < 4; i++) {
        float part = bytes_finite(&in->bytes, at + 4 * i, "a key's rotation");
        rotation[(i + 3) % 4] = part;
        square += (double)part * part;
        is_zero = is_zero && bytes_float(in->qua->source, at + 4 * i) == 0;
    }
    if (is_zero) {
        diag_error(in->bytes.context, span_at(in->qua->source, at, 16), "qua-zero-rotation",
                   "a key's rotation is the zero quaternion");
        in->bytes.faulty = true;
    }
    for (size_t i = 0; square > 0 && i < 4; i++) {
        rotation[i] = (float)(rotation[i] / sqrt(square));
    }
}

static CurveHandle read_handle(QuaReader *in, size_t at) {
    float along = bytes_finite(&in->bytes, at, "a curve's handle");
    return (CurveHandle){along, bytes_finite(&in->bytes, at + 4, "a curve's handle")};
}

static const CurveHandles *read_handles(QuaReader *in, size_t block) {
    CurveHandles *handles = NULL;
    for (size_t channel = 0; channel < CLIP_CHANNEL_COUNT; channel++) {
        size_t group = block + channel * HANDLE_GROUP_BYTES;
        if (bytes_i32(in->qua->source, group + GROUP_AT_LOCK) != 1) {
            continue;
        }
        if (handles == NULL) {
            handles = ARENA_ARRAY(in->bytes.context->arena, CurveHandles, CLIP_CHANNEL_COUNT);
        }
        handles[channel].locked = true;
        for (size_t axis = 0; axis < 3; axis++) {
            handles[channel].start[axis] = read_handle(in, group + axis * HANDLE_BYTES);
            handles[channel].end[axis] = read_handle(in, group + (3 + axis) * HANDLE_BYTES);
        }
    }
    return handles;
}

static void read_key(BoneReader *reader, QuaBone *bone, size_t at) {
    QuaReader *in = &reader->in;
    const Source *source = in->qua->source;
    const KeyLayout *layout = &reader->layout;
    int32_t frame = bytes_i32(source, at + layout->frame);
    if (frame < 0 || (uint32_t)frame >= in->qua->header.frames) {
        diag_warning(in->bytes.context, span_at(source, at + layout->frame, 4), "key-outside",
                     "the key of bone '%s' on frame %d is dropped: the frames are 0 to %u",
                     bone->name, (int)frame, (unsigned)in->qua->header.frames - 1);
        return;
    }
    PoseKey key = {.frame = (uint32_t)frame, .offset = (uint32_t)at};
    for (size_t axis = 0; axis < 3; axis++) {
        key.pose.translation[axis] =
            bytes_finite(&in->bytes, at + layout->translation + 4 * axis, "a key's translation");
    }
    read_rotation(in, at + layout->rotation, key.pose.rotation);
    for (size_t axis = 0; axis < 3; axis++) {
        key.pose.scale[axis] =
            layout->scale ? bytes_finite(&in->bytes, at + layout->scale + 4 * axis, "a key's scale")
                          : 1;
    }
    key.curved = layout->kind ? bytes_i32(source, at + layout->kind) != 0 : layout->curved;
    if (key.curved && layout->handles) {
        key.handles = read_handles(in, at + layout->handles);
    }
    VEC_PUSH(in->bytes.context->arena, &bone->keys, key);
}

static int compare_keys(const void *a, const void *b) {
    return COMPARE(((const PoseKey *)a)->frame, ((const PoseKey *)b)->frame);
}

static void order_keys(QuaReader *in, QuaBone *bone) {
    PoseKey *keys = bone->keys.items;
    sort_stable(in->bytes.context->arena, keys, bone->keys.count, sizeof *keys, compare_keys);
    size_t kept = 0;
    for (size_t i = 0; i < bone->keys.count; i++) {
        if (kept > 0 && keys[kept - 1].frame == keys[i].frame) {
            diag_warning(in->bytes.context, span_at(in->qua->source, keys[i].offset, 4),
                         "duplicate-key",
                         "bone '%s' has two keys on frame %u; this later one is kept", bone->name,
                         (unsigned)keys[i].frame);
            kept--;
        }
        keys[kept++] = keys[i];
    }
    bone->keys.count = kept;
}

// ---- Bones ----

// NULL past the limit.
static QuaBone *find_bone(BoneReader *reader, Str name, int32_t number, size_t at) {
    QuaReader *in = &reader->in;
    Arena *arena = in->bytes.context->arena;
    bool added = false;
    uint32_t bone = names_add(arena, &reader->names, name, &added);
    if (bone >= CLIP_MAX_BONES) {
        diag_error(in->bytes.context, span_at(in->qua->source, at, 4), "too-many-bones",
                   "there are more than %d bones", CLIP_MAX_BONES);
        in->bytes.lost = in->bytes.faulty = true;
        return NULL;
    }
    if (added) {
        const char *text = number < 0 ? name.data : qua_number_name(arena, number);
        VEC_PUSH(arena, &in->qua->bones,
                 (QuaBone){.name = text, .number = number, .offset = (uint32_t)at});
    } else if (number < 0) {
        diag_warning(in->bytes.context, span_at(in->qua->source, at, 4), "duplicate-bone",
                     "a second bone is named '%s'; its keys join those of the first", name.data);
    }
    return &in->qua->bones.items[bone];
}

// morph index: count entry{count}
static void read_morph_index(QuaReader *in) {
    size_t at = 0;
    if (in->qua->header.version >= MORPH_INDEX_FROM_VERSION &&
        bytes_take(&in->bytes, 4, "the morph index", &at)) {
        size_t count =
            bytes_count(&in->bytes, at, MORPH_INDEX_ENTRY_BYTES, "entries in the morph index");
        for (; count > 0; count--, in->bytes.at += MORPH_INDEX_ENTRY_BYTES) {
            const Source *source = in->qua->source;
            MorphMesh mesh = {.id = bytes_i32(source, in->bytes.at + MORPH_ENTRY_AT_ID),
                              .serial = bytes_i32(source, in->bytes.at),
                              .name = qua_name_at(in->bytes.context, source, in->bytes.at + 4)};
            VEC_PUSH(in->bytes.context->arena, &in->qua->extras.meshes, mesh);
        }
    }
}

static int compare_bones(const void *a, const void *b) {
    return COMPARE(((const QuaBone *)a)->number, ((const QuaBone *)b)->number);
}

// numbered: morph-index key* key-of-a-negative-bone extras
static void read_numbered(BoneReader *reader) {
    QuaReader *in = &reader->in;
    Qua *qua = in->qua;
    read_morph_index(in);
    size_t at = 0;
    while (bytes_take(&in->bytes, reader->layout.size, "a key", &at) &&
           bytes_i32(qua->source, at) >= 0) {
        Str number = {qua->source->text + at, 4};
        QuaBone *bone = find_bone(reader, number, bytes_i32(qua->source, at), at);
        if (bone != NULL) {
            read_key(reader, bone, at);
        }
    }
    qua_read_numbered_extras(in);
    sort_stable(in->bytes.context->arena, qua->bones.items, qua->bones.count, sizeof(QuaBone),
                compare_bones);
}

static void read_named_bone(BoneReader *reader, size_t header) {
    QuaReader *in = &reader->in;
    const Source *source = in->qua->source;
    size_t name_at = header + BONE_AT_NAME;
    if (memchr(source->text + name_at, 0, QUA_NAME_BYTES) == NULL) {
        diag_error(in->bytes.context, span_at(source, name_at, QUA_NAME_BYTES), "qua-name",
                   "a bone's name does not end within its %d bytes", QUA_NAME_BYTES);
        in->bytes.faulty = true;
    }
    const char *name = qua_name_at(in->bytes.context, source, name_at);
    QuaBone *bone = find_bone(reader, str_of(name), -1, name_at);
    size_t left = bytes_count(&in->bytes, header + BONE_AT_KEY_COUNT, reader->layout.size, "keys");
    for (; bone != NULL && left > 0; left--) {
        read_key(reader, bone, in->bytes.at);
        in->bytes.at += reader->layout.size;
    }
    qua_read_named_extras(in, header, name);
}

// named: mark morph-index int (header key* extras)* header-with-a-negative-serial
static void read_named(BoneReader *reader) {
    static const char mark[NAMES_MARK_BYTES] = "\x96\xBC\x91\x4F\x8A\xEE\x8F\x80"; // 名前基準
    QuaReader *in = &reader->in;
    const Source *source = in->qua->source;
    size_t at = 0;
    if (bytes_take(&in->bytes, sizeof mark, "the mark of named bones", &at) &&
        memcmp(source->text + at, mark, sizeof mark) != 0) {
        diag_error(in->bytes.context, span_at(source, at, sizeof mark), "qua-mark",
                   "the header says that bones have names, but the mark for that is missing");
        in->bytes.lost = in->bytes.faulty = true;
    }
    read_morph_index(in);
    bytes_take(&in->bytes, 4, "the list of bones", &at);
    while (bytes_take(&in->bytes, BONE_HEADER_BYTES, "a bone's header", &at) &&
           bytes_i32(source, at) >= 0) {
        read_named_bone(reader, at);
    }
}

static void warn_of_oddities(const QuaReader *in) {
    const Source *source = in->qua->source;
    if (in->qua->header.version > 1 && source->text[QUA_AT_AXIS_TYPE] != 0) {
        diag_warning(in->bytes.context, span_at(source, QUA_AT_AXIS_TYPE, 1), "axis-type",
                     "axis type %d needs the model; curved keys are worked out as for type 0",
                     (unsigned char)source->text[QUA_AT_AXIS_TYPE]);
    }
    if (!in->bytes.lost && in->bytes.at < source->length) {
        diag_warning(in->bytes.context,
                     span_at(source, in->bytes.at, source->length - in->bytes.at), "trailing-bytes",
                     "the data ends here, but the file has %zu more bytes",
                     source->length - in->bytes.at);
    }
}

const Qua *qua_read(Context *context, const Source *source) {
    Qua *qua = ARENA_NEW(context->arena, Qua);
    if (!qua_header_read(context, source, &qua->header)) {
        return NULL;
    }
    int32_t flags = qua->header.version > 1 ? bytes_i32(source, QUA_AT_FLAGS) : 0;
    qua->source = source;
    qua->extras = (ExtraKeys){.source = source, .read = qua_extra_key};
    qua->name = qua_name_at(context, source, 4);
    qua->has_names = (flags & FLAG_NAMES) != 0;

    BoneReader reader = {
        .in = {bytes_reader(context, source, "qua"), qua},
        .layout = key_layout(qua, flags),
    };
    reader.in.bytes.at = qua->header.size;
    // A file that ends right after its header has no keys.
    if (source->length > qua->header.size) {
        (qua->has_names ? read_named : read_numbered)(&reader);
    }
    for (size_t i = 0; i < qua->bones.count; i++) {
        order_keys(&reader.in, &qua->bones.items[i]);
    }
    warn_of_oddities(&reader.in);
    return reader.in.bytes.faulty ? NULL : qua;
}
