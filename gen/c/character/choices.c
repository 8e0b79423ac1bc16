// Prints the calls that take a selector's choice to the motion, clip or tag that it names.
//
// A choice's speed is a float, and the motion, selector and sprite parts do no floating-point
// arithmetic. So where a speed matters to them, its bits are compared with those of the speeds that
// the selector has.
#include "base/real.h"
#include "base/text/ident.h"
#include "gen/c/character/character.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// A sprite's speed is held as a whole number of these parts.
#define SPEED_PARTS 256

// ---- Shared by the three forms ----

static const char speed_defined[] =
    "\n"
    "static uint32_t $id_speed_bits(const $id_selector_choice *choice) {\n"
    "    union { float speed; uint32_t bits; } both;\n"
    "    both.speed = choice->speed;\n"
    "    return both.bits;\n"
    "}\n";

static void put_speed_test(const CFiles *files, Buf *out, float speed) {
    uint32_t bits = 0;
    memcpy(&bits, &speed, sizeof bits);
    buf_printf(out, "%s_speed_bits(choice) == 0x%08" PRIX32 "u /* ", files->id, bits);
    real_put_float(out, speed);
    buf_put(out, " */");
}

// ID_animation_NOUN, a switch from each animation to a constant. `kind` is "", "CLIP_" or "TAG_".
static void put_targets(CFiles *files, const Character *character, const SelectorLayout *layout,
                        const char *noun, const char *kind, const char *const *suffixes) {
    Buf *out = &files->source;
    const char *none =
        str_format(out->arena, "%s_%s_COUNT", files->upper, str_upper(out->arena, str_of(noun)));
    buf_printf(&files->header,
               "/* The %s of an animation, such as a choice's `lower`; %s for none. */\n"
               "unsigned %s_animation_%s(unsigned animation);\n\n",
               noun, none, files->id, noun);
    buf_printf(out, "unsigned %s_animation_%s(unsigned animation) {\n    switch (animation) {\n",
               files->id, noun);
    for (size_t i = 0; i < layout->animations.count; i++) {
        uint32_t animation = layout->animations.order[i];
        buf_printf(out, "    case %s_SELECTOR_ANIM_%s: return %s_%s%s;\n", files->upper,
                   layout->animations.idents[animation], files->upper, kind,
                   suffixes[character->animation_targets[animation]]);
    }
    buf_printf(out, "    default: return %s;\n    }\n}\n", none);
}

// As the model and the sheet name their clips.
static const char *const *suffixes_of(Arena *arena, const Names *names) {
    static const char *const reserved[] = {"COUNT", NULL};
    const char **texts = ARENA_ARRAY(arena, const char *, names->list.count);
    for (uint32_t i = 0; i < names->list.count; i++) {
        texts[i] = names_text(names, i);
    }
    return ident_assign(arena, texts, names->list.count, reserved);
}

// ---- With a graph ----

static const char play_declared[] =
    "/* The motion that plays a choice at its speed; $ID_MOTION_COUNT if the choice is NULL or\n"
    " * starts nothing. */\n"
    "unsigned $id_choice_motion(const $id_selector_choice *choice);\n"
    "\n"
    "/* Starts that motion, as $id_play does. False if there is none. */\n"
    "bool $id_play_choice($id_state *state, const $id_selector_choice *choice, bool fill);\n"
    "\n";

static const char play_defined[] =
    "\n"
    "bool $id_play_choice($id_state *state, const $id_selector_choice *choice, bool fill) {\n"
    "    return $id_play(state, $id_choice_motion(choice), 0, fill);\n"
    "}\n";

static const char layer_declared[] = "/* Lays a choice's upper animation over `bones`, through the "
                                     "mask `upper`. `tick` counts from the\n"
                                     " * choice. A whole-body choice changes nothing. */\n"
                                     "void $id_layer_choice(const $id_selector_choice *choice, "
                                     "uint32_t tick, animc_transform *bones);\n"
                                     "\n";

static const char layer_defined[] =
    "\n"
    "void $id_layer_choice(const $id_selector_choice *choice, uint32_t tick, animc_transform "
    "*bones) {\n"
    "    if (choice != NULL && choice->upper != choice->lower) {\n"
    "        unsigned motion = $id_animation_motion(choice->upper);\n"
    "        if ($id_motion_loop(motion) == ANIMC_LOOP_REPEAT) {\n"
    "            tick %= $id_motion_frames(motion);\n"
    "        }\n"
    "        $id_layer(motion, (float)tick, 1.0f, $id_masks[$ID_MASK_UPPER], bones);\n"
    "    }\n"
    "}\n";

static void put_motions(CFiles *files, const Character *character, const SelectorLayout *layout) {
    const Graph *graph = character->graph;
    Buf *out = &files->source;
    uint32_t declared = character->declared_graph->motion_count;
    const char **ids = ARENA_ARRAY(out->arena, const char *, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        ids[i] = graph->motions[i].id;
    }
    put_targets(files, character, layout, "motion", "", ids);
    c_template(files, &files->header, play_declared);
    c_template(files, out, graph->motion_count > declared ? speed_defined : "");
    c_template(files, out,
               "\nunsigned $id_choice_motion(const $id_selector_choice *choice) {\n"
               "    unsigned motion = choice ? $id_animation_motion(choice->lower) : "
               "(unsigned)$ID_MOTION_COUNT;\n");
    for (uint32_t i = declared; i < graph->motion_count; i++) {
        const CharacterMotion *copy = &character->motions[i];
        buf_printf(out, "    if (motion == %s_%s && ", files->upper, ids[copy->original]);
        put_speed_test(files, out, copy->choice_speed);
        buf_printf(out, ") { return %s_%s; }\n", files->upper, ids[i]);
    }
    buf_put(out, "    return motion;\n}\n");
    c_template(files, out, play_defined);
    if (character->has_upper_mask) {
        c_template(files, &files->header, layer_declared);
        c_template(files, out, layer_defined);
    }
}

