// Vectors, sorting, strings, interning and hashes.
#include "base/hash.h"
#include "base/names.h"
#include "tests/support/unit.h"

#include <string.h>

typedef struct Pair {
    uint32_t key;
    uint32_t arrival;
} Pair;

static int by_key(const void *a, const void *b) {
    return COMPARE(((const Pair *)a)->key, ((const Pair *)b)->key);
}

static void sorting_keeps_ties_in_order(void **state) {
    for (uint32_t count = 0; count < 3000; count = count * 2 + 1) {
        VEC(Pair) pairs = {0};
        uint64_t arrivals = 0;
        for (uint32_t i = 0; i < count; i++) {
            VEC_PUSH(*state, &pairs, (Pair){i * 7919 % 13, i});
        }
        sort_stable(*state, pairs.items, pairs.count, sizeof(Pair), by_key);
        for (size_t i = 1; i < count; i++) {
            Pair a = pairs.items[i - 1];
            Pair b = pairs.items[i];
            assert_true(a.key < b.key || (a.key == b.key && a.arrival < b.arrival));
        }
        for (size_t i = 0; i < count; i++) {
            arrivals += pairs.items[i].arrival;
        }
        assert_int_equal(arrivals * 2, (uint64_t)count * (count - 1));
    }
}

static void buffers_grow_past_any_chunk(void **state) {
    Buf first = buf_new(*state);
    Buf second = buf_new(*state);
    for (int i = 0; i < 50000; i++) {
        buf_printf(&first, "%d,", i - 25000);
        buf_integer(&second, i - 25000);
        buf_char(&second, ',');
    }
    assert_string_equal(buf_text(&first), buf_text(&second));
    assert_true(str_ends_with(buf_str(&first), ",24998,24999,"));
    assert_int_equal(strlen(str_format(*state, "<%s>", first.data)), first.length + 2);
    Buf least = buf_new(*state);
    buf_integer(&least, INT64_MIN);
    assert_string_equal(buf_text(&least), "-9223372036854775808");
}

static void numbers_are_read_whole_or_not_at_all(void **state) {
    (void)state;
    int64_t integer = 0;
    assert_true(str_to_integer(str_of("-010"), &integer) && integer == -10);
    assert_true(str_to_integer(str_of("+99999999999999999999999"), &integer));
    assert_true(integer == INT64_MAX);
    double real = 0;
    assert_true(str_to_real(str_of("-2.5e1"), &real) && real == -25);
    static const char *const neither[] = {"", "-", "1 ", " 1", "0x10", "inf", "nan", "1e999", "1-"};
    for (size_t i = 0; i < COUNT_OF(neither); i++) {
        assert_false(str_to_integer(str_of(neither[i]), &integer));
        assert_false(str_to_real(str_of(neither[i]), &real));
    }
}

static void names_are_numbered_in_order_of_arrival(void **state) {
    Names names = {0};
    assert_int_equal(names_find(&names, str_of("a")), NAME_NONE);
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < 5000; i++) {
            bool added = false;
            assert_int_equal(names_add(*state, &names, (Str){(const char *)&i, sizeof i}, &added),
                             i);
            assert_int_equal(added, round == 0);
        }
    }
}

static void only_a_near_name_is_suggested(void **state) {
    static const char *const known[] = {"jump", "walk_left", "walk_right", "ab"};
    Names names = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        names_add(*state, &names, str_of(known[i]), NULL);
    }
    assert_string_equal(names_nearest(&names, str_of("jmup")), "jump");
    assert_string_equal(names_nearest(&names, str_of("JUMP")), "jump");
    assert_string_equal(names_nearest(&names, str_of("walk_rigt")), "walk_right");
    assert_null(names_nearest(&names, str_of("swim")));
    assert_null(names_nearest(&names, str_of("xb")));
}

static void hashes_are_xxhash(void **state) {
    // The values that xxHash publishes for no input.
    assert_int_equal(hash32(str_of("")), 0x02CC5D05U);
    assert_true(hash64(str_of("")) == UINT64_C(0xEF46DB3751D8E999));
    Hasher *hasher = hasher_new(*state);
    hasher_text(hasher, "ab");
    hasher_float(hasher, 1.0F);
    Str little_endian = {"\2\0\0\0\0\0\0\0ab\0\0\x80\x3F\0\0\0\0", 18};
    assert_true(hasher_result(hasher) == hash64(little_endian));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sorting_keeps_ties_in_order),
        ARENA_TEST(buffers_grow_past_any_chunk),
        ARENA_TEST(numbers_are_read_whole_or_not_at_all),
        ARENA_TEST(names_are_numbered_in_order_of_arrival),
        ARENA_TEST(only_a_near_name_is_suggested),
        ARENA_TEST(hashes_are_xxhash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
