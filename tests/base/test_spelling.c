// A user's text as an identifier, and inside each kind of output.
#include "base/hash.h"
#include "base/names.h"
#include "base/real.h"
#include "base/text/ident.h"
#include "gen/c/file.h"
#include "gen/escape.h"
#include "gen/json.h"
#include "tests/support/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *hashed(Arena *arena, const char *base, const char *name) {
    return str_format(arena, "%s%08X", base, hash32(str_of(name)));
}

static void a_name_keeps_its_words_where_it_can(void **state) {
    static const char *const reserved[] = {"COUNT", "EVENT_*", NULL};
    static const char *const names[] = {"Walk-2", "run",   "Run",     "歩き",
                                        "歩き2",  "count", "event_x", "*/"};
    const char **ids = ident_assign(*state, names, COUNT_OF(names), reserved);
    assert_string_equal(ids[0], "WALK_2");
    assert_string_equal(ids[1], "RUN");
    assert_string_equal(ids[2], hashed(*state, "RUN_", "Run"));
    assert_string_equal(ids[3], hashed(*state, "N", "歩き"));
    assert_string_equal(ids[4], hashed(*state, "2_", "歩き2"));
    assert_string_equal(ids[5], hashed(*state, "COUNT_", "count"));
    assert_string_equal(ids[6], hashed(*state, "N_EVENT_X_", "event_x"));
    assert_string_equal(ids[7], hashed(*state, "N", "*/"));
}

// No name has a letter, so each is known by its hash; the first is made to look like the second's.
static void identifiers_are_distinct_in_any_order(void **state) {
    enum { COUNT = 20000 };
    const char **names = ARENA_ARRAY(*state, const char *, COUNT);
    const char **reversed = ARENA_ARRAY(*state, const char *, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        char name[20] = {0};
        for (uint32_t digit = 0, rest = i; digit < 9; digit++, rest /= 4) {
            name[digit] = "-+. "[rest % 4];
        }
        names[i] = reversed[COUNT - 1 - i] = str_copy(*state, str_of(name));
    }
    names[0] = reversed[COUNT - 1] = str_lower(*state, str_of(hashed(*state, "n", names[1])));
    const char **ids = ident_assign(*state, names, COUNT, NULL);
    const char **reversed_ids = ident_assign(*state, reversed, COUNT, NULL);
    Names seen = {0};
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(names_add(*state, &seen, str_of(ids[i]), NULL), i);
        assert_string_equal(ids[i], reversed_ids[COUNT - 1 - i]);
    }
}

static void a_stem_becomes_a_prefix(void **state) {
    assert_string_equal(ident_from_stem(*state, "My_Hero"), "My_Hero");
    assert_string_equal(ident_from_stem(*state, "B2 eng.fbx"), "B2_eng_fbx");
    assert_string_equal(ident_from_stem(*state, "2p"), "asset_2p");
    assert_string_equal(ident_from_stem(*state, "animc"), "asset_animc");
    assert_string_equal(ident_from_stem(*state, "\u30AC"), ident_from_stem(*state, "\u30AB\u3099"));
    assert_string_not_equal(ident_from_stem(*state, "右"), ident_from_stem(*state, "左"));
}

static const char *escaped(Arena *arena, void (*escape)(Buf *, const char *), const char *text) {
    Buf out = buf_new(arena);
    escape(&out, text);
    return buf_text(&out);
}

static void text_stays_text(void **state) {
    assert_string_equal(escaped(*state, escape_c_string, "?\?/\"\\é1\n"),
                        "\"?\\?/\\\"\\\\\\303\\2511\\012\"");
    assert_string_equal(escaped(*state, escape_c_comment, "*/*表\n?\?/"), "*\\/\\*表<U+000A>?\\?/");
    assert_string_equal(escaped(*state, escape_c_comment, "\x1F ~\x7F\xC2\x9F\xC2\xA0"),
                        "<U+001F> ~<U+007F><U+009F>\xC2\xA0");
    assert_string_equal(escaped(*state, escape_json, "\"\\\n\x01\xFF"),
                        "\"\\\"\\\\\\n\\u0001\uFFFD\"");
    assert_string_equal(escaped(*state, escape_dot, "\\N\"\n&lt;"), "\"\\\\N\\\"\\n&amp;lt;\"");
    assert_string_equal(escaped(*state, escape_mermaid, "a\"]-->\n"), "\"a#34;#93;--#62;<br>\"");
    assert_string_equal(escaped(*state, escape_html, "<a b='&'>"), "&#60;a b=&#39;&#38;&#39;&#62;");
    assert_string_equal(escaped(*state, escape_markdown, "a|<b>`*\n"), "a\\|\\<b\\>\\`\\*<br>");
    Buf out = buf_new(*state);
    assert_true(escape_depfile(&out, "C:/a b/#$:\\ x"));
    assert_string_equal(buf_text(&out), "C:/a\\ b/\\#$$\\:\\\\\\ x");
    assert_false(escape_depfile(&out, "a\nb"));
}

static void floats_are_spelled_as_the_c_library_would(void **state) {
    Buf out = buf_new(*state);
    for (uint32_t bits = 0x38000000; bits < 0x4B000000; bits += 1 + bits % 1999) {
        // Short decimals, and the powers of ten among them, are rare among random bits.
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        value = bits % 4 == 0 ? -(float)(bits / 4 % 1001 * pow(10, bits % 11) / 1e7) : value;
        char expected[32] = "";
        for (int digits = 6; digits == 6 || strtof(expected, NULL) != value; digits++) {
            (void)snprintf(expected, sizeof expected, "%.*g", digits, (double)value);
        }
        out.length = 0;
        real_put_float(&out, value);
        assert_string_equal(buf_text(&out), expected);
    }
}

static void floats_read_back_bit_for_bit(void **state) {
    Buf out = buf_new(*state);
    c_float(&out, 0.1F);
    c_float(&out, -0.0F);
    c_float(&out, 1e20F);
    assert_string_equal(buf_text(&out), "0.1f-0.0f1e+20f");
    for (uint32_t bits = 1; bits < 0x7F800000U; bits += 99991) {
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        out.length = 0;
        c_float(&out, value);
        assert_true(strtof(buf_text(&out), NULL) == value);
    }
}

static void json_is_indented(void **state) {
    Buf out = buf_new(*state);
    Json json = json_new(&out);
    json_open_object(&json, NULL);
    json_open_array(&json, "a");
    json_one_line(&json);
    json_real(&json, NULL, 0.1);
    json_string(&json, NULL, NULL);
    json_close_array(&json);
    json_open_array(&json, "b");
    json_close_array(&json);
    json_close_object(&json);
    assert_string_equal(buf_text(&out), "{\n  \"a\": [0.1, null],\n  \"b\": []\n}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_name_keeps_its_words_where_it_can),
        ARENA_TEST(identifiers_are_distinct_in_any_order),
        ARENA_TEST(a_stem_becomes_a_prefix),
        ARENA_TEST(text_stays_text),
        ARENA_TEST(floats_are_spelled_as_the_c_library_would),
        ARENA_TEST(floats_read_back_bit_for_bit),
        ARENA_TEST(json_is_indented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
