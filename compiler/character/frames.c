// What lies along a motion's frames: windows, cues and boxes. Cells become frames here.
#include "character/linker.h"

#include <float.h>

static uint32_t frame_number(Linker *linker, CharacterWord word, bool in_cells) {
    return (uint32_t)character_integer(linker->context, word, in_cells ? "a cell" : "a frame", 0,
                                       CLIP_MAX_FRAMES - 1);
}

// False if the motion has no such cell, which is reported unless it follows from an earlier error.
static bool has_cell(Linker *linker, uint32_t motion, Span span, uint32_t cell) {
    if (motion == GRAPH_NONE || linker->motions[motion].is_faulty) {
        return false;
    }
    const LinkedMotion *linked = &linker->motions[motion];
    const char *name = linker->draft.motions.items[motion].name;
    if (linked->cells == NULL) {
        diag_error(linker->context, span, "no-cells", "'%s' has no cells: it shows no sprite",
                   name);
        diag_note(linker->context, (Span){0}, "leave 'cell' or 'cells' out, to count frames");
        return false;
    }
    if (cell >= linked->cell_count) {
        diag_error(linker->context, span, "out-of-range", "cell %u is past the end of '%s'",
                   (unsigned)cell, name);
        diag_note(linker->context, (Span){0}, "its cells are 0 to %u",
                  (unsigned)linked->cell_count - 1);
        return false;
    }
    return true;
}

uint32_t link_frame(Linker *linker, uint32_t motion, CharacterFrame frame) {
    if (!character_has(frame.number)) {
        return 0;
    }
    uint32_t number = frame_number(linker, frame.number, frame.in_cells);
    if (!frame.in_cells) {
        return number;
    }
    return has_cell(linker, motion, frame.span, number)
               ? linker->motions[motion].cells[number].first
               : 0;
}

// A clip may play backwards, so either end of the cells may come first in frames.
static DraftWindow frames_of_cells(Linker *linker, uint32_t motion, DraftWindow cells) {
    DraftWindow frames = {cells.span, 0, GRAPH_ALWAYS};
    bool is_open = cells.last == GRAPH_ALWAYS;
    if (!is_open && cells.last < cells.first) {
        diag_error(linker->context, cells.span, "out-of-range",
                   "this window ends before it starts");
        diag_note(linker->context, (Span){0}, "write 'cells %u..%u'", (unsigned)cells.last,
                  (unsigned)cells.first);
        return frames;
    }
    if (!has_cell(linker, motion, cells.span, is_open ? cells.first : cells.last)) {
        return frames;
    }
    const LinkedMotion *linked = &linker->motions[motion];
    CellFrames a = linked->cells[cells.first];
    CellFrames b = linked->cells[is_open ? linked->cell_count - 1 : cells.last];
    frames.first = a.first < b.first ? a.first : b.first;
    frames.last = a.last > b.last ? a.last : b.last;
    if (is_open && frames.last + 1 == linker->draft.motions.items[motion].frames) {
        frames.last = GRAPH_ALWAYS;
    }
    return frames;
}

DraftWindow link_window(Linker *linker, uint32_t motion, CharacterWindow window) {
    DraftWindow numbers = {window.span, 0, GRAPH_ALWAYS};
    if (character_has(window.first)) {
        numbers.first = frame_number(linker, window.first, window.in_cells);
    }
    if (character_has(window.last)) {
        numbers.last = frame_number(linker, window.last, window.in_cells);
    }
    return window.in_cells ? frames_of_cells(linker, motion, numbers) : numbers;
}

static void add_cues(Linker *linker, uint32_t motion, const CharacterStatement *statement) {
    Arena *arena = linker->context->arena;
    for (size_t i = 0; i < statement->items.count; i++) {
        CharacterItem item = statement->items.items[i];
        symbol_define(linker->context, SYMBOL_CUE, item.name.text, item.name.span);
        if (character_has(item.at.number)) {
            DraftCue cue = {item.at.span, str_copy(arena, item.name.text),
                            link_frame(linker, motion, item.at)};
            VEC_PUSH(arena, &linker->draft.motions.items[motion].cues, cue);
        }
    }
}

static void read_sphere(Linker *linker, const CharacterWord *values, GraphBox *box) {
    box->bone_name = str_copy(linker->context->arena, values[0].text);
    box->bone = link_find_bone(linker, values[0]);
    double radius = 0;
    if (values[1].is_quoted || !str_to_real(values[1].text, &radius) || radius < FLT_MIN ||
        radius > FLT_MAX) {
        diag_error(linker->context, values[1].span, "out-of-range",
                   "a sphere's radius must be a number above 0");
        radius = 1;
    }
    box->radius = (float)radius;
}

static void read_rectangle(Context *context, const CharacterWord *values, GraphBox *box) {
    box->x = (int32_t)character_integer(context, values[0], "a box's x", INT16_MIN, INT16_MAX);
    box->y = (int32_t)character_integer(context, values[1], "a box's y", INT16_MIN, INT16_MAX);
    box->w = (int32_t)character_integer(context, values[2], "a box's width", 1, INT16_MAX);
    box->h = (int32_t)character_integer(context, values[3], "a box's height", 1, INT16_MAX);
}

static void add_box(Linker *linker, uint32_t motion, const CharacterStatement *statement) {
    enum { SPHERE_VALUES = 2, RECTANGLE_VALUES = 4 };
    Context *context = linker->context;
    const CharacterWords *values = &statement->words;
    if (character_has(statement->name)) {
        symbol_define(context, SYMBOL_BOX, statement->name.text, statement->name.span);
    }
    if (statement->is_broken) {
        return;
    }
    DraftWindow window = link_window(linker, motion, statement->window);
    DraftBox box = {str_copy(context->arena, statement->name.text),
                    {.span = statement->span, .first = window.first, .last = window.last}};
    if (values->count == SPHERE_VALUES) {
        read_sphere(linker, values->items, &box.box);
    } else if (values->count == RECTANGLE_VALUES) {
        read_rectangle(context, values->items, &box.box);
    } else {
        diag_error(context, values->items[0].span, "syntax", "a box takes 4 or 2 values, not %zu",
                   values->count);
        diag_note(context, (Span){0},
                  "write 'x, y, width, height' for a rectangle, or 'bone, radius' for a sphere");
        return;
    }
    VEC_PUSH(context->arena, &linker->draft.motions.items[motion].boxes, box);
}

void link_cues_and_boxes(Linker *linker, uint32_t motion) {
    const CharacterStatement *block = linker->motions[motion].block.motion;
    for (size_t i = 0; block != NULL && i < block->body.count; i++) {
        const CharacterStatement *statement = block->body.items[i];
        if (statement->kind == CHARACTER_CUE) {
            add_cues(linker, motion, statement);
        } else if (statement->kind == CHARACTER_BOX) {
            add_box(linker, motion, statement);
        }
    }
}
