// The generated table of the facts that each request can test.
#include "gen/c/selector/emit.h"

#include "runtime/animc_selector.h"

// Where the C compiler works out each fact's word, no row changes when facts are renumbered. But it
// then expands every need once for each word of facts, at about 2 KB and 50 microseconds each. Past
// this many expansions the words are written out instead.
#define MOST_EXPANSIONS 20000

static const char needs_function[] =
    "};\n\n"
    "const $id_facts *$id_needs(unsigned request) {\n"
    "    return &$id_needed[animc_at_most(request, $ID_REQ_COUNT)];\n"
    "}\n\n";

static void emit_derived_needs(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    c_template(
        files, out,
        "#define IN(w, name) \\\n"
        "    (ANIMC_FACT_WORD($ID_FACT_##name) == w ? ANIMC_FACT_BIT($ID_FACT_##name) : 0u)\n"
        "#define NEEDS_IN_WORD(w) \\\n");
    for (size_t i = 0; i < layout->requests.count; i++) {
        uint32_t request = layout->requests.order[i];
        Ids needs = layout->needs[request];
        for (size_t fact = 0; fact < needs.count; fact++) {
            if (fact == 0) {
                buf_printf(out, "    [%s_REQ_%s].words[w] =", files->upper,
                           layout->requests.idents[request]);
            }
            buf_put(out, " IN(w, ");
            buf_put(out, layout->facts.idents[needs.items[fact]]);
            buf_put(out, fact + 1 < needs.count ? ") |" : "), \\\n");
        }
    }
    c_template(files, out,
               "    [$ID_REQ_COUNT].words[w] = 0u,\n\n"
               "static const $id_facts $id_needed[] = {\n"
               "   ");
    for (size_t word = 0; word < layout->fact_words; word++) {
        enum { WORDS_IN_A_LINE = 5 };
        buf_printf(out, "%s NEEDS_IN_WORD(%u)",
                   word > 0 && word % WORDS_IN_A_LINE == 0 ? "\n   " : "", (unsigned)word);
    }
    buf_char(out, '\n');
}

static void emit_written_row(const SelectorLayout *layout, uint32_t request, CFiles *files) {
    Buf *out = &files->source;
    Ids needs = layout->needs[request];
    buf_printf(out, "    [%s_REQ_%s] = {{", files->upper, layout->requests.idents[request]);
    uint32_t open_word = NAME_NONE;
    for (size_t i = 0; i < needs.count; i++) {
        uint32_t word = ANIMC_FACT_WORD(layout->facts.rank[needs.items[i]]);
        if (word != open_word) {
            buf_printf(out, "%s[%u] = NEEDS(", i > 0 ? ", " : "", (unsigned)word);
        } else {
            buf_put(out, " | NEEDS(");
        }
        buf_put(out, layout->facts.idents[needs.items[i]]);
        buf_char(out, ')');
        open_word = word;
    }
    buf_put(out, "}},\n");
}

static void emit_written_needs(const SelectorLayout *layout, bool has_needs, CFiles *files) {
    selector_emit_text(files, has_needs, "#define NEEDS(name) ANIMC_FACT_BIT($ID_FACT_##name)\n\n");
    selector_emit_text(files, true, "static const $id_facts $id_needed[] = {\n");
    for (size_t i = 0; i < layout->requests.count; i++) {
        if (layout->needs[layout->requests.order[i]].count > 0) {
            emit_written_row(layout, layout->requests.order[i], files);
        }
    }
    selector_emit_text(files, true, "    [$ID_REQ_COUNT] = {{0}},\n");
}

void selector_emit_needs(const SelectorLayout *layout, CFiles *files) {
    uint64_t need_count = 0;
    for (size_t request = 0; request < layout->requests.count; request++) {
        need_count += layout->needs[request].count;
    }
    buf_put(&files->source, "/* ---- The facts that each request can test ---- */\n\n");
    if (need_count > 0 && need_count * layout->fact_words <= MOST_EXPANSIONS) {
        emit_derived_needs(layout, files);
    } else {
        emit_written_needs(layout, need_count > 0, files);
    }
    c_template(files, &files->source, needs_function);
}
