#include "core/app/usage.h"

static void report_printed(report *line, const char *name, const option *entry,
                           void (*print)(const option *entry, text *out))
{
    char buffer[1024];
    text words = text_in(buffer, sizeof buffer);
    print(entry, &words);
    report_text(line, name, buffer);
}

static void report_option(const option *entry)
{
    const char *meaning = entry->meaning ? entry->meaning : entry->help;
    report line;
    report_begin(&line, "option");
    report_text(&line, "name", entry->name);
    report_printed(&line, "allowed", entry, option_print_allowed);
    report_printed(&line, "value", entry, option_print);
    report_text(&line, "meaning", meaning ? meaning : "");
    report_end(&line);
}

void usage_report(const app_client *subject)
{
    report line;
    report_begin(&line, "demo");
    report_text(&line, "defaults", subject->defaults ? subject->defaults : "");
    report_flag(&line, "effects", subject->has_effects);
    report_end(&line);

    for (const option *entry = subject->options; entry && entry->name; entry++)
        if (!entry->internal)
            report_option(entry);
}
