// The link pass: runs the steps of linker.h. Each carries on past the errors of those before it.
#include "character/linker.h"
#include "character/sprites.h"

#define MAX_RATE 1000

enum { AXIS_X, AXIS_Y, AXIS_Z };

// A table of clips can make a motion longer than its clip, which then travels no further.
static const GraphGround *on_the_ground(Arena *arena, const Travel *travel, const Clip *clip,
                                        uint32_t frames, unsigned up) {
    uint32_t clip_frames = (uint32_t)clip->duration + 1;
    GraphGround *places = ARENA_ARRAY(arena, GraphGround, (size_t)frames + 1);
    for (uint32_t i = 0; i <= frames; i++) {
        const float *by = travel[i < clip_frames ? i : clip_frames].by;
        places[i] = (GraphGround){by[AXIS_X], by[up == AXIS_Y ? AXIS_Z : AXIS_Y]};
    }
    return places;
}

// Times each motion's clip in its ticks, and hands the travel of its root to the draft.
static void time_clips(Linker *linker) {
    Arena *arena = linker->context->arena;
    Character *character = linker->character;
    size_t count = linker->draft.motions.count;
    MotionClip *clips = ARENA_ARRAY(arena, MotionClip, count);
    for (size_t i = 0; i < count; i++) {
        const DraftMotion *motion = &linker->draft.motions.items[i];
        const CharacterMotion *shown = &linker->shown.items[i];
        clips[i] =
            (MotionClip){.name = motion->name, .span = motion->span, .timing = shown->timing};
        if (shown->clip != NULL && !shown->clip->is_sprite) {
            clips[i].clip = &character->bone_clips->clips.items[shown->clip->number];
            clips[i].has_root = shown->root != NAME_NONE;
            clips[i].root = shown->root;
        } else {
            clips[i].timing.frames = motion->frames;
        }
        clips[i].timing.loop = motion->loop;
    }
    bool is_z_up = character->model != NULL && character->model->axes == ANIMC_AXES_RIGHT_Z_UP;
    unsigned up = is_z_up ? AXIS_Z : AXIS_Y;
    character->motion_clips = clip_set_of_motions(arena, character->bone_clips, clips, count, up);
    for (size_t i = 0; i < count; i++) {
        DraftMotion *motion = &linker->draft.motions.items[i];
        const Clip *clip = &character->motion_clips->clips.items[i];
        if (clips[i].has_root) {
            motion->clip.travel = on_the_ground(arena, clips[i].travel, clip, motion->frames, up);
        }
    }
}

static Graph *resolve(Linker *linker, bool is_sound) {
    if (is_sound && linker->character->bone_clips != NULL) {
        time_clips(linker);
    }
    return graph_resolve(linker->context, &linker->draft);
}

// A draft has no place for the keys and buttons that a .moa binds to its events.
static const Graph *with_bindings(Graph *graph, const Graph *declared) {
    if (graph != NULL) {
        graph->bindings = declared->bindings;
        graph->binding_count = declared->binding_count;
    }
    return graph;
}

// A file without motions must still have something to compile, and nothing that needs them.
static void check_without_graph(Linker *linker) {
    Context *context = linker->context;
    const CharacterOutline *outline = linker->outline;
    if (linker->art_failed || outline->has_errors) {
        return;
    }
    if (outline->model == NULL && outline->sprites == NULL && outline->selectors.count == 0) {
        diag_error(context, span_at(outline->source, 0, 0), "no-motion",
                   "this character has no motion");
        diag_note(context, (Span){0},
                  "add one such as 'motion stand { frames 30 }', or name a 'graph', 'model', "
                  "'sprites' or 'selector'");
    } else if (outline->model == NULL && outline->animations.count > 0) {
        diag_error(context, outline->animations.items[0].span, "no-motion",
                   "without motions, 'animations' needs a 'model' to add its clips to");
    } else if (outline->model != NULL && outline->sprites != NULL && outline->selectors.count > 0) {
        diag_error(context, outline->sprites->span, "conflict",
                   "without motions, a selector chooses from a model or from sprites, not both");
    }
}

