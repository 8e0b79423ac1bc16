// cmocka, with an arena for each test in `*state`.
#ifndef ANIMC_TESTS_SUPPORT_UNIT_H
#define ANIMC_TESTS_SUPPORT_UNIT_H

#include "base/arena.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static inline int arena_set_up(void **state) {
    *state = arena_create();
    return 0;
}

static inline int arena_tear_down(void **state) {
    arena_destroy(*state);
    return 0;
}

#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, arena_set_up, arena_tear_down)

#endif
