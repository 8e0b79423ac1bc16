#include "render/pictures.h"

#include "model/review/describe.h"
#include "render/portrait.h"

#include <math.h>
#include <string.h>

// These keep a page within a few megabytes.
enum { MOST_STRIPS = 12, POSES_IN_A_STRIP = 6, VIEW_SIDE = 300, POSE_SIDE = 170 };
// Nearly from the side, where a stride shows best.
enum { STRIDE_YAW = 65 };
enum { NEW, OLD, VERSION_COUNT };

void pictures_add_rows(Arena *arena, Block *block, const char *const *captions,
                       const Image *const *images, const Image *const *old, size_t count) {
    bool differs = false;
    for (size_t i = 0; i < count; i++) {
        bool changed = old && old[i] && !image_equal(old[i], images[i]);
        differs |= changed;
        VEC_PUSH(arena, &block->pictures,
                 (Picture){.caption = captions[i],
                           .image = images[i],
                           .mark = changed ? MARK_CHANGED : MARK_NONE,
                           .starts_row = i == 0});
    }
    for (size_t i = 0; differs && i < count; i++) {
        VEC_PUSH(arena, &block->pictures,
                 (Picture){.caption = str_format(arena, "old: %s", captions[i]),
                           .image = old[i],
                           .starts_row = i == 0});
    }
}

// The two versions of one thing. The old rig is NULL where there is none.
typedef struct Versions {
    Arena *arena;
    Rig *rigs[VERSION_COUNT];
    size_t clips[VERSION_COUNT];
} Versions;

// Both versions are framed together, so that a change of size shows.
static void paint_moments(const Versions *versions, const View *view, const float *ticks,
                          size_t count, const Image *images[VERSION_COUNT][POSES_IN_A_STRIP]) {
    Arena *scratch = arena_create();
    Portrait *portrait = portrait_new(scratch, view);
    for (size_t painting = 0; painting < 2; painting++) {
        for (size_t at = 0; at < VERSION_COUNT * count; at++) {
            size_t version = at / count;
            Rig *rig = versions->rigs[version];
            if (!rig) {
                continue;
            }
            rig_sample(rig, versions->clips[version], ticks[at]);
            if (painting) {
                Image *image = image_new(versions->arena, view->width, view->height);
                portrait_paint(portrait, rig, image->rgba);
                images[version][at % count] = image;
            } else {
                portrait_include(portrait, rig);
            }
        }
    }
    arena_destroy(scratch);
}

static void add_views(Versions versions, Block *block) {
    enum { VIEW_COUNT = 3 };
    static const char *const captions[VIEW_COUNT] = {"front", "side", "from behind, above"};
    static const double angles[VIEW_COUNT][2] = {{0, 0}, {90, 0}, {205, 21}};
    static const float ticks[VERSION_COUNT] = {0};
    const Image *rows[VERSION_COUNT][VIEW_COUNT] = {{0}};
    versions.clips[NEW] = versions.clips[OLD] = MODEL_AT_REST;
    for (size_t i = 0; i < VIEW_COUNT; i++) {
        const Image *images[VERSION_COUNT][POSES_IN_A_STRIP] = {{0}};
        View view = {.width = VIEW_SIDE,
                     .height = VIEW_SIDE,
                     .has_angles = true,
                     .yaw = angles[i][0],
                     .pitch = angles[i][1]};
        paint_moments(&versions, &view, ticks, 1, images);
        rows[NEW][i] = images[NEW][0];
        rows[OLD][i] = images[OLD][0];
    }
    pictures_add_rows(versions.arena, block, captions, rows[NEW], rows[OLD], VIEW_COUNT);
}

// The old version is shown at the same times.
static void add_strip(const Versions *versions, double yaw, Block *block) {
    const Rig *rig = versions->rigs[NEW];
    const Rig *old_rig = versions->rigs[OLD];
    const animc_clip *clip = &rig->poses->clips[versions->clips[NEW]];
    double rate = clip->ticks_per_second;
    double old_rate = old_rig ? old_rig->poses->clips[versions->clips[OLD]].ticks_per_second : 0;
    size_t count =
        rate > 0 ? POSES_IN_A_STRIP : (size_t)fmin(clip->duration + 1.0, POSES_IN_A_STRIP);
    float ticks[VERSION_COUNT * POSES_IN_A_STRIP];
    const char *captions[POSES_IN_A_STRIP];
    for (size_t i = 0; i < count; i++) {
        double share = (double)i / (double)(rate > 0 || count == 1 ? count : count - 1);
        double tick = rate > 0 ? clip->duration * share : floor(clip->duration * share);
        ticks[i] = (float)tick;
        ticks[count + i] =
            (float)fmin(rate > 0 && old_rate > 0 ? tick / rate * old_rate : tick, 1e30);
        captions[i] = rate > 0 ? str_format(versions->arena, "%.0f ms", tick / rate * 1000)
                               : str_format(versions->arena, "frame %.0f", tick);
    }
    View view = {.width = POSE_SIDE, .height = POSE_SIDE, .has_angles = true, .yaw = yaw};
    const Image *images[VERSION_COUNT][POSES_IN_A_STRIP] = {{0}};
    paint_moments(versions, &view, ticks, count, images);
    pictures_add_rows(versions->arena, block, captions, images[NEW], images[OLD], count);
}

