/*
 * A lit, ribbed knot of 200,000 triangles, turning. -DWAY= chooses how it is sent: IMMEDIATE,
 * ARRAYS or LIST. All three send the same triangles in the same order, as a model's loader would.
 */
#include <GL/glut.h>
#include <math.h>

enum {
    IMMEDIATE,
    ARRAYS,
    LIST
};
#ifndef WAY
#define WAY IMMEDIATE
#endif

#define PI 3.14159265358979323846
#define RINGS 1250
#define SIDES 80
#define CORNERS (6 * RINGS * SIDES)

typedef struct vector {
    GLfloat x, y, z;
} vector;

static vector positions[RINGS * SIDES], normals[RINGS * SIDES];
static GLuint indices[CORNERS];

static vector plus(vector a, double scale, vector b)
{
    return (vector){a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}

static vector unit_cross(vector a, vector b)
{
    vector c = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return plus((vector){0}, 1 / sqrtf(c.x * c.x + c.y * c.y + c.z * c.z), c);
}

static vector centre_line(double along)
{
    double radius = 2 + 0.9 * cos(5 * along);
    return (vector){radius * cos(2 * along), radius * sin(2 * along), 0.9 * sin(5 * along)};
}

static GLuint number_of(int ring, int side)
{
    return (ring + RINGS) % RINGS * SIDES + (side + SIDES) % SIDES;
}

static void build_ring(int ring)
{
    double along = 2 * PI * ring / RINGS;
    vector centre = centre_line(along);
    vector ahead = plus(centre_line(along + 0.01), -1, centre_line(along - 0.01));
    vector across = unit_cross(ahead, (vector){0, 0, 1}), up = unit_cross(ahead, across);
    for (int side = 0; side < SIDES; side++) {
        double round = 2 * PI * side / SIDES, radius = 0.5 + 0.035 * sin(6 * round + 90 * along);
        positions[number_of(ring, side)] =
            plus(plus(centre, radius * cos(round), across), radius * sin(round), up);
    }
}

static vector between(GLuint from, GLuint to)
{
    return plus(positions[to], -1, positions[from]);
}

static void build(void)
{
    GLuint *index = indices;
    for (int ring = 0; ring < RINGS; ring++)
        build_ring(ring);
    for (int i = 0; i < RINGS * SIDES; i++) {
        int ring = i / SIDES, side = i % SIDES;
        normals[i] = unit_cross(between(number_of(ring, side - 1), number_of(ring, side + 1)),
                                between(number_of(ring - 1, side), number_of(ring + 1, side)));
        static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
        for (int corner = 0; corner < 6; corner++)
            *index++ = number_of(ring + steps[corner][0], side + steps[corner][1]);
    }
}

static void send_each_vertex(void)
{
    glBegin(GL_TRIANGLES);
    for (const GLuint *index = indices; index < indices + CORNERS; index++) {
        glNormal3fv(&normals[*index].x);
        glVertex3fv(&positions[*index].x);
    }
    glEnd();
}

static void display(void)
{
    float seconds = (float)glutGet(GLUT_ELAPSED_TIME) / 1000;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glTranslatef(0, 0.3f, -7);
    glRotatef(-35, 1, 0, 0);
    glRotatef(15 * seconds, 0, 0, 1);
    if (WAY == LIST)
        glCallList(1);
    else if (WAY == ARRAYS)
        glDrawElements(GL_TRIANGLES, CORNERS, GL_UNSIGNED_INT, indices);
    else
        send_each_vertex();
    glutSwapBuffers();
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(55, (double)width / height, 1, 20);
    glMatrixMode(GL_MODELVIEW);
}

int main(int count, char **words)
{
    glutInit(&count, words);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutCreateWindow("Model");
    build();
    if (WAY == LIST) {
        glNewList(1, GL_COMPILE);
        send_each_vertex();
        glEndList();
    } else if (WAY == ARRAYS) {
        glEnableClientState(GL_VERTEX_ARRAY);
        glEnableClientState(GL_NORMAL_ARRAY);
        glVertexPointer(3, GL_FLOAT, 0, positions);
        glNormalPointer(GL_FLOAT, 0, normals);
    }

    glLightfv(GL_LIGHT0, GL_POSITION, (GLfloat[]){1, 2, 3, 0});
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, (GLfloat[]){0.2f, 0.65f, 0.5f, 1});
    glMaterialfv(GL_FRONT, GL_SPECULAR, (GLfloat[]){0.6f, 0.6f, 0.6f, 1});
    glMaterialf(GL_FRONT, GL_SHININESS, 40);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClearColor(0.125f, 0.157f, 0.188f, 1);

    glutReshapeFunc(reshape);
    glutDisplayFunc(display);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
}
