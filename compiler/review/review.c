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

Block *page_insert(Arena *arena, Page *page, size_t index, BlockKind kind, const char *heading) {
    Block *block = page_add(arena, page, kind, heading);
    for (size_t i = page->blocks.count - 1; i > index; i--) {
        page->blocks.items[i] = page->blocks.items[i - 1];
        page->blocks.items[i - 1] = block;
    }
    return block;
}

uint32_t series_colour(size_t series) {
    static const uint32_t colours[] = {0x4078C0, 0xD9730D, 0x2F9E5F, 0xC2385A,
                                       0x7D54C9, 0x0F9AA8, 0x8A6D3B, 0x5C6773};
    return colours[series % COUNT_OF(colours)];
}
