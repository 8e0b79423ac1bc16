// Decoding, places, and the text form of diagnostics.
#include "base/diag.h"
#include "base/text/unicode.h"
#include "tests/support/unit.h"

#include <string.h>

#define BYTES(literal) ((Str){(literal), sizeof(literal) - 1})

static const TextRules japanese = {.home_encoding = "CP932", .c_comments = true};
static const TextRules russian = {.home_encoding = "CP1251", .semicolon_comments = true};

static const char *decoded(Arena *arena, Str bytes, TextRules rules) {
    return source_decode(context_new(arena), "f", bytes, rules)->text;
}

static void encodings_are_detected(void **state) {
    assert_string_equal(decoded(*state, BYTES("\x95\x5C\\"), japanese), "表\\");
    assert_string_equal(decoded(*state, BYTES("表"), japanese), "表");
    assert_string_equal(decoded(*state, BYTES("\xEF\xBB\xBF表"), japanese), "表");
    assert_string_equal(decoded(*state, BYTES("\xFF\xFE\x68\x88"), japanese), "表");
    assert_string_equal(decoded(*state, BYTES("\xFE\xFF\xD8\x3D\xDE\x00"), japanese), "\U0001F600");
    assert_string_equal(decoded(*state, BYTES("a\0b\0"), japanese), "ab");
    assert_string_equal(decoded(*state, BYTES("\0a\0b"), japanese), "ab");
    assert_string_equal(decoded(*state, BYTES("\xE4\xE0"), russian), "да");
}

static void a_forced_encoding_yields_only_to_a_bom(void **state) {
    Context *context = context_new(*state);
    context->encoding = "cp866";
    assert_string_equal(source_decode(context, "f", BYTES("\xA4\xA0"), russian)->text, "да");
    assert_string_equal(source_decode(context, "f", BYTES("\xEF\xBB\xBFда"), russian)->text, "да");
    context->encoding = "Shift_JIS";
    assert_string_equal(source_decode(context, "f", BYTES("\\~"), russian)->text, "\\~");
}

static void stray_bytes_in_comments_have_no_say(void **state) {
    assert_string_equal(decoded(*state, BYTES("\"да\" ;\xFF"), russian), "\"да\" ;\uFFFD");
    assert_string_equal(decoded(*state, BYTES("/*\xFF*/表//\xFF"), japanese),
                        "/*\uFFFD*/表//\uFFFD");
    // Inside a string a semicolon starts no comment, also after an escaped quote.
    assert_string_equal(decoded(*state, BYTES("\xD0\xB0\"\\\";\xFF\""), russian), "Р°\"\\\";я\"");
    // A lead byte with no second byte does not swallow the line end.
    assert_string_equal(decoded(*state, BYTES("//\x95\na"), japanese), "//\uFFFD\na");
}

static void long_text_converts_across_pieces(void **state) {
    Buf bytes = buf_new(*state);
    Buf wanted = buf_new(*state);
    for (int i = 0; i < 5000; i++) {
        buf_put(&bytes, "a\x95\x5C");
        buf_put(&wanted, "a表");
    }
    assert_string_equal(decoded(*state, buf_str(&bytes), japanese), buf_text(&wanted));
}

static void line_ends_and_end_marks_are_cleaned(void **state) {
    assert_string_equal(decoded(*state, BYTES("a\r\nb\rc\n\r\n\x1A"), russian), "a\nb\nc\n\n");
    assert_string_equal(decoded(*state, BYTES("a\x1A\r\n"), russian), "a");
    assert_string_equal(decoded(*state, BYTES("ab\0cd\x1Ax\r"), russian), "ab\uFFFDcd\x1Ax\n");
    assert_string_equal(decoded(*state, BYTES(""), russian), "");
}

static void invalid_utf8_is_recognised(void **state) {
    (void)state;
    static const char *const invalid[] = {
        "\xC0\x80",         "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF",
        "\xF4\x90\x80\x80", "\xE3\x81",     "\x80",         "\xE3\x41\x81"};
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        assert_false(utf8_is_valid(str_of(invalid[i])));
    }
    assert_true(utf8_is_valid(str_of("\xE0\xA0\x80\xED\x9F\xBF\xF4\x8F\xBF\xBF")));
}

