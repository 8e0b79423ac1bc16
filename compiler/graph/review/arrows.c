// Joins lines into arrows. To thin a picture it keeps the arrows of a breadth-first forest, and
// turns the rest into text.
#include "graph/review/arrows.h"

#include "base/str.h"

#include <string.h>

// A box ends in a count after this many branches.
#define MOST_WRITTEN 20

static int compare_lines(const void *left, const void *right) {
    const ArrowLine *a = left;
    const ArrowLine *b = right;
    if (a->from != b->from || a->to != b->to) {
        return a->from != b->from ? COMPARE(a->from, b->from) : COMPARE(a->to, b->to);
    }
    return a->style != b->style ? COMPARE(a->style, b->style) : COMPARE(a->mark, b->mark);
}

void graph_join_arrows(Arena *arena, ArrowLines *list, Diagram *diagram) {
    ArrowLine *lines = list->items;
    sort_stable(arena, lines, list->count, sizeof *lines, compare_lines);
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        const ArrowLine *line = &lines[first];
        const char *label = line->text;
        for (end++; end < list->count && compare_lines(line, &lines[end]) == 0; end++) {
            if (end - first < GRAPH_MOST_LABEL_ITEMS) {
                label = str_format(arena, "%s\n%s", label, lines[end].text);
            }
        }
        if (end - first > GRAPH_MOST_LABEL_ITEMS) {
            label =
                str_format(arena, "%s\nand %zu more", label, end - first - GRAPH_MOST_LABEL_ITEMS);
        }
        VEC_PUSH(arena, &diagram->edges,
                 (DiagramEdge){line->from, line->to, label, line->style, line->mark});
    }
}

// For each edge, whether it is the first way into its box from the earliest box that has one.
static bool *find_forest(Arena *arena, const Diagram *diagram) {
    size_t count = diagram->nodes.count;
    size_t *first_edge = ARENA_ARRAY(arena, size_t, count + 1);
    for (size_t node = 0, edge = 0; node <= count; node++) {
        while (edge < diagram->edges.count && diagram->edges.items[edge].from < node) {
            edge++;
        }
        first_edge[node] = edge;
    }
    bool *in_forest = ARENA_ARRAY(arena, bool, diagram->edges.count);
    bool *seen = ARENA_ARRAY(arena, bool, count);
    size_t *queue = ARENA_ARRAY(arena, size_t, count);
    for (size_t root = 0, next = 0, queued = 0; root < count; root++) {
        if (!seen[root]) {
            seen[root] = true;
            queue[queued++] = root;
        }
        for (; next < queued; next++) {
            for (size_t i = first_edge[queue[next]]; i < first_edge[queue[next] + 1]; i++) {
                size_t to = diagram->edges.items[i].to;
                if (!seen[to]) {
                    seen[to] = in_forest[i] = true;
                    queue[queued++] = to;
                }
            }
        }
    }
    return in_forest;
}

static bool stays(const DiagramEdge *edge, bool in_forest) {
    return in_forest || edge->style != EDGE_SOLID || edge->mark != MARK_NONE;
}

// Each line of the arrow's label, followed by the first line of its target's.
static void write_edge(Buf *label, const char *lines, const char *target) {
    for (const char *line = lines; line != NULL;) {
        size_t length = strcspn(line, "\n");
        buf_printf(label, "\n%.*s \xE2\x86\x92 %.*s", (int)length, line, (int)strcspn(target, "\n"),
                   target);
        line = line[length] == '\0' ? NULL : line + length + 1;
    }
}

void graph_thin_picture(Arena *arena, Diagram *diagram) {
    const bool *in_forest = find_forest(arena, diagram);
    DiagramEdge *edges = diagram->edges.items;
    size_t crossing = 0;
    for (size_t i = 0; i < diagram->edges.count; i++) {
        crossing += !stays(&edges[i], in_forest[i]);
    }
    if (crossing <= GRAPH_MAX_CROSS_ARROWS) {
        return;
    }
    size_t kept = 0;
    for (size_t node = 0, at = 0; node < diagram->nodes.count; node++) {
        Buf label = buf_new(arena);
        size_t written = 0;
        buf_put(&label, diagram->nodes.items[node].label);
        for (; at < diagram->edges.count && edges[at].from == node; at++) {
            if (stays(&edges[at], in_forest[at])) {
                edges[kept++] = edges[at];
            } else if (written++ < MOST_WRITTEN) {
                write_edge(&label, edges[at].label, diagram->nodes.items[edges[at].to].label);
            }
        }
        if (written > MOST_WRITTEN) {
            buf_printf(&label, "\nand %zu more", written - MOST_WRITTEN);
        }
        diagram->nodes.items[node].label = buf_text(&label);
    }
    diagram->edges.count = kept;
}
