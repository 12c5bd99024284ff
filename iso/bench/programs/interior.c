/*
 * A walk through pillared rooms, drawn as the games of the late 1990s did: each face is a polygon
 * with a mipmapped texture and a patch of one light map, sent in immediate mode, sorted by texture.
 */
#include <GL/glut.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define CELLS 25 /* The plan is a square of these, each one unit wide. */
#define ROOM 8   /* A wall with a doorway comes after each this many. */
#define STOREYS 3
#define MOST_FACES 4096

#define TEXTURE_SIZE 256
#define PATCH 8 /* A face's side in the light map. */
#define LIGHT_MAP_SIZE (PATCH * 64)

enum {
    BRICKS = 1,
    MARBLE,
    TILES,
    PLANKS,
    LIGHT_MAP
};

typedef struct face {
    GLuint texture;
    float corner[3], across[3], up[3];
} face;

static face faces[MOST_FACES];
static int face_count;

/* ---- The plan ---- */

/* The texture of what fills a cell, or 0. */
static GLuint solid_at(int x, int y, int z)
{
    if (y < 0 || y >= STOREYS)
        return y < 0 ? TILES : PLANKS;
    if (x <= 0 || z <= 0 || x >= CELLS - 1 || z >= CELLS - 1)
        return BRICKS;
    int along = x % ROOM == 0 ? z % ROOM : x % ROOM;
    if (x % ROOM == 0 || z % ROOM == 0)
        return along >= 3 && along <= 5 && y < STOREYS - 1 ? 0 : BRICKS;
    return x % 4 == 2 && z % 4 == 2 ? MARBLE : 0;
}

/* Each side of an empty cell that has something behind it. */
static void add_faces(int x, int y, int z)
{
    static const int sides[6][4][3] = {
        /* The neighbour, a corner, and the two edges from there, anticlockwise from inside. */
        {{-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}},
        {{1, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        {{0, 0, -1}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
        {{0, 0, 1}, {1, 0, 1}, {-1, 0, 0}, {0, 1, 0}},
        {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}},
        {{0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    };
    const int cell[3] = {x, y, z};
    for (int i = 0; i < 6; i++) {
        face *added = &faces[face_count];
        added->texture = solid_at(x + sides[i][0][0], y + sides[i][0][1], z + sides[i][0][2]);
        for (int axis = 0; axis < 3; axis++) {
            added->corner[axis] = cell[axis] + sides[i][1][axis];
            added->across[axis] = sides[i][2][axis];
            added->up[axis] = sides[i][3][axis];
        }
        face_count += added->texture != 0;
    }
}

static void point_on(const face *on, float s, float t, float point[3])
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] = on->corner[axis] + s * on->across[axis] + t * on->up[axis];
}

/* ---- Textures ---- */

/* From 0 to 1, and fixed by the two numbers. */
static float noise(uint32_t a, uint32_t b)
{
    uint32_t bits = (a * 374761393u + b) * 668265263u;
    return (float)((bits ^ bits >> 15) * 2246822519u >> 24) / 255;
}

static float shade_of(GLuint texture, int x, int y)
{
    float grain = 0.08f * noise(x / 4, y / 4) + 0.04f * noise(x, y);
    if (texture == MARBLE)
        return 0.75f + 0.12f * sinf((x + y) * 0.0491f + 2 * sinf(y * 0.0736f)) + grain;
    int width = texture == PLANKS ? 256 : 128, height = texture == TILES ? 128 : 64;
    x = (x + (texture != TILES) * (y / height % 2) * width / 2) % TEXTURE_SIZE;
    bool is_joint = x % width < 6 || y % height < 6;
    return is_joint ? 0.45f : 0.68f + 0.2f * noise(x / width + 999, y / height) + grain;
}

static void make_texture(GLuint texture, const float tint[3])
{
    static GLubyte texels[TEXTURE_SIZE * TEXTURE_SIZE][3];
    for (int i = 0; i < TEXTURE_SIZE * TEXTURE_SIZE; i++) {
        float shade = shade_of(texture, i % TEXTURE_SIZE, i / TEXTURE_SIZE);
        for (int channel = 0; channel < 3; channel++)
            texels[i][channel] = (GLubyte)(255 * shade * tint[channel]);
    }
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, TEXTURE_SIZE, TEXTURE_SIZE, GL_RGB, GL_UNSIGNED_BYTE,
                      texels);
}

/* Each room has a lamp in its middle, warm and cool in turn. */
static void light(const float point[3], GLubyte texel[3])
{
    static const float colors[2][3] = {{1, 0.8f, 0.5f}, {0.55f, 0.75f, 1}};
    float sum[3] = {0.1f, 0.1f, 0.12f};
    for (int lamp = 0; lamp < 9; lamp++) {
        int column = lamp % 3, row = lamp / 3;
        float x = point[0] - (column + 0.5f) * ROOM - 0.5f, y = point[1] - 1.8f;
        float z = point[2] - (row + 0.5f) * ROOM - 0.5f;
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += colors[lamp % 2][channel] * 6 / (3 + x * x + y * y + z * z);
    }
    for (int channel = 0; channel < 3; channel++)
        texel[channel] = (GLubyte)(255 * fminf(sum[channel], 1));
}

static void make_light_map(void)
{
    static GLubyte texels[LIGHT_MAP_SIZE][LIGHT_MAP_SIZE][3];
    for (int i = 0; i < face_count; i++) {
        int left = i * PATCH % LIGHT_MAP_SIZE, bottom = i * PATCH / LIGHT_MAP_SIZE * PATCH;
        for (int texel = 0; texel < PATCH * PATCH; texel++) {
            int s = texel % PATCH, t = texel / PATCH;
            float point[3];
            point_on(&faces[i], (float)s / (PATCH - 1), (float)t / (PATCH - 1), point);
            light(point, texels[bottom + t][left + s]);
        }
    }
    glBindTexture(GL_TEXTURE_2D, LIGHT_MAP);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, LIGHT_MAP_SIZE, LIGHT_MAP_SIZE, 0, GL_RGB,
                 GL_UNSIGNED_BYTE, texels);
}

