/* The screen, keyboard and mouse, as an SDL2 window. */
#include <SDL.h>

#include "arch/host/host.h"
#include "core/fail.h"

#define LONGEST_WAIT_MILLISECONDS 1000

static SDL_Window *window;
static SDL_Surface *frame; /* The window's own surface comes and goes as it is resized. */

tsr_surface host_open_window(uint32_t width, uint32_t height)
{
    if (SDL_Init(SDL_INIT_VIDEO))
        fail("cannot open a window: %s", SDL_GetError());
    if (!SDL_getenv("SDL_VIDEODRIVER") && !SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen"))
        fail("cannot open a window: there is no display. `tessera render` draws to a file.");

    window = SDL_CreateWindow("Tessera", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                              (int)width, (int)height, SDL_WINDOW_RESIZABLE);
    frame = SDL_CreateRGBSurfaceWithFormat(0, (int)width, (int)height, 32, SDL_PIXELFORMAT_RGB888);
    if (!window || !frame)
        fail("cannot open a window: %s", SDL_GetError());
    return (tsr_surface){frame->pixels, width, height, .pitch = (size_t)frame->pitch};
}

/* The part of the window that the frame fills, keeping its shape. */
static SDL_Rect frame_in_window(void)
{
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    SDL_Rect fit = {.w = SDL_clamp(height * frame->w / frame->h, 1, width),
                    .h = SDL_clamp(width * frame->h / frame->w, 1, height)};
    fit.x = (width - fit.w) / 2;
    fit.y = (height - fit.h) / 2;
    return fit;
}

void platform_present(void)
{
    SDL_Surface *shown = window ? SDL_GetWindowSurface(window) : NULL;
    if (!shown)
        return;

    SDL_Rect fit = frame_in_window();
    if (fit.w < shown->w || fit.h < shown->h)
        SDL_FillRect(shown, NULL, 0);
    SDL_BlitScaled(frame, NULL, shown, &fit);
    SDL_UpdateWindowSurface(window);
}

static int translate_key(SDL_Keycode code)
{
    static const struct {
        SDL_Keycode code;
        int key;
    } named[] = {
        {SDLK_UP, TSR_KEY_UP},
        {SDLK_DOWN, TSR_KEY_DOWN},
        {SDLK_LEFT, TSR_KEY_LEFT},
        {SDLK_RIGHT, TSR_KEY_RIGHT},
        {SDLK_PAGEUP, TSR_KEY_PAGE_UP},
        {SDLK_PAGEDOWN, TSR_KEY_PAGE_DOWN},
        {SDLK_HOME, TSR_KEY_HOME},
        {SDLK_END, TSR_KEY_END},
        {SDLK_INSERT, TSR_KEY_INSERT},
        {SDLK_KP_PLUS, '+'},
        {SDLK_KP_MINUS, '-'},
        {SDLK_KP_ENTER, '\n'},
        {SDLK_RETURN, '\n'},
        {SDLK_LSHIFT, TSR_KEY_SHIFT},
        {SDLK_RSHIFT, TSR_KEY_SHIFT},
        {SDLK_LCTRL, TSR_KEY_CONTROL},
        {SDLK_RCTRL, TSR_KEY_CONTROL},
        {SDLK_LALT, TSR_KEY_ALT},
        {SDLK_RALT, TSR_KEY_ALT},
    };
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].code == code)
            return named[i].key;
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return TSR_KEY_F1 + code - SDLK_F1;
    return code <= SDLK_DELETE ? code : 0; /* Up to there, SDL's codes are lower-case ASCII. */
}

static int translate_button(uint8_t button)
{
    static const int buttons[] = {[SDL_BUTTON_LEFT] = TSR_BUTTON_LEFT,
                                  [SDL_BUTTON_MIDDLE] = TSR_BUTTON_MIDDLE,
                                  [SDL_BUTTON_RIGHT] = TSR_BUTTON_RIGHT};
    return button < COUNT_OF(buttons) ? buttons[button] : 0;
}

/* Both ends of the motion are scaled, so that small ones add up and are not rounded away. */
static tsr_input translate_motion(const SDL_MouseMotionEvent *motion)
{
    SDL_Rect fit = frame_in_window();
    int x = (motion->x - fit.x) * frame->w / fit.w, y = (motion->y - fit.y) * frame->h / fit.h;
    return (tsr_input){
        TSR_INPUT_MOVE,
        .x = SDL_clamp(x, 0, frame->w - 1),
        .y = SDL_clamp(y, 0, frame->h - 1),
        .dx = x - (motion->x - motion->xrel - fit.x) * frame->w / fit.w,
        .dy = y - (motion->y - motion->yrel - fit.y) * frame->h / fit.h,
    };
}

static bool translate(const SDL_Event *event, tsr_input *input)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *input = (tsr_input){event->key.state ? TSR_INPUT_PRESS : TSR_INPUT_RELEASE,
                             .key = translate_key(event->key.keysym.sym)};
        return input->key;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *input = (tsr_input){event->button.state ? TSR_INPUT_PRESS : TSR_INPUT_RELEASE,
                             .key = translate_button(event->button.button)};
        return input->key;
    case SDL_MOUSEMOTION:
        *input = translate_motion(&event->motion);
        return true;
    case SDL_MOUSEWHEEL:
        *input = (tsr_input){TSR_INPUT_WHEEL, .dy = event->wheel.y};
        return true;
    case SDL_QUIT:
        *input = (tsr_input){.kind = TSR_INPUT_QUIT};
        return true;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_EXPOSED ||
            event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
            platform_present();
        return false;
    default:
        return false;
    }
}

bool platform_poll(tsr_input *input)
{
    for (SDL_Event event; window && SDL_PollEvent(&event);)
        if (translate(&event, input))
            return true;
    return false;
}

void platform_idle_until(uint64_t deadline)
{
    uint64_t now = platform_nanoseconds();
    if (!window || deadline <= now)
        return;
    uint64_t milliseconds = (deadline - now) / 1000000 + 1;
    SDL_WaitEventTimeout(NULL, (int)SDL_min(milliseconds, LONGEST_WAIT_MILLISECONDS));
}
