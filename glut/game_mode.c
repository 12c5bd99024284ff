/* Game mode is a window that covers the screen. GRUB chose the video mode, and it stays. */
#include <GL/freeglut.h>

#include <tessera/app.h>

#include "glut/lifetime.h"
#include "glut/window.h"

#define PIXEL_BITS 32
#define REFRESH_RATE 60

static int game_window;

/* Every mode is matched by the only one that there is. */
void glutGameModeString(const char *string)
{
    (void)string;
}

int glutEnterGameMode(void)
{
    glutLeaveGameMode();
    game_window = lifetime_open(true);
    return game_window;
}

void glutLeaveGameMode(void)
{
    glutDestroyWindow(game_window);
}

int glutGameModeGet(GLenum query)
{
    switch (query) {
    case GLUT_GAME_MODE_ACTIVE:
        return window_find(game_window) != NULL;
    case GLUT_GAME_MODE_POSSIBLE:
        return true;
    case GLUT_GAME_MODE_WIDTH:
        return (int)tsr_app_describe().width;
    case GLUT_GAME_MODE_HEIGHT:
        return (int)tsr_app_describe().height;
    case GLUT_GAME_MODE_PIXEL_DEPTH:
        return PIXEL_BITS;
    case GLUT_GAME_MODE_REFRESH_RATE:
        return REFRESH_RATE;
    case GLUT_GAME_MODE_DISPLAY_CHANGED:
        return false;
    default:
        return -1;
    }
}
