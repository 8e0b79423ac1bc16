// Gives each motion its clip, length and loop.
//
// What the motion's block says wins over the table of clips, and that over the clip's own file.
#include "character/linker.h"

#include <math.h>

// Beyond these a speed is surely a slip, and would overflow the length.
#define LEAST_SPEED 0.001
#define GREATEST_SPEED 1000

static const CharacterStatement **slot_of(MotionBlock *block, CharacterStatementKind kind) {
    switch (kind) {
    case CHARACTER_CLIP:
        return &block->clip;
    case CHARACTER_FRAMES:
        return &block->frames;
    case CHARACTER_SPEED:
        return &block->speed;
    case CHARACTER_LOOP:
        return &block->loop;
    case CHARACTER_ROOT:
        return &block->root;
    default:
        return NULL;
    }
}

MotionBlock link_read_block(Linker *linker, const CharacterStatement *motion) {
    MotionBlock block = {.motion = motion};
    for (size_t i = 0; i < motion->body.count; i++) {
        const CharacterStatement *statement = motion->body.items[i];
        const CharacterStatement **slot = slot_of(&block, statement->kind);
        if (slot == NULL || statement->is_broken) {
            continue;
        }
        if (*slot == NULL) {
            *slot = statement;
            continue;
        }
        diag_error(linker->context, statement->keyword.span, "duplicate",
                   "a motion has only one '%.*s'", STR_ARG(statement->keyword.text));
        diag_note(linker->context, (*slot)->span, "the first is here");
    }
    return block;
}

// Whether a line that may have been meant to give the motion a length did not parse.
static bool has_broken_timing(const CharacterStatement *motion) {
    for (size_t i = 0; i < motion->body.count; i++) {
        const CharacterStatement *statement = motion->body.items[i];
        if (statement->is_broken && statement->kind <= CHARACTER_SPEED) {
            return true;
        }
    }
    return false;
}

static double read_speed(Context *context, const MotionBlock *block) {
    CharacterWord word = block->speed->words.items[0];
    double speed = 0;
    if (!str_to_real(word.text, &speed) || fabs(speed) < LEAST_SPEED ||
        fabs(speed) > GREATEST_SPEED) {
        diag_error(context, word.span, "out-of-range",
                   "a speed must be from %g to %d, or as far below 0", LEAST_SPEED, GREATEST_SPEED);
        diag_note(context, (Span){0}, "to stay on one frame, write 'loop still'");
        return 1;
    }
    if (block->frames != NULL && speed != -1) {
        diag_error(context, block->speed->span, "conflict",
                   "'speed' and 'frames' both set the motion's length");
        diag_note(context, block->frames->span, "keep one; only 'speed -1' may stand beside this");
    }
    return speed;
}

static LoopType loop_of(const CharacterStatement *statement) {
    Str kind = statement->name.text;
    if (str_is(kind, "repeat")) {
        return statement->words.count > 0 ? LOOP_JUMP : LOOP_REPEAT;
    }
    if (str_is(kind, "once")) {
        return LOOP_CLAMP;
    }
    return str_is(kind, "still") ? LOOP_STOP : LOOP_ROUNDTRIP;
}

static const ClipRow *table_row(const Linker *linker, Str name) {
    const ClipTable *table = linker->settings->graph.clips;
    uint32_t row = table != NULL ? names_find(&table->names, name) : NAME_NONE;
    return row != NAME_NONE ? &table->rows.items[row] : NULL;
}

// The timing that the block and the table ask for. `row` may be NULL.
static ClipTiming asked_timing(Linker *linker, const MotionBlock *block, const ClipRow *row) {
    ClipTiming timing = {.rate = linker->character->rate};
    timing.speed = block->speed != NULL ? read_speed(linker->context, block) : 0;
    if (block->frames != NULL) {
        timing.frames = (uint32_t)character_integer(linker->context, block->frames->words.items[0],
                                                    "a motion's length", 1, CLIP_MAX_FRAMES);
    } else if (row != NULL && row->frames > 0) {
        double frames = round(row->frames / (timing.speed != 0 ? fabs(timing.speed) : 1));
        timing.frames = (uint32_t)fmax(1, fmin(frames, CLIP_MAX_FRAMES + 1));
    }
    if (block->loop != NULL) {
        timing.loop = loop_of(block->loop);
    } else if (row != NULL && row->has_loop) {
        timing.loop = row->loop;
    }
    return timing;
}

ClipRow link_measure_clip(const Linker *linker, const SourceClip *clip, ClipTiming timing) {
    if (clip == NULL) {
        return (ClipRow){.frames = timing.frames,
                         .loop = timing.loop != 0 ? timing.loop : LOOP_CLAMP};
    }
    if (clip->is_sprite) {
        return link_measure_sprite(linker, clip->number, timing);
    }
    const Clip *keys = &linker->character->bone_clips->clips.items[clip->number];
    return (ClipRow){.frames = clip_length_in_ticks(keys, timing),
                     .loop = clip_loop(keys, timing),
                     .jump = clip_jump_in_ticks(keys, timing)};
}

static void read_root(Linker *linker, uint32_t number) {
    const CharacterStatement *statement = linker->motions[number].block.root;
    CharacterMotion *shown = &linker->shown.items[number];
    CharacterWord bone = statement->words.items[0];
    shown->root = link_find_bone(linker, bone);
    linker->draft.motions.items[number].clip.root = str_copy(linker->context->arena, bone.text);
    bool has_keys = shown->clip != NULL && !shown->clip->is_sprite;
    if (shown->root != NAME_NONE && !has_keys && !linker->motions[number].is_faulty) {
        diag_error(linker->context, statement->span, "conflict",
                   "'root' takes a bone's travel from a clip, and this motion has none with bones");
    }
}

