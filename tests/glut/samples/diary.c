/*
 * Prints each callback that it gets, after the current window's number. Its window is red and
 * 200x100. The variable DO holds letters, each of which does something before the main loop, and a
 * typed digit does what it would do there.
 */
#include <GL/freeglut.h>
#include <stdio.h>
#include <stdlib.h>

#define SAY(format, ...) printf("%d " format "\n", glutGetWindow(), ##__VA_ARGS__)

static void act(char letter);

static void paint(void)
{
    int window = glutGetWindow();
    glClearColor(window == 1, window == 2, window > 2, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glutSwapBuffers();
}

static void display(void)
{
    SAY("display %d", glutGet(GLUT_ELAPSED_TIME));
    paint();
}

/* It never clears, and adds ten white columns in each frame. */
static void display_more(void)
{
    static int count;
    glRectf(-1 + 0.1f * count, -1, -0.9f + 0.1f * count, 1);
    count++;
    glFlush();
}

static void display_and_clear(void)
{
    paint();
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void display_and_exit(void)
{
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glutDestroyWindow(glutGetWindow());
    exit(EXIT_SUCCESS);
}

static void reshape(int width, int height)
{
    SAY("reshape %d %d", width, height);
    glViewport(0, 0, width, height);
}

static void visibility(int state)
{
    SAY("visible %d", state == GLUT_VISIBLE);
}

static void closing(void)
{
    SAY("close");
}

static void keyboard(unsigned char key, int x, int y)
{
    SAY("key %d %d at %d %d", key, glutGetModifiers(), x, y);
    if (key >= '0' && key <= '9')
        act((char)key);
}

static void keyboard_up(unsigned char key, int x, int y)
{
    SAY("key-up %d at %d %d", key, x, y);
}

static void special(int key, int x, int y)
{
    SAY("special %d at %d %d", key, x, y);
}

static void special_up(int key, int x, int y)
{
    SAY("special-up %d at %d %d", key, x, y);
}

static void mouse(int button, int state, int x, int y)
{
    SAY("button %d %s at %d %d", button, state == GLUT_DOWN ? "down" : "up", x, y);
}

static void motion(int x, int y)
{
    SAY("drag %d %d", x, y);
}

static void passive_motion(int x, int y)
{
    SAY("move %d %d", x, y);
}

static void entry(int state)
{
    SAY("%s", state == GLUT_ENTERED ? "enter" : "leave");
}

static void idle(void)
{
    SAY("idle %d", glutGet(GLUT_ELAPSED_TIME));
}

static void timer(int value)
{
    SAY("timer %d %d", value, glutGet(GLUT_ELAPSED_TIME));
    if (value == 0)
        glutTimerFunc(0, timer, 0);
}

static void choose(int value)
{
    SAY("chose %d of menu %d", value, glutGetMenu());
}

static void menu_status(int state, int x, int y)
{
    SAY("menu %s at %d %d", state == GLUT_MENU_IN_USE ? "opens" : "closes", x, y);
}

static void listen(void)
{
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutVisibilityFunc(visibility);
    glutCloseFunc(closing);
    glutKeyboardFunc(keyboard);
    glutKeyboardUpFunc(keyboard_up);
    glutSpecialFunc(special);
    glutSpecialUpFunc(special_up);
    glutMouseFunc(mouse);
    glutMotionFunc(motion);
    glutPassiveMotionFunc(passive_motion);
    glutEntryFunc(entry);
}

static void make_menus(void)
{
    int inner = glutCreateMenu(choose);
    glutAddMenuEntry("inner", 30);
    glutCreateMenu(choose);
    glutAddMenuEntry("gone", 0);
    glutAddMenuEntry("first", 10);
    glutAddMenuEntry("changed", 0);
    glutAddSubMenu("more", inner);
    glutChangeToMenuEntry(3, "second", 20);
    glutRemoveMenuItem(1);
    glutAttachMenu(GLUT_RIGHT_BUTTON);
    glutMenuStatusFunc(menu_status);
}

static void try_display_strings(void)
{
    static const char *const strings[] = {"rgb double depth>=16 stencil~2 samples", "alpha<=8 acc",
                                          "depth>24", "index", "samples>=2"};
    for (int i = 0; i < 5; i++) {
        glutInitDisplayString(strings[i]);
        int possible = glutGet(GLUT_DISPLAY_MODE_POSSIBLE);
        SAY("string %d", possible ? glutGet(GLUT_INIT_DISPLAY_MODE) : -1);
    }
}

static void ask(void)
{
    SAY("ask size %d %d", glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT));
    SAY("ask family %d %d", glutGet(GLUT_WINDOW_PARENT), glutGet(GLUT_WINDOW_NUM_CHILDREN));
    SAY("ask buffers %d %d %d", glutGet(GLUT_WINDOW_DOUBLEBUFFER), glutGet(GLUT_WINDOW_DEPTH_SIZE),
        glutGet(GLUT_WINDOW_STENCIL_SIZE));
    SAY("ask absent %d %d", glutLayerGet(GLUT_OVERLAY_POSSIBLE), glutDeviceGet(GLUT_HAS_SPACEBALL));
    SAY("ask extensions %d %d", glutExtensionSupported("GL_ARB_multitexture"),
        glutExtensionSupported("GL_ARB_multi"));
    SAY("ask functions %d %d", glutGetProcAddress("glClear") == (GLUTproc)glClear,
        glutGetProcAddress("glNothing") != NULL);
}

static void act_on_windows(char letter)
{
    switch (letter) {
    case 's':
        glutCreateSubWindow(1, 150, 20, 100, 30); /* Half of it is outside. */
        listen();
        break;
    case 'w':
        glutCreateWindow("another");
        listen();
        break;
    case 'g':
        glutEnterGameMode();
        listen();
        break;
    case 'b':
        glutInitWindowSize(1600, 400);
        glutDestroyWindow(1);
        act('w');
        break;
    case '1':
        glutReshapeWindow(120, 60);
        break;
    case '2':
        glutHideWindow();
        break;
    case '3':
        glutDestroyWindow(glutGetWindow());
        break;
    case '4':
        glutFullScreen();
        break;
    default:
        break;
    }
}

static void act(char letter)
{
    switch (letter) {
    case 'i':
        glutIdleFunc(idle);
        break;
    case 't':
        glutTimerFunc(40, timer, 40);
        glutTimerFunc(20, timer, 20);
        glutTimerFunc(0, timer, 0);
        break;
    case 'm':
        make_menus();
        break;
    case 'a':
        glutDisplayFunc(display_more);
        break;
    case 'c':
        glutDisplayFunc(display_and_clear);
        break;
    case 'x':
        glutDisplayFunc(display_and_exit);
        break;
    case 'n':
        glutIgnoreKeyRepeat(1);
        break;
    case 'r':
        glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
        break;
    case 'q':
        ask();
        break;
    case 'd':
        try_display_strings();
        break;
    case 'o':
        glutEstablishOverlay();
        break;
    case 'p':
        glutInitDisplayMode(GLUT_INDEX);
        break;
    case 'e':
        for (;;)
            glutMainLoopEvent();
    case '5':
        glutLeaveMainLoop();
        break;
    case '6':
        glutPostRedisplay();
        break;
    case '7':
        glutSetCursor(GLUT_CURSOR_NONE);
        glutWarpPointer(100, 50);
        break;
    case '8':
        glClear(GL_COLOR_BUFFER_BIT); /* As for picking by colour: it is never swapped. */
        break;
    default:
        act_on_windows(letter);
    }
}

int main(int count, char **words)
{
    const char *letters = getenv("DO");
    if (!letters)
        letters = "m"; /* A kernel has no variables. */
    glutInit(&count, words);
    glutInitDisplayMode(letters[0] == 'a' ? GLUT_SINGLE : GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(200, 100);
    glutInitWindowPosition(30, 40);
    act('w');
    while (*letters)
        act(*letters++);
    glutMainLoop();
    SAY("returned");
    return 0;
}