static uint32_t old_clip_of(const Model *model, const Model *old, size_t clip) {
    return old ? names_find(&old->clip_labels.names, model->clip_labels.names.list.items[clip])
               : NAME_NONE;
}

// A quick look at a few poses. It only decides which clips get the room on the page.
static bool seems_changed(Rig *rig, size_t clip, Rig *old_rig, uint32_t old_clip) {
    size_t bones = rig->poses->skeleton.bone_count;
    bool differs = old_clip == NAME_NONE || old_rig->poses->skeleton.bone_count != bones;
    for (int i = 0; !differs && i <= POSES_IN_A_STRIP; i++) {
        float ticks = rig->poses->clips[clip].duration * (float)i / POSES_IN_A_STRIP;
        rig_sample(rig, clip, ticks);
        rig_sample(old_rig, old_clip, ticks);
        differs = memcmp((const void *)rig->bones, old_rig->bones, bones * sizeof *rig->bones) != 0;
    }
    return differs;
}

// By clip: whether it gets a strip. New and changed ones have the first claim.
static const bool *choose_clips(Arena *arena, const Model *model, const Model *old, Rig *rig,
                                Rig *old_rig) {
    size_t count = model->runtime.clip_count;
    bool *is_shown = ARENA_ARRAY(arena, bool, count);
    size_t room = MOST_STRIPS;
    for (size_t clip = 0; old && room != 0 && clip < count; clip++) {
        is_shown[clip] = seems_changed(rig, clip, old_rig, old_clip_of(model, old, clip));
        room -= is_shown[clip];
    }
    for (size_t clip = 0; room != 0 && clip < count; clip++) {
        room -= !is_shown[clip];
        is_shown[clip] = true;
    }
    return is_shown;
}

void pictures_of_model(Context *context, const Model *model, const Model *old, Page *page) {
    Arena *arena = context->arena;
    Context *scratch = context_new(arena);
    Rig *rig = rig_new(scratch, model, model->packed);
    Rig *old_rig = old ? rig_new(context_new(arena), old, old->packed) : NULL;
    size_t index = page->blocks.count != 0;
    Block *rest = page_insert(arena, page, index++, BLOCK_PICTURES, "At rest");
    rest->text = scratch->diagnostics->list.count != 0
                     ? "An image cannot be read; `animc render` says which."
                     : NULL;
    add_views((Versions){.arena = arena, .rigs = {rig, old_rig}}, rest);
    const bool *is_shown = choose_clips(arena, model, old, rig, old_rig);
    for (uint32_t clip = 0; clip < model->runtime.clip_count; clip++) {
        if (is_shown[clip]) {
            uint32_t match = old_clip_of(model, old, clip);
            const char *heading =
                str_format(arena, "Clip %s: %s", model_label(&model->clip_labels, clip),
                           describe_clip(arena, model, clip));
            Versions versions = {arena, {rig, match != NAME_NONE ? old_rig : NULL}, {clip, match}};
            add_strip(&versions, STRIDE_YAW,
                      page_insert(arena, page, index++, BLOCK_PICTURES, heading));
        }
    }
    if (model->runtime.clip_count > MOST_STRIPS) {
        page_insert(arena, page, index, BLOCK_TEXT, NULL)->text =
            str_format(arena, "%d of the %u clips are drawn; `animc render --clip` draws any.",
                       MOST_STRIPS, model->runtime.clip_count);
    }
}

void pictures_of_clips(Context *context, const PackedSet *poses, const PackedSet *old, Page *page) {
    Versions versions = {
        .arena = context->arena,
        .rigs = {rig_new(context, NULL, poses), old ? rig_new(context, NULL, old) : NULL}};
    size_t index = page->blocks.count != 0;
    if (versions.rigs[NEW]->has_joints) {
        add_strip(
            &versions, 0,
            page_insert(versions.arena, page, index, BLOCK_PICTURES, "Joints: x across, y up"));
        add_strip(
            &versions, 90,
            page_insert(versions.arena, page, index + 1, BLOCK_PICTURES, "Joints: z across, y up"));
        return;
    }
    Block *block = page_insert(versions.arena, page, index, BLOCK_PICTURES, "Rotations");
    block->text =
        "Each bone's axes, in the order of the table below. Give --bones to see a figure.";
    add_strip(&versions, 0, block);
}
