#include "demos/common/timeline.h"

static const struct {
    const char *name;
    uint32_t color;
} stages[] = {
    [TSR_STAGE_GEOMETRY] = {"geometry", HUD_WARNING},
    [TSR_STAGE_TILE] = {"tiles", HUD_ACCENT},
    [TSR_STAGE_CLEAR] = {"clearing", HUD_GOOD},
};

/* With more CPUs than rows of pixels, neighbours share a lane. */
static tsr_rect lane_of(tsr_rect chart, int32_t cpu, int32_t cpus)
{
    int32_t pitch = chart.height / cpus;
    return (tsr_rect){chart.x, chart.y + cpu * chart.height / cpus, chart.width,
                      MAX(pitch - (pitch + 2) / 5, 1)};
}

static void draw_event(const hud *display, tsr_rect lane, const demo_trace *trace,
                       const tsr_event *work)
{
    uint64_t duration = MAX(trace->end - trace->start, 1);
    int32_t left = (int32_t)((work->start - trace->start) * lane.width / duration);
    int32_t width = (int32_t)((work->end - trace->start) * lane.width / duration) - left;
    tsr_rect bar = {lane.x + left, lane.y, width > 2 ? width - 1 : MAX(width, 1), lane.height};
    tsr_fill_rect(&display->surface, tsr_rect_intersect(bar, lane),
                  work->overflowed ? HUD_BAD : stages[work->stage].color);
}

void timeline_draw(const demo_trace *trace, hud *display)
{
    int32_t cpus = (int32_t)jobs_cpu_limit();
    int32_t column = display->column, row = display->row;
    int32_t lanes_height = MIN(cpus * row, MAX(display->free.height / 3, row));
    tsr_rect panel = {display->free.x, 0, display->free.width, lanes_height + row + 3 * column / 2};
    panel.y = hud_take_bottom(display, panel.height);
    hud_panel(display, panel);

    bool named = lanes_height == cpus * row;
    int32_t indent = named ? 10 * column : column, top = panel.y + column / 2;
    tsr_rect chart = {panel.x + indent, top + row + column / 2, panel.width - indent - column,
                      lanes_height};
    if (chart.width <= 0)
        return;

    int32_t x = chart.x;
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        x +=
            2 * column + hud_text(display, x, top, HUD_LEFT, stages[i].color, "%s", stages[i].name);
    hud_text(display, x, top, HUD_LEFT, HUD_BAD, "overflowed");
    hud_text(display, chart.x + chart.width, top, HUD_RIGHT, HUD_DIM,
             "the last frame, 0 to %.2f ms", (double)(trace->end - trace->start) / MILLISECOND);

    for (int32_t cpu = 0; cpu < cpus; cpu++) {
        tsr_rect lane = lane_of(chart, cpu, cpus);
        tsr_fill_rect(&display->surface, lane, HUD_TRACK);
        if (named)
            hud_text(display, panel.x + column, lane.y - display->scale, HUD_LEFT,
                     hud_cpu_color(cpu), "%s", hud_cpu_name(cpu).digits);
    }
    for (const demo_event *e = trace->events; e < trace->events + trace->event_count; e++)
        if (e->cpu < (uint32_t)cpus)
            draw_event(display, lane_of(chart, (int32_t)e->cpu, cpus), trace, &e->work);
}
