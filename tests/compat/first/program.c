// A user's program of the first release. `program save` prints saved states, a line each. With no
// argument it loads those lines from its input and prints how each goes on.
#include "actor.h"
#include "arm.h"
#include "fast.h"
#include "keyed.h"
#include "plain.h"
#include "scene.h"
#include "small.h"
#include "wader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GRAPH_STATES = 4, TICKS = 8 };

static uint8_t bytes[SCENE_SAVE_MAX];

static void require(bool holds, const char *what) {
    if (!holds) {
        printf("failed: %s\n", what);
        exit(1);
    }
}

#define REQUIRE(condition) require(condition, #condition)

static void put_bytes(size_t size) {
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    putchar('\n');
}

static size_t get_bytes(void) {
    char pair[3] = "";
    size_t size = 0;
    for (int high; (high = getchar()) != EOF && high != '\n' && size < sizeof bytes;) {
        pair[0] = (char)high;
        pair[1] = (char)getchar();
        bytes[size++] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return size;
}

static void save_all(void) {
    fast_state graph;
    fast_init(&graph);
    put_bytes(fast_save(&graph, bytes)); // fresh
    fast_tick(&graph, FAST_EVENT_TURN);
    fast_tick(&graph, 0);
    put_bytes(fast_save(&graph, bytes)); // in a fill-up
    fast_play(&graph, FAST_POSE, 1, false);
    fast_tick(&graph, 0);
    fast_tick(&graph, 0);
    put_bytes(fast_save(&graph, bytes)); // on the way back of a round trip
    fast_tick(&graph, FAST_EVENT_HIT);
    fast_tick(&graph, FAST_EVENT_HIT);
    put_bytes(fast_save(&graph, bytes)); // held

    actor_state actor;
    actor_init(&actor, 5);
    actor_set_counter(&actor, ACTOR_COUNTER_W, 1);
    actor_set_semaphore(&actor, ACTOR_SEMAPHORE_YAWN, 700);
    actor_set_idle_state(&actor, ACTOR_IDLE_STATE_CALM);
    put_bytes(actor_save(&actor, bytes));

    static scene_state scene;
    REQUIRE(scene_init(&scene, 3));
    for (int frame = 0; frame < 24; frame++) {
        scene_tick(&scene);
    }
    put_bytes(scene_save(&scene, bytes, sizeof bytes));
}

static void resume_graph(size_t size) {
    fast_state fast;
    plain_state plain;
    small_state small;
    animc_motion_state any;
    REQUIRE(fast_load(&fast, bytes, size) && plain_load(&plain, bytes, size));
    REQUIRE(small_load(&small, bytes, size) && animc_motion_load(&small_graph, &any, bytes, size));
    for (int tick = 0; tick < TICKS; tick++) {
        uint32_t event = tick == TICKS - 1 ? FAST_EVENT_FORWARD : 0;
        unsigned foreseen = fast_peek(&fast, event);
        unsigned what = fast_tick(&fast, event);
        animc_pose pose = fast_pose(&fast);
        small_tick_many(&small, &event, 1);
        REQUIRE(plain_tick(&plain, event) == what && small_pose(&small).frame == pose.frame);
        REQUIRE(animc_motion_tick(&small_graph, &any, event) == what && foreseen == pose.motion);
        printf("%s%s %u%s%s%s%s", tick ? ", " : "", fast_motion_name(pose.motion), pose.frame,
               pose.fill_length ? " fill" : "", what & ANIMC_MATCHED ? " matched" : "",
               what & ANIMC_ENDED ? " ended" : "", what & ANIMC_LOOPED ? " looped" : "");
    }
    putchar('\n');
}

static void resume_actor(size_t size) {
    actor_state state;
    actor_facts facts = {0};
    REQUIRE(actor_load(&state, bytes, size));
    REQUIRE(actor_get_idle_state(&state) == ACTOR_IDLE_STATE_CALM);
    actor_elapse(&state, 200);
    REQUIRE(actor_get_semaphore(&state, ACTOR_SEMAPHORE_YAWN) == 500);
    for (int call = 0; call < 3; call++) {
        const actor_choice *walk = actor_select(&state, ACTOR_REQ_WALK, &facts);
        printf("%s%s, ", actor_anim_name(walk->upper), walk->wind ? " wind" : "");
    }
    for (int call = 0; call < 12; call++) {
        const actor_choice *stand = actor_select(&state, ACTOR_REQ_STAND, &facts);
        printf("%s ", actor_anim_name(stand->lower));
    }
    printf("n=%u\n", (unsigned)actor_get_counter(&state, ACTOR_COUNTER_N));

    actor_set(&facts, ACTOR_FACT_HAVE_ENEMY, true);
    actor_set_seat(&facts, "gunner");
    const actor_choice *choice = actor_select(&state, ACTOR_REQ_STAND, &facts);
    REQUIRE(choice->kind == ANIMC_CHOICE_ANM && choice->upper == ACTOR_ANIM_MAN);
    REQUIRE(choice->speed == 1.5F && actor_select(&state, ACTOR_REQ_TURN_LEFT, &facts) == NULL);
    REQUIRE(actor_has(actor_needs(ACTOR_REQ_TURN_LEFT), ACTOR_FACT_LINKED_CAR));

    wader_state wader;
    wader_facts wet = {0};
    wader_init(&wader, 1);
    wader_set(&wet, WADER_FACT_WEATHER_RAIN, true);
    wader_set_depth(&wet, 120);
    REQUIRE(wader_select(&wader, WADER_REQ_WADE, &wet)->upper == WADER_ANIM_WADE);
}

static void resume_scene(size_t size) {
    static scene_state state;
    animc_scene scene;
    REQUIRE(scene_load(&state, bytes, size));
    scene_view(&state, &scene);
    for (int frame = 0; frame < 40; frame++) {
        REQUIRE(animc_scene_tick(&scene) == 0);
    }
    for (int id = animc_scene_next(&scene, -1); id >= 0; id = animc_scene_next(&scene, id)) {
        const float *pos = animc_scene_get(&scene, id, ANIMC_POS);
        const char *model = scene_model_name(animc_scene_model(&scene, id));
        printf("%d %s at %.9g %.9g %.9g\n", id, model ? model : "-", (double)pos[0], (double)pos[1],
               (double)pos[2]);
    }
    int spark = animc_scene_spawn(&scene, SCENE_MODEL_M_SPARK, 0, SCENE_LIST_SPARK);
    REQUIRE(animc_scene_running(&scene, spark, 0) == SCENE_LIST_SPARK);
    REQUIRE(animc_scene_hit(&scene, SCENE_OBJECT_SHIP, 100, 0) > SCENE_OBJECT_WATCHER);
}

// To two places, which a better sampler would keep.
static void show_poses(void) {
    static keyed_figure figure;
    keyed_state state;
    animc_matrix matrices[KEYED_BONE_COUNT];
    keyed_init(&state);
    for (int tick = 0; tick < 4; tick++) {
        keyed_tick(&state, tick == 2 ? KEYED_EVENT_WALK : 0);
        keyed_animate(&state, 0.5F, &figure);
    }
    keyed_skin(figure.bones, matrices);
    const float *moved = figure.bones[KEYED_BONE_HIP].translation;
    printf("%s by %.2f %.2f %.2f\n", keyed_bone_name(KEYED_BONE_HIP), (double)moved[0],
           (double)moved[1], (double)moved[2]);

    animc_transform bones[ARM_NODE_COUNT];
    animc_matrix world[ARM_NODE_COUNT];
    animc_matrix palette[ARM_MAX_BINDINGS];
    animc_vertex posed[ARM_MAX_VERTICES];
    const animc_mesh *mesh = &arm_model.meshes[ARM_MESH_ARM];
    animc_model_pose(&arm_model, ARM_CLIP_BEND, 100, bones, world);
    animc_mesh_deform(mesh, world, palette, posed);
    const arm_index *indices = mesh->indices;
    const float *corner = posed[indices[mesh->ranges[0].index_count - 1]].position;
    printf("%s has a corner at %.2f %.2f\n", arm_mesh_name(ARM_MESH_ARM), (double)corner[0],
           (double)corner[1]);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "save") == 0) {
        save_all();
        return 0;
    }
    for (int i = 0; i < GRAPH_STATES; i++) {
        resume_graph(get_bytes());
    }
    resume_actor(get_bytes());
    resume_scene(get_bytes());
    show_poses();
    return 0;
}
