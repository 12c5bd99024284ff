/* Errors, queries and the stacks, as the specification has them. */
#include "support.h"

static void the_first_error_is_kept_and_its_call_does_nothing(void **state)
{
    (void)state;
    glDepthFunc(GL_BLEND);
    glLineWidth(-1);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(integer(GL_DEPTH_FUNC), GL_LESS);
    assert_int_equal(integer(GL_LINE_WIDTH), 1);
}

static void each_misuse_raises_its_own_error(void **state)
{
    (void)state;
    GLuint words[16] = {0};
    assert_error(glEnd(), GL_INVALID_OPERATION);
    assert_error(glBegin(GL_POLYGON + 1), GL_INVALID_ENUM);
    assert_error(glPopMatrix(), GL_STACK_UNDERFLOW);
    assert_error(glPopAttrib(), GL_STACK_UNDERFLOW);
    assert_error(glEnable(GL_LIGHT0 + 8), GL_INVALID_ENUM);
    assert_error(glLightf(GL_LIGHT0, GL_DIFFUSE, 1), GL_INVALID_ENUM);
    assert_error(glMaterialf(GL_FRONT, GL_SHININESS, 129), GL_INVALID_VALUE);
    assert_error(glFrustum(-1, 1, -1, 1, 0, 1), GL_INVALID_VALUE);
    assert_error(glClear(1), GL_INVALID_VALUE);
    assert_error(glDrawBuffer(GL_BACK), GL_INVALID_OPERATION);
    assert_error(glNewList(0, GL_COMPILE), GL_INVALID_VALUE);
    assert_error(glEndList(), GL_INVALID_OPERATION);
    assert_error(glRenderMode(GL_SELECT), GL_INVALID_OPERATION);
    assert_error(glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_SHORT_5_6_5, words), GL_INVALID_OPERATION);
    assert_error(glTexImage2D(GL_TEXTURE_2D, 0, 5, 1, 1, 0, GL_RGB, GL_FLOAT, words),
                 GL_INVALID_VALUE);
    assert_error(glTexImage2D(GL_TEXTURE_2D, 0, 3, 8192, 1, 0, GL_RGB, GL_FLOAT, NULL),
                 GL_INVALID_VALUE);
    assert_error(glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_FLOAT, words),
                 GL_INVALID_OPERATION);
    assert_error(glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB, 4, 4, 0, 8, words),
                 GL_INVALID_ENUM);
    assert_error(glBufferData(GL_ARRAY_BUFFER, 4, words, GL_STATIC_DRAW), GL_INVALID_OPERATION);
    assert_error(glGetIntegerv(GL_TRIANGLES, (GLint *)words), GL_INVALID_ENUM);
    for (GLint i = integer(GL_MAX_MODELVIEW_STACK_DEPTH); i > 1; i--)
        assert_error(glPushMatrix(), GL_NO_ERROR);
    assert_error(glPushMatrix(), GL_STACK_OVERFLOW);
}

static void only_vertices_come_between_begin_and_end(void **state)
{
    (void)state;
    glBegin(GL_POINTS);
    glEnable(GL_FOG);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_error(glEnd(), GL_INVALID_OPERATION);
    assert_false(glIsEnabled(GL_FOG));
}

static void answers_are_converted_to_the_type_asked_for(void **state)
{
    (void)state;
    GLint color[4];
    GLboolean is_set;
    GLdouble width;
    glColor4f(1, 0, -1, 0.5f);
    glGetIntegerv(GL_CURRENT_COLOR, color);
    assert_memory_equal(color, ((GLint[]){INT32_MAX, 0, -INT32_MAX, 1 << 30}), sizeof color);
    glLineWidth(2.75f);
    glGetBooleanv(GL_LINE_WIDTH, &is_set);
    glGetDoublev(GL_LINE_WIDTH, &width);
    assert_true(is_set == GL_TRUE && width == 2.75 && integer(GL_LINE_WIDTH) == 3);
    glNormalPointer(GL_SHORT, 12, color);
    assert_int_equal(integer(GL_NORMAL_ARRAY_STRIDE), 12);
}

