// Decision trees. Each rule hangs from the request or `if` that holds it, on an arrow that gives
// its priority, so a tree grows in length with its rules and in depth only with its nesting.
#include "selector/review/review.h"

#include "selector/text.h"

#include <string.h>

// Bytes after which a label breaks before the next slot or term, and at any space.
#define SHORT_LINE 20
#define LONG_LINE 56
// The report draws this many requests of at most this many rules; the rest are in its list.
#define MAX_DRAWN_REQUESTS 8
#define MAX_DRAWN_RULES 40

static void put_wrapped(const char *text, Buf *out) {
    size_t column = 0;
    bool quoted = false;
    for (; *text != '\0'; text++) {
        quoted ^= *text == '"';
        bool at_joint = strncmp(text, " {", 2) == 0 || strncmp(text, " and ", 5) == 0 ||
                        strncmp(text, " or ", 4) == 0;
        bool breaks = *text == ' ' && !quoted && column >= (at_joint ? SHORT_LINE : LONG_LINE);
        buf_char(out, breaks ? '\n' : *text);
        column = breaks ? 0 : column + 1;
    }
}

// A choice and its entries are one box.
static const char *label_of(Arena *arena, const Outline *outline, size_t at) {
    Buf label = buf_new(arena);
    put_wrapped(outline->items[at].text, &label);
    for (at++; at < outline->count && outline->items[at].kind == ROW_ENTRY; at++) {
        const OutlineRow *entry = &outline->items[at];
        if (entry->mark != MARK_REMOVED || outline->items[at - 1].mark == MARK_REMOVED) {
            buf_printf(&label, "\n%s: %s",
                       entry->turns ? entry->turns : share_text(arena, entry->share), entry->text);
        }
    }
    return buf_text(&label);
}

static Mark mark_of(const Outline *outline, size_t at) {
    Mark mark = outline->items[at].mark;
    for (at++; mark == MARK_NONE && at < outline->count && outline->items[at].kind == ROW_ENTRY;
         at++) {
        mark = outline->items[at].mark != MARK_NONE ? MARK_CHANGED : MARK_NONE;
    }
    return mark;
}

size_t review_draw(Arena *arena, const Outline *outline, size_t at, Diagram *diagram) {
    const OutlineRow *row = &outline->items[at];
    bool has_rules = row->kind == ROW_REQUEST || row->kind == ROW_IF;
    NodeShape shape = !has_rules ? SHAPE_BOX : row->kind == ROW_IF ? SHAPE_DECISION : SHAPE_START;
    size_t node = diagram_add_node(
        arena, diagram, (DiagramNode){label_of(arena, outline, at), shape, mark_of(outline, at)});
    size_t end = has_rules ? outline_end(outline, at) : at;
    size_t priority = 0;
    for (size_t child = at + 1; child < end; child = outline_end(outline, child)) {
        const OutlineRow *rule = &outline->items[child];
        const char *label = priority > 0 ? "else" : NULL;
        if (rule->mark == MARK_REMOVED) {
            label = NULL;
        } else if (rule->kind == ROW_IF) {
            label = str_format(arena, "%zu", ++priority);
        }
        size_t target = review_draw(arena, outline, child, diagram);
        Mark mark = rule->mark == MARK_CHANGED ? MARK_NONE : rule->mark;
        VEC_PUSH(arena, &diagram->edges, (DiagramEdge){node, target, label, EDGE_SOLID, mark});
    }
    if (end == at + 1) {
        size_t target =
            diagram_add_node(arena, diagram, (DiagramNode){"none", SHAPE_BOX, row->mark});
        VEC_PUSH(arena, &diagram->edges, (DiagramEdge){node, target, NULL, EDGE_DOTTED, row->mark});
    }
    return node;
}

static bool is_worth_drawing(const Outline *outline, size_t at, bool only_marked) {
    size_t rules = 0;
    size_t end = outline_end(outline, at);
    for (size_t row = at + 1; row < end; row++) {
        rules += outline->items[row].kind != ROW_ENTRY;
    }
    return rules > 1 && rules <= MAX_DRAWN_RULES &&
           (!only_marked || outline->items[at].mark != MARK_NONE);
}

static void add_pictures(Arena *arena, const Outline *outline, Page *page) {
    bool edited = false;
    for (size_t at = 0; at < outline->count; at = outline_end(outline, at)) {
        edited |= outline->items[at].mark != MARK_NONE;
    }
    Diagram diagram = {.title = "Decision trees"};
    size_t drawn = 0;
    for (size_t at = 0; at < outline->count && drawn < MAX_DRAWN_REQUESTS;
         at = outline_end(outline, at)) {
        if (is_worth_drawing(outline, at, edited)) {
            review_draw(arena, outline, at, &diagram);
            drawn++;
        }
    }
    if (drawn > 0) {
        Block *block = page_add(arena, page, BLOCK_DIAGRAM, "Graph");
        block->text = str_format(arena,
                                 "The %srequests that branch and fit a picture, %d at most. Arrows "
                                 "are tried in the order of their numbers.",
                                 edited ? "edited " : "", MAX_DRAWN_REQUESTS);
        block->diagram = diagram;
    }
}

static const char *detail_of(Arena *arena, const Outline *outline, size_t at) {
    const OutlineRow *row = &outline->items[at];
    if (row->remark != NULL) {
        return row->turns ? str_format(arena, "%s, %s", row->turns, row->remark) : row->remark;
    }
    bool has_rules = row->kind == ROW_REQUEST || row->kind == ROW_IF;
    return has_rules && outline_end(outline, at) == at + 1 ? "chooses nothing" : row->turns;
}

void review_add_trees(Arena *arena, const Outline *outline, Page *page) {
    add_pictures(arena, outline, page);
    Block *block = page_add(arena, page, BLOCK_TREE, "Decision trees");
    block->text = "Rules are tried from the top. The first \"if\" that holds is entered and never "
                  "left again.";
    for (size_t at = 0; at < outline->count; at++) {
        const OutlineRow *row = &outline->items[at];
        VEC_PUSH(
            arena, &block->rows,
            (TreeRow){row->depth, row->text, detail_of(arena, outline, at), row->share, row->mark});
    }
}

void review_add_call(Arena *arena, const Selector *selector, const Call *call, uint32_t result,
                     Block *timeline) {
    const char *label = result_text(selector, result);
    Str line = str_trim(span_text(call->span));
    TimelineStep *last = timeline->steps.count > 0 ? &VEC_LAST(&timeline->steps) : NULL;
    if (last != NULL && strcmp(last->label, label) == 0 && str_is(line, last->cause)) {
        last->length++;
    } else {
        VEC_PUSH(arena, &timeline->steps, (TimelineStep){label, 1, false, str_copy(arena, line)});
    }
}
