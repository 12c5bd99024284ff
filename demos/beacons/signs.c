#include "signs.h"

#include <stdio.h>

#define PALE 0xffe8f0ffu
#define SHADOW 0xc0000008u
#define UNLIT 0x50ffffffu

/* One step of size for each 360 rows. */
static int32_t unit_of(const tsr_surface *target)
{
    return target->height < 720 ? 1 : (int32_t)target->height / 360;
}

static void centred(const tsr_surface *target, float down, int32_t size, uint32_t color,
                    const char *words)
{
    int32_t unit = unit_of(target);
    uint32_t scale = (uint32_t)(size * unit);
    int32_t x = ((int32_t)target->width - tsr_text_width(scale, words)) / 2;
    int32_t y = (int32_t)(down * (float)target->height);
    tsr_draw_text(target, x + unit, y + unit, scale, SHADOW, words);
    tsr_draw_text(target, x, y, scale, color, words);
}

void signs_title(const tsr_surface *target, int best_score)
{
    char best[32];
    centred(target, 0.06f, 3, FLAME_COLOR, "BEACONS");
    centred(target, 0.21f, 1, PALE, "Light all five: stay in a ring until it is full");
    if (best_score && snprintf(best, sizeof best, "Best score %d", best_score) > 0)
        centred(target, 0.28f, 1, FLAME_COLOR, best);
    centred(target, 0.84f, 1, PALE, "WASD: fly    Mouse or arrows: fire    Esc: leave");
    centred(target, 0.91f, 1, BOLT_COLOR, "Click or press Space to play");
}

static void row_of_icons(const tsr_surface *target, tsr_rect area, const tsr_texture *icon,
                         uint32_t color, int bright, int count)
{
    tsr_surface image = tsr_texture_image(icon);
    for (int i = 0; i < count; i++, area.x += area.width) {
        uint32_t tint = i < bright ? color : UNLIT;
        tsr_draw_image(target, area, &image, &(tsr_image_style){.tint = &tint, .smooth = true});
    }
}

void signs_status(const tsr_surface *target, const world *game, const images *art)
{
    int32_t unit = unit_of(target), margin = 8 * unit, side = 18 * unit;
    int32_t width = (int32_t)target->width;
    tsr_draw_textf(target, margin, margin, (uint32_t)unit, PALE, "Score %d", game->score);
    row_of_icons(target, (tsr_rect){(width - BEACON_COUNT * side) / 2, margin, side, side},
                 art->glow, FLAME_COLOR, world_beacons_lit(game), BEACON_COUNT);
    row_of_icons(target, (tsr_rect){width - margin - FULL_HEARTS * side, margin, side, side},
                 art->heart, 0xffff4858, game->hearts, FULL_HEARTS);
    if (game->outcome == PLAYING)
        return;
    bool won = game->outcome == WON;
    centred(target, 0.25f, 2, won ? FLAME_COLOR : WISP_COLOR,
            won ? "The beacons are lit" : "Your light is out");
    centred(target, 0.91f, 1, BOLT_COLOR, "Click or press Space");
}
