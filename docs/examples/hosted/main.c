/* Usage: cube [TICK] > cube.ppm. Draws the cube on a pool of threads, and names its hash. */
#include <stdio.h>
#include <stdlib.h>
#include <tessera/threads.h>

#include "../cube.h"

#define WIDTH 640
#define HEIGHT 480

static tsr_threads *pool;

/* A frame that has the pool as its `context` can use tsr_threads_run itself. */
static void run_on_threads(void *context, tsr_task *task, void *argument, uint32_t count)
{
    (void)context;
    tsr_threads_run(pool, task, argument, count);
}

int main(int argc, char **argv)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    uint32_t tick = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 0) : 0;
    pool = tsr_threads_start(CUBE_CPUS);
    if (!pool)
        return 1;
    tsr_status status = draw_cube(pixels, WIDTH, HEIGHT, 0, tick, run_on_threads);
    tsr_threads_stop(pool);
    if (status != TSR_OK) {
        fprintf(stderr, "cube: %s\n", tsr_status_text(status));
        return 1;
    }

    printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        printf("%c%c%c", pixels[i] >> 16, pixels[i] >> 8, pixels[i]);
    fprintf(stderr, "hash %08x\n",
            tsr_surface_hash(&(tsr_surface){.pixels = pixels, .width = WIDTH, .height = HEIGHT}));
    return 0;
}
