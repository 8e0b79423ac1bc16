// A user's program of the second release. `program save` prints saved states, a line each. With no
// argument it loads those lines from its input and prints how each goes on.
#include "animc_raster.h"
#include "dot.h"
#include "edited.h"
#include "fast.h"
#include "lean.h"
#include "plain.h"
#include "small.h"
#include "snow.h"
#include "squid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOXER_STATES = 3, TICKS = 8, MOST_BYTES = SNOW_SAVE_MAX };

typedef struct Saved {
    uint8_t bytes[MOST_BYTES];
    size_t size;
} Saved;

static void require(bool holds, const char *what) {
    if (!holds) {
        printf("failed: %s\n", what);
        exit(1);
    }
}

#define REQUIRE(condition) require(condition, #condition)

static void put(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    putchar('\n');
}

static Saved get(void) {
    Saved saved = {{0}, 0};
    char pair[3] = "";
    for (int high; (high = getchar()) != EOF && high != '\n' && saved.size < MOST_BYTES;) {
        pair[0] = (char)high;
        pair[1] = (char)getchar();
        saved.bytes[saved.size++] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return saved;
}

static void save_all(void) {
    uint8_t bytes[MOST_BYTES];
    fast_state boxer;
    fast_init(&boxer);
    fast_tick_if(&boxer, 0, FAST_FLAG_LOW);
    put(bytes, fast_save(&boxer, bytes)); // in a rule's own blend
    fast_tick(&boxer, FAST_EVENT_PUNCH);
    fast_tick(&boxer, 0);
    fast_tick(&boxer, FAST_EVENT_PUNCH);
    put(bytes, fast_save(&boxer, bytes)); // with a press in the buffer
    fast_tick(&boxer, FAST_EVENT_STRUCK);
    put(bytes, fast_save(&boxer, bytes)); // held

    dot_state dot;
    dot_init(&dot);
    dot_play(&dot, DOT_JAB, 4, false);
    put(bytes, dot_save(&dot, bytes));

    squid_state squid;
    squid_init(&squid);
    squid_tick(&squid, SQUID_EVENT_LASH);
    put(bytes, squid_save(&squid, bytes));

    snow_state snow;
    lean_state lean;
    REQUIRE(snow_init(&snow, 5) && lean_init(&lean, 5));
    for (int tick = 0; tick < TICKS; tick++) {
        snow_tick(&snow);
        lean_tick(&lean);
    }
    put(bytes, snow_save(&snow, bytes, sizeof bytes));
    put(bytes, lean_save(&lean, bytes, sizeof bytes));
}

static void resume_boxer(const Saved *saved) {
    fast_state fast;
    plain_state plain;
    small_state small;
    edited_state edited;
    REQUIRE(fast_load(&fast, saved->bytes, saved->size));
    REQUIRE(plain_load(&plain, saved->bytes, saved->size));
    REQUIRE(small_load(&small, saved->bytes, saved->size));
    REQUIRE(!edited_load(&edited, saved->bytes, saved->size));
    edited_carry(&edited, saved->bytes, saved->size);
    printf("carried to %s;", edited_motion_name(edited_pose(&edited).motion));
    for (int tick = 0; tick < TICKS; tick++) {
        const uint32_t event = 0;
        const uint32_t flags = FAST_FLAG_CONNECTED | FAST_FLAG_LOW;
        fast_tick_many_if(&fast, &event, &flags, 1);
        plain_tick_if(&plain, event, flags);
        small_tick_if(&small, event, flags);
        animc_pose pose = fast_pose(&fast);
        REQUIRE(plain_pose(&plain).frame == pose.frame && small_pose(&small).frame == pose.frame);
        const animc_box *boxes = NULL;
        printf(" %s %u (cues %u, boxes %u)", fast_motion_name(pose.motion), (unsigned)pose.frame,
               (unsigned)fast_cues(&fast), (unsigned)fast_boxes(&fast, &boxes));
    }
    putchar('\n');
}

static void resume_dot(const Saved *saved) {
    enum { SIDE = 6 };
    dot_state dot;
    REQUIRE(dot_load(&dot, saved->bytes, saved->size));
    for (int tick = 0; tick < 3; tick++) {
        uint8_t pixels[SIDE * SIDE] = {0};
        animc_surface screen = {pixels, SIDE, SIDE, SIDE, ANIMC_SURFACE_INDEXED8};
        dot_tick(&dot, 0);
        animc_blit(&screen, dot_cell(&dot), SIDE / 2, SIDE / 2, 0, NULL);
        put(pixels, sizeof pixels);
    }
}

// A later release may compress the clips otherwise, so this prints less than their tolerance keeps.
static void resume_squid(const Saved *saved) {
    squid_state squid;
    squid_figure figure;
    animc_matrix matrices[SQUID_BONE_COUNT];
    memset(&figure, 0, sizeof figure);
    REQUIRE(squid_load(&squid, saved->bytes, saved->size));
    for (int tick = 0; tick < 12; tick++) {
        squid_tick(&squid, 0);
        squid_animate_many(&squid, 0, &figure, matrices, 1);
    }
    const animc_sphere *spheres = NULL;
    float place[sizeof(animc_matrix) / sizeof(float)];
    memcpy(place, &matrices[SQUID_NODE_BONE2], sizeof place);
    printf("frame %u, %u sphere, travel %.2f, tip", (unsigned)squid_pose(&squid).frame,
           (unsigned)squid_spheres(&squid, &spheres), (double)squid_travel(&squid).x);
    for (size_t i = 0; i < sizeof place / sizeof *place; i++) {
        printf(" %d", (int)(place[i] * 10 + 100.5f) - 100);
    }

    squid_selector_state mood;
    squid_selector_facts facts = {0};
    squid_selector_init(&mood, 1);
    squid_selector_set(&facts, SQUID_SELECTOR_FACT_HAVE_ENEMY, true);
    squid_play_choice(&squid, squid_selector_select(&mood, SQUID_SELECTOR_REQ_REACT, &facts),
                      false);
    printf(", then %s\n", squid_motion_name(squid_pose(&squid).motion));
}

static void resume_snow(const Saved *saved) {
    enum { WIDTH = SNOW_WINDOW_WIDTH, HEIGHT = SNOW_WINDOW_HEIGHT, MOST = 64 };
    snow_state snow;
    animc_scene scene;
    REQUIRE(snow_init(&snow, 1) && snow_load(&snow, saved->bytes, saved->size));
    snow_tick(&snow);
    snow_view(&snow, &scene);

    animc_draw draws[MOST];
    animc_vertex vertices[MOST];
    animc_draw_list list;
    uint8_t pixels[HEIGHT][WIDTH][4];
    uint16_t depth[HEIGHT * WIDTH];
    animc_target target = {pixels, depth, WIDTH, 0, HEIGHT, ANIMC_TARGET_RGBA8};
    animc_draw_attach(&list, draws, MOST, vertices, MOST);
    snow_draw(&scene, &list);
    animc_raster(&list, &target);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            putchar(".+*#"[pixels[y][x][1] / 64]);
        }
        putchar('\n');
    }
}

static void resume_lean(const Saved *saved) {
    lean_state lean;
    uint8_t bytes[LEAN_SAVE_MAX];
    REQUIRE(lean_init(&lean, 1) && lean_load(&lean, saved->bytes, saved->size));
    lean_tick(&lean);
    size_t size = lean_save(&lean, bytes, sizeof bytes);
    printf("lean: %u bytes, %08lx\n", (unsigned)size, (unsigned long)animc_checksum(bytes, size));
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "save") == 0) {
        save_all();
        return 0;
    }
    void (*const resumers[])(const Saved *) = {resume_dot, resume_squid, resume_snow, resume_lean};
    for (size_t i = 0; i < BOXER_STATES + sizeof resumers / sizeof *resumers; i++) {
        Saved saved = get();
        (i < BOXER_STATES ? resume_boxer : resumers[i - BOXER_STATES])(&saved);
    }
    return 0;
}
