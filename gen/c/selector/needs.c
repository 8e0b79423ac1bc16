// The generated table of the facts that each request can test.
#include "gen/c/selector/emit.h"

// The C compiler goes through the list of needs once for each word of facts. Past this many
// words the masks are written out instead, so that its work stays linear.
#define MOST_DERIVED_WORDS 128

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

static void emit_written_needs(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    c_template(files, out, "static const $id_facts $id_needed[] = {\n");
    for (size_t i = 0; i < layout->requests.count; i++) {
        uint32_t request = layout->requests.order[i];
        Ids needs = layout->needs[request];
        for (size_t at = 0; at < needs.count;) {
            uint32_t word = layout->facts.rank[needs.items[at]] / 32;
            uint32_t mask = 0;
            for (; at < needs.count && layout->facts.rank[needs.items[at]] / 32 == word; at++) {
                mask |= UINT32_C(1) << layout->facts.rank[needs.items[at]] % 32;
            }
            buf_printf(out, "    [%s_REQ_%s].words[%u] = 0x%08Xu,\n", files->upper,
                       layout->requests.idents[request], (unsigned)word, (unsigned)mask);
        }
    }
    c_template(files, out, "    [$ID_REQ_COUNT].words[0] = 0u,\n");
}

void selector_emit_needs(const SelectorLayout *layout, CFiles *files) {
    buf_put(&files->source, "/* ---- The facts that each request can test ---- */\n\n");
    if (layout->fact_words <= MOST_DERIVED_WORDS) {
        emit_derived_needs(layout, files);
    } else {
        emit_written_needs(layout, files);
    }
    c_template(files, &files->source, needs_function);
}
