/* A kernel that sends a report for each input. */
#include "core/base.h"
#include "core/input.h"
#include "core/report.h"

static void report_input(const tsr_input *input)
{
    static const char *const kinds[] = {"press", "release", "repeat", "move", "wheel", "quit"};
    report line;
    report_begin(&line, "input");
    report_text(&line, "kind", kinds[input->kind]);
    report_integer(&line, "key", input->key);
    report_integer(&line, "x", input->x);
    report_integer(&line, "y", input->y);
    report_number(&line, "dy", input->dy);
    report_end(&line);
}

void program_main(const char *command_line)
{
    (void)command_line;
    input_state state = {0};
    for (tsr_input input;;) {
        if (!input_next(&state, &input))
            platform_idle_until(platform_nanoseconds() + MILLISECOND);
        else if (input.kind != TSR_INPUT_REPEAT)
            report_input(&input);
    }
}