// ---- With a model and no graph ----

static const char sample_declared[] =
    "/* The pose of a choice, `milliseconds` after it was made, at its speed. Unless it `repeats`, "
    "it\n"
    " * stays at its end. A choice that starts nothing leaves `bones` as they are. */\n"
    "void $id_sample_choice(const $id_selector_choice *choice, float milliseconds, bool repeats,\n"
    "    animc_transform *bones);\n"
    "\n";

static const char sample_defined[] =
    "\n"
    "static void $id_sample_at_speed(unsigned clip, float milliseconds, float speed, bool "
    "repeats,\n"
    "    animc_transform *bones) {\n"
    "    float time = milliseconds * (speed < 0.0f ? -speed : speed);\n"
    "    time = repeats ? animc_model_loop(&$id_model, clip, time) : time;\n"
    "    time = speed < 0.0f ? animc_model_milliseconds(&$id_model, clip) - time : time;\n"
    "    animc_model_sample(&$id_model, clip, time, bones);\n"
    "}\n"
    "\n"
    "void $id_sample_choice(const $id_selector_choice *choice, float milliseconds, bool repeats,\n"
    "    animc_transform *bones) {\n"
    "    if (choice != NULL && choice->lower != $ID_SELECTOR_ANIM_NONE) {\n"
    "        $id_sample_at_speed($id_animation_clip(choice->lower), milliseconds, choice->speed, "
    "repeats, bones);\n"
    "    }\n";

static const char sample_upper_defined[] =
    "    if (choice != NULL && choice->upper != choice->lower && choice->upper != "
    "$ID_SELECTOR_ANIM_NONE) {\n"
    "        animc_transform upper[$ID_BONE_COUNT];\n"
    "        $id_sample_at_speed($id_animation_clip(choice->upper), milliseconds, choice->speed, "
    "repeats, upper);\n"
    "        animc_layer_over(bones, upper, 1.0f, $id_masks[$ID_MASK_UPPER], $ID_BONE_COUNT);\n"
    "    }\n";

static void put_clips(CFiles *files, const Character *character, const SelectorLayout *layout) {
    Buf *out = &files->source;
    put_targets(files, character, layout, "clip", "CLIP_",
                suffixes_of(out->arena, &character->model->clip_labels.names));
    c_template(files, &files->header, sample_declared);
    c_template(files, out, sample_defined);
    c_template(files, out, character->has_upper_mask ? sample_upper_defined : "");
    buf_put(out, "}\n");
}

// ---- With sprites and no graph ----

static const char cell_declared[] =
    "/* The cell of a choice, `tick` ticks after it was made, at its speed. Unless it `repeats`, "
    "it\n"
    " * stays on its last cell. A choice that starts nothing gives an empty cell. */\n"
    "const animc_cell *$id_choice_cell(const $id_selector_choice *choice, uint32_t tick, bool "
    "repeats);\n"
    "\n";

static const char cell_opened[] =
    "\n"
    "const animc_cell *$id_choice_cell(const $id_selector_choice *choice, uint32_t tick, bool "
    "repeats) {\n"
    "    unsigned tag = choice ? $id_animation_tag(choice->lower) : (unsigned)$ID_TAG_COUNT;\n"
    "    uint32_t length = $id_tag_ticks(tag);\n"
    "    uint32_t speed = 256u; /* in 256ths */\n"
    "    uint64_t at;\n";

static const char cell_closed[] =
    "    at = (uint64_t)tick * speed >> 8;\n"
    "    tick = (uint32_t)(repeats ? at % length : at < length ? at : length - 1u);\n"
    "    return $id_tag_cell(tag, choice && $id_speed_bits(choice) >> 31 ? length - 1u - tick : "
    "tick);\n"
    "}\n";

static int compare_speeds(const void *left, const void *right) {
    return COMPARE(*(const float *)left, *(const float *)right);
}

static void put_tags(CFiles *files, const Character *character, const SelectorLayout *layout) {
    Buf *out = &files->source;
    const Selector *selector = character->selector;
    put_targets(files, character, layout, "tag", "TAG_",
                suffixes_of(out->arena, &character->sprite->clip_names));
    c_template(files, &files->header, cell_declared);
    c_template(files, out, speed_defined);
    c_template(files, out, cell_opened);
    float *speeds = ARENA_ARRAY(out->arena, float, selector->results.count);
    for (size_t i = 0; i < selector->results.count; i++) {
        speeds[i] = selector->results.items[i].speed;
    }
    sort_stable(out->arena, speeds, selector->results.count, sizeof *speeds, compare_speeds);
    for (size_t i = 0; i < selector->results.count; i++) {
        if (fabsf(speeds[i]) != 1 && (i == 0 || speeds[i] != speeds[i - 1])) {
            buf_put(out, "    if (choice && ");
            put_speed_test(files, out, speeds[i]);
            buf_printf(out, ") { speed = %.0fu; }\n",
                       fmin(fabs((double)speeds[i]) * SPEED_PARTS, UINT32_MAX));
        }
    }
    c_template(files, out, cell_closed);
}

void c_character_choices(CFiles *files, const Character *character, const SelectorLayout *layout) {
    c_character_section(&files->header, "Playing the selector's choices");
    c_character_section(&files->source, "Playing the selector's choices");
    if (character->graph != NULL) {
        put_motions(files, character, layout);
    } else if (character->model != NULL) {
        put_clips(files, character, layout);
    } else {
        put_tags(files, character, layout);
    }
}
