// The runtime's and the compiler's own mathematics, against libm in a wider type.
#include "animc_scene_float.h"
#include "base/arena.h"
#include "base/trig.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define QUARTER 1.57079632679489661923

static void assert_close(float found, double expected) {
    float rounded = fabsf((float)expected);
    if (!(fabs(found - expected) <= 3.0 * (nextafterf(rounded, INFINITY) - rounded))) {
        fail_msg("found %.9g, expected %.9g", (double)found, expected);
    }
}

static void assert_vector(const float fv[3], double x, double y, double z) {
    assert_true(fabs(fv[0] - x) < 1e-6 && fabs(fv[1] - y) < 1e-6 && fabs(fv[2] - z) < 1e-6);
}

static void roots_are_exact(void **unused) {
    (void)unused;
    for (uint32_t bits = 0; bits < F_INFINITY; bits += 1 + bits / 4096 % 20011) {
        assert_int_equal(f_bits(animc_scene_sqrt(f_from_bits(bits))),
                         f_bits(sqrtf(f_from_bits(bits))));
    }
    assert_int_equal(f_bits(animc_scene_sqrt(-0.0F)), F_SIGN);
    assert_true(isinf(animc_scene_sqrt(INFINITY)) && isnan(animc_scene_sqrt(-1)));
}

static void sines_are_close_at_any_size(void **unused) {
    (void)unused;
    for (uint32_t bits = 0; bits < F_INFINITY; bits += 30011) {
        float angle = f_from_bits(bits | (bits << 31));
        assert_close(animc_scene_sin(angle), sin((double)angle));
        assert_close(animc_scene_cos(angle), cos((double)angle));
    }
    for (int quarters = 1; quarters < 5000; quarters++) {
        float angle = (float)(quarters * QUARTER);
        assert_close(animc_scene_sin(angle), sin((double)angle));
        assert_close(animc_scene_cos(angle), cos((double)angle));
    }
    assert_true(isnan(animc_scene_sin(INFINITY)) && isnan(animc_scene_cos(NAN)));
}

static void slopes_are_close(void **unused) {
    (void)unused;
    static const float edges[] = {0.0F, -0.0F, 1, -1, 1e-30F, -1e30F, INFINITY, -INFINITY};
    uint32_t random = 1;
    for (int i = 0; i < 200000; i++) {
        float y = (float)(int32_t)animc_random(&random) / 1e6F;
        float x = (float)(int32_t)animc_random(&random) / (i % 2 == 0 ? 1e6F : 1e8F);
        assert_close(animc_scene_atan2(y, x), atan2((double)y, (double)x));
    }
    for (size_t i = 0; i < COUNT_OF(edges) * COUNT_OF(edges); i++) {
        float y = edges[i / COUNT_OF(edges)];
        float x = edges[i % COUNT_OF(edges)];
        assert_close(animc_scene_atan2(y, x), atan2((double)y, (double)x));
        assert_int_equal(signbit(animc_scene_atan2(y, x)) != 0, signbit(y) != 0);
    }
    assert_true(isnan(animc_scene_atan2(NAN, 1)) && isnan(animc_scene_atan2(1, NAN)));
}

static void assert_nearest(double found, long double expected) {
    double step = nextafter(fabs(found), INFINITY) - fabs(found);
    assert_true(fabsl(found - expected) <= (sizeof expected > sizeof found ? 0.51 : 1) * step);
}

static void a_scripts_functions_give_the_nearest_double(void **unused) {
    (void)unused;
    for (int i = -2000; i < 2000; i++) {
        double angle = i % 2 == 0 ? i * QUARTER / 12 : i * 977.123;
        assert_nearest(trig_sin(angle), sinl(angle));
        assert_nearest(trig_cos(angle), cosl(angle));
        assert_nearest(trig_tan(angle), tanl(angle));
        assert_nearest(trig_exp(fmod(angle, 600)), expl(fmod(angle, 600)));
        assert_nearest(trig_log(fabs(angle) + 1e-9), logl(fabs(angle) + 1e-9));
        assert_nearest(trig_pow(fabs(angle) + 1e-9, i % 9 * 0.37),
                       powl(fabs(angle) + 1e-9, i % 9 * 0.37));
        assert_nearest(trig_atan2(i % 71, i % 53), atan2l(i % 71, i % 53));
    }
}

static void vector_commands(void **unused) {
    (void)unused;
    float fv[3] = {1, 2, 3};
    animc_fv_add(fv, 1, 2, 3);
    animc_fv_mul(fv, 3, 2, 1);
    animc_fv_sub(fv, 2, 2, 4);
    animc_fv_div(fv, 4, 3, -1);
    assert_vector(fv, 1, 2, -2);
    assert_true(animc_fv_inner(fv, 2, 3, 5) == -2);
    animc_fv_unit(fv);
    assert_vector(fv, 1.0 / 3, 2.0 / 3, -2.0 / 3);
    animc_fv_min(fv, 1, 0, 4);
    assert_vector(fv, 1, 2.0 / 3, 4);
    animc_fv_min(fv, 0, 2, 0);
    animc_fv_max(fv, 5, 5, 3);
    animc_fv_outer(fv, 4, 5, 6);
    assert_vector(fv, -3, 6, -3);
    animc_fv_max(fv, -4, 0, 0);
    assert_vector(fv, -4, 0, -3);
    animc_fv_set(fv, 0, 9e-6F, 0);
    animc_fv_unit(fv);
    assert_vector(fv, 1, 0, 0);
    animc_fv_face(fv, 0, -1, 0);
    assert_vector(fv, -QUARTER / 2, -QUARTER, 0);
}

// A quarter turn about X gives (x, z, -y), about Y (-z, y, x), and about Z (y, -x, z).
static void turns_come_in_their_order(void **unused) {
    (void)unused;
    static const double expected[4][3] = {{3, -2, 1}, {-3, 2, 1}, {-1, 3, 2}, {1, 2, 3}};
    for (int order = 0; order < 4; order++) {
        float fv[3] = {(float)QUARTER, (float)QUARTER, (float)QUARTER};
        animc_fv_dir(fv, 1, 2, 3, order);
        assert_vector(fv, expected[order][0], expected[order][1], expected[order][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_are_exact),
        cmocka_unit_test(sines_are_close_at_any_size),
        cmocka_unit_test(slopes_are_close),
        cmocka_unit_test(a_scripts_functions_give_the_nearest_double),
        cmocka_unit_test(vector_commands),
        cmocka_unit_test(turns_come_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
