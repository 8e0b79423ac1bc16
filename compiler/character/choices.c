// Loads the selector, and finds the motion or clip of each animation that it can choose.
#include "character/linker.h"

static uint32_t find_motion(Linker *linker, CharacterWord name) {
    const Names *motions = linker->motion_names;
    uint32_t motion = motions != NULL ? names_find(motions, name.text) : NAME_NONE;
    if (motion != NAME_NONE || motions == NULL || linker->outline->is_incomplete) {
        return motion;
    }
    diag_error(linker->context, name.span, "unknown-animation",
               "the selector chooses '%.*s', and the character has no motion of that name",
               STR_ARG(name.text));
    if (names_find(&linker->clip_names, name.text) != NAME_NONE) {
        diag_note(linker->context, (Span){0}, "it is a clip; 'motion %s {}' makes it a motion",
                  character_quote_name(linker->context->arena, name.text.data));
    } else {
        diag_suggest(linker->context, motions, name.text);
    }
    return NAME_NONE;
}

static uint32_t find_clip(Linker *linker, CharacterWord name) {
    const SourceClip *clip = link_find_clip(linker, name.text, name.span);
    if (clip == NULL && !linker->art_failed) {
        diag_error(linker->context, name.span, "unknown-animation",
                   "the selector chooses '%.*s', and the character has no clip of that name",
                   STR_ARG(name.text));
        diag_suggest(linker->context, &linker->clip_names, name.text);
    }
    return clip != NULL ? clip->number : NAME_NONE;
}

// NULL after an error.
static const Selector *load(Linker *linker, bool checks_names) {
    Context *context = linker->context;
    const CharacterWords *written = &linker->outline->selectors;
    const char **paths = ARENA_ARRAY(context->arena, const char *, written->count);
    bool is_whole = true;
    for (size_t i = 0; i < written->count; i++) {
        paths[i] = character_find_path(context, written->items[i]);
        is_whole &= paths[i] != NULL;
    }
    SelectorOptions options = linker->settings->selector;
    options.clips_path = checks_names ? options.clips_path : NULL;
    return is_whole ? selector_load(context, paths, written->count, &options) : NULL;
}

void link_selector(Linker *linker) {
    const CharacterOutline *outline = linker->outline;
    bool has_graph = outline->graph != NULL || outline->motions.words.count > 0;
    bool has_clips = outline->model != NULL || outline->sprites != NULL;
    const Selector *selector = load(linker, !has_graph && !has_clips);
    linker->character->selector = selector;
    if (selector == NULL || (!has_graph && !has_clips)) {
        return;
    }
    size_t count = selector->animations.list.count;
    uint32_t *targets = ARENA_ARRAY(linker->context->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        CharacterWord name = {.span = selector->animation_spans.items[i],
                              .text = selector->animations.list.items[i]};
        symbol_refer(linker->context, has_graph ? SYMBOL_MOTION : SYMBOL_CLIP, name.text,
                     name.span);
        targets[i] = has_graph ? find_motion(linker, name) : find_clip(linker, name);
    }
    linker->character->animation_targets = targets;
}