// These would otherwise be passed over in silence.
static void check_settings(Context *context, const CharacterOutline *outline) {
    for (size_t i = 0; i < outline->settings.count; i++) {
        CharacterWord keyword = outline->settings.items[i]->keyword;
        bool is_of_rows = str_is(keyword.text, "fill") || str_is(keyword.text, "frame-limit");
        if (is_of_rows && outline->graph == NULL && !outline->is_incomplete) {
            diag_error(context, keyword.span, "conflict", "'%.*s' applies only to a 'graph'",
                       STR_ARG(keyword.text));
            diag_note(context, (Span){0},
                      "here 'blend N' sets the default blend, and a window has both its ends");
        } else if (str_is(keyword.text, "bones") && outline->model != NULL) {
            diag_error(context, keyword.span, "conflict",
                       "a table of bones cannot stand beside a model");
            diag_note(context, outline->model->span, "this has its own skeleton");
        }
    }
}

static void link_parts(Linker *linker) {
    const CharacterOutline *outline = linker->outline;
    if (outline->graph != NULL) {
        link_base_graph(linker);
    } else {
        link_art(linker, NULL, 0);
        link_motions(linker);
        link_rules(linker);
    }
    for (uint32_t i = 0; i < linker->draft.motions.count; i++) {
        link_sprite_marks(linker, i);
        link_cues_and_boxes(linker, i);
    }
    link_layers(linker);
    if (outline->selectors.count > 0) {
        link_selector(linker);
    }
    if (outline->graph == NULL && linker->draft.motions.count == 0) {
        check_without_graph(linker);
    }
}

static const bool *find_chosen(const Linker *linker) {
    const Character *character = linker->character;
    bool *chosen = ARENA_ARRAY(linker->context->arena, bool, linker->shown.count);
    for (size_t i = 0; i < character->selector->animations.list.count; i++) {
        chosen[character->animation_targets[i]] = true;
    }
    for (uint32_t i = 0; i < linker->shown.count; i++) {
        chosen[i] |= linker->shown.items[i].original != i;
    }
    return chosen;
}

Character *character_link(Context *context, const CharacterOutline *outline,
                          const CharacterSettings *settings) {
    size_t earlier_errors = diag_error_count(context);
    Character *character = ARENA_NEW(context->arena, Character);
    character->outline = outline;
    character->rate = CLIP_DEFAULT_RATE;
    if (outline->rate != NULL) {
        character->rate = (uint32_t)character_integer(context, outline->rate->words.items[0],
                                                      "the rate", 1, MAX_RATE);
    }
    Linker linker = {
        .context = context,
        .outline = outline,
        .settings = settings,
        .character = character,
        .art_failed = outline->is_incomplete || outline->lacks_a_part || settings->has_failed,
        .draft = {.source = outline->source, .clips = settings->graph.clips},
    };
    check_settings(context, outline);
    link_parts(&linker);
    bool is_sound =
        diag_error_count(context) == earlier_errors && !outline->has_errors && !linker.art_failed;
    if (linker.draft.motions.count > 0) {
        character->graph = character->declared_graph = resolve(&linker, is_sound);
        is_sound &= character->graph != NULL;
        if (is_sound && character->selector != NULL && link_add_speeds(&linker, character->graph)) {
            character->graph = with_bindings(resolve(&linker, true), character->declared_graph);
        }
        character->motions = linker.shown.items;
        character->chosen = is_sound && character->selector != NULL ? find_chosen(&linker) : NULL;
    }
    return is_sound && diag_error_count(context) == earlier_errors ? character : NULL;
}

static bool pack_poses(Context *context, Character *character, const ClipTolerance *tolerance) {
    Model *model = character->model;
    if (character->motion_clips != NULL) {
        character->poses = clip_set_pack_within(context, character->motion_clips,
                                                model != NULL ? &model->tolerance : tolerance);
        if (character->poses == NULL) {
            return false;
        }
    }
    if (character->additive_clips != NULL) {
        character->layers.additives = clip_additives_pack(context, character->additive_clips);
        if (character->layers.additives == NULL) {
            return false;
        }
    }
    return model == NULL || model_finish(context, model, character->poses);
}

bool character_pack(Context *context, Character *character, const CharacterSettings *settings) {
    if (!character->is_packed) {
        character->is_packed = pack_poses(context, character, &settings->model.tolerance) &&
                               character_lay_out_cells(context, character);
    }
    return character->is_packed;
}
