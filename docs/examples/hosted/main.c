/* Usage: cube [TICK] > cube.ppm. Draws the cube on threads of its own, and names its hash. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "../cube.h"

#define WIDTH 640
#define HEIGHT 480

typedef struct call {
    tsr_task *task;
    void *argument;
    uint32_t index;
} call;

static void *make_call(void *own)
{
    const call *c = own;
    c->task(c->argument, c->index);
    return NULL;
}

/* `count` is at most the renderer's limit. A program that draws many frames would keep a pool. */
static void run_on_threads(void *context, tsr_task *task, void *argument, uint32_t count)
{
    (void)context;
    call calls[CUBE_CPUS];
    pthread_t threads[CUBE_CPUS];
    uint32_t started = 0;
    for (uint32_t i = 0; i < count; i++) {
        calls[i] = (call){task, argument, i};
        if (pthread_create(&threads[started], NULL, make_call, &calls[i]) == 0)
            started++;
        else
            task(argument, i);
    }
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

int main(int argc, char **argv)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    uint32_t tick = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 0) : 0;
    tsr_status status = draw_cube(pixels, WIDTH, HEIGHT, 0, tick, run_on_threads);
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
