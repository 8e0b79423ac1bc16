// The lists as boxes and arrows. A box is a run of events that ends in a wait or a jump, or before
// a jump's target. Dashed arrows spawn, and dotted ones start a list in the opening scene.
#include "hsp/review/pictures.h"
#include "hsp/text.h"

enum { MOST_LINES_IN_BOX = 12 };

typedef struct Painter {
    Arena *arena;
    const HspScript *script;
    Diagram *diagram;
    size_t *heads; // for each list, its node plus 1
} Painter;

static size_t head_of(Painter *painter, int32_t list) {
    if (painter->heads[list] == 0) {
        DiagramNode node = {hsp_list_name(painter->script, list), SHAPE_START, MARK_NONE};
        painter->heads[list] = diagram_add_node(painter->arena, painter->diagram, node) + 1;
    }
    return painter->heads[list] - 1;
}

static void link(Painter *painter, size_t from, size_t to, const char *label, EdgeStyle style) {
    VEC_PUSH(painter->arena, &painter->diagram->edges,
             (DiagramEdge){from, to, label, style, MARK_NONE});
}

// Gives each event's node.
static size_t *add_boxes(Painter *painter, const HspList *list) {
    Arena *arena = painter->arena;
    const HspEvent *events = list->events.items;
    size_t count = list->events.count;
    size_t *boxes = ARENA_ARRAY(arena, size_t, count);
    bool *starts = ARENA_ARRAY(arena, bool, count + 1);
    for (size_t i = 0; i < count; i++) {
        starts[i + 1] |= hsp_is_wait(&events[i].row) || hsp_is_jump(&events[i].row);
        if (hsp_is_jump(&events[i].row)) {
            starts[events[i].row.number] = true;
        }
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        Buf label = buf_new(arena);
        for (; end < count && (end == first || !starts[end]); end++) {
            boxes[end] = painter->diagram->nodes.count;
            if (end - first < MOST_LINES_IN_BOX || end + 1 == count || starts[end + 1]) {
                buf_printf(&label, "%s%u: %s", end != first ? "\n" : "", (unsigned)end,
                           hsp_event_text(arena, painter->script, &events[end]));
            } else if (end - first == MOST_LINES_IN_BOX) {
                buf_put(&label, "\n...");
            }
        }
        diagram_add_node(arena, painter->diagram,
                         (DiagramNode){buf_text(&label), SHAPE_BOX,
                                       events[first].reachable ? MARK_NONE : MARK_DEAD});
    }
    return boxes;
}

static void draw_list(Painter *painter, int32_t index) {
    const HspList *list = &painter->script->lists.items[index];
    size_t head = head_of(painter, index);
    const size_t *boxes = add_boxes(painter, list);
    size_t spawned = SIZE_MAX; // the last spawn's arrow
    for (size_t i = 0; i < list->events.count; i++) {
        const animc_scene_event *row = &list->events.items[i].row;
        bool chance = row->op == ANIMC_DO_CHANCE;
        if (i == 0) {
            link(painter, head, boxes[0], NULL, EDGE_SOLID);
        }
        if (hsp_is_jump(row) && (!chance || row->option > 0)) {
            link(painter, boxes[i], boxes[row->number],
                 chance ? str_format(painter->arena, "%d%%", (int)row->option) : NULL, EDGE_SOLID);
        }
        if (i + 1 < list->events.count && boxes[i + 1] != boxes[i] && row->op != ANIMC_DO_JUMP &&
            (!chance || row->option < 100)) {
            link(painter, boxes[i], boxes[i + 1],
                 chance ? str_format(painter->arena, "%d%%", 100 - (int)row->option) : NULL,
                 EDGE_SOLID);
        }
        if (row->op == ANIMC_DO_SPAWN && row->number >= 0) {
            size_t child = head_of(painter, row->number);
            const DiagramEdge *edges = painter->diagram->edges.items;
            if (spawned == SIZE_MAX || edges[spawned].from != boxes[i] ||
                edges[spawned].to != child) {
                spawned = painter->diagram->edges.count;
                link(painter, boxes[i], child, "spawns", EDGE_DASHED);
            }
        }
    }
}

static void draw_spawners(Painter *painter, int32_t focus) {
    for (int32_t i = 0; (size_t)i < painter->script->lists.count; i++) {
        const HspList *list = &painter->script->lists.items[i];
        for (size_t k = 0; k < list->events.count && i != focus; k++) {
            const animc_scene_event *row = &list->events.items[k].row;
            if (row->op == ANIMC_DO_SPAWN && row->number == focus) {
                size_t spawner = head_of(painter, i);
                link(painter, spawner, head_of(painter, focus), "spawns", EDGE_DASHED);
                break;
            }
        }
    }
}

static void draw_objects(Painter *painter, int32_t focus) {
    for (size_t i = 0; i < painter->script->objects.count; i++) {
        const HspObject *object = &painter->script->objects.items[i];
        size_t node = SIZE_MAX;
        for (size_t slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
            int32_t list = object->row.lists[slot];
            if (list < 0 || (focus >= 0 && list != focus)) {
                continue;
            }
            if (node == SIZE_MAX) {
                node = diagram_add_node(painter->arena, painter->diagram,
                                        (DiagramNode){object->name, SHAPE_HUB, MARK_NONE});
            }
            link(painter, node, head_of(painter, list), NULL, EDGE_DOTTED);
        }
    }
}

void hsp_graph(Arena *arena, const HspScript *script, int32_t focus, Diagram *diagram) {
    Painter painter = {arena, script, diagram, ARENA_ARRAY(arena, size_t, script->lists.count)};
    for (int32_t list = 0; (size_t)list < script->lists.count; list++) {
        if (focus < 0 || focus == list) {
            draw_list(&painter, list);
        }
    }
    if (focus >= 0) {
        draw_spawners(&painter, focus);
    }
    draw_objects(&painter, focus);
}
