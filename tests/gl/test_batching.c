/* When the batch is drawn, what that costs, and how much memory it takes. */
#include "support.h"

#include "docs/examples/triangle.h"

#define SURFACE_BYTES (4 * SIZE * SIZE)

static void set_texel(uint32_t rgb)
{
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_BGRA, GL_UNSIGNED_BYTE, &rgb);
}

static void draw_a_bit_of_everything(void)
{
    glEnable(GL_DEPTH_TEST);
    clear_all();
    glBindTexture(GL_TEXTURE_2D, 3);
    glNewList(1, GL_COMPILE_AND_EXECUTE);
    set_texel(RED);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glEnable(GL_TEXTURE_2D);
    fill(WHITE, 0, 0, 20, 0.5f);
    glPolygonMode(GL_FRONT, GL_LINE);
    fill(WHITE, 30, 0, 20, 0.5f);
    glPopAttrib();
    glEndList();
    glCallList(1);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    glCopyPixels(0, 0, 9, 9, GL_COLOR);
    glEndQuery(GL_SAMPLES_PASSED);
    glAccum(GL_LOAD, 1);
    glFinish();
}

static void a_frame_is_one_pass_that_stores_only_its_colours(void **state)
{
    (void)state;
    glEnable(GL_DEPTH_TEST);
    for (int frame = 0; frame < 3; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        glClear(GL_DEPTH_BUFFER_BIT);
        fill(RED, 0, 0, 30, 0.5f);
        glEnable(GL_BLEND);
        glRasterPos2i(1, 1);
        glBitmap(8, 1, 0, 0, 0, 0, (GLubyte[4]){0xff});
        glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[4]){0});
        glDisable(GL_BLEND);
        const tsr_stats stats = tsr_gl_finish(context);
        assert_int_equal(stats.triangles, 6);
        assert_int_equal(stats.target_bytes, SURFACE_BYTES);
    }
}

static void depth_and_stencil_last_into_the_next_frame(void **state)
{
    (void)state;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    for (int round = 0; round < 2; round++) {
        clear_all();
        glStencilFunc(GL_ALWAYS, 0, 0xff);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
        fill(RED, 0, 0, 10, 0.25f);
        fill(RED, 20, 0, 8, 0.75f);
        tsr_gl_finish(context);

        glClear(GL_COLOR_BUFFER_BIT);
        glStencilFunc(GL_EQUAL, 1, 0xff);
        fill(GREEN, 0, 0, SIZE, 0.5f);
        assert_true(count_color(GREEN) == 64 && count_color(RED) == 0);
    }
}

static void a_changed_texture_flushes_nothing(void **state)
{
    (void)state;
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, 1);
    set_texel(RED);
    fill(WHITE, 0, 0, 4, 0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_BGRA, GL_UNSIGNED_BYTE, &(uint32_t){GREEN});
    fill(WHITE, 10, 0, 5, 0);
    glDeleteTextures(1, &(GLuint){1});
    assert_int_equal(pixels[(SIZE - 1) * SIZE], 0);
    assert_true(count_color(RED) == 16 && count_color(GREEN) == 25);
}

static void a_read_flushes_only_if_it_could_see_a_difference(void **state)
{
    (void)state;
    uint32_t word;
    glViewport(0, 0, 8, 8);
    fill(RED, 0, 0, SIZE, 0);
    glReadPixels(20, 20, 1, 1, GL_BGRA, GL_UNSIGNED_BYTE, &word);
    glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &word);
    assert_int_equal(pixels[(SIZE - 1) * SIZE], 0);
    glReadPixels(7, 7, 1, 1, GL_BGRA, GL_UNSIGNED_BYTE, &word);
    assert_int_equal(word, 0xff000000 | RED);
}

static void a_query_counts_samples_as_they_pass(void **state)
{
    (void)state;
    GLuint samples;
    glEnable(GL_DEPTH_TEST);
    fill(RED, 0, 0, 4, 0.25f);
    glBeginQuery(GL_SAMPLES_PASSED, 9);
    fill(GREEN, 0, 0, 10, 0.5f);
    glClearDepth(0.9);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEndQuery(GL_SAMPLES_PASSED);
    fill(BLUE, 0, 0, SIZE, 0.1f);
    glGetQueryObjectuiv(9, GL_QUERY_RESULT, &samples);
    assert_int_equal(samples, 100 - 16);
}

