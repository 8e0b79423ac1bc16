// The code that plays a script: a function for each step, the two loops that call them, and the
// optional features that the script uses. runtime/animc_scene_steps.h explains the form.
#include "gen/c/scene/script.h"
#include "hsp/text.h"
#include "hsp/words.h"

const char *c_script_step(const CScript *printer, size_t step) {
    return str_format(printer->arena, "%s_STEP_%s", printer->files->upper,
                      str_upper(printer->arena, str_of(printer->script->steps.items[step].name)));
}

void c_script_step_names(const CScript *printer) {
    Buf *out = &printer->files->source;
    c_template(printer->files, out,
               "/* The kinds of frame that the lists have. Each has a function below. */\nenum {\n "
               "   $ID_NO_STEP,\n");
    for (size_t i = 0; i < printer->script->steps.count; i++) {
        buf_printf(out, "    %s,\n", c_script_step(printer, i));
    }
    buf_put(out, "};\n\n");
}

const char *c_script_tween_bits(int32_t bits) {
    static const char *const texts[] = {"0", "ANIMC_TWEEN_RELATIVE", "ANIMC_TWEEN_FROM_WORK",
                                        "ANIMC_TWEEN_RELATIVE | ANIMC_TWEEN_FROM_WORK"};
    return texts[bits];
}

static void put_step(const CScript *printer, const HspStep *step) {
    Buf *out = &printer->files->source;
    buf_printf(out, "ANIMC_SCENE_INLINE void %s_step_%s(animc_scene_turn *turn) {\n",
               printer->files->id, step->name);
    for (const animc_scene_event *row = step->events; row != step->events + step->count; row++) {
        if (row->op == ANIMC_DO_CHANCE) {
            buf_put(out, "    if (animc_do_chance(turn)) {\n        return;\n    }\n");
            continue;
        }
        buf_printf(out, "    animc_do_%s(turn", hsp_op_name(row->op));
        if (hsp_has_group(row)) {
            buf_printf(out, ", ANIMC_%s",
                       str_upper(printer->arena, str_of(hsp_groups[row->group])));
        }
        buf_printf(out, "%s%s);\n", hsp_is_tween(row) ? ", " : "",
                   hsp_is_tween(row) ? c_script_tween_bits(row->option) : "");
    }
    buf_put(out, "}\n\n");
}

static void put_steps(const CScript *printer) {
    const HspScript *script = printer->script;
    CFiles *files = printer->files;
    Buf *out = &files->source;
    for (size_t i = 0; i < script->steps.count; i++) {
        put_step(printer, &script->steps.items[i]);
    }
    c_template(files, out,
               "ANIMC_SCENE_INLINE void $id_step(animc_scene_turn *turn) {\n"
               "    switch (turn->step) {\n");
    for (size_t i = 0; i < script->steps.count; i++) {
        buf_printf(out, "    case %s: %s_step_%s(turn); break;\n", c_script_step(printer, i),
                   files->id, script->steps.items[i].name);
    }
    c_template(files, out,
               "    default: animc_do_end(turn);\n    }\n}\n\n"
               "ANIMC_SCENE_WHOLE static void $id_play(animc_scene *scene, uint32_t first, "
               "uint32_t stop) {\n"
               "    animc_scene_play_objects(scene, &$id_script, first, stop, $id_step);\n}\n\n");
    if (script->tables.watches) {
        return;
    }
    c_template(
        files, out,
        "/* The steps that touch only their own object, which a large scene plays in batches. */\n"
        "ANIMC_SCENE_WHOLE static inline uint32_t $id_play_batch(animc_scene *scene, "
        "animc_scene_batch *batch) {\n"
        "    switch (batch->event->step) {\n");
    for (size_t i = 0; i < script->steps.count; i++) {
        if (script->steps.items[i].batched) {
            buf_printf(out,
                       "    case %s: return animc_scene_play_batch(scene, batch, %s_step_%s);\n",
                       c_script_step(printer, i), files->id, script->steps.items[i].name);
        }
    }
    buf_put(
        out,
        "    default: return animc_scene_play_batch(scene, batch, animc_do_end);\n    }\n}\n\n");
}

bool c_script_has_code(const HspScript *script) {
    return script->compiled || script->holds != ANIMC_HOLDS_ALL || script->emitters.count != 0 ||
           script->look != NULL;
}

void c_script_code(const CScript *printer) {
    const HspScript *script = printer->script;
    CFiles *files = printer->files;
    Buf *out = &files->source;
    if (script->compiled) {
        put_steps(printer);
    }
    c_template(files, out, "static const animc_scene_code $id_code = {\n");
    c_template(files, out,
               script->compiled ? "    .play = $id_play,\n"
                                : "    .play = animc_scene_interpret,\n");
    if (!script->tables.watches) {
        c_template(
            files, out,
            script->compiled
                ? "    .play_batch = ANIMC_SCENE_IF_BATCHES($id_play_batch),\n"
                : "    .play_batch = ANIMC_SCENE_IF_BATCHES(animc_scene_interpret_batch),\n");
    }
    buf_put(out, (script->holds & ANIMC_HOLDS_GROUP(ANIMC_ANG)) != 0
                     ? "    .look_at = animc_scene_look_at,\n"
                     : "");
    buf_put(out, (script->holds & ANIMC_HOLDS_CLIP) != 0
                     ? "    .advance_clip = animc_scene_advance_clip,\n"
                     : "");
    buf_put(out, script->emitters.count != 0 ? "    .emit = animc_scene_emit_with,\n" : "");
    buf_put(out, script->look != NULL ? "    .fix_view = animc_scene_fix_view,\n" : "");
    buf_put(out, "};\n\n");
}
