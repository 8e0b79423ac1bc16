// Prints a model's look at rest, and the keys that change it: an array a track, and a key a line.
#include "gen/c/model/parts.h"

void c_model_put_slot(Buf *out, const CModel *c, size_t slot) {
    bool is_morph = slot < c->morphs.count || slot == ANIMC_MODEL_NONE;
    c_model_put_constant(out, is_morph ? &c->morphs : &c->slots,
                         is_morph ? slot : slot - c->morphs.count);
}

// By slot: whether it holds the number of a texture.
static const bool *texture_slots(const CModel *c) {
    bool *slots = ARENA_ARRAY(c->files->source.arena, bool, c->model->extras.look_size);
    for (size_t i = 0; i < c->materials.count; i++) {
        if (c->model->extras.materials[i].texture_slot != ANIMC_MODEL_NONE) {
            slots[c->model->extras.materials[i].texture_slot] = true;
        }
    }
    return slots;
}

static void put_value(Buf *out, const CModel *c, bool is_texture, float value) {
    if (is_texture) {
        c_model_put_constant(out, &c->textures, (size_t)value);
    } else {
        c_float(out, value);
    }
}

// The lower-case word parts the two names, which are in capitals, so no two arrays get one name.
static void put_keys_name(Buf *out, const CModel *c, size_t clip, size_t slot) {
    bool is_morph = slot < c->morphs.count;
    buf_printf(out, "%s_keys_%s_%s_%s", c->files->id, c->clips.suffixes[clip],
               is_morph ? "morph" : "look",
               is_morph ? c->morphs.suffixes[slot] : c->slots.suffixes[slot - c->morphs.count]);
}

static void put_tracks(Buf *out, const CModel *c, size_t number, const bool *of_texture) {
    const animc_look_clip *clip = &c->model->extras.clips[number];
    const animc_look_track *end = clip->tracks + clip->track_count;
    for (const animc_look_track *track = clip->tracks; track < end; track++) {
        buf_put(out, "static const animc_look_key ");
        put_keys_name(out, c, number, track->slot);
        buf_put(out, "[] = { /* time, value */\n");
        for (size_t i = 0; i < track->key_count; i++) {
            buf_put(out, "    {");
            c_float(out, track->keys[i].time);
            buf_put(out, ", ");
            put_value(out, c, of_texture[track->slot], track->keys[i].value);
            buf_put(out, "},\n");
        }
        buf_put(out, "};\n\n");
    }
    buf_printf(out,
               "static const animc_look_track %s_looks_%s[] = { /* keys, count, slot, stepped */\n",
               c->files->id, c->clips.suffixes[number]);
    for (const animc_look_track *track = clip->tracks; track < end; track++) {
        buf_put(out, "    {");
        put_keys_name(out, c, number, track->slot);
        buf_printf(out, ", %u, ", (unsigned)track->key_count);
        c_model_put_slot(out, c, track->slot);
        buf_put(out, track->stepped ? ", true},\n" : ", false},\n");
    }
    buf_put(out, "};\n\n");
}

static void put_clips(Buf *out, const CModel *c, const bool *of_texture) {
    const animc_look_clip *clips = c->model->extras.clips;
    for (size_t i = 0; i < c->clips.count; i++) {
        if (clips[i].track_count > 0) {
            put_tracks(out, c, i, of_texture);
        }
    }
    c_template(c->files, out,
               "static const animc_look_clip $id_looks[$ID_CLIP_COUNT] = { /* tracks, start, pace, "
               "count */\n");
    for (size_t i = 0; i < c->clips.count; i++) {
        if (clips[i].track_count > 0) {
            buf_printf(out, "    [%s%s] = {%s_looks_%s, ", c->clips.prefix, c->clips.suffixes[i],
                       c->files->id, c->clips.suffixes[i]);
            c_float(out, clips[i].start);
            buf_put(out, ", ");
            c_float(out, clips[i].pace);
            buf_printf(out, ", %d},\n", clips[i].track_count);
        }
    }
    buf_put(out, "};\n\n");
}

void c_model_looks(const CModel *c, Buf *out) {
    const animc_model_extras *extras = &c->model->extras;
    const bool *of_texture = texture_slots(c);
    c_template(c->files, out, "static const float $id_rest_look[] = {\n");
    for (size_t slot = 0; slot < extras->look_size; slot++) {
        buf_put(out, "    [");
        c_model_put_slot(out, c, slot);
        buf_put(out, "] = ");
        put_value(out, c, of_texture[slot], extras->rest_look[slot]);
        buf_put(out, ",\n");
    }
    buf_put(out, "};\n\n");
    if (extras->clips) {
        put_clips(out, c, of_texture);
    }
}

void c_model_look_calls(CFiles *files, const Model *model) {
    if (!model->extras.clips) {
        return;
    }
    c_template(
        files, &files->header,
        "/* What one character shows besides its pose. Start it as all zeroes. */\n"
        "typedef struct $id_look {\n"
        "    float slots[$ID_LOOK_SIZE]; /* for animc_model_deform and the animc_look calls */\n"
        "    float from[$ID_LOOK_SIZE];  /* what was shown when a blend began */\n"
        "    animc_shown shown;\n"
        "} $id_look;\n\n"
        "/* Call it with $id_animate, for morphs, alphas, textures and switches. */\n"
        "void $id_animate_look(const $id_state *state, float between, $id_look *look);\n\n");
    c_template(files, &files->source,
               "\nvoid $id_animate_look(const $id_state *state, float between, $id_look *look) {\n"
               "    animc_playhead playhead;\n"
               "    $id_playhead_of(state, &playhead);\n"
               "    animc_look_follow(&$id_extras, &playhead, between, &look->shown, look->from,\n"
               "                      look->slots);\n"
               "}\n");
}
