/* A small context for each test. Its window counts in pixels, and z from 0 to 1 is the depth. */
#ifndef TESTS_GL_SUPPORT_H
#define TESTS_GL_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <cmocka.h>
#include <tessera/gl.h>

#define SIZE 64
#define COUNT(array) (sizeof(array) / sizeof(array)[0])

#define BLACK 0x000000
#define RED 0xff0000
#define GREEN 0x00ff00
#define BLUE 0x0000ff
#define WHITE 0xffffff

extern tsr_gl_context *context;
extern uint32_t pixels[SIZE * SIZE];
extern const tsr_surface surface;

/* The allocator's bytes. It refuses everything once `allocations_left` is 0. */
extern size_t bytes_in_use, most_bytes_in_use;
extern long allocations_left;

/* Calls of run_tasks. A flush of a scene with some geometry makes at least one. */
extern unsigned parallel_steps;

tsr_gl_setup usual_setup(void);
void count_in_pixels(void);

/* Closing checks that no error is left and that all memory is given back. */
int open_context(void **state);
int close_context(void **state);
#define GL_TEST(function) cmocka_unit_test_setup_teardown(function, open_context, close_context)

void set_color(uint32_t rgb);
void fill(uint32_t rgb, float left, float bottom, float size, float depth);
void clear_all(void);

/* These finish first. */
uint32_t color_at(int x, int y);
unsigned count_color(uint32_t rgb);
uint32_t picture_hash(void);

GLint integer(GLenum name);

#define assert_error(call, error)              \
    do {                                       \
        call;                                  \
        assert_int_equal(glGetError(), error); \
    } while (0)

#endif
