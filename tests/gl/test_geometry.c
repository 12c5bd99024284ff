/* Primitives, display lists, arrays and evaluators, and reports in place of pictures. */
#include "support.h"

#define LONG_RUN 7001

/* Feedback spells out every primitive, in order and with its flat colour. */
static GLfloat told[2][LONG_RUN * 100];

static GLint tell_long_run(GLenum mode, bool uses_arrays, GLfloat *buffer)
{
    static GLfloat positions[LONG_RUN][2], colors[LONG_RUN][3];
    for (int i = 0; i < LONG_RUN; i++) {
        memcpy(positions[i], (GLfloat[]){(float)(1 + i * 7 % 61), (float)(1 + i * i % 59)},
               sizeof positions[i]);
        colors[i][0] = (float)i / LONG_RUN;
    }
    glFeedbackBuffer(COUNT(told[0]), GL_3D_COLOR, buffer);
    glRenderMode(GL_FEEDBACK);
    glBegin(mode); /* So that the long run starts at an odd place. */
    glVertex2f(-9, -9);
    glEnd();
    if (uses_arrays) {
        glInterleavedArrays(GL_V2F, 0, positions);
        glColorPointer(3, GL_FLOAT, 0, colors);
        glEnableClientState(GL_COLOR_ARRAY);
        glDrawArrays(mode, 0, LONG_RUN);
    } else {
        glBegin(mode);
        for (int i = 0; i < LONG_RUN; i++) {
            glColor3fv(colors[i]);
            glVertex2fv(positions[i]);
        }
        glEnd();
    }
    return glRenderMode(GL_RENDER);
}

static void a_run_of_any_length_gives_the_primitives_that_its_array_does(void **state)
{
    (void)state;
    glShadeModel(GL_FLAT);
    for (GLenum i = 0; i < 2 * (GL_POLYGON + 1); i++) {
        glPolygonMode(GL_FRONT_AND_BACK, i % 2 ? GL_LINE : GL_FILL);
        const GLint count = tell_long_run(i / 2, false, told[0]);
        assert_true(count > LONG_RUN);
        assert_int_equal(tell_long_run(i / 2, true, told[1]), count);
        assert_memory_equal(told[0], told[1], (size_t)count * sizeof(GLfloat));
    }
}

static void a_flat_primitive_has_the_colour_of_the_vertex_that_opengl_names(void **state)
{
    (void)state;
    static const struct {
        GLenum mode;
        uint32_t at_lower_right, at_upper_left;
    } cases[] = {
        {GL_QUADS, 4, 4}, {GL_POLYGON, 1, 1}, {GL_TRIANGLE_FAN, 3, 4}, {GL_TRIANGLES, 3, 0}};
    glShadeModel(GL_FLAT);
    for (size_t i = 0; i < COUNT(cases); i++) {
        clear_all();
        glBegin(cases[i].mode);
        for (uint32_t k = 0; k < 4; k++) {
            set_color(k + 1);
            glVertex2i(k == 1 || k == 2 ? SIZE : 0, k >= 2 ? SIZE : 0);
        }
        glEnd();
        assert_int_equal(color_at(60, 20), cases[i].at_lower_right);
        assert_int_equal(color_at(20, 60), cases[i].at_upper_left);
    }
}

static void an_outline_has_only_the_flagged_edges(void **state)
{
    (void)state;
    glPolygonMode(GL_FRONT, GL_LINE);
    glRectf(10.5f, 10.5f, 30.5f, 30.5f);
    assert_in_range(count_color(WHITE), 79, 80);
    clear_all();
    glBegin(GL_POLYGON);
    for (int k = 0; k < 4; k++) {
        glEdgeFlag(k == 1);
        glVertex2f(k == 1 || k == 2 ? 30.5f : 10.5f, k >= 2 ? 30.5f : 10.5f);
    }
    glEnd();
    assert_int_equal(count_color(WHITE), 20);
    assert_int_equal(color_at(30, 20), WHITE);
}

static void strokes_have_their_size_and_their_stipple(void **state)
{
    (void)state;
    glPointSize(5);
    glLineWidth(3);
    glLineStipple(2, 0x00ff);
    glBegin(GL_POINTS);
    glVertex2i(20, 50);
    glEnd();
    assert_int_equal(count_color(WHITE), 25);
    glEnable(GL_LINE_STIPPLE);
    glBegin(GL_LINE_STRIP);
    for (int x = 0; x <= SIZE; x += 8)
        glVertex2i(x, 10);
    glEnd();
    assert_int_equal(count_color(WHITE), 25 + 3 * SIZE / 2);
    assert_true(color_at(15, 10) == WHITE && color_at(16, 10) == BLACK &&
                color_at(32, 10) == WHITE);
}

