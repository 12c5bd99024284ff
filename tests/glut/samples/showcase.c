/* Every shape and font of GLUT's, the parts of GLU that draw, and a subwindow. It stands still. */
#include <GL/freeglut.h>
#include <math.h>

#define COLUMNS 8
#define CELL 60

static void go_to_cell(int cell)
{
    int column = cell % COLUMNS, row = cell / COLUMNS;
    glLoadIdentity();
    glTranslatef((column + 0.5f) * CELL, (row + 0.5f) * CELL, 0);
    glRotatef(25, 1, 0.6f, 0);
    glScalef(0.3f * CELL, 0.3f * CELL, 0.3f * CELL);
    glColor3f(0.6f + 0.4f * sinf(cell), 0.6f + 0.4f * cosf(2 * cell), 0.8f);
}

#define BOTH_WAYS(shape, ...)      \
    go_to_cell(cell++);            \
    glutSolid##shape(__VA_ARGS__); \
    go_to_cell(cell++);            \
    glutWire##shape(__VA_ARGS__)

static int draw_shapes(int cell)
{
    BOTH_WAYS(Cube, 1.6);
    BOTH_WAYS(Sphere, 1.2, 12, 8);
    BOTH_WAYS(Cone, 1, 2, 10, 2);
    BOTH_WAYS(Cylinder, 1, 1.5, 10, 2);
    BOTH_WAYS(Torus, 0.4, 1, 6, 12);
    BOTH_WAYS(Teapot, 0.9);
    BOTH_WAYS(Tetrahedron, );
    BOTH_WAYS(Octahedron, );
    BOTH_WAYS(Icosahedron, );
    BOTH_WAYS(Dodecahedron, );
    BOTH_WAYS(RhombicDodecahedron, );
    BOTH_WAYS(SierpinskiSponge, 1, (double[]){0, 0, 0}, 1.5);
    return cell;
}

static void draw_nurbs(void)
{
    GLfloat knots[] = {0, 0, 0, 1, 1, 1}, points[3][3][3];
    for (int u = 0; u < 3; u++) {
        for (int v = 0; v < 3; v++) {
            points[u][v][0] = 1.3f * (u - 1);
            points[u][v][1] = 1.3f * (v - 1);
            points[u][v][2] = u == 1 && v == 1 ? 4 : 0;
        }
    }
    GLUnurbs *nurbs = gluNewNurbsRenderer();
    gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 8);
    glEnable(GL_AUTO_NORMAL);
    gluBeginSurface(nurbs);
    gluNurbsSurface(nurbs, 6, knots, 6, knots, 9, 3, points[0][0], 3, 3, GL_MAP2_VERTEX_3);
    gluEndSurface(nurbs);
    gluDeleteNurbsRenderer(nurbs);
}

static void draw_notched_square(void)
{
    GLdouble corners[][3] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {0, -0.3, 0}, {-1, 1, 0}};
    GLUtesselator *tessellator = gluNewTess();
    gluTessCallback(tessellator, GLU_TESS_BEGIN, (_GLUfuncptr)glBegin);
    gluTessCallback(tessellator, GLU_TESS_VERTEX, (_GLUfuncptr)glVertex3dv);
    gluTessCallback(tessellator, GLU_TESS_END, glEnd);
    glNormal3f(0, 0, 1);
    gluTessBeginPolygon(tessellator, NULL);
    gluTessBeginContour(tessellator);
    for (int i = 0; i < 5; i++)
        gluTessVertex(tessellator, corners[i], corners[i]);
    gluTessEndContour(tessellator);
    gluTessEndPolygon(tessellator);
    gluDeleteTess(tessellator);
}

static void draw_textured_disk(void)
{
    static const GLubyte texels[3][4] = {{255, 80, 255}, {80, 255, 80}, {255, 80, 255}};
    GLUquadric *quadric = gluNewQuadric();
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_LUMINANCE, 3, 3, GL_LUMINANCE, GL_UNSIGNED_BYTE, texels);
    glEnable(GL_TEXTURE_2D);
    gluQuadricTexture(quadric, GL_TRUE);
    gluDisk(quadric, 0.3, 1.4, 20, 2);
    glDisable(GL_TEXTURE_2D);
    gluDeleteQuadric(quadric);
}

static void draw_text(void)
{
    void *fonts[] = {GLUT_BITMAP_8_BY_13,       GLUT_BITMAP_9_BY_15,
                     GLUT_BITMAP_HELVETICA_10,  GLUT_BITMAP_HELVETICA_12,
                     GLUT_BITMAP_HELVETICA_18,  GLUT_BITMAP_TIMES_ROMAN_10,
                     GLUT_BITMAP_TIMES_ROMAN_24};
    const unsigned char *word = (const unsigned char *)"Jigsaw ";
    glLoadIdentity();
    glColor3f(1, 1, 1);
    glRasterPos2i(5, 4 * CELL + 10);
    for (int i = 0; i < 7; i++)
        glutBitmapString(fonts[i], word);
    glTranslatef(5.3f, 4.8f * CELL + 0.3f, 0);
    glScalef(0.25f, 0.25f, 1);
    glutStrokeString(GLUT_STROKE_ROMAN, word);
    glutStrokeString(GLUT_STROKE_MONO_ROMAN, word);
}

static void display(void)
{
    glClearColor(0.1f, 0.1f, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, glutGet(GLUT_WINDOW_WIDTH), 0, glutGet(GLUT_WINDOW_HEIGHT), -100, 100);
    glMatrixMode(GL_MODELVIEW);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_NORMALIZE);
    glEnable(GL_COLOR_MATERIAL);
    int cell = draw_shapes(0);
    go_to_cell(cell++);
    draw_nurbs();
    go_to_cell(cell++);
    draw_notched_square();
    go_to_cell(cell);
    draw_textured_disk();
    glDisable(GL_LIGHTING);
    draw_text();
    glutSwapBuffers();
}

/* Its context is its own, so nothing is lit or transformed. */
static void display_inset(void)
{
    glClearColor(0.5f, 0.2f, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glRectf(-0.5f, 0, 1, 0.5f);
    glutSwapBuffers();
}

int main(int count, char **words)
{
    glutInit(&count, words);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowPosition(0, 0);
    glutInitWindowSize(COLUMNS * CELL, 330);
    int window = glutCreateWindow("Showcase");
    glutDisplayFunc(display);
    glutCreateSubWindow(window, 3 * CELL + 10, 100, 200, 40);
    glutDisplayFunc(display_inset);
    glutMainLoop();
}
