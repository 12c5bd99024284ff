#include "demos/common/pointer.h"

#include "demos/common/hud.h"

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

void pointer_draw(const tsr_surface *surface, const input_state *input)
{
    if (!input->moved_at || platform_nanoseconds() - input->moved_at > SHOWN_FOR)
        return;
    int32_t dot = hud_scale(surface);
    for (int32_t y = 0; y < (int32_t)COUNT_OF(arrow); y++)
        for (int32_t x = 0; arrow[y][x]; x++)
            if (arrow[y][x] != ' ')
                tsr_fill_rect(surface, (tsr_rect){input->x + x * dot, input->y + y * dot, dot, dot},
                              arrow[y][x] == '#' ? 0xff000000 : 0xffffffff);
}
