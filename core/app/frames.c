#include "core/app/frames.h"

#include "core/app/output.h"
#include "core/app/render.h"
#include "core/app/top_bar.h"

#define FRAME_RATE 60
#define MOST_INPUTS 256 /* In one frame. Any more wait for the next. */

results frames_totals;

static tsr_input inputs[MOST_INPUTS];
static uint64_t epoch;
static const tsr_surface *shown;
static bool reserved, in_frame, quit;

/* ---- Surfaces ---- */

static bool may_adapt(void)
{
    return (app.flags & TSR_APP_SCALES) && !app.options.frames;
}

/* A client redraws every pixel. Any other program may build on its last frame. */
static uint32_t scale_apart(void)
{
    if (app.options.hud && !app.client.decorate)
        return 100;
    return may_adapt() ? OUTPUT_LARGEST_REDUCED_SCALE : 0;
}

size_t frames_memory(void)
{
    return output_memory(app.width, app.height, scale_apart());
}

void frames_reserve(void)
{
    output_init(app.width, app.height, scale_apart());
    reserved = true;
}

void tsr_app_configure(uint32_t flags)
{
    uint32_t settled = reserved ? TSR_APP_SCALES : 0;
    app.flags = (app.flags & settled) | (flags & ~settled);
}

void frames_choose_target(void)
{
    app_quality old = app.quality;
    app.quality = adapt_quality(app.holds_quality ? &(adapter){0} : &app.adaptation);
    if (app.quality.scale != old.scale || app.quality.level != old.level)
        results_report_quality();
    app.settings = app_settings(&app.options, &app.quality);

    tsr_app_frame *frame = &app.frame;
    frame->target = output_target(app.quality.scale);
    frame->slow = !app.quality.effects;
    frame->pointer_x = ((float)app.input.x + 0.5f) * (float)frame->target.width / (float)app.width;
    frame->pointer_y =
        ((float)app.input.y + 0.5f) * (float)frame->target.height / (float)app.height;
}

/* ---- Ending a frame ---- */

/* The time since `*since`, which then becomes now. */
static uint64_t lap(uint64_t *since)
{
    uint64_t before = *since;
    *since = platform_nanoseconds();
    return *since - before;
}

static void draw_hud(const meters *readings)
{
    if (app.client.decorate) {
        app.client.decorate(shown, readings);
    } else if (app.options.hud) {
        hud display = hud_on(shown);
        top_bar_draw(&display, readings);
    }
}

static void end_frame(bool last)
{
    in_frame = false;
    render_end_trace();
    const meters *readings = meters_end_frame(app.paused);
    timing_add(&frames_totals.frame_times, app.trace.end - app.trace.start);
    frames_totals.bin_overflows += app.trace.stats.bin_overflows;

    uint64_t clock = platform_nanoseconds();
    if (last) {
        frames_totals.hash = tsr_surface_hash(&app.frame.target);
        frames_totals.hash_time = lap(&clock);
    }
    if (app.client.paint)
        app.client.paint();
    shown = output_enlarge(&app.frame.target);
    draw_hud(readings);
    frames_totals.hud_time += lap(&clock);

    const platform_machine *machine = platform_describe();
    bool draws_pointer = machine->bare_metal && !(app.flags & TSR_APP_HIDES_POINTER);
    output_present(draws_pointer ? &app.input : NULL);
    frames_totals.present_time += lap(&clock);
    if (machine->record)
        machine->record(shown);

    if (may_adapt() && !app.holds_quality && !app.paused)
        adapt_to_frame(&app.adaptation, clock - app.trace.start, app.height, machine->emulated);
    if (app.options.spans && app.options.frames)
        results_report_spans(&frames_totals);
}

const tsr_surface *frames_finish(void)
{
    if (in_frame)
        end_frame(true);
    return shown;
}

/* ---- Between frames ---- */

static bool asks_to_quit(const tsr_input *input)
{
    return input->kind == TSR_INPUT_QUIT ||
           (input->kind == TSR_INPUT_PRESS && input->key == TSR_KEY_ESCAPE &&
            !(app.flags & TSR_APP_TAKES_ESCAPE));
}

/* A run with frames=N hears nothing but the wish to leave, so that its pictures are its options'.
 */
static void take_inputs(void)
{
    static input_state ignored;
    bool live = !app.options.frames;
    uint32_t *count = &app.frame.input_count;
    while (*count < MOST_INPUTS && input_next(live ? &app.input : &ignored, &inputs[*count])) {
        bool leaving = asks_to_quit(&inputs[*count]);
        quit |= leaving;
        *count += live && !leaving;
    }
}

static void wait_for_next_frame(void)
{
    uint64_t due = epoch + ((app.tick + 1) * SECOND + FRAME_RATE - 1) / FRAME_RATE;
    app.frame.input_count = 0;
    take_inputs();
    if (app.options.frames || app.frames_begun == 0)
        return;
    for (; platform_nanoseconds() < due; take_inputs())
        platform_idle_until(due);

    /* With no frames there are no jobs, so every CPU halts. */
    for (; app.dormant && !app.frame.input_count && !quit; take_inputs())
        platform_idle_until(app.input.repeating ? app.input.next_repeat : UINT64_MAX);
}

static void begin_frame(void)
{
    tsr_app_frame *frame = &app.frame;
    frame->number = app.frames_begun++;
    if (frame->number == 0)
        epoch = platform_nanoseconds();
    uint64_t since = frame->number ? platform_nanoseconds() - epoch : 0;
    double time = app.options.frames ? (double)frame->number / FRAME_RATE : (double)since / SECOND;
    app.tick = app.options.frames ? frame->number : (uint32_t)(since * FRAME_RATE / SECOND);
    frame->elapsed = (float)(time - frame->time);
    frame->time = time;
    frame->inputs = inputs;

    frames_choose_target();
    render_start_trace();
    in_frame = true;
}

/* A wish to leave is met after one more frame, so that the last one is known to be so, and hashed.
 */
const tsr_app_frame *tsr_app_next(void)
{
    bool over = quit || (app.options.frames && app.frames_begun == app.options.frames);
    if (in_frame)
        end_frame(over);
    if (over)
        return NULL;
    if (!reserved) {
        if (!platform_describe()->bare_metal)
            platform_prepare_screen(app.options.write_combining);
        frames_reserve();
    }
    wait_for_next_frame();
    begin_frame();
    return &app.frame;
}

bool frames_were_quit(void)
{
    return quit;
}

bool tsr_app_held(int key)
{
    return key > 0 && key < TSR_KEY_COUNT && key_set_has(&app.input.held, key);
}

bool tsr_app_pressed(int key)
{
    for (uint32_t i = 0; i < app.frame.input_count; i++)
        if (inputs[i].kind == TSR_INPUT_PRESS && inputs[i].key == key)
            return true;
    return false;
}
