#include "demos/common/camera.h"

#define DEFAULT_FOV 60.0f
#define DEFAULT_ELEVATION 22.0f /* Degrees. */
#define FRAMING_MARGIN 1.03f
#define SAME_HEADING 0.9999f /* A camera that has turned further loses its own "up". */
#define STEEPEST_SINE 0.99f  /* Tilting stops short of the poles, where "up" has no meaning. */

#define KEY_TURN 1.8f   /* Radians a second. */
#define KEY_ZOOM 30.0f  /* Notches a second. */
#define WALK_SPEED 0.6f /* Of the distance to the target, a second. */
#define DRAG_TURN 3.6f  /* Radians for the height of the picture. */
#define NOTCH_ZOOM 0.125f
#define NOTCH_WALK 0.04f
#define MOST_ZOOM 10.0f

static const tsr_vec3 up = {0, 1, 0};

static bool is_zero(tsr_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static float distance_between(tsr_vec3 a, tsr_vec3 b)
{
    return tsr_vec3_length(tsr_vec3_sub(a, b));
}

static tsr_vec3 heading_of(const camera *view)
{
    return tsr_vec3_normalize(tsr_vec3_sub(view->target, view->eye));
}

/* Turns anticlockwise seen from above, then tilts upwards. */
static tsr_vec3 swing(tsr_vec3 v, float yaw, float pitch)
{
    float sine = tsr_sin(yaw), cosine = tsr_cos(yaw);
    v = (tsr_vec3){v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
    if (pitch == 0)
        return v;

    float level = tsr_vec3_length((tsr_vec3){v.x, 0, v.z});
    tsr_vec3 heading = level > 0 ? (tsr_vec3){v.x / level, 0, v.z / level} : (tsr_vec3){0, 0, 1};
    float new_level = level * tsr_cos(pitch) - v.y * tsr_sin(pitch);
    tsr_vec3 tilted = tsr_vec3_scale(heading, MAX(new_level, 0.01f * tsr_vec3_length(v)));
    tilted.y = v.y * tsr_cos(pitch) + level * tsr_sin(pitch);
    return tilted;
}

/* From the centre of a box to an eye that sees all of it, at any point of the orbit. */
static tsr_vec3 framing_offset(tsr_vec3 half_size, float fov, float aspect)
{
    float slope = tsr_sin(tsr_radians(fov / 2)) / tsr_cos(tsr_radians(fov / 2)) / FRAMING_MARGIN;
    tsr_vec3 back = swing((tsr_vec3){0, 0, 1}, 0, tsr_radians(DEFAULT_ELEVATION));
    tsr_vec3 above = {0, back.z, -back.y};
    float distance = 0;

    /* The box's corners sweep two circles. Each point on them asks for some distance. */
    for (int degrees = 0; degrees < 360; degrees += 5) {
        for (int side = -1; side <= 1; side += 2) {
            tsr_vec3 corner = swing(half_size, tsr_radians((float)degrees), 0);
            corner.y *= (float)side;
            float across = __builtin_fabsf(corner.x) / aspect;
            float height = __builtin_fabsf(tsr_vec3_dot(corner, above));
            distance = MAX(distance, tsr_vec3_dot(corner, back) + MAX(across, height) / slope);
        }
    }
    return tsr_vec3_scale(back, MAX(distance, FRAMING_MARGIN * tsr_vec3_length(half_size)));
}

static tsr_vec3 in_world(const double point[3], const double origin[3])
{
    return (tsr_vec3){(float)(point[0] - origin[0]), (float)(point[1] - origin[1]),
                      (float)(point[2] - origin[2])};
}

/* Holds the sphere round the scene, with the near plane as far out as is safe, for depth's sake. */
static void fit_clip_planes(camera *view, tsr_vec3 centre, float radius)
{
    float distance = distance_between(view->eye, centre);
    if (view->far == 0)
        view->far = MAX(1.02f * (distance + radius), 2 * view->near);
    if (view->near == 0 || view->near >= view->far) {
        float inside = CLAMP(distance_between(view->eye, view->target) / 16, view->far / 65536,
                             view->far / 1024);
        view->near = CLAMP(0.9f * (distance - radius), inside, view->far / 2);
    }
}

camera camera_place(const camera_subject *subject, const scene_options *options,
                    const camera_moves *moves, double turn, float aspect)
{
    tsr_vec3 half_size =
        tsr_vec3_scale(tsr_vec3_sub(subject->bounds.max, subject->bounds.min), 0.5f);
    tsr_vec3 centre = tsr_vec3_add(subject->bounds.min, half_size);
    if (is_zero(half_size))
        half_size = (tsr_vec3){1, 1, 1};

    camera view = subject->home;
    view.fov = option_is_set(options->fov) ? (float)options->fov
               : view.fov                  ? view.fov
                                           : DEFAULT_FOV;
    if (is_zero(view.eye) && is_zero(view.target)) {
        view.target = centre;
        view.eye = tsr_vec3_add(centre, framing_offset(half_size, view.fov, aspect));
    }
    if (option_is_set(options->eye[0]))
        view.eye = in_world(options->eye, subject->origin);
    if (option_is_set(options->target[0]))
        view.target = in_world(options->target, subject->origin);
    if (is_zero(tsr_vec3_sub(view.eye, view.target)))
        view.target.z -= tsr_vec3_length(half_size);

    view.eye = tsr_vec3_add(view.eye, moves->pan);
    view.target = tsr_vec3_add(view.target, moves->pan);
    if (moves->walking) {
        view.eye = moves->eye;
        view.target = moves->target;
    } else if (turn != 0 || moves->yaw != 0 || moves->pitch != 0 || moves->zoom != 0) {
        turn -= 360 * (double)(int64_t)(turn / 360);
        tsr_vec3 offset = swing(tsr_vec3_sub(view.eye, view.target),
                                tsr_radians((float)turn) + moves->yaw, moves->pitch);
        view.eye = tsr_vec3_add(view.target, tsr_vec3_scale(offset, tsr_exp2(-moves->zoom)));
    }
    if (tsr_vec3_dot(heading_of(&view), heading_of(&subject->home)) < SAME_HEADING)
        view.up = (tsr_vec3){0, 0, 0};

    if (option_is_set(options->near)) {
        view.near = (float)options->near;
        view.far = view.far > view.near ? view.far : 0;
    }
    if (option_is_set(options->far))
        view.far = (float)options->far;
    if (!is_zero(subject->beyond.min) || !is_zero(subject->beyond.max)) {
        const tsr_bounds seen = tsr_bounds_join(subject->bounds, subject->beyond);
        half_size = tsr_vec3_scale(tsr_vec3_sub(seen.max, seen.min), 0.5f);
        centre = tsr_vec3_add(seen.min, half_size);
    }
    fit_clip_planes(&view, centre, tsr_vec3_length(half_size));
    return view;
}

static void print_point(text *out, const char *name, tsr_vec3 point, const double origin[3],
                        int digits)
{
    text_add(out, "%s=%.*g,%.*g,%.*g ", name, digits, point.x + origin[0], digits,
             point.y + origin[1], digits, point.z + origin[2]);
}

void camera_print(const camera *view, const double origin[3], int digits, text *out)
{
    /* Far from the origin, the first digits say nothing about the view. */
    double remoteness = 0;
    for (int i = 0; i < 3; i++)
        remoteness += __builtin_fabs(origin[i]);
    remoteness += tsr_vec3_length(view->target);
    int point_digits = digits;
    double reach = 10 * distance_between(view->eye, view->target);
    for (; reach < remoteness && point_digits < 17; point_digits++)
        reach *= 10;
    print_point(out, "eye", view->eye, origin, point_digits);
    print_point(out, "target", view->target, origin, point_digits);
    text_add(out, "fov=%.*g", digits, view->fov);
}

/* ---- The viewer's moves ---- */

static void turn_by(camera_moves *moves, const camera *view, float yaw, float pitch)
{
    /* A slow frame makes a long step. It is cut down until it stops short of the pole. */
    tsr_vec3 back = tsr_vec3_normalize(tsr_vec3_sub(view->eye, view->target));
    float side = pitch > 0 ? 1 : -1;
    for (int i = 0; i < 8 && side * tsr_vec3_normalize(swing(back, 0, pitch)).y > STEEPEST_SINE;
         i++)
        pitch = i < 7 ? pitch / 2 : 0;

    if (moves->walking) {
        tsr_vec3 ahead = tsr_vec3_sub(moves->target, moves->eye);
        moves->target = tsr_vec3_add(moves->eye, swing(ahead, yaw, -pitch));
    } else {
        moves->yaw += yaw;
        moves->pitch += pitch;
    }
}

static void shift(camera_moves *moves, tsr_vec3 step)
{
    if (moves->walking) {
        moves->eye = tsr_vec3_add(moves->eye, step);
        moves->target = tsr_vec3_add(moves->target, step);
    } else {
        moves->pan = tsr_vec3_add(moves->pan, step);
    }
}

/* `step` is right, up and forward, in distances to the target. */
static void walk(camera_moves *moves, const camera *view, tsr_vec3 step)
{
    if (!moves->walking)
        *moves = (camera_moves){.walking = true, .eye = view->eye, .target = view->target};

    tsr_vec3 ahead = tsr_vec3_sub(moves->target, moves->eye);
    tsr_vec3 aside = tsr_vec3_scale(tsr_vec3_normalize(tsr_vec3_cross(ahead, up)), step.x);
    aside.y = step.y;
    shift(moves, tsr_vec3_add(tsr_vec3_scale(aside, tsr_vec3_length(ahead)),
                              tsr_vec3_scale(ahead, step.z)));
}

void camera_zoom(camera_moves *moves, const camera *view, float notches)
{
    if (moves->walking)
        walk(moves, view, (tsr_vec3){0, 0, notches * NOTCH_WALK});
    else
        moves->zoom = CLAMP(moves->zoom + notches * NOTCH_ZOOM, -MOST_ZOOM, MOST_ZOOM);
}

void camera_turn(camera_moves *moves, const camera *view, float right, float down)
{
    turn_by(moves, view, -DRAG_TURN * right, DRAG_TURN * down);
}

/* Whatever is as far away as the target stays under the pointer. */
void camera_pan(camera_moves *moves, const camera *view, float right, float down)
{
    float height = 2 * distance_between(view->eye, view->target) * camera_slope(view);
    const tsr_mat4 axes = camera_view(view);
    tsr_vec3 across = {axes.m[0], axes.m[4], axes.m[8]}, above = {axes.m[1], axes.m[5], axes.m[9]};
    shift(moves, tsr_vec3_add(tsr_vec3_scale(across, -right * height),
                              tsr_vec3_scale(above, down * height)));
}

static float key_axis(int key, int negative, int positive)
{
    return (float)((key == positive) - (key == negative));
}

bool camera_steer(camera_moves *moves, const camera *view, int key, float seconds)
{
    float yaw = key_axis(key, TSR_KEY_LEFT, TSR_KEY_RIGHT),
          pitch = key_axis(key, TSR_KEY_DOWN, TSR_KEY_UP);
    float zoom = key_axis(key == '=' ? '+' : key, '-', '+');
    tsr_vec3 step = {key_axis(key, 'a', 'd'), key_axis(key, TSR_KEY_PAGE_DOWN, TSR_KEY_PAGE_UP),
                     key_axis(key, 's', 'w')};

    /* The arrows carry an orbiting eye their way, and point a walking one their way. */
    float turn = (moves->walking ? -KEY_TURN : KEY_TURN) * seconds;
    if (yaw != 0 || pitch != 0)
        turn_by(moves, view, turn * yaw, turn * pitch);
    else if (zoom != 0)
        camera_zoom(moves, view, zoom * KEY_ZOOM * seconds);
    else if (!is_zero(step))
        walk(moves, view, tsr_vec3_scale(step, WALK_SPEED * seconds));
    else
        return false;
    return true;
}

/* ---- Matrices ---- */

float camera_slope(const camera *view)
{
    const float half_fov = tsr_radians(view->fov / 2);
    return view->flat_slope ? view->flat_slope : tsr_sin(half_fov) / tsr_cos(half_fov);
}

tsr_mat4 camera_view(const camera *view)
{
    if (!is_zero(tsr_vec3_cross(view->up, tsr_vec3_sub(view->eye, view->target))))
        return tsr_mat4_look_at(view->eye, view->target, view->up);

    /* Looking straight down, the top of the picture is the back of the scene. */
    bool vertical = view->eye.x == view->target.x && view->eye.z == view->target.z;
    tsr_vec3 behind = {0, 0, view->eye.y > view->target.y ? -1 : 1};
    return tsr_mat4_look_at(view->eye, view->target, vertical ? behind : up);
}

tsr_mat4 camera_view_projection(const camera *view, float aspect)
{
    const float top = view->flat_slope * distance_between(view->eye, view->target);
    const tsr_mat4 projection =
        top ? tsr_mat4_orthographic(-top * aspect, top * aspect, -top, top, view->near, view->far)
            : tsr_mat4_perspective(tsr_radians(view->fov), aspect, view->near, view->far);
    return tsr_mat4_multiply(projection, camera_view(view));
}
