// Constructors of the forms in this folder.
#include "review/page.h"

size_t diagram_add_node(Arena *arena, Diagram *diagram, DiagramNode node) {
    VEC_PUSH(arena, &diagram->nodes, node);
    return diagram->nodes.count - 1;
}

Block *page_add(Arena *arena, Page *page, BlockKind kind, const char *heading) {
    Block *block = ARENA_NEW(arena, Block);
    block->kind = kind;
    block->heading = heading;
    VEC_PUSH(arena, &page->blocks, block);
    return block;
}
