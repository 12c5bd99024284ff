#include "cube.h"

static float positions[36][3], normals[36][3];

static void make_cube(void)
{
    static const float square[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < 36; i++) {
        int axis = i / 12;
        float side = i / 6 % 2 ? 1 : -1;
        positions[i][axis] = normals[i][axis] = side;
        positions[i][(axis + 1) % 3] = square[i % 6][0] * side;
        positions[i][(axis + 2) % 3] = square[i % 6][1];
    }
}

tsr_status draw_cube(void *pixels, uint32_t width, uint32_t height, size_t pitch, uint32_t tick,
                     tsr_run_tasks *run_tasks)
{
    static char memory[10 << 20]; /* At least tsr_renderer_size(&limits). */
    static tsr_renderer *renderer;
    if (!renderer) {
        tsr_limits limits = {.width = 1920, .height = 1200, .tasks = CUBE_CPUS};
        tsr_status status = tsr_renderer_init(&renderer, memory, sizeof memory, &limits);
        if (status != TSR_OK)
            return status;
        make_cube();
    }

    tsr_mesh mesh = {.positions.data = positions, .normals.data = normals, .vertex_count = 36};
    tsr_material orange = {.base_color = &(tsr_color){1, 0.55f, 0.15f, 1}};
    tsr_mat4 spin = tsr_mat4_rotation((tsr_vec3){1, 3, 1}, (float)tick / 60);
    tsr_mat4 view = tsr_mat4_look_at((tsr_vec3){2, 3, 4}, (tsr_vec3){0, 0, 0}, (tsr_vec3){0, 1, 0});
    tsr_mat4 lens = tsr_mat4_perspective(tsr_radians(45), (float)width / (float)height, 1, 10);
    tsr_pass pass = {
        .color = {.pixels = pixels, .width = width, .height = height, .pitch = pitch},
        .clear_color = 0xff202830,
        .view_projection = tsr_mat4_multiply(lens, view),
        .draws = &(tsr_draw){.mesh = &mesh, .material = &orange, .transforms = &spin},
        .draw_count = 1,
    };
    tsr_frame frame = {.passes = &pass, .pass_count = 1, .run_tasks = run_tasks};
    return tsr_render(renderer, &frame, NULL);
}
