/*
 * A planetary gear train, in plain GLUT: it builds against any OpenGL as it is.
 *
 * Drag or use the arrows to turn it. Space pauses, W shows the wires, and the right button has a
 * menu.
 */
#include <GL/glut.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define PI 3.14159265358979323846

/* Gears mesh if their teeth have one size, so a gear's pitch radius is half its teeth in these. */
#define MODULE 0.1
#define PRESSURE_ANGLE (20 * PI / 180)
#define THICKNESS 0.7
#define CHAMFER 0.035

/* The planets fit at even angles because their number divides the sun's and the ring's teeth. */
#define PLANETS 4
#define SUN_TEETH 20
#define PLANET_TEETH 16
#define RING_TEETH (SUN_TEETH + 2 * PLANET_TEETH)
#define ORBIT (MODULE * (SUN_TEETH + PLANET_TEETH) / 2)

#define FLANK_POINTS 5
#define TOOTH_POINTS (2 * FLANK_POINTS)
#define CARRIER_DEGREES_PER_SECOND 12.0

enum {
    SUN = 1,
    PLANET,
    RING,
    CARRIER
};
enum {
    PAUSE,
    WIRES,
    QUIT
};

/* It names the program in Tessera's reports, and means nothing elsewhere. */
const char tsr_app_name[] = "gears";

static float yaw = -28, pitch = -32;
static int drag_x, drag_y;
static bool paused, wires;
static double seconds;

/* ---- Shapes ---- */

typedef struct polar {
    double radius, angle;
} polar;

typedef struct gear {
    int teeth;
    double rim;  /* The radius of its smooth edge: a bore, or the outside of a ring. */
    double side; /* 1 if its teeth point outwards, and -1 if inwards. */
} gear;

static double involute(double angle)
{
    return tan(angle) - angle;
}

/* A point of the toothed edge, counted anticlockwise. A ring's is the gaps of an ordinary gear. */
static polar edge_point(gear shape, int index)
{
    double pitch_radius = MODULE * shape.teeth / 2, base = pitch_radius * cos(PRESSURE_ANGLE);
    int tooth = index / TOOTH_POINTS, place = index % TOOTH_POINTS;
    int rising = place < FLANK_POINTS, step = rising ? place : TOOTH_POINTS - 1 - place;
    double radius =
        pitch_radius + MODULE * (2.2 * step / (FLANK_POINTS - 1) - 1.1 - 0.1 * shape.side);
    double half_width =
        PI / 2 / shape.teeth + involute(PRESSURE_ANGLE) - involute(acos(fmin(base / radius, 1)));
    return (polar){radius, 2 * PI * tooth / shape.teeth + (rising ? -half_width : half_width)};
}

static void vertex(polar point, double z)
{
    glVertex3d(point.radius * cos(point.angle), point.radius * sin(point.angle), z);
}

/* The edge where it meets a face, which the chamfer draws back. */
static polar face_point(gear shape, int index)
{
    polar point = edge_point(shape, index);
    double middle = 2 * PI * floor((double)index / TOOTH_POINTS) / shape.teeth;
    double narrowing = shape.side * CHAMFER / 2 / point.radius;
    point.angle += point.angle < middle ? narrowing : -narrowing;
    point.radius -= shape.side * CHAMFER;
    return point;
}

/* Half a gear: its upper face, and its walls down to z = 0. */
static void draw_half(gear shape)
{
    int points = shape.teeth * TOOTH_POINTS;
    double top = THICKNESS / 2, shoulder = top - CHAMFER;
    glFrontFace(shape.side > 0 ? GL_CCW : GL_CW);

    glNormal3d(0, 0, 1);
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i <= points; i++) {
        polar point = face_point(shape, i);
        vertex((polar){shape.rim, 2 * PI * (i + 0.5 - FLANK_POINTS) / points}, top);
        vertex(point, top);
    }
    glEnd();

    glBegin(GL_QUAD_STRIP);
    for (int i = 0; i <= points; i++) {
        polar point = {shape.rim, 2 * PI * (i + 0.5 - FLANK_POINTS) / points};
        glNormal3d(-shape.side * cos(point.angle), -shape.side * sin(point.angle), 0);
        vertex(point, 0);
        vertex(point, top);
    }
    glEnd();

    glBegin(GL_QUADS);
    for (int i = 0; i < points; i++) {
        polar from = edge_point(shape, i), to = edge_point(shape, i + 1);
        double dx = to.radius * cos(to.angle) - from.radius * cos(from.angle);
        double dy = to.radius * sin(to.angle) - from.radius * sin(from.angle);
        double scale = shape.side / hypot(dx, dy);
        glNormal3d(dy * scale, -dx * scale, 0);
        vertex(from, 0);
        vertex(to, 0);
        vertex(to, shoulder);
        vertex(from, shoulder);
        glNormal3d(dy * scale * sqrt(0.5), -dx * scale * sqrt(0.5), sqrt(0.5));
        vertex(from, shoulder);
        vertex(to, shoulder);
        vertex(face_point(shape, i + 1), top);
        vertex(face_point(shape, i), top);
    }
    glEnd();
    glFrontFace(GL_CCW);
}

static void compile_gear(GLuint list, gear shape)
{
    glNewList(list, GL_COMPILE);
    draw_half(shape);
    glPushMatrix();
    glRotated(180, 1, 0, 0);
    draw_half(shape);
    glPopMatrix();
    glEndList();
}

