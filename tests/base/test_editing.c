// What an editor needs of the base: buffers in place of files, and text written back as stored.
#include "base/diag.h"
#include "base/system/files.h"
#include "base/text/rewrite.h"
#include "tests/support/unit.h"

#include <string.h>

#define BYTES(literal) ((Str){(literal), sizeof(literal) - 1})

static const TextRules japanese = {.home_encoding = "CP932", .semicolon_comments = true};

static bool rewrites_to(Arena *arena, Str stored, const char *text, Str wanted) {
    Context *context = context_new(arena);
    const Source *source = source_decode(context, "f", stored, japanese);
    Str bytes = {0};
    return source_rewrite(context, source, stored, str_of(text), &bytes) &&
           str_equal(bytes, wanted);
}

static void a_new_line_takes_the_encoding_and_line_end_of_its_file(void **state) {
    assert_true(rewrites_to(*state, BYTES("a\r\n\x95\x5C\r\n"), "a\n表表\n表\n",
                            BYTES("a\r\n\x95\x5C\x95\x5C\r\n\x95\x5C\r\n")));
    assert_true(
        rewrites_to(*state, BYTES("\xEF\xBB\xBFx\ry"), "表\ny", BYTES("\xEF\xBB\xBF表\ry")));
    assert_true(rewrites_to(*state, BYTES("\xFF\xFEx\0\r\0\n\0"), "x\n表\n",
                            BYTES("\xFF\xFEx\0\r\0\n\0\x68\x88\r\0\n\0")));
    assert_true(rewrites_to(*state, BYTES("x"), "x\ny\n", BYTES("x\ny\n")));
}

static void other_lines_keep_their_very_bytes(void **state) {
    // A stray byte, a line end of another kind, and a final Ctrl-Z.
    assert_true(rewrites_to(*state, BYTES("x\r\n; \xFF\ny\r\n\x1A"),
                            "z\n; " SOURCE_REPLACEMENT "\ny\n\n",
                            BYTES("z\r\n; \xFF\ny\r\n\r\n\x1A")));
}

static void a_character_that_the_encoding_lacks_is_refused(void **state) {
    Context *context = context_new(*state);
    Str stored = BYTES("\x95\x5C\n");
    Str bytes = {0};
    assert_false(source_rewrite(context, source_decode(context, "f", stored, japanese), stored,
                                str_of("한\n"), &bytes));
    assert_int_equal(diag_error_count(context), 1);
}

static void a_buffer_stands_in_for_a_file(void **state) {
    Context *context = context_new(*state);
    files_serve(context, "test_editing.c", str_of("unsaved"));
    files_serve(context, "Never saved.inc", str_of("new"));
    assert_string_equal(source_load(context, "../base/test_editing.c", (Span){0}, japanese)->text,
                        "unsaved");
    const char *path = NULL;
    assert_int_equal(files_find(context, ".", str_of("never SAVED.inc"), "CP932", (Span){0}, &path),
                     LOOKUP_FOUND);
    assert_string_equal(source_load(context, path, (Span){0}, japanese)->text, "new");
}

static void a_file_that_was_looked_for_is_remembered(void **state) {
    Context *context = context_new(*state);
    const char *path = NULL;
    assert_int_equal(
        files_find(context, "..", str_of("BASE\\absent.qua"), "CP932", (Span){0}, &path),
        LOOKUP_MISSING);
    assert_int_equal(files_missed(context)->list.count, 1);
    assert_string_equal(names_text(files_missed(context), 0), "../base/absent.qua");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_new_line_takes_the_encoding_and_line_end_of_its_file),
        ARENA_TEST(other_lines_keep_their_very_bytes),
        ARENA_TEST(a_character_that_the_encoding_lacks_is_refused),
        ARENA_TEST(a_buffer_stands_in_for_a_file),
        ARENA_TEST(a_file_that_was_looked_for_is_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
