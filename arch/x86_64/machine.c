#include "machine.h"

#include "core/report.h"
#include "video.h"

platform_machine machine = {.bare_metal = true};
acpi_info machine_acpi;
_Atomic bool machine_had_nmi;

const platform_machine *platform_describe(void)
{
    return &machine;
}

void platform_prepare_screen(bool write_combining)
{
    if (!machine.screen.pixels)
        return;
    machine.screen = video_prepare(write_combining);
    machine.screen_flips = video_flips();
}

void platform_present(void)
{
    if (machine.screen.pixels)
        machine.screen = video_show();
}

void notice(const char *format, ...)
{
    static char latest[160];
    text message = text_in(latest, sizeof latest);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);

    report line;
    report_begin(&line, "notice");
    report_text(&line, "message", latest);
    report_end(&line);
    video_print(TONE_PLAIN, latest);
    machine.notice = latest;
}
