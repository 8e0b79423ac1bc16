// The blocks that a language puts on the report.
#include "gen/escape.h"
#include "gen/page/html_parts.h"

// A longer tree starts folded.
enum { MOST_OPEN_ROWS = 300 };

// By Mark. The word is there for readers who cannot tell the colours apart.
static const struct {
    const char *style;
    const char *word;
} marks[] = {
    {"", NULL},
    {"added", "added"},
    {"removed", "removed"},
    {"changed", "changed"},
    {"dead", "never taken"},
};

const char *html_mark_style(Mark mark) {
    return marks[mark].style;
}

const char *html_mark_word(Mark mark) {
    return marks[mark].word;
}

static void put_table(const Block *block, Buf *out) {
    buf_put(out, "<table>\n");
    for (size_t i = 0; i < block->cells.count; i++) {
        buf_put(out, i % block->columns == 0 ? "<tr>" : "");
        buf_put(out, i < block->columns ? "<th>" : "<td>");
        html_between(out, "", block->cells.items[i], "");
        buf_put(out, (i + 1) % block->columns == 0 ? "</tr>\n" : "");
    }
    buf_put(out, "</table>\n");
}

static void put_row_content(const TreeRow *row, Buf *out) {
    if (row->share > 0) {
        buf_printf(out,
                   "<span class=\"bar\"><i style=\"width:%.0f%%\"></i></span><span "
                   "class=\"share\">%.3g%%</span> ",
                   row->share * 100, row->share * 100);
    }
    html_between(out, "<span class=\"text\">", row->text, "</span>");
    html_between(out, " <span class=\"dim\">", row->detail, "</span>");
    html_between(out, " <span class=\"tag\">", marks[row->mark].word, "</span>");
}

// Whether anything is marked between row `head` and the next at depth 0.
static bool holds_a_mark(const Block *block, size_t head) {
    for (size_t i = head; i < block->rows.count && (i == head || block->rows.items[i].depth > 0);
         i++) {
        if (block->rows.items[i].mark != MARK_NONE) {
            return true;
        }
    }
    return false;
}

static void put_tree(const Block *block, Buf *out) {
    bool inside = false;
    for (size_t i = 0; i < block->rows.count; i++) {
        const TreeRow *row = &block->rows.items[i];
        if (row->depth == 0) {
            bool open = block->rows.count <= MOST_OPEN_ROWS || holds_a_mark(block, i);
            buf_printf(out, "%s<details%s><summary class=\"%s\">", inside ? "</details>\n" : "",
                       open ? " open" : "", marks[row->mark].style);
            inside = true;
        } else {
            buf_printf(out, "<div class=\"row %s\" style=\"--depth:%u\">", marks[row->mark].style,
                       row->depth);
        }
        put_row_content(row, out);
        buf_put(out, row->depth == 0 ? "</summary>\n" : "</div>\n");
    }
    buf_put(out, inside ? "</details>\n" : "");
}

static void put_diagram(const Block *block, Buf *out) {
    if (block->svg) {
        buf_printf(out,
                   "<div><input type=\"checkbox\" class=\"zoom\" aria-label=\"full size\"> "
                   "<small>full size</small>\n"
                   "<div class=\"picture\">%s</div></div>\n",
                   block->svg);
        return;
    }
    const Diagram *diagram = &block->diagram;
    buf_put(out, "<p class=\"dim\">Graphviz is not installed, or the picture is too large for it, "
                 "so here are its arrows.</p>\n"
                 "<table><tr><th>from<th>when<th>to</tr>\n");
    for (size_t i = 0; i < diagram->edges.count; i++) {
        const DiagramEdge *edge = &diagram->edges.items[i];
        buf_printf(out, "<tr class=\"%s\">", marks[edge->mark].style);
        html_between(out, "<td>", diagram->nodes.items[edge->from].label, "<td>");
        html_between(out, "", edge->label, "");
        html_between(out, " <span class=\"tag\">", marks[edge->mark].word, "</span>");
        html_between(out, "<td>", diagram->nodes.items[edge->to].label, "</tr>\n");
    }
    buf_put(out, "</table>\n");
}

void html_block(const Block *block, Buf *out) {
    html_between(out, "<h3>", block->heading, "</h3>\n");
    html_between(out, "<p>", block->text, "</p>\n");
    switch (block->kind) {
    case BLOCK_TEXT:
        break;
    case BLOCK_TABLE:
        put_table(block, out);
        break;
    case BLOCK_TREE:
        put_tree(block, out);
        break;
    case BLOCK_DIAGRAM:
        put_diagram(block, out);
        break;
    case BLOCK_TIMELINE:
        svg_timeline(block, out);
        break;
    case BLOCK_PLOTS:
        svg_plots(block, out);
        break;
    case BLOCK_PICTURES:
        svg_pictures(block, out);
        break;
    case BLOCK_LANES:
        svg_lanes(block, out);
        break;
    }
}
