// Prints a .qua file's keys as they were read: before curves are baked or anything is quantised.
#include "gen/dump/qua.h"

#include "gen/escape.h"
#include "gen/json.h"

static const char *kind_name(const PoseKey *key) {
    return key->curved ? "curved" : "straight";
}

static bool is_locked(const PoseKey *key, ClipChannel channel) {
    return key->handles != NULL && key->handles[channel].locked;
}

// ---- Text ----

static void text_handles(Buf *out, const CurveHandles *handles, ClipChannel channel) {
    buf_printf(out, "    locked %s handles", clip_channel_name(channel));
    for (size_t axis = 0; axis < 3; axis++) {
        buf_printf(out, "  %c %g %g to %g %g", "xyz"[axis], (double)handles -> start[axis].along,
                   (double)handles->start[axis].aside, (double)handles->end[axis].along,
                   (double)handles->end[axis].aside);
    }
    buf_char(out, '\n');
}

static void text_key(Buf *out, const PoseKey *key) {
    buf_printf(out, "  frame %u  %s", (unsigned)key->frame, kind_name(key));
    for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
        buf_printf(out, "  %s", clip_channel_name(channel));
        for (size_t i = 0; i < clip_channel_width(channel); i++) {
            buf_printf(out, " %g", clip_channel_of(&key->pose, channel)[i] + 0.0);
        }
    }
    buf_char(out, '\n');
    for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
        if (is_locked(key, channel)) {
            text_handles(out, &key->handles[channel], channel);
        }
    }
}

static void text_extra(Buf *out, const ExtraRun *extras, const ExtraKey *key) {
    buf_printf(out, "%s key  bone ", extra_kind_name(extras->kind));
    escape_json(out, extras->bone);
    buf_printf(out, "  frame %d", (int)key->frame);
    if (key->material != NULL) {
        buf_put(out, "  material ");
        escape_json(out, key->material);
    }
    if (extras->kind == EXTRA_TEXTURE) {
        buf_put(out, "  texture ");
        escape_json(out, key->texture);
    } else if (extras->kind == EXTRA_ALPHA) {
        buf_printf(out, "  alpha %g", (double)key->amount);
    } else if (extras->kind == EXTRA_SWITCH) {
        buf_printf(out, "  switch %d  value %d", (int)key->subject, (int)key->setting);
    } else {
        buf_printf(out, "  base %d  target %d  weight %g", (int)key->subject, (int)key->setting,
                   (double)key->amount);
    }
    buf_char(out, '\n');
}

void qua_dump_text(Context *context, const Qua *qua, Buf *out) {
    buf_put(out, "motion ");
    escape_json(out, qua->name);
    buf_printf(out, "\nversion %u\nframes %u\nloop %s\nbones %zu, %s\n", qua->header.version,
               (unsigned)qua->header.frames,
               clip_loop_text(context->arena, qua->header.loop, qua->header.jump), qua->bones.count,
               qua->has_names ? "named" : "numbered");
    for (size_t i = 0; i < qua->bones.count; i++) {
        const QuaBone *bone = &qua->bones.items[i];
        buf_put(out, "\nbone ");
        escape_json(out, bone->name);
        buf_char(out, '\n');
        for (size_t key = 0; key < bone->keys.count; key++) {
            text_key(out, &bone->keys.items[key]);
        }
    }
    buf_put(out, qua->extras.runs.count > 0 ? "\n" : "");
    for (size_t i = 0; i < qua->extras.runs.count; i++) {
        for (size_t at = 0; at < qua->extras.runs.items[i].count; at++) {
            ExtraKey key = qua->extras.read(context, qua->source, &qua->extras.runs.items[i], at);
            text_extra(out, &qua->extras.runs.items[i], &key);
        }
    }
}

// ---- JSON ----

static void json_floats(Json *json, const char *name, const float *values, size_t count) {
    json_open_array(json, name);
    for (size_t i = 0; i < count; i++) {
        json_float(json, NULL, values[i]);
    }
    json_close_array(json);
}

static void json_handles(Json *json, const PoseKey *key) {
    json_open_object(json, "locked_handles");
    for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
        if (!is_locked(key, channel)) {
            continue;
        }
        const CurveHandles *handles = &key->handles[channel];
        json_open_array(json, clip_channel_name(channel));
        for (size_t axis = 0; axis < 3; axis++) {
            const float values[] = {handles->start[axis].along, handles->start[axis].aside,
                                    handles->end[axis].along, handles->end[axis].aside};
            json_floats(json, NULL, values, COUNT_OF(values));
        }
        json_close_array(json);
    }
    json_close_object(json);
}

static void json_bone(Json *json, const QuaBone *bone) {
    json_open_object(json, NULL);
    json_string(json, "name", bone->name);
    if (bone->number >= 0) {
        json_integer(json, "number", bone->number);
    }
    json_open_array(json, "keys");
    for (size_t i = 0; i < bone->keys.count; i++) {
        const PoseKey *key = &bone->keys.items[i];
        json_open_object(json, NULL);
        json_one_line(json);
        json_integer(json, "frame", key->frame);
        json_string(json, "kind", kind_name(key));
        for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
            json_floats(json, clip_channel_name(channel), clip_channel_of(&key->pose, channel),
                        clip_channel_width(channel));
        }
        if (key->handles != NULL) {
            json_handles(json, key);
        }
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void json_extra(Json *json, const ExtraRun *extras, const ExtraKey *key) {
    json_open_object(json, NULL);
    json_one_line(json);
    json_string(json, "kind", extra_kind_name(extras->kind));
    json_string(json, "bone", extras->bone);
    json_integer(json, "frame", key->frame);
    if (key->material != NULL) {
        json_string(json, "material", key->material);
    }
    if (extras->kind == EXTRA_TEXTURE) {
        json_string(json, "texture", key->texture);
    } else if (extras->kind == EXTRA_ALPHA) {
        json_float(json, "alpha", key->amount);
    } else if (extras->kind == EXTRA_SWITCH) {
        json_integer(json, "switch", key->subject);
        json_integer(json, "value", key->setting);
    } else {
        json_integer(json, "base", key->subject);
        json_integer(json, "target", key->setting);
        json_float(json, "weight", key->amount);
    }
    json_close_object(json);
}

void qua_dump_json(Context *context, const Qua *qua, Buf *out) {
    Json json = json_new(out);
    json_open_object(&json, NULL);
    json_string(&json, "kind", "bone keys");
    json_string(&json, "name", qua->name);
    json_integer(&json, "version", qua->header.version);
    json_integer(&json, "frames", qua->header.frames);
    json_string(&json, "loop", clip_loop_text(context->arena, qua->header.loop, qua->header.jump));
    json_open_array(&json, "bones");
    for (size_t i = 0; i < qua->bones.count; i++) {
        json_bone(&json, &qua->bones.items[i]);
    }
    json_close_array(&json);
    json_open_array(&json, "other_keys");
    for (size_t i = 0; i < qua->extras.runs.count; i++) {
        for (size_t at = 0; at < qua->extras.runs.items[i].count; at++) {
            ExtraKey key = qua->extras.read(context, qua->source, &qua->extras.runs.items[i], at);
            json_extra(&json, &qua->extras.runs.items[i], &key);
        }
    }
    json_close_array(&json);
    json_close_object(&json);
}
