#include "character/review/shown.h"

#include "graph/review/pairing.h"

#include <string.h>

typedef struct Version {
    const Character *character;
    const char **frame_names; // by frame of its sheet
    uint32_t motion;
} Version;

// "jab" or "jab, backwards". NULL if the motion shows no sprite.
static const char *clip_words(Arena *arena, Version version) {
    const CharacterMotion *shown = &version.character->motions[version.motion];
    if (shown->cells == NULL) {
        return NULL;
    }
    return str_format(arena, "%s%s",
                      version.character->sprite->clips.items[shown->clip->number].name,
                      shown->timing.speed < 0 ? ", backwards" : "");
}

static const char *cell_name(Version version, uint32_t frame) {
    return version.frame_names[version.character->motions[version.motion].cells[frame]];
}

// A motion of another length has that as its change.
static void compare_cells(Arena *arena, Version before, Version after, Changes *changes) {
    const GraphMotion *motion = &after.character->graph->motions[after.motion];
    if (motion->frames != before.character->graph->motions[before.motion].frames) {
        return;
    }
    for (uint32_t frame = 0; frame < motion->frames; frame++) {
        Change change = {.before = cell_name(before, frame), .after = cell_name(after, frame)};
        if (strcmp(change.before, change.after) != 0) {
            change.subject =
                str_format(arena, "%s, cell on frame %u", motion->name, (unsigned)frame);
            changes_add(arena, changes, change);
            return;
        }
    }
}

void character_shown_diff(Arena *arena, const Character *before, const Character *after,
                          Changes *changes) {
    if (before->sprite == NULL || after->sprite == NULL || before->graph == NULL ||
        after->graph == NULL) {
        return;
    }
    bool sheets_differ = changes->list.count > 0;
    const uint32_t *partners = graph_find_partners(arena, after->graph, before->graph);
    Version old = {before, sprite_frame_names(arena, before->sprite), 0};
    Version new = {after, sprite_frame_names(arena, after->sprite), 0};
    for (new.motion = 0; new.motion < after->graph->motion_count; new.motion++) {
        old.motion = partners[new.motion];
        if (old.motion == GRAPH_NONE) {
            continue;
        }
        Change change = {.subject =
                             str_format(arena, "%s, clip", after->graph->motions[new.motion].name),
                         .before = clip_words(arena, old),
                         .after = clip_words(arena, new)};
        if (change.before == NULL || change.after == NULL
                ? change.before != change.after
                : strcmp(change.before, change.after) != 0) {
            changes_add(arena, changes, change);
        } else if (change.after != NULL && !sheets_differ) {
            compare_cells(arena, old, new, changes);
        }
    }
}
