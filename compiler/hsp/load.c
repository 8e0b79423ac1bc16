// The passes from a script's path to its tables.
#include "hsp/art.h"
#include "hsp/machine/machine.h"

static void check_capacity(Context *context, const HspScript *script) {
    for (size_t i = 0; i < script->objects.count; i++) {
        const HspObject *object = &script->objects.items[i];
        if ((uint32_t)object->row.id >= script->capacity) {
            diag_error(context, object->span, "pool-full",
                       "the opening scene needs %d objects, and the pool holds %u",
                       (int)VEC_LAST(&script->objects).row.id + 1, (unsigned)script->capacity);
            diag_note(context, (Span){0}, "raise it with --objects, or hgsetreq SYSREQ_MAXOBJ");
            return;
        }
    }
}

static HspMachine new_machine(Context *context, HspProgram *program, bool draws,
                              HspGotoLoops *loops) {
    HspMachine machine = {.context = context,
                          .arena = context->arena,
                          .program = program,
                          .script = ARENA_NEW(context->arena, HspScript),
                          .look = draws ? ARENA_NEW(context->arena, HspLook) : NULL,
                          .goto_loops = loops};
    machine.script->capacity = HSP_DEFAULT_CAPACITY;
    machine.script->look = machine.look;
    hsp_prepare(&machine);
    return machine;
}

// Only running a loop of gotos shows whether its bounds are constant, and the evaluator cannot take
// back what it has built. So silent trial runs find those that are not.
static HspGotoLoops constant_goto_loops(Context *context, HspProgram *program, bool draws) {
    enum { MOST_TRIALS = 3 };
    Context silent = hsp_silent_context(context);
    HspMachine finder = new_machine(&silent, program, draws, NULL);
    HspGotoLoops loops = hsp_find_goto_loops(&finder);
    for (int trial = 0; loops.any; trial++) {
        size_t refusals = loops.refusals;
        HspMachine machine = new_machine(&silent, program, draws, &loops);
        hsp_execute(&machine);
        if (loops.refusals == refusals && !machine.stopped) {
            break;
        }
        loops.any = trial + 1 < MOST_TRIALS && !machine.stopped;
    }
    return loops;
}

Context hsp_silent_context(const Context *context) {
    Context silent = *context;
    silent.symbols = NULL;
    silent.diagnostics = ARENA_NEW(context->arena, Diagnostics);
    silent.diagnostics->all_silenced = true;
    return silent;
}

HspScript *hsp_evaluate_script(Context *context, const char *path, const HspSettings *settings,
                               bool first_release) {
    HspProgram *program = ARENA_NEW(context->arena, HspProgram);
    program->text.first_release = first_release;
    if (!hsp_preprocess(context, path, settings->folders, settings->folder_count, &program->text) ||
        !hsp_parse(context, program)) {
        return NULL;
    }
    hsp_check_spelling(context, program);
    hsp_find_effects(context->arena, program);
    HspGotoLoops loops =
        first_release ? (HspGotoLoops){0} : constant_goto_loops(context, program, settings->draw);
    HspMachine machine = new_machine(context, program, settings->draw, &loops);
    hsp_execute(&machine);
    if (machine.stopped) {
        return NULL;
    }
    hsp_collect(&machine);
    machine.script->path = path;
    machine.script->start = program->text.start;
    machine.script->settings = *settings;
    return machine.script;
}

HspScript *hsp_load(Context *context, const char *path, const HspSettings *settings) {
    size_t errors = diag_error_count(context);
    HspScript *script = hsp_evaluate_script(context, path, settings, false);
    if (script == NULL) {
        return NULL;
    }
    script->capacity = settings->capacity != 0 ? settings->capacity : script->capacity;
    check_capacity(context, script);
    hsp_load_files(context, script);
    if (diag_error_count(context) != errors) {
        return NULL;
    }
    hsp_lay_out(context->arena, script);
    if (script->look != NULL) {
        animc_texture_format format =
            settings->textures != ANIMC_TEXTURE_NONE ? settings->textures : ANIMC_TEXTURE_RGBA8;
        script->art = hsp_art_lay_out(context, script->look, format, script->start);
    }
    return diag_error_count(context) == errors ? script : NULL;
}