static void a_list_takes_what_it_leaves_unset_from_its_caller(void **state)
{
    (void)state;
    glShadeModel(GL_FLAT);
    glNewList(1, GL_COMPILE);
    glRecti(0, 0, 8, 8);
    glBegin(GL_POINTS);
    glVertex2f(20.5f, 0.5f);
    set_color(GREEN);
    glVertex2f(21.5f, 0.5f);
    glEnd();
    glEndList();
    assert_int_equal(count_color(BLACK), SIZE * SIZE);

    set_color(RED);
    glCallList(1);
    glRecti(40, 0, 42, 2);
    assert_int_equal(count_color(RED), 65);
    assert_int_equal(count_color(GREEN), 5);
}

static void lists_can_share_one_primitive(void **state)
{
    (void)state;
    glNewList(1, GL_COMPILE);
    glVertex2i(8, 8);
    glEndList();
    glNewList(2, GL_COMPILE);
    glBegin(GL_QUADS);
    glVertex2i(0, 0);
    glVertex2i(8, 0);
    glCallList(1);
    glEndList();
    glListBase(1);
    glCallLists(1, GL_2_BYTES, (GLubyte[]){0, 1});
    glVertex2i(0, 8);
    glEnd();
    assert_int_equal(count_color(WHITE), 64);
}

static void a_list_that_calls_itself_stops_at_the_limit(void **state)
{
    (void)state;
    glNewList(1, GL_COMPILE);
    glRecti(0, 0, 1, 1);
    glTranslatef(1, 0, 0);
    glCallList(1);
    glEndList();
    glTranslatef(-10, 0, 0);
    glCallList(1);
    glDeleteLists(1, 1);
    assert_int_equal(count_color(WHITE), integer(GL_MAX_LIST_NESTING) - 10);
}

static void a_draw_keeps_what_its_buffer_held_and_reads_nothing_past_it(void **state)
{
    (void)state;
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, sizeof(GLshort[8]), (GLshort[]){0, 0, 4, 0, 4, 4, 0, 4},
                 GL_STREAM_DRAW);
    glVertexPointer(2, GL_SHORT, 0, NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    glDrawElements(GL_QUADS, 4, GL_UNSIGNED_INT, (GLuint[]){0, 1, 2, 1U << 30});
    GLshort *mapped = glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE);
    assert_error(glDrawArrays(GL_QUADS, 0, 4), GL_INVALID_OPERATION);
    for (int i = 0; i < 8; i++)
        mapped[i] += 10;
    assert_true(glUnmapBuffer(GL_ARRAY_BUFFER));
    glDrawArrays(GL_QUADS, 0, 4);
    assert_int_equal(count_color(WHITE), 32);
}

static void an_evaluator_finds_points_and_normals(void **state)
{
    (void)state;
    GLfloat found[16];
    glMap1f(GL_MAP1_VERTEX_3, 0, 2, 3, 3, (GLfloat[]){0, 0, 0.5f, 32, 64, 0.5f, 64, 0, 0.5f});
    glEnable(GL_MAP1_VERTEX_3);
    glFeedbackBuffer(COUNT(found), GL_2D, found);
    glRenderMode(GL_FEEDBACK);
    glMapGrid1f(4, 0, 2);
    glEvalMesh1(GL_POINT, 1, 2);
    assert_int_equal(glRenderMode(GL_RENDER), 6);
    assert_memory_equal(found, ((GLfloat[]){GL_POINT_TOKEN, 16, 24, GL_POINT_TOKEN, 32, 32}),
                        sizeof(GLfloat[6]));

    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2,
            (GLfloat[]){0, 0, 0, 8, 0, 0, 0, 8, 0, 8, 8, 0});
    glEnable(GL_MAP2_VERTEX_3);
    glEnable(GL_AUTO_NORMAL);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glNormal3f(1, 0, 0);
    glEvalMesh2(GL_FILL, 0, 1, 0, 1);
    assert_int_equal(count_color(0xd6d6d6), 64); /* 0.2 x 0.2 + 0.8 */
}

static void selection_reports_the_names_and_depths_of_what_is_in_view(void **state)
{
    (void)state;
    GLuint hits[8];
    glSelectBuffer(COUNT(hits), hits);
    glRenderMode(GL_SELECT);
    glPushName(5);
    fill(RED, -20, 0, 10, 0.5f);
    glPushName(6);
    fill(RED, -20, 0, 30, 0.75f);
    fill(RED, 0, 0, 10, 0.25f);
    assert_int_equal(glRenderMode(GL_RENDER), 1);
    assert_memory_equal(hits, ((GLuint[]){2, 0x40000000, 0xbfffffff, 5, 6}), sizeof(GLuint[5]));
    assert_int_equal(count_color(RED), 0);

    glSelectBuffer(2, hits);
    glRenderMode(GL_SELECT);
    glRasterPos2i(1, 1);
    assert_int_equal(glRenderMode(GL_RENDER), -1);
    assert_int_equal(hits[2], 0xbfffffff);
}

