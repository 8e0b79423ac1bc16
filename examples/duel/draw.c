#include "draw.h"

#include "stage.h"

enum { BAR_TOP = 6, BAR_HEIGHT = 5, BAR_GAP = 10 };

// The second fighter is the same drawing, with the entries of cloth, hair and trim replaced.
enum { FIRST_SWAPPED = 5 };
static const animc_argb rival_colours[] = {0xFF8E1F4B, 0xFFD93A56, 0xFFFF8A80, 0xFF8D8FB5,
                                           0xFFF0F0FF, 0xFF3A4A9C, 0xFF5C85E0, 0xFFA9D8FF};

static void fill(const animc_surface *band, int x, int y, int width, int height,
                 animc_argb colour) {
    for (int row = y < 0 ? 0 : y; row < y + height && row < band->height; row++) {
        for (int column = x; column < x + width; column++) {
            ((uint16_t *)band->pixels)[row * SCREEN_WIDTH + column] = animc_argb_to_565(colour);
        }
    }
}

// Each bar empties toward the middle of the screen.
static void draw_health(const animc_surface *band, int top, int health, bool is_right) {
    int left = is_right ? SCREEN_WIDTH / 2 + BAR_GAP : SCREEN_WIDTH / 2 - BAR_GAP - FULL_HEALTH;
    int start = is_right ? left : left + FULL_HEALTH - health;
    fill(band, left - 1, BAR_TOP - 1 - top, FULL_HEALTH + 2, BAR_HEIGHT + 2, 0xFF1B1426);
    fill(band, left, BAR_TOP - top, FULL_HEALTH, BAR_HEIGHT, 0xFF7A2438);
    fill(band, start, BAR_TOP - top, health, BAR_HEIGHT, 0xFFFFD04D);
    fill(band, start, BAR_TOP - top, health, 1, 0xFFFFF4B8);
}

void draw_fight(const Fight *fight, uint16_t *pixels, int top, int rows) {
    animc_surface band = {pixels, SCREEN_WIDTH, (uint16_t)rows, SCREEN_WIDTH * sizeof *pixels,
                          ANIMC_SURFACE_RGB565};
    animc_argb rival[FIGHTER_PALETTE_SIZE];
    for (unsigned i = 0; i < FIGHTER_PALETTE_SIZE; i++) {
        bool is_swapped = i - FIRST_SWAPPED < sizeof rival_colours / sizeof *rival_colours;
        rival[i] = is_swapped ? rival_colours[i - FIRST_SWAPPED] : fighter_palette[i];
    }
    animc_blit(&band, stage_tag_cell(STAGE_TAG_YARD, 0), SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2 - top,
               0, NULL);
    for (int i = 0; i < 2; i++) {
        animc_blit(&band, stage_tag_cell(STAGE_TAG_SHADOW, 0), fight->players[i].x / SUBPIXELS,
                   GROUND - top, 0, NULL);
        draw_health(&band, top, fight->players[i].health, i == 1);
    }
    // Whoever has landed a blow is drawn in front.
    int behind = fight->players[1].connected ? 0 : 1;
    for (int order = 0; order < 2; order++) {
        int i = behind ^ order;
        const Player *player = &fight->players[i];
        animc_blit(&band, fighter_cell(&player->state), player->x / SUBPIXELS,
                   GROUND - player->height / SUBPIXELS - top, player->faces_left ? ANIMC_FLIP_X : 0,
                   i == 1 ? rival : NULL);
    }
    if (fight->spark_age < stage_tag_ticks(STAGE_TAG_SPARK)) {
        animc_blit(&band, stage_tag_cell(STAGE_TAG_SPARK, fight->spark_age), fight->spark_x,
                   fight->spark_y - top, 0, NULL);
    }
    if (fight->ticks_over != 0) {
        animc_blit(&band, stage_tag_cell(STAGE_TAG_KNOCKOUT, 0), SCREEN_WIDTH / 2,
                   SCREEN_HEIGHT / 3 - top, 0, NULL);
    }
}