/* A hoop behind the planets, with an axle and a cap for each. */
static void compile_carrier(void)
{
    GLUquadric *quadric = gluNewQuadric();
    glNewList(CARRIER, GL_COMPILE);
    glPushMatrix();
    glTranslated(0, 0, -THICKNESS);
    glutSolidTorus(0.16, ORBIT, 12, 64);
    for (int i = 0; i < PLANETS; i++) {
        glRotated(360.0 / PLANETS, 0, 0, 1);
        glPushMatrix();
        glTranslated(ORBIT, 0, 0);
        gluCylinder(quadric, 0.24, 0.24, 1.5 * THICKNESS, 24, 1);
        glutSolidSphere(0.24, 24, 12);
        glTranslated(0, 0, 1.5 * THICKNESS);
        glutSolidSphere(0.24, 24, 12);
        glPopMatrix();
    }
    glPopMatrix();
    glEndList();
    gluDeleteQuadric(quadric);
}

/* ---- Drawing ---- */

static void set_up(void)
{
    static const GLfloat key[] = {-0.35f, 0.55f, 0.75f, 0}, fill[] = {0.8f, -0.4f, 0.3f, 0};
    static const GLfloat cool[] = {0.25f, 0.32f, 0.45f, 1}, shine[] = {0.55f, 0.55f, 0.5f, 1};
    glLightfv(GL_LIGHT0, GL_POSITION, key);
    glLightfv(GL_LIGHT1, GL_POSITION, fill);
    glLightfv(GL_LIGHT1, GL_DIFFUSE, cool);
    glMaterialfv(GL_FRONT, GL_SPECULAR, shine);
    glMaterialf(GL_FRONT, GL_SHININESS, 24);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_LIGHT1);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.125f, 0.157f, 0.188f, 1);

    compile_gear(SUN, (gear){SUN_TEETH, 0.4, 1});
    compile_gear(PLANET, (gear){PLANET_TEETH, 0.26, 1});
    compile_gear(RING, (gear){RING_TEETH, MODULE * RING_TEETH / 2 + 0.45, -1});
    compile_carrier();
}

static void draw_part(GLuint list, double orbit_degrees, double distance, double spin_degrees)
{
    glPushMatrix();
    glRotated(orbit_degrees, 0, 0, 1);
    glTranslated(distance, 0, 0);
    glRotated(spin_degrees, 0, 0, 1);
    glCallList(list);
    glPopMatrix();
}

/* The ring stands still, so each planet rolls round the inside of it, and drives the sun. */
static void display(void)
{
    double carrier = fmod(seconds * CARRIER_DEGREES_PER_SECOND, 360);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glPolygonMode(GL_FRONT_AND_BACK, wires ? GL_LINE : GL_FILL);
    glLoadIdentity();
    glTranslatef(0, 0.15f, -11.5f);
    glRotatef(pitch, 1, 0, 0);
    glRotatef(yaw, 0, 1, 0);

    glColor3f(0.95f, 0.66f, 0.16f);
    draw_part(SUN, carrier * (SUN_TEETH + RING_TEETH) / SUN_TEETH, 0, 180.0 / SUN_TEETH);
    glColor3f(0.16f, 0.62f, 0.88f);
    for (int i = 0; i < PLANETS; i++) {
        double orbit = carrier + 360.0 * i / PLANETS;
        draw_part(PLANET, orbit, ORBIT, -orbit * RING_TEETH / PLANET_TEETH);
    }
    glColor3f(0.82f, 0.25f, 0.2f);
    draw_part(RING, 0, 0, 0);
    glColor3f(0.62f, 0.65f, 0.7f);
    draw_part(CARRIER, carrier, 0, 0);
    glutSwapBuffers();
}

static void reshape(int width, int height)
{
    double unit = 0.3 / (width < height ? width : height);
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-unit * width, unit * width, -unit * height, unit * height, 1, 20);
    glMatrixMode(GL_MODELVIEW);
}

/* ---- Time and input ---- */

static void idle(void)
{
    static int last;
    int now = glutGet(GLUT_ELAPSED_TIME);
    if (!paused) {
        seconds += (now - last) / 1000.0;
        glutPostRedisplay();
    }
    last = now;
}

static void choose(int action)
{
    if (action == QUIT)
        exit(EXIT_SUCCESS);
    paused ^= action == PAUSE;
    wires ^= action == WIRES;
    glutPostRedisplay();
}

static void keyboard(unsigned char key, int x, int y)
{
    (void)x;
    (void)y;
    if (key == ' ' || key == 'w' || key == 27)
        choose(key == ' ' ? PAUSE : key == 'w' ? WIRES : QUIT);
}

static void turn(int right, int down)
{
    yaw += 0.4f * (float)right;
    pitch += 0.4f * (float)down;
    glutPostRedisplay();
}

static void special(int key, int x, int y)
{
    (void)x;
    (void)y;
    turn(10 * ((key == GLUT_KEY_RIGHT) - (key == GLUT_KEY_LEFT)),
         10 * ((key == GLUT_KEY_DOWN) - (key == GLUT_KEY_UP)));
}

static void follow(int x, int y)
{
    drag_x = x;
    drag_y = y;
}

static void drag(int x, int y)
{
    turn(x - drag_x, y - drag_y);
    follow(x, y);
}

int main(int count, char **words)
{
    glutInit(&count, words);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutCreateWindow("Gears");
    glutFullScreen();
    set_up();

    glutCreateMenu(choose);
    glutAddMenuEntry("Pause", PAUSE);
    glutAddMenuEntry("Wires", WIRES);
    glutAddMenuEntry("Quit", QUIT);
    glutAttachMenu(GLUT_RIGHT_BUTTON);

    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutIdleFunc(idle);
    glutKeyboardFunc(keyboard);
    glutSpecialFunc(special);
    glutPassiveMotionFunc(follow);
    glutMotionFunc(drag);
    glutMainLoop();
    return EXIT_SUCCESS;
}
