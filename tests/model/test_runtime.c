// The corners of the model runtime that no generated model reaches in the other tests.
#include "animc_model.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void indices_of_each_width_are_read_and_bounded(void **state) {
    (void)state;
    const uint8_t narrow[] = {1, 255};
    const uint16_t middle[] = {1, 65535};
    const uint32_t wide[] = {1, 70000};
    const animc_mesh meshes[] = {
        {.indices = narrow, .index_count = 2, .index_size = 1},
        {.indices = middle, .index_count = 2, .index_size = 2},
        {.indices = wide, .index_count = 2, .index_size = 4},
    };
    const uint32_t expected[] = {255, 65535, 70000};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(animc_mesh_index(&meshes[i], 1), expected[i]);
        assert_int_equal(animc_mesh_index(&meshes[i], 2), 0);
    }
}

static void an_expanded_matrix_has_its_translation_last(void **state) {
    (void)state;
    const animc_matrix matrix = {{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}};
    const float expected[16] = {1, 5, 9, 0, 2, 6, 10, 0, 3, 7, 11, 0, 4, 8, 12, 1};
    float expanded[16];
    animc_matrix_expand(&matrix, expanded);
    assert_memory_equal(expanded, expected, sizeof expected);
}

static void sampling_holds_the_end_where_posing_loops(void **state) {
    (void)state;
    const uint16_t tracks[] = {ANIMC_TRACKS_TRANSLATE, 2, 1, 0, ANIMC_TRACKS_END};
    const float floats[] = {0, 30, 0, 0, 0, 8, 0, 0};
    const animc_clip clip = {30, 60, tracks, floats, NULL};
    const animc_skeleton skeleton = {1, NULL, NULL};
    const animc_node node = {.parent = ANIMC_MODEL_NONE};
    const animc_model model = {
        .nodes = &node, .node_count = 1, .skeleton = &skeleton, .clips = &clip, .clip_count = 1};
    animc_transform bone;
    animc_matrix world;
    assert_true(animc_model_milliseconds(&model, 0) == 500);
    assert_true(animc_model_milliseconds(&model, 1) == 0);
    animc_model_sample(&model, 0, 625, &bone);
    assert_true(bone.translation[0] == 8);
    animc_model_pose(&model, 0, 625, &bone, &world);
    assert_true(world.m[0][3] == 2);
    animc_model_pose(&model, 0, -1e30F, &bone, &world);
    assert_true(world.m[0][3] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_of_each_width_are_read_and_bounded),
        cmocka_unit_test(an_expanded_matrix_has_its_translation_last),
        cmocka_unit_test(sampling_holds_the_end_where_posing_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