static void memory_is_bounded_however_much_a_frame_draws(void **state)
{
    (void)state;
    static uint32_t texels[256 * 256];
    const size_t at_first = bytes_in_use;
    glEnable(GL_DEPTH_TEST);
    fill(RED, 0, 0, 4, 0.25f);
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < 5000000; i++)
        glVertex3f((float)(-1 - i % 2), (float)(i % 3), 0.5f);
    glEnd();
    for (int i = 0; i < 20000; i++) {
        glViewport(0, 0, SIZE - i / 19500 * (i % 2), SIZE);
        fill(BLUE, -9, -9, 1, 0.5f);
    }
    glViewport(0, 0, SIZE, SIZE);
    glEnable(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    for (int i = 0; i < 300; i++) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 256, 256, 0, GL_BGRA, GL_UNSIGNED_BYTE, texels);
        fill(BLUE, -9, -9, 1, 0.5f);
    }
    glDisable(GL_TEXTURE_2D);
    fill(GREEN, 0, 0, 5, 0.5f);
    assert_true(count_color(RED) == 16 && count_color(GREEN) == 9);
    assert_in_range(most_bytes_in_use - at_first, 32 << 20, 70 << 20);
}

static void large_arrays_are_packed_by_all_the_tasks(void **state)
{
    (void)state;
    static GLfloat corners[3 * 20000][2];
    memcpy(corners[3 * 19999], (GLfloat[]){0, 0, 200, 0, 0, 200}, sizeof(GLfloat[6]));
    glInterleavedArrays(GL_V2F, 0, corners);
    glDrawArrays(GL_TRIANGLES, 0, COUNT(corners));
    assert_int_equal(parallel_steps, 2);
    assert_int_equal(count_color(WHITE), SIZE * SIZE);
}

static void running_out_of_memory_anywhere_is_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    const tsr_gl_setup setup = usual_setup();
    draw_a_bit_of_everything();
    const uint32_t hash = picture_hash();
    const size_t before = bytes_in_use;
    bool is_whole = false;
    for (long allowed = 0; !is_whole; allowed++) {
        allocations_left = allowed;
        tsr_gl_context *other = tsr_gl_create(&surface, &setup);
        if (other) {
            tsr_gl_make_current(other);
            count_in_pixels();
            draw_a_bit_of_everything();
            const GLenum error = glGetError();
            assert_true(error == GL_NO_ERROR || error == GL_OUT_OF_MEMORY);
            is_whole = error == GL_NO_ERROR;
        }
        tsr_gl_destroy(other);
        assert_int_equal(bytes_in_use, before);
    }
    allocations_left = -1;
    tsr_gl_make_current(context);
    assert_int_equal(picture_hash(), hash);
}

static void a_context_moves_to_a_surface_of_another_size_and_format(void **state)
{
    (void)state;
    uint16_t small[8 * 8] = {0};
    const tsr_surface other = {small, 8, 8, .format = {2, {11, 5}, {5, 6}, {0, 5}}};
    fill(RED, 0, 0, 4, 0);
    assert_true(tsr_gl_set_surface(context, &other));
    assert_int_equal(count_color(RED), 16);
    fill(GREEN, 0, 0, 1, 0);
    tsr_gl_finish(context);
    assert_true(small[7 * 8] == 0x07e0 && small[0] == 0);
    assert_false(tsr_gl_set_surface(context, &(tsr_surface){0}));
}

static void the_embedding_example_draws_its_triangle(void **state)
{
    (void)state;
    tsr_gl_context *own =
        start_opengl(&surface, usual_setup().allocate, usual_setup().release, NULL, 1);
    assert_non_null(own);
    draw_triangle(own, 0);
    assert_int_equal(pixels[0] & WHITE, 0x202830);
    assert_true((pixels[SIZE * 20 + SIZE / 2] & 0xff) > 0xc0);
    tsr_gl_destroy(own);
    tsr_gl_make_current(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(a_frame_is_one_pass_that_stores_only_its_colours),
        GL_TEST(depth_and_stencil_last_into_the_next_frame),
        GL_TEST(a_changed_texture_flushes_nothing),
        GL_TEST(a_read_flushes_only_if_it_could_see_a_difference),
        GL_TEST(a_query_counts_samples_as_they_pass),
        GL_TEST(memory_is_bounded_however_much_a_frame_draws),
        GL_TEST(large_arrays_are_packed_by_all_the_tasks),
        GL_TEST(running_out_of_memory_anywhere_is_an_error_and_leaks_nothing),
        GL_TEST(a_context_moves_to_a_surface_of_another_size_and_format),
        GL_TEST(the_embedding_example_draws_its_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