/* ---- Drawing ---- */

static void draw_face(int index)
{
    static const float corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    int left = index * PATCH % LIGHT_MAP_SIZE, bottom = index * PATCH / LIGHT_MAP_SIZE * PATCH;
    glBegin(GL_POLYGON);
    for (int i = 0; i < 4; i++) {
        float s = corners[i][0], t = corners[i][1], point[3];
        point_on(&faces[index], s, t, point);
        glMultiTexCoord2f(GL_TEXTURE0, s, t);
        glMultiTexCoord2f(GL_TEXTURE1, (left + 0.5f + s * (PATCH - 1)) / LIGHT_MAP_SIZE,
                          (bottom + 0.5f + t * (PATCH - 1)) / LIGHT_MAP_SIZE);
        glVertex3fv(point);
    }
    glEnd();
}

static void display(void)
{
    double seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.0;
    double x = 11.5 - 8.5 * cos(seconds / 6), heading = 0.35 + 0.2 * seconds;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(x, 1.3, 4.3, x + cos(heading), 1.28, 4.3 + sin(heading), 0, 1, 0);
    for (GLuint texture = BRICKS; texture <= PLANKS; texture++) {
        glBindTexture(GL_TEXTURE_2D, texture);
        for (int i = 0; i < face_count; i++)
            if (faces[i].texture == texture)
                draw_face(i);
    }
    glutSwapBuffers();
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(65, (double)width / height, 0.1, 40);
    glMatrixMode(GL_MODELVIEW);
}

int main(int count, char **words)
{
    glutInit(&count, words);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutCreateWindow("Interior");
    for (int i = 0; i < CELLS * CELLS * STOREYS; i++)
        if (!solid_at(i % CELLS, i / CELLS / CELLS, i / CELLS % CELLS))
            add_faces(i % CELLS, i / CELLS / CELLS, i / CELLS % CELLS);

    glActiveTexture(GL_TEXTURE1);
    glEnable(GL_TEXTURE_2D);
    make_light_map();
    glActiveTexture(GL_TEXTURE0);
    glEnable(GL_TEXTURE_2D);
    make_texture(BRICKS, (float[]){0.9f, 0.62f, 0.5f});
    make_texture(MARBLE, (float[]){0.95f, 0.95f, 0.9f});
    make_texture(TILES, (float[]){0.7f, 0.75f, 0.75f});
    make_texture(PLANKS, (float[]){0.7f, 0.52f, 0.35f});
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    glutReshapeFunc(reshape);
    glutDisplayFunc(display);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
}