static void folding_ignores_case_and_composition(void **state) {
    static const char *const alike[][2] = {{"Walk.QUA", "walk.qua"},
                                           {"\u30AC\u3071", "\u30AB\u3099\u306F\u309A"},
                                           {"\u0419\u0416", "\u0438\u0306\u0436"},
                                           {"\u00C9", "e\u0301"},
                                           {"\u1EA6", "a\u0302\u0300"},
                                           {"\uFF21", "\uFF41"},
                                           {"\uD55C", "\u1112\u1161\u11AB"},
                                           {"\u0141\u0404", "\u0142\u0454"}};
    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        assert_string_equal(unicode_fold(*state, str_of(alike[i][0])),
                            unicode_fold(*state, str_of(alike[i][1])));
    }
    assert_string_not_equal(unicode_fold(*state, str_of("\u30AC")),
                            unicode_fold(*state, str_of("\u30AB")));
}

static void every_offset_has_its_line_and_column(void **state) {
    Buf text = buf_new(*state);
    for (int i = 0; i < 900; i++) {
        buf_put(&text, "表ab\n");
    }
    const Source *source = source_of_text(*state, "f", buf_text(&text), (size_t)900 * 6);
    for (uint32_t line = 0; line < 900; line++) {
        Position position = span_position(span_at(source, (size_t)line * 6 + 4, 1));
        assert_int_equal(position.line, line + 1);
        assert_int_equal(position.column, 3);
    }
}

static const char *printed(const Context *context) {
    Buf out = buf_new(context->arena);
    diag_print(context, false, &out);
    return buf_text(&out);
}

static void the_caret_stands_under_wide_characters(void **state) {
    Context *context = context_new(*state);
    const Source *source =
        source_decode(context, "a.set", BYTES("(\"m\")\n\t表 裏x\x1B\n"), russian);
    Origin origin = {span_at(source, 0, 1), "m"};
    diag_error(context, (Span){source, 11, 4, &origin}, "code", "bad %d", 1);
    assert_string_equal(printed(context), "a.set:2:4: error: bad 1 [code]\n"
                                          "    2 |     表 裏x\uFFFD\n"
                                          "      |        ^~~\n"
                                          "a.set:1:1: note: in macro 'm', called here\n"
                                          "    1 | (\"m\")\n"
                                          "      | ^\n");
}

static void warnings_cannot_crowd_out_an_error(void **state) {
    Context *context = context_new(*state);
    for (int i = 0; i < 150; i++) {
        diag_warning(context, (Span){0}, "w", "number %d", i);
    }
    diag_error(context, (Span){0}, "e", "the one");
    diag_error(context, (Span){0}, "e", "the one");
    assert_int_equal(diag_error_count(context), 2);
    assert_true(str_ends_with(str_of(printed(context)), "animc: warning: number 98 [w]\n"
                                                        "animc: error: the one [e]\n"
                                                        "animc: 51 more diagnostics not shown\n"));
}

static void a_huge_line_is_cut_around_the_caret(void **state) {
    Context *context = context_new(*state);
    Buf text = buf_new(*state);
    for (int i = 0; i < 10000; i++) {
        buf_put(&text, "я");
    }
    const Source *source = source_decode(context, "f", buf_str(&text), russian);
    diag_error(context, span_at(source, 10000, 10000), "e", "x%s", source->text);
    Str output = str_of(printed(context));
    assert_true(output.length < 3000 && utf8_is_valid(output));
    assert_non_null(strstr(output.data, "f:1:5001: error: xяя"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(encodings_are_detected),
        ARENA_TEST(a_forced_encoding_yields_only_to_a_bom),
        ARENA_TEST(stray_bytes_in_comments_have_no_say),
        ARENA_TEST(long_text_converts_across_pieces),
        ARENA_TEST(line_ends_and_end_marks_are_cleaned),
        ARENA_TEST(invalid_utf8_is_recognised),
        ARENA_TEST(folding_ignores_case_and_composition),
        ARENA_TEST(every_offset_has_its_line_and_column),
        ARENA_TEST(the_caret_stands_under_wide_characters),
        ARENA_TEST(warnings_cannot_crowd_out_an_error),
        ARENA_TEST(a_huge_line_is_cut_around_the_caret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
