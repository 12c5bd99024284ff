#include "support.h"

#include <malloc.h>
#include <stdlib.h>

tsr_gl_context *context;
uint32_t pixels[SIZE * SIZE];
const tsr_surface surface = {.pixels = pixels, .width = SIZE, .height = SIZE};
size_t bytes_in_use, most_bytes_in_use;
long allocations_left = -1;
unsigned parallel_steps;

static void *allocate(size_t size)
{
    if (allocations_left == 0)
        return NULL;
    allocations_left--;
    void *memory = malloc(size);
    memset(memory, 0xa5, size < 4096 ? size : 4096);
    bytes_in_use += malloc_usable_size(memory);
    most_bytes_in_use = bytes_in_use > most_bytes_in_use ? bytes_in_use : most_bytes_in_use;
    return memory;
}

/* What is read after this shows in the picture. */
static void release(void *memory)
{
    const size_t size = malloc_usable_size(memory);
    explicit_bzero(memory, size < 65536 ? size : 65536);
    bytes_in_use -= size;
    free(memory);
}

static void run_backward(void *unused, tsr_task *task, void *argument, uint32_t count)
{
    (void)unused;
    parallel_steps++;
    while (count--)
        task(argument, count);
}

tsr_gl_setup usual_setup(void)
{
    return (tsr_gl_setup){
        allocate,          release,           .run_tasks = run_backward, .tasks = 2,
        .has_alpha = true, .has_depth = true, .has_stencil = true,       .has_accumulation = true};
}

void count_in_pixels(void)
{
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, SIZE, 0, SIZE, 0, -1);
    glMatrixMode(GL_MODELVIEW);
}

int open_context(void **state)
{
    (void)state;
    const tsr_gl_setup setup = usual_setup();
    memset(pixels, 0, sizeof pixels);
    context = tsr_gl_create(&surface, &setup);
    tsr_gl_make_current(context);
    count_in_pixels();
    most_bytes_in_use = parallel_steps = 0;
    return !context;
}

int close_context(void **state)
{
    (void)state;
    const GLenum error = glGetError();
    tsr_gl_destroy(context);
    assert_int_equal(error, GL_NO_ERROR);
    assert_int_equal(bytes_in_use, 0);
    return 0;
}

void set_color(uint32_t rgb)
{
    glColor3ub(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
}

void fill(uint32_t rgb, float left, float bottom, float size, float depth)
{
    set_color(rgb);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        const bool is_right = i == 1 || i == 2, is_top = i >= 2;
        glTexCoord2f(is_right, is_top);
        glVertex3f(is_right ? left + size : left, is_top ? bottom + size : bottom, depth);
    }
    glEnd();
}

void clear_all(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

uint32_t color_at(int x, int y)
{
    glFinish();
    return pixels[(SIZE - 1 - y) * SIZE + x] & WHITE;
}

unsigned count_color(uint32_t rgb)
{
    unsigned count = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        count += color_at(i % SIZE, i / SIZE) == rgb;
    return count;
}

uint32_t picture_hash(void)
{
    glFinish();
    return tsr_surface_hash(&surface);
}

GLint integer(GLenum name)
{
    GLint values[16] = {-1};
    glGetIntegerv(name, values);
    return values[0];
}
