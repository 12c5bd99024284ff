/* Primitives of every mode, sent in every way, and rectangles of pixels. */
#include "drawing.h"

#include <math.h>
#include <string.h>

#include "random.h"

#define MOST_VERTICES 8

typedef struct vertex {
    float position[4], normal[3], texcoord[4], color[4];
} vertex;

/* Polygons and quadrilaterals are flat and convex, as OpenGL asks. */
static vertex make_vertex(GLenum mode, int index, int count, const float plane[4])
{
    vertex made;
    float x = between(-1, 1), y = between(-1, 1);
    if (mode == GL_QUAD_STRIP || mode == GL_TRIANGLE_STRIP) {
        const int column = index / 2;
        x = (float)column * 0.5f - 0.8f + 0.1f * x;
        y = (index % 2 ? -0.6f : 0.6f) + 0.2f * y;
    } else if (mode > GL_TRIANGLE_STRIP) {
        const float angle = 6.283f * ((float)index + 0.2f * x) / (float)count + plane[3] * 9;
        x = 0.9f * cosf(angle);
        y = 0.9f * sinf(angle);
    }
    const float z = plane[0] * x + plane[1] * y + plane[2];
    memcpy(made.position, (float[]){x * 1.25f, y * 1.25f, z * 1.25f, 1.25f}, sizeof made.position);
    memcpy(made.normal, (float[]){between(-0.5f, 0.5f), between(-0.5f, 0.5f), 0.8f},
           sizeof made.normal);
    memcpy(made.texcoord, (float[]){x * 0.7f + 0.5f, y * 0.7f + 0.5f, z + 0.5f, 1.1f + 0.2f * x},
           sizeof made.texcoord);
    memcpy(made.color, floats_between(0, 1), sizeof made.color);
    return made;
}

/* Each attribute comes with most vertices or with none. */
static void send_each(GLenum mode, const vertex *vertices, int count)
{
    const uint32_t given = below(128);

    /* Mesa adds only a secondary colour that comes with the vertices, and fogs the sum unclamped.
     */
    if (given & 32) {
        glEnable(GL_COLOR_SUM);
        glDisable(GL_FOG);
    }
    glBegin(mode);
    for (const vertex *own = vertices; own < vertices + count; own++) {
        if (given & 3 && !one_in(8))
            glColor4fv(own->color);
        if (given & 4)
            glNormal3fv(own->normal);
        (given & 8 ? glTexCoord2fv : given & 16 ? glTexCoord3fv : glTexCoord4fv)(own->texcoord);
        glMultiTexCoord3fv(GL_TEXTURE1, own->position);
        if (given & 32)
            glSecondaryColor3f(own->color[2] / 3, 0, own->color[0] / 3);
        glFogCoordf(2 + own->position[0]);
        (given & 64 ? glVertex3fv : glVertex4fv)(own->position);
    }
    glEnd();
    glDisable(GL_COLOR_SUM);
}

static void send_arrays(GLenum mode, const vertex *vertices, int count)
{
    static const GLubyte indices[MOST_VERTICES] = {0, 1, 2, 3, 4, 5, 6, 7};
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    glVertexPointer(3 + (GLint)below(2), GL_FLOAT, sizeof *vertices, vertices->position);
    glNormalPointer(GL_FLOAT, sizeof *vertices, vertices->normal);
    glColorPointer(3 + (GLint)below(2), GL_FLOAT, sizeof *vertices, vertices->color);
    glTexCoordPointer(1 + (GLint)below(4), GL_FLOAT, sizeof *vertices, vertices->texcoord);
    for (GLenum i = 0; i < 4; i++)
        glEnableClientState((GLenum[]){GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY,
                                       GL_TEXTURE_COORD_ARRAY}[i]);
    if (one_in(2))
        glDrawArrays(mode, 0, count);
    else
        glDrawElements(mode, count, GL_UNSIGNED_BYTE, indices);
    glPopClientAttrib();

    /* The arrays have left these undefined. */
    glColor4fv(floats_between(0, 1));
    glNormal3f(0, 0, 1);
    glTexCoord2f(0.3f, 0.6f);
}

void draw_geometry(void)
{
    const GLenum mode = one_in(8) ? below(GL_TRIANGLES) : GL_TRIANGLES + below(6);
    const int count =
        mode == GL_QUADS || mode == GL_TRIANGLES ? 4 : 4 + (int)below(MOST_VERTICES - 3);
    float plane[4];
    memcpy(plane, floats_between(-0.6f, 0.6f), sizeof plane);
    vertex vertices[MOST_VERTICES] = {0};
    for (int i = 0; i < count; i++)
        vertices[i] = make_vertex(mode, i, count, plane);
    if (mode == GL_QUADS) /* Either diagonal may cut one, so that must make no difference. */
        glShadeModel(GL_FLAT);
    (one_in(3) ? send_arrays : send_each)(mode, vertices, count);
}

void draw_pixels(void)
{
    GLubyte bytes[16 * 16 * 4];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (GLubyte)below(256);
    for (GLenum i = 0; i < 8; i++) { /* llvmpipe departs from the specification with these. */
        glActiveTexture(GL_TEXTURE0 + i / 4);
        glDisable(
            (GLenum[]){GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP}[i % 4]);
    }
    glDisable(GL_FOG);
    glSecondaryColor3f(0, 0, 0);
    glWindowPos3f((float)below(CELL / 2), (float)below(CELL / 2), between(0, 1));
    glPixelZoom((float)(1 + below(3)), (float)(1 + below(3)));
    glPixelTransferf(GL_RED_SCALE, one_in(2) ? 1 : 0.5f);
    const uint32_t way = below(4);
    if (way == 0)
        glBitmap(29, 32, 2, 3, 5, 0, bytes);
    else if (way == 1)
        glCopyPixels((int)below(CELL / 2), (int)below(CELL / 2), 24, 24, GL_COLOR);
    else if (way == 2)
        glDrawPixels(15, 16, GL_RGB,
                     ONE_OF(GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT_5_6_5, GL_UNSIGNED_BYTE_3_3_2),
                     bytes);
    else
        glDrawPixels(16, 16, ONE_OF(GL_RGBA, GL_BGRA, GL_LUMINANCE_ALPHA), GL_UNSIGNED_BYTE, bytes);
    glPixelTransferf(GL_RED_SCALE, 1);
}
