// The JSON reader: values, places, messages and limits.
#include "tests/support/unit.h"
#include "json/json.h"

#include <string.h>

static const JsonValue *parse(Context *context, const char *text) {
    const Source *source = source_of_text(context->arena, "a.json", text, strlen(text));
    return json_parse(context, span_at(source, 0, source->length));
}

static void assert_error(const Context *context, uint32_t column, const char *phrase) {
    assert_int_equal(diag_error_count(context), 1);
    const Diagnostic *error = &context->diagnostics->list.items[0];
    assert_non_null(strstr(error->message, phrase));
    assert_int_equal(span_position(error->span).column, column);
}

static void test_values_keep_their_order_and_place(void **state) {
    (void)state;
    Context *context = context_new(arena_create());
    const JsonValue *top =
        parse(context,
              "{\"z\": [1.5e2, -0.25, true, null], \"a\": \"\\u00e9\\ud83d\\ude00\\n\\/\\ud83d\"}");
    assert_string_equal(json_at(top, 0)->key->text.data, "z");
    const JsonValue *list = json_get(top, "z");
    assert_true(str_is(span_text(list->span), "[1.5e2, -0.25, true, null]"));
    assert_int_equal(json_as_integer(context, json_at(list, 0), 0, 150, 0), 150);
    assert_true(json_at(list, 1)->number == -0.25 && json_at(list, 2)->boolean);
    assert_true(json_is(json_at(list, 3), JSON_NULL) && !json_at(list, 4) && !json_get(list, "z"));
    assert_string_equal(json_need_text(context, top, "a"),
                        "\xC3\xA9\xF0\x9F\x98\x80\n/\xEF\xBF\xBD");
    assert_int_equal(diag_error_count(context), 0);
    arena_destroy(context->arena);
}

static void test_each_slip_has_its_place_and_cause(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t column;
        const char *phrase;
    } slips[] = {
        {"", 1, "there is none"},
        {"[1,]", 4, "expected a value"},
        {"{\"a\":1,}", 8, "expected a key"},
        {"{\"a\" 1}", 6, "expected ':'"},
        {"[1 2]", 4, "',' or ']'"},
        {"[[1]", 1, "array is closed"},
        {"1 2", 3, "after the end"},
        {"[01]", 2, "not a JSON number"},
        {"[NaN]", 2, "not a JSON number"},
        {"[1e999]", 2, "too large"},
        {"\"a\\x\"", 3, "no escape"},
        {"\"a\tb\"", 3, "control character"},
        {"\"a", 1, "not closed"},
        {"// a", 1, "no comments"},
        {"{\"a\":1,\"a\":2}", 8, "twice"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        Context *context = context_new(arena_create());
        assert_null(parse(context, slips[i].text));
        assert_error(context, slips[i].column, slips[i].phrase);
        arena_destroy(context->arena);
    }
}

static void test_a_wrong_member_is_reported_once(void **state) {
    (void)state;
    Arena *arena = arena_create();
    Context *context = context_new(arena);
    const JsonValue *top = parse(context, "{\"size\": {\"w\": 1.5}}");
    json_need_integer(context, json_need(context, top, "frame", JSON_OBJECT), "w", 0, 9);
    assert_error(context, 1, "needs the member 'frame'");
    context = context_new(arena);
    assert_int_equal(json_need_integer(context, json_get(top, "size"), "w", 1, 9), 1);
    assert_error(context, 16, "'w' must be a whole number from 1 to 9, not 1.5");
    context = context_new(arena);
    assert_null(json_optional(context, top, "size", JSON_ARRAY));
    assert_error(context, 10, "'size' must be an array, not an object");
    arena_destroy(arena);
}

static void test_depth_is_limited_and_width_is_not(void **state) {
    (void)state;
    enum { MEMBERS = 50000 };
    Context *context = context_new(arena_create());
    Buf wide = buf_new(context->arena);
    for (int i = 0; i < MEMBERS; i++) {
        buf_printf(&wide, "%c\"k%d\":%d", i == 0 ? '{' : ',', i, i);
    }
    buf_char(&wide, '}');
    assert_true(json_get(parse(context, buf_text(&wide)), "k49999")->number == MEMBERS - 1);
    for (size_t depth = JSON_MAX_DEPTH; depth <= JSON_MAX_DEPTH + 1; depth++) {
        Buf deep = buf_new(context->arena);
        for (size_t i = 0; i < depth; i++) {
            buf_put(&deep, "{\"a\":0,\"b\":");
        }
        buf_char(&deep, '0');
        buf_repeat(&deep, '}', depth);
        assert_int_equal(parse(context, buf_text(&deep)) != NULL, depth == JSON_MAX_DEPTH);
    }
    assert_string_equal(context->diagnostics->list.items[0].code, "limit");
    arena_destroy(context->arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_values_keep_their_order_and_place),
        cmocka_unit_test(test_each_slip_has_its_place_and_cause),
        cmocka_unit_test(test_a_wrong_member_is_reported_once),
        cmocka_unit_test(test_depth_is_limited_and_width_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
