// The frame of the report, and the parts that every asset has: changes, warnings and costs.
#include "gen/page/html.h"

#include "base/diag.h"
#include "base/system/path.h"
#include "gen/escape.h"
#include "gen/page/html_parts.h"

void html_between(Buf *out, const char *before, const char *text, const char *after) {
    if (text) {
        buf_put(out, before);
        escape_html(out, text);
        buf_put(out, after);
    }
}

static void put_changes(const Changes *changes, Buf *out) {
    buf_put(out, "<h3>Changes</h3>\n");
    if (changes->list.count != 0) {
        buf_put(out, "<table><tr><th>where<th>was<th>now<th>to see it, run with</tr>\n");
        for (size_t i = 0; i < changes->list.count; i++) {
            const Change *change = &changes->list.items[i];
            html_between(out, "<tr><td>", change->subject, "<td class=\"removed\">");
            html_between(out, "", change->before ? change->before : "(absent)",
                         "<td class=\"added\">");
            html_between(out, "", change->after ? change->after : "(absent)", "<td>");
            html_between(out, "<code>", change->options, "</code> ");
            html_between(out, "<code>", change->input, "</code>");
            buf_put(out, "</tr>\n");
        }
        buf_put(out, "</table>\n");
    } else if (!changes->undecided) {
        buf_put(out, "<p>It behaves as the old version does.</p>\n");
    }
    if (changes->omitted != 0) {
        buf_printf(out, "<p>And %zu more.</p>\n", changes->omitted);
    }
    for (size_t i = 0; i < changes->notes.count; i++) {
        html_between(out, "<p class=\"dim\">", changes->notes.items[i], "</p>\n");
    }
    html_between(out, "<p class=\"warning\">Undecided: ", changes->undecided, "</p>\n");
}

// Without folders, so that the page is the same wherever it is made.
static void put_place(Span span, Buf *out) {
    if (span.source) {
        html_between(out, "<code>", path_name(span_place(out->arena, span)), "</code> ");
    }
}

static void put_warnings(const Context *context, const Section *section, Buf *out) {
    buf_printf(out, "<h3>Warnings</h3>\n%s", section->warning_count == 0 ? "<p>None.</p>\n" : "");
    for (size_t i = 0; i < section->diagnostic_count; i++) {
        const Diagnostic *warning =
            &context->diagnostics->list.items[section->first_diagnostic + i];
        buf_put(out, "<div class=\"warning\">");
        put_place(warning->span, out);
        escape_html(out, warning->message);
        html_between(out, " <span class=\"tag\">", warning->code, "</span>");
        size_t count = 0;
        const Note *notes = diag_notes(out->arena, warning, &count);
        for (size_t j = 0; j < count; j++) {
            buf_put(out, "<div class=\"dim\">");
            put_place(notes[j].span, out);
            html_between(out, "", notes[j].message, "</div>");
        }
        buf_put(out, "</div>\n");
    }
    if (section->warning_count > section->diagnostic_count) {
        buf_printf(out, "<p>And %zu more.</p>\n",
                   section->warning_count - section->diagnostic_count);
    }
}

static void put_costs(const Costs *costs, Buf *out) {
    buf_put(out, "<h3>Cost</h3>\n<table><tr><th>what<th class=\"number\">bytes<th></tr>\n");
    for (size_t i = 0; i < costs->count; i++) {
        html_between(out, "<tr><td>", costs->items[i].what, "<td class=\"number\">");
        buf_printf(out, "%zu<td class=\"dim\">", costs->items[i].bytes);
        html_between(out, "", costs->items[i].remark, "");
        buf_put(out, "</tr>\n");
    }
    buf_put(out, "</table>\n");
}

static void put_section(const Context *context, const Section *section, size_t number, Buf *out) {
    buf_printf(out, "<section id=\"asset-%zu\">\n", number);
    html_between(out, "<h2>", section->title, " ");
    html_between(out, "<small>", section->kind, "</small></h2>\n");
    if (section->is_new) {
        buf_put(out, "<p class=\"added\">New: the old version has no such file.</p>\n");
    }
    if (section->changes) {
        put_changes(section->changes, out);
    }
    put_warnings(context, section, out);
    for (size_t i = 0; i < section->page.blocks.count; i++) {
        html_block(section->page.blocks.items[i], out);
    }
    if (section->costs.count != 0) {
        put_costs(&section->costs, out);
    }
    buf_put(out, "</section>\n");
}

void html_page(const Context *context, const Section *sections, size_t count, Buf *out) {
    buf_put(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" HTML_MARKER
            "\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" "
            "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n");
    html_between(out, "<title>", count == 1 ? sections[0].title : "Assets",
                 " - animc report</title>\n");
    buf_printf(out, "<style>\n%s</style>\n</head>\n<body>\n", html_style);
    if (count > 1) {
        buf_put(out, "<h1>Assets</h1>\n<ul>\n");
        for (size_t i = 0; i < count; i++) {
            buf_printf(out, "<li><a href=\"#asset-%zu\">", i);
            html_between(out, "", sections[i].title, "</a> ");
            html_between(out, "<small>", sections[i].kind, "</small></li>\n");
        }
        buf_put(out, "</ul>\n");
    }
    for (size_t i = 0; i < count; i++) {
        put_section(context, &sections[i], i, out);
    }
    buf_put(out, "</body>\n</html>\n");
}