static void a_point_on_whole_coordinates_lights_the_pixel_of_that_number(void **state)
{
    (void)state;
    for (int is_walked = 0; is_walked < 2; is_walked++) {
        clear_all();
        glPointParameterf(GL_POINT_SIZE_MAX, 1);
        glPointSize(is_walked ? 2 : 1);
        glBegin(GL_POINTS);
        for (int i = 0; i < SIZE * SIZE; i++)
            glVertex2i(i % SIZE, i / SIZE);
        glEnd();
        assert_int_equal(count_color(WHITE), SIZE * SIZE);
    }
}

static void a_stipple_does_not_depend_on_how_a_strip_is_divided(void **state)
{
    (void)state;
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(1, 0x00ff);
    glBegin(GL_LINE_STRIP);
    for (int i = 0; i <= 250; i++)
        glVertex2f((float)i * 0.24f, 10.5f);
    glEnd();
    for (int x = 0; x < 60; x++)
        assert_int_equal(color_at(x, 10), x % 16 < 8 ? WHITE : BLACK);
}

static void an_outline_keeps_the_edges_of_a_part_with_no_area(void **state)
{
    (void)state;
    static const GLshort corners[] = {8, 8, 24, 8, 40, 8, 40, 40, 8, 40};
    glEnable(GL_CULL_FACE);
    glPolygonMode(GL_FRONT, GL_LINE);
    glVertexPointer(2, GL_SHORT, 0, corners);
    glEnableClientState(GL_VERTEX_ARRAY);
    glDrawArrays(GL_POLYGON, 0, 5);
    assert_in_range(count_color(WHITE), 127, 128);
}

static void a_filled_polygon_has_the_same_depths_whichever_way_it_goes(void **state)
{
    (void)state;
    glEnable(GL_DEPTH_TEST);
    glRotatef(0.9f, 1, -1.3f, 0.2f);
    fill(RED, -7.3f, -3.1f, 90, 0.1f);
    const unsigned drawn = count_color(RED);
    glDepthFunc(GL_EQUAL);
    glPolygonMode(GL_BACK, GL_LINE);
    fill(GREEN, -7.3f, -3.1f, 90, 0.1f);
    assert_true(drawn > 1000 && count_color(GREEN) == drawn);
}

static void fog_is_right_on_a_floor_that_reaches_behind_the_eye(void **state)
{
    (void)state;
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-1, 1, -1, 1, 1, 60);
    glMatrixMode(GL_MODELVIEW);
    glEnable(GL_FOG);
    glFogi(GL_FOG_MODE, GL_LINEAR);
    glFogf(GL_FOG_END, 50);
    glTranslatef(0, -1, 0);
    glRotatef(90, 1, 0, 0);
    glRectf(-50, -50, 50, 50);
    assert_int_equal(color_at(32, 0), 0xfafafa); /* At a distance of 32 / 31.5. */
}

static void a_short_array_limits_no_other(void **state)
{
    (void)state;
    glVertexPointer(2, GL_SHORT, 0, (GLshort[]){0, 0, 4, 0, 4, 4, 0, 4});
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, 4, (GLubyte[]){255, 0, 0, 255}, GL_STATIC_DRAW);
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glDrawArrays(GL_QUADS, 0, 4);
    assert_int_equal(count_color(RED), 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(a_run_of_any_length_gives_the_primitives_that_its_array_does),
        GL_TEST(a_flat_primitive_has_the_colour_of_the_vertex_that_opengl_names),
        GL_TEST(an_outline_has_only_the_flagged_edges),
        GL_TEST(strokes_have_their_size_and_their_stipple),
        GL_TEST(a_list_takes_what_it_leaves_unset_from_its_caller),
        GL_TEST(lists_can_share_one_primitive),
        GL_TEST(a_list_that_calls_itself_stops_at_the_limit),
        GL_TEST(a_draw_keeps_what_its_buffer_held_and_reads_nothing_past_it),
        GL_TEST(an_evaluator_finds_points_and_normals),
        GL_TEST(selection_reports_the_names_and_depths_of_what_is_in_view),
        GL_TEST(a_point_on_whole_coordinates_lights_the_pixel_of_that_number),
        GL_TEST(a_stipple_does_not_depend_on_how_a_strip_is_divided),
        GL_TEST(an_outline_keeps_the_edges_of_a_part_with_no_area),
        GL_TEST(a_filled_polygon_has_the_same_depths_whichever_way_it_goes),
        GL_TEST(fog_is_right_on_a_floor_that_reaches_behind_the_eye),
        GL_TEST(a_short_array_limits_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
