/* Images, bitmaps, textures and the accumulation buffer. */
#include "support.h"

static const uint32_t quadrants[4] = {RED, GREEN, BLUE, WHITE};

static void make_texture(GLenum filter, GLenum wrap)
{
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 2, 0, GL_BGRA, GL_UNSIGNED_BYTE, quadrants);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, (GLint)filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)wrap);
    glEnable(GL_TEXTURE_2D);
}

static void each_type_lays_a_pixel_out_as_its_name_says(void **state)
{
    (void)state;
    static const struct {
        GLenum format, type;
        uint64_t bits;
    } cases[] = {
        {GL_RGB, GL_UNSIGNED_BYTE, 0x0000ff},
        {GL_BGR, GL_UNSIGNED_BYTE, 0xff0000},
        {GL_ABGR_EXT, GL_BYTE, 0x7f00007f},
        {GL_RGB, GL_UNSIGNED_SHORT, 0xffff},
        {GL_RED, GL_FLOAT, 0x3f800000},
        {GL_RED, GL_INT, INT32_MAX},
        {GL_RGB, GL_UNSIGNED_BYTE_3_3_2, 0xe0},
        {GL_RGB, GL_UNSIGNED_SHORT_5_6_5_REV, 0x001f},
        {GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV, 0xfc00},
        {GL_RGBA, GL_UNSIGNED_INT_10_10_10_2, 0xffc00003},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint64_t read = 0;
        clear_all();
        glWindowPos2i(3, 4);
        glDrawPixels(1, 1, cases[i].format, cases[i].type, &cases[i].bits);
        glReadPixels(3, 4, 1, 1, cases[i].format, cases[i].type, &read);
        assert_int_equal(color_at(3, 4), RED);
        assert_int_equal(read, cases[i].bits);
    }
}

static void a_list_keeps_an_image_as_it_was_unpacked(void **state)
{
    (void)state;
    GLushort rows[2][4] = {{0}, {0, 0x00f8, 0xe007}};
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 4);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    glNewList(1, GL_COMPILE);
    glDrawPixels(2, 1, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, rows);
    glEndList();
    memset(rows, 0, sizeof rows);
    glPixelZoom(3, -2);
    glRasterPos2i(10, 10);
    glCallList(1);
    assert_true(count_color(RED) == 6 && color_at(10, 8) == RED && color_at(15, 9) == GREEN);
}

static void indexes_go_through_the_maps(void **state)
{
    (void)state;
    glPixelMapfv(GL_PIXEL_MAP_I_TO_G, 4, (GLfloat[]){0, 0, 0, 1});
    glPixelTransferi(GL_INDEX_OFFSET, 2);
    glDrawPixels(8, 1, GL_COLOR_INDEX, GL_BITMAP, (GLubyte[4]){0x61});
    assert_true(count_color(GREEN) == 3 && color_at(1, 0) == GREEN && color_at(7, 0) == GREEN);
}

static void a_bitmap_has_the_raster_colour_and_moves_the_position(void **state)
{
    (void)state;
    set_color(BLUE);
    glRasterPos2i(10, 20);
    set_color(RED);
    glBitmap(4, 2, 1, 0, 6, 0, (GLubyte[8]){0xd0, [4] = 0x1f});
    assert_true(count_color(BLUE) == 4 && color_at(9, 20) == BLUE && color_at(12, 21) == BLUE);
    assert_int_equal(integer(GL_CURRENT_RASTER_POSITION), 16);
    glRasterPos2i(-1, 0);
    glBitmap(8, 1, -30, 0, 6, 0, (GLubyte[4]){0xff});
    assert_int_equal(count_color(RED), 0);
}

static void depth_and_stencil_can_be_copied(void **state)
{
    (void)state;
    GLfloat depth;
    GLubyte stencil;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 0x37, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    fill(RED, 0, 0, 4, 0.25f);
    glDisable(GL_STENCIL_TEST);
    set_color(WHITE);
    glWindowPos2i(20, 30);
    glStencilMask(0x0f);
    glCopyPixels(-2, 0, 8, 8, GL_DEPTH);
    glCopyPixels(-2, 0, 8, 8, GL_STENCIL);
    glReadPixels(25, 33, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    glReadPixels(25, 33, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &stencil);
    assert_true(depth == 0.25f);
    assert_int_equal(stencil, 7);
    assert_int_equal(count_color(WHITE), 16);
}

static void the_accumulation_buffer_averages_frames(void **state)
{
    (void)state;
    for (size_t i = 0; i < 3; i++) {
        fill(quadrants[i], 0, 0, SIZE, 0);
        glAccum(i ? GL_ACCUM : GL_LOAD, i ? 0.2f : 0.6f);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_FALSE, GL_TRUE);
    glAccum(GL_RETURN, 1);
    assert_int_equal(count_color(0x9933ff), SIZE * SIZE);
}

static void clamping_mixes_in_the_border(void **state)
{
    (void)state;
    make_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
    fill(WHITE, 0.5f, 0.5f, 32, 0);
    assert_int_equal(color_at(1, 1), RED);
    make_texture(GL_LINEAR, GL_CLAMP);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (GLfloat[]){0, 0, 1, 1});
    fill(WHITE, 0.5f, 0.5f, 32, 0);
    assert_int_equal(color_at(4, 8), 0xbf0040);

    const GLubyte framed[9] = {[3] = 200, [4] = 100};
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, 1, 3, 3, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE, framed);
    fill(WHITE, 0.5f, 0.5f, 32, 0);
    assert_int_equal(color_at(8, 16), 0x7d7d7d);
}

