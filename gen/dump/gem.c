// The text of `dump --expand`: a block a line, with its child blocks indented below it.
#include "gen/dump/gem.h"

#include <string.h>

// Deeper blocks are not indented further, so that output stays in proportion to input.
#define MAX_INDENT 32

static void print_string(const char *text, Buf *out) {
    static const char specials[] = "\"\n\r\t\\";
    static const char escapes[] = "\"nrt\\";
    buf_char(out, '"');
    for (;;) {
        size_t plain = strcspn(text, specials);
        buf_append(out, (Str){text, plain});
        text += plain;
        if (*text == '\0') {
            break;
        }
        // A backslash that starts no escape stays single, as in a path.
        if (*text != '\\' || strchr(specials, text[1]) || strchr(escapes, text[1])) {
            buf_char(out, '\\');
        }
        buf_char(out, escapes[strchr(specials, *text++) - specials]);
    }
    buf_char(out, '"');
}

static void start_line(size_t depth, Buf *out) {
    buf_char(out, '\n');
    buf_repeat(out, '\t', depth < MAX_INDENT ? depth : MAX_INDENT);
}

static void print_node(const GemNode *node, size_t depth, Buf *out) {
    if (node->kind == GEM_STRING) {
        print_string(node->text, out);
        return;
    }
    if (node->kind != GEM_BLOCK) {
        buf_put(out, node->text);
        return;
    }
    bool broken = false;
    buf_char(out, '{');
    for (size_t i = 0; i < node->count; i++) {
        const GemNode *item = &node->items[i];
        if (item->kind == GEM_BLOCK || (i > 0 && item[-1].kind == GEM_BLOCK)) {
            start_line(depth + 1, out);
            broken = true;
        } else if (i > 0) {
            buf_char(out, ' ');
        }
        print_node(item, depth + 1, out);
    }
    if (broken) {
        start_line(depth, out);
    }
    buf_char(out, '}');
}

void gem_print(const GemNode *root, Buf *out) {
    for (size_t i = 0; i < root->count; i++) {
        print_node(&root->items[i], 0, out);
        buf_char(out, '\n');
    }
}
