#include "core/app/pointer.h"

#include "core/app/hud.h"

#define SHOWN_FOR (3 * SECOND)

/* clang-format off */
static const char *const arrow[] = {
    "#",
    "##",
    "#.#",
    "#..#",
    "#...#",
    "#....#",
    "#.....#",
    "#......#",
    "#.......#",
    "#........#",
    "#.....#####",
    "#..#..#",
    "#.# #..#",
    "##  #..#",
    "#    #..#",
    "     #..#",
    "      ##",
};
/* clang-format on */

bool pointer_is_shown(const input_state *input)
{
    return input->moved_at && platform_nanoseconds() - input->moved_at <= SHOWN_FOR;
}

void pointer_draw(const tsr_surface *surface, const input_state *input, int32_t top, int32_t bottom)
{
    int32_t dot = hud_scale(surface), end = input->y + dot * (int32_t)COUNT_OF(arrow);
    for (int32_t y = MAX(top, input->y); y < MIN(bottom, end); y++) {
        const char *row = arrow[(y - input->y) / dot];
        for (int32_t x = 0; row[x]; x++)
            if (row[x] != ' ')
                tsr_fill_rect(surface, (tsr_rect){input->x + x * dot, y, dot, 1},
                              row[x] == '#' ? 0xff000000 : 0xffffffff);
    }
}
