/* The camera's closed path: a cubic B-spline, so that even its acceleration has no jumps. */
#include "demos/city/city.h"

#define FIELD_OF_VIEW 50

static const struct {
    tsr_vec3 eye, target;
} keys[] = {
    {{330, 74, 290}, {-260, 75, 130}}, /* Down the river, into the sun. */
    {{100, 44, 310}, {-450, 62, 170}},
    {{-170, 48, 350}, {-600, 55, 170}},
    {{-440, 125, 520}, {-520, 40, 60}},
    {{-740, 105, 540}, {-250, 60, -20}},
    {{-720, 62, 340}, {-60, 80, -120}}, /* Over the bridge, toward the skyline. */
    {{-520, 66, 260}, {20, 90, -170}},
    {{-290, 42, 240}, {60, 100, -220}},
    {{-50, 26, 200}, {70, 100, -280}},
    {{42, 34, 40}, {44, 80, -420}}, /* Up the canal. */
    {{40, 56, -160}, {40, 70, -620}},
    {{40, 84, -370}, {20, 50, -820}},
    {{40, 110, -580}, {-170, 30, -980}},
    {{-50, 105, -800}, {-430, 30, -930}}, /* Round the park. */
    {{-220, 90, -1070}, {-400, 40, -720}},
    {{-480, 110, -1040}, {-130, 70, -620}},
    {{-540, 190, -740}, {0, 100, -380}},
    {{-300, 260, -660}, {100, 150, -260}}, /* Round the towers. */
    {{90, 285, -720}, {90, 160, -220}},
    {{470, 260, -470}, {20, 150, -190}},
    {{600, 195, -110}, {-40, 100, -130}},
    {{530, 125, 190}, {-130, 85, 20}},
};

camera flight_camera(float time)
{
    const uint32_t count = COUNT_OF(keys);
    float laps = time / FLIGHT_SECONDS;
    float along = (laps - tsr_floor(laps)) * (float)count;
    uint32_t key = (uint32_t)along;
    float t = along - (float)key, s = 1 - t;
    const float weights[4] = {s * s * s, 4 - 3 * t * t * (1 + s), 4 - 3 * s * s * (1 + t),
                              t * t * t};

    camera view = {.fov = FIELD_OF_VIEW};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t k = (key + count - 1 + i) % count;
        view.eye = tsr_vec3_add(view.eye, tsr_vec3_scale(keys[k].eye, weights[i] / 6));
        view.target = tsr_vec3_add(view.target, tsr_vec3_scale(keys[k].target, weights[i] / 6));
    }
    return view;
}
