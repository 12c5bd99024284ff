/* Textures of every kind. They are smooth, so that a small step in the level changes little. */
#include "texturing.h"

#include "random.h"

#define WRAP \
    ONE_OF(GL_REPEAT, GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRRORED_REPEAT)
#define MOST_SIZE 16

static const GLenum targets[] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_2D,
                                 GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};

static const float *gradient(int size)
{
    static float texels[MOST_SIZE * MOST_SIZE * MOST_SIZE][4];
    for (int c = 0; c < 4; c++) {
        const float *slopes = floats_between(-0.3f, 0.3f);
        for (int i = 0; i < size * size * size; i++) {
            const int x = i % size, y = i / size % size, z = i / size / size;
            texels[i][c] =
                0.5f + slopes[3] +
                (slopes[0] * (float)x + slopes[1] * (float)y + slopes[2] * (float)z) / (float)size;
        }
    }
    return texels[0];
}

static void make_image(GLenum target)
{
    const GLint format = ONE_OF(GL_RGBA, GL_RGBA, GL_RGB, GL_RGB, GL_ALPHA, GL_LUMINANCE,
                                GL_LUMINANCE_ALPHA, GL_INTENSITY);
    const int size = ONE_OF(4, 8, MOST_SIZE);
    glTexParameteri(target, GL_GENERATE_MIPMAP, GL_TRUE);
    if (target == GL_TEXTURE_1D)
        glTexImage1D(target, 0, format, size, 0, GL_RGBA, GL_FLOAT, gradient(size));
    if (target == GL_TEXTURE_3D)
        glTexImage3D(target, 0, format, size, size, size, 0, GL_RGBA, GL_FLOAT, gradient(size));
    if (target == GL_TEXTURE_2D) {
        glTexImage2D(target, 0, format, size, size, 0, GL_RGBA, GL_FLOAT, gradient(size));
        if (one_in(4))
            glTexSubImage2D(target, 0, 1, 1, 2, 2, GL_BGRA, GL_FLOAT, gradient(2));
    }
    for (GLenum face = 0; target == GL_TEXTURE_CUBE_MAP && face < 6; face++)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, format, size, size, 0, GL_RGBA,
                     GL_FLOAT, gradient(size));
}

static void change_texture(void)
{
    const uint32_t kind = below(COUNT(targets));
    const GLenum target = targets[kind], wrap = WRAP;
    for (size_t i = 0; i < COUNT(targets); i++)
        glDisable(targets[i]);
    if (one_in(5))
        return;
    glEnable(target);
    glBindTexture(target, 1 + kind + 6 * below(2));
    make_image(target);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, ONE_OF(GL_NEAREST, GL_LINEAR, GL_LINEAR));
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                    ONE_OF(GL_NEAREST, GL_LINEAR, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST,
                           GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
                           GL_LINEAR_MIPMAP_LINEAR));
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, one_in(3) ? WRAP : wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, wrap);
    for (GLenum i = 0; target == GL_TEXTURE_CUBE_MAP && i < 2;
         i++) /* llvmpipe's faces have no border. */
        glTexParameteri(target, GL_TEXTURE_WRAP_S + i, GL_CLAMP_TO_EDGE);
    glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, floats_between(0, 1));
}

static void change_environment(void)
{
    glTexEnvi(
        GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE,
        ONE_OF(GL_MODULATE, GL_MODULATE, GL_REPLACE, GL_BLEND, GL_ADD, GL_COMBINE, GL_COMBINE));
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, floats_between(0, 1));
    glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB,
              ONE_OF(GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT,
                     GL_DOT3_RGB, GL_DOT3_RGBA));
    glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_ALPHA,
              ONE_OF(GL_REPLACE, GL_MODULATE, GL_ADD_SIGNED, GL_INTERPOLATE));
    glTexEnvi(GL_TEXTURE_ENV, ONE_OF(GL_SOURCE0_RGB, GL_SOURCE0_ALPHA) + below(3),
              ONE_OF(GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS));
    glTexEnvi(GL_TEXTURE_ENV, ONE_OF(GL_OPERAND0_RGB, GL_OPERAND0_ALPHA) + below(3),
              GL_SRC_COLOR + below(4)); /* Some are errors. */
    glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE, one_in(5) ? 2 : 1);
}

static void change_coordinates(void)
{
    const GLenum mode =
        ONE_OF(GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP, GL_REFLECTION_MAP);
    const bool generates = one_in(2);
    for (GLenum i = 0; i < 3; i++) {
        glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, mode); /* A sphere map for r is an error. */
        glTexGenfv(GL_S + i, mode == GL_EYE_LINEAR ? GL_EYE_PLANE : GL_OBJECT_PLANE,
                   floats_between(-1, 1));
        (generates ? glEnable : glDisable)(GL_TEXTURE_GEN_S + i);
    }
    glMatrixMode(GL_TEXTURE);
    glLoadIdentity();
    if (one_in(2))
        glRotatef(between(0, 360), 0, 0, 1);
    glMatrixMode(GL_MODELVIEW);
}

void change_texturing(void)
{
    void (*const changes[])(void) = {change_texture, change_texture, change_environment,
                                     change_coordinates};
    glActiveTexture(one_in(3) ? GL_TEXTURE1 : GL_TEXTURE0);
    changes[below(COUNT(changes))]();
}