void link_show_clip(Linker *linker, uint32_t number, const SourceClip *clip, ClipTiming timing) {
    DraftMotion *motion = &linker->draft.motions.items[number];
    const MotionBlock *block = &linker->motions[number].block;
    linker->shown.items[number] = (CharacterMotion){clip, timing, NAME_NONE, NULL, number, 1};
    if (clip != NULL) {
        motion->clip.name = clip->name;
        motion->clip.span = block->clip != NULL ? block->clip->words.items[0].span : motion->span;
        motion->clip.speed = timing.frames > 0 ? 0 : timing.speed != 0 ? (float)timing.speed : 1;
    }
    if (block->root != NULL) {
        read_root(linker, number);
    }
    if (clip != NULL && clip->is_sprite && motion->frames > 0) {
        link_time_cells(linker, number);
    }
}

static void report_no_length(Linker *linker, const CharacterStatement *motion) {
    Context *context = linker->context;
    if (linker->art_failed || motion->is_broken || has_broken_timing(motion)) {
        return;
    }
    if (linker->clip_names.list.count > 0) {
        link_report_clip(linker, motion->name);
        diag_note(context, (Span){0},
                  "a motion shows the clip of its own name, unless it says "
                  "'clip NAME'; one without a clip needs 'frames N'");
        return;
    }
    diag_error(context, motion->name.span, "missing-length", "the motion '%.*s' has no length",
               STR_ARG(motion->name.text));
    diag_note(context, (Span){0},
              "give it 'frames N', or a clip from 'model', 'animations' or 'sprites'");
}

// `frames` lets a motion do without a clip, which would hide a slip in its name.
static void warn_of_near_clip(Linker *linker, CharacterWord name) {
    const char *near = diag_is_on(linker->context, "no-clip") && !linker->art_failed
                           ? names_nearest(&linker->clip_names, name.text)
                           : NULL;
    if (near != NULL && names_find(linker->motion_names, str_of(near)) == NAME_NONE) {
        diag_warning(linker->context, name.span, "no-clip",
                     "the motion '%.*s' shows nothing: there is no clip of its name",
                     STR_ARG(name.text));
        diag_suggest(linker->context, &linker->clip_names, name.text);
    }
}

// False after reporting that the motion has no length.
static bool check_length(Linker *linker, const MotionBlock *block, const SourceClip *clip,
                         const ClipRow *row, uint32_t frames) {
    const CharacterStatement *motion = block->motion;
    if (clip == NULL && block->clip != NULL && row == NULL) {
        link_report_clip(linker, block->clip->words.items[0]);
        return false;
    }
    if (frames == 0) {
        report_no_length(linker, motion);
        return false;
    }
    if (frames > CLIP_MAX_FRAMES) {
        diag_error(linker->context, motion->name.span, "too-many",
                   "the motion '%.*s' is longer than the limit of %d frames",
                   STR_ARG(motion->name.text), CLIP_MAX_FRAMES);
        return false;
    }
    if (clip == NULL && row == NULL) {
        warn_of_near_clip(linker, motion->name);
    }
    return block->frames != NULL || !has_broken_timing(motion);
}

static void add_motion(Linker *linker, uint32_t number) {
    const CharacterStatement *statement = linker->outline->motions.statements.items[number];
    LinkedMotion *linked = &linker->motions[number];
    DraftMotion *motion = &linker->draft.motions.items[number];
    const MotionBlock *block = &linked->block;
    linked->block = link_read_block(linker, statement);
    motion->name = names_text(linker->motion_names, number);
    motion->span = statement->name.span;
    const ClipRow *own_row = table_row(linker, statement->name.text);
    motion->id = own_row != NULL ? own_row->id : NULL;

    CharacterWord name = block->clip != NULL ? block->clip->words.items[0] : statement->name;
    const SourceClip *clip = link_find_clip(linker, name.text, name.span);
    const ClipRow *row = table_row(linker, name.text);
    // An editor that renames the motion must know that its name also chooses the clip.
    if (block->clip != NULL || clip != NULL || row != NULL) {
        symbol_refer(linker->context, SYMBOL_CLIP, name.text, name.span);
    }
    ClipTiming timing = asked_timing(linker, block, row);
    ClipRow measured = link_measure_clip(linker, clip, timing);
    linked->is_faulty = !check_length(linker, block, clip, row, measured.frames);
    motion->frames = linked->is_faulty ? 0 : measured.frames;
    motion->loop = measured.loop;
    motion->jump = measured.jump;
    if (block->loop != NULL && motion->loop == LOOP_JUMP) {
        motion->jump_span = block->loop->words.items[0].span;
        motion->jump =
            link_frame(linker, number, (CharacterFrame){.number = block->loop->words.items[0]});
    } else if (block->loop == NULL && row != NULL && row->has_loop) {
        motion->jump_span = row->span;
        motion->jump = row->jump;
    }
    link_show_clip(linker, number, clip, timing);
    if (clip == NULL && row != NULL) {
        motion->clip.name = str_copy(linker->context->arena, name.text);
        motion->clip.span = name.span;
    }
}

void link_start_motions(Linker *linker, size_t count) {
    Arena *arena = linker->context->arena;
    linker->motions = ARENA_ARRAY(arena, LinkedMotion, count);
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(arena, &linker->draft.motions, (DraftMotion){0});
        VEC_PUSH(arena, &linker->shown, (CharacterMotion){0});
    }
}

void link_motions(Linker *linker) {
    const Declarations *motions = &linker->outline->motions;
    linker->motion_names = &motions->names;
    link_start_motions(linker, motions->words.count);
    for (uint32_t i = 0; i < motions->words.count; i++) {
        add_motion(linker, i);
    }
}