static void a_pop_restores_only_the_groups_that_were_pushed(void **state)
{
    (void)state;
    glBindTexture(GL_TEXTURE_2D, 7);
    glPushAttrib(GL_DEPTH_BUFFER_BIT | GL_TEXTURE_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_FOG);
    glDepthFunc(GL_EQUAL);
    glCullFace(GL_FRONT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
    glBindTexture(GL_TEXTURE_2D, 8);
    glPopAttrib();

    GLint wrap;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, &wrap);
    assert_true(!glIsEnabled(GL_DEPTH_TEST) && glIsEnabled(GL_FOG));
    assert_int_equal(integer(GL_DEPTH_FUNC), GL_LESS);
    assert_int_equal(integer(GL_CULL_FACE_MODE), GL_FRONT);
    assert_int_equal(integer(GL_TEXTURE_BINDING_2D), 7);
    assert_int_equal(wrap, GL_REPEAT);

    glPushAttrib(GL_TEXTURE_BIT);
    glDeleteTextures(1, &(GLuint){7});
    glPopAttrib();
    assert_int_equal(integer(GL_TEXTURE_BINDING_2D), 0);
}

static void a_material_keeps_the_last_colour_that_it_followed(void **state)
{
    (void)state;
    GLfloat diffuse[4];
    glEnable(GL_COLOR_MATERIAL);
    glColor3f(0.25f, 0, 0);
    glDisable(GL_COLOR_MATERIAL);
    glColor3f(0.5f, 0, 0);
    glGetMaterialfv(GL_BACK, GL_DIFFUSE, diffuse);
    assert_true(diffuse[0] == 0.25f);
}

static void names_are_unused_however_high_the_program_goes(void **state)
{
    (void)state;
    glNewList(UINT32_MAX, GL_COMPILE);
    glEndList();
    const GLuint first = glGenLists(1000), second = glGenLists(2);
    assert_true(first && second && (second >= first + 1000 || second + 2 <= first));
    glDeleteLists(first + 1, INT32_MAX);
    assert_true(glIsList(first) && !glIsList(first + 1) && !glIsList(first + 999) &&
                glIsList(UINT32_MAX));
}

static void calls_without_a_context_do_nothing(void **state)
{
    (void)state;
    tsr_gl_make_current(NULL);
    fill(RED, 0, 0, SIZE, 0);
    clear_all();
    glTranslatef(1, 2, 3);
    glBindTexture(GL_TEXTURE_2D, 1);
    glMap1f(GL_MAP1_INDEX, 0, 1, 1, 1, (GLfloat[]){0});
    assert_null(glGetString(GL_VERSION));
    assert_int_equal(glGenLists(1), 0);
    tsr_gl_make_current(context);
    assert_int_equal(count_color(RED), 0);
}

static void a_list_raises_its_errors_when_it_is_called(void **state)
{
    (void)state;
    glNewList(1, GL_COMPILE);
    glMaterialf(GL_FRONT, GL_SHININESS, -1);
    glEndList();
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_error(glCallList(1), GL_INVALID_VALUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(the_first_error_is_kept_and_its_call_does_nothing),
        GL_TEST(each_misuse_raises_its_own_error),
        GL_TEST(only_vertices_come_between_begin_and_end),
        GL_TEST(answers_are_converted_to_the_type_asked_for),
        GL_TEST(a_pop_restores_only_the_groups_that_were_pushed),
        GL_TEST(a_material_keeps_the_last_colour_that_it_followed),
        GL_TEST(names_are_unused_however_high_the_program_goes),
        GL_TEST(calls_without_a_context_do_nothing),
        GL_TEST(a_list_raises_its_errors_when_it_is_called),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