static void a_texture_without_all_its_levels_is_off(void **state)
{
    (void)state;
    GLubyte smallest[4];
    make_texture(GL_NEAREST, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    fill(WHITE, 0, 0, 1, 0);
    assert_int_equal(color_at(0, 0), WHITE);
    glGenerateMipmap(GL_TEXTURE_2D);
    fill(WHITE, 0, 0, 1, 0);
    assert_int_equal(color_at(0, 0), 0x808080);
    glGetTexImage(GL_TEXTURE_2D, 1, GL_RGBA, GL_UNSIGNED_BYTE, smallest);
    assert_memory_equal(smallest, ((GLubyte[]){128, 128, 128, 255}), sizeof smallest);
}

static void a_proxy_says_whether_a_texture_fits(void **state)
{
    (void)state;
    for (GLint i = 0; i < 2; i++) {
        GLint width;
        const GLint size = integer(GL_MAX_TEXTURE_SIZE) << i;
        glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGBA, size, size, 0, GL_RGBA, GL_FLOAT, NULL);
        glGetTexLevelParameteriv(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
        assert_int_equal(width, i ? 0 : size);
    }
}

static void a_depth_texture_casts_a_shadow(void **state)
{
    (void)state;
    glEnable(GL_DEPTH_TEST);
    fill(RED, 0, 0, 16, 0.25f);
    make_texture(GL_NEAREST, GL_REPEAT);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 0, 0, SIZE, SIZE, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    glMatrixMode(GL_TEXTURE);
    glTranslatef(0, 0, 0.5f);
    fill(GREEN, 0, 0, SIZE, 0);
    assert_true(count_color(BLACK) == 16 * 16 && count_color(GREEN) == SIZE * SIZE - 16 * 16);
}

static void a_sprite_shows_its_texture_from_the_top(void **state)
{
    (void)state;
    make_texture(GL_NEAREST, GL_REPEAT);
    glEnable(GL_POINT_SPRITE);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    glPointSize(16);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, (GLfloat[]){0, 0, 16});
    glBegin(GL_POINTS);
    glVertex3f(20, 20, 0.5f);
    glEnd();
    assert_true(count_color(RED) == 16 && color_at(17, 22) == RED && color_at(17, 17) == BLUE);
}

static void a_smooth_line_has_the_share_of_each_pixel_that_it_covers(void **state)
{
    (void)state;
    glEnable(GL_LINE_SMOOTH);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    glBegin(GL_LINES);
    glVertex2f(4, 10.75f);
    glVertex2f(40, 10.75f);
    glEnd();
    assert_true(color_at(20, 10) == 0xbfbfbf && color_at(20, 11) == 0x404040);
    assert_int_equal(count_color(BLACK), SIZE * SIZE - 2 * 36);
}

static void an_image_between_pixels_shows_each_of_its_own_once(void **state)
{
    (void)state;
    uint32_t image[50 * 50];
    for (uint32_t i = 0; i < COUNT(image); i++)
        image[i] = i;
    glWindowPos2f(10.5f, 7.5f);
    glDrawPixels(50, 50, GL_BGRA, GL_UNSIGNED_BYTE, image);
    for (int i = 0; i < 50 * 50; i++)
        assert_int_equal(color_at(10 + i % 50, 7 + i / 50), i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(each_type_lays_a_pixel_out_as_its_name_says),
        GL_TEST(a_list_keeps_an_image_as_it_was_unpacked),
        GL_TEST(indexes_go_through_the_maps),
        GL_TEST(a_bitmap_has_the_raster_colour_and_moves_the_position),
        GL_TEST(depth_and_stencil_can_be_copied),
        GL_TEST(the_accumulation_buffer_averages_frames),
        GL_TEST(clamping_mixes_in_the_border),
        GL_TEST(a_texture_without_all_its_levels_is_off),
        GL_TEST(a_proxy_says_whether_a_texture_fits),
        GL_TEST(a_depth_texture_casts_a_shadow),
        GL_TEST(a_sprite_shows_its_texture_from_the_top),
        GL_TEST(a_smooth_line_has_the_share_of_each_pixel_that_it_covers),
        GL_TEST(an_image_between_pixels_shows_each_of_its_own_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
