#include "demos/viewer/choice.h"

#include "core/fail.h"
#include "core/scan.h"

#define MOST_LISTED 12

static void print_one(const choice *list, uint32_t index, text *out)
{
    text_add(out, *list->name_of(index) ? "%u (%.40s)" : "%u", index, list->name_of(index));
}

static _Noreturn void refuse(const choice *list, const char *given)
{
    char buffer[MOST_LISTED * 56];
    text allowed = text_in(buffer, sizeof buffer);
    for (uint32_t i = 0; i < MIN(list->count, MOST_LISTED); i++) {
        text_add(&allowed, ", ");
        print_one(list, i, &allowed);
    }
    if (list->count > MOST_LISTED)
        text_add(&allowed, " and so on to %u", list->count - 1);
    if (!platform_describe()->bare_metal)
        fail_set_exit(EXIT_USAGE);
    fail("bad value '%.64s' for option %s; allowed: off%s", given, list->option,
         list->count ? buffer : ", as the model has none");
}

void choice_read(choice *list, const char *given)
{
    span rest = span_of(given);
    uint64_t number;
    if (!*given)
        return;
    list->chosen = TSR_AT_REST;
    if (span_equal(rest, span_of("off")))
        return;
    if (scan_integer(&rest, &number) && !span_length(rest) && number < list->count) {
        list->chosen = (uint32_t)number;
        return;
    }
    for (list->chosen = 0; list->chosen < list->count; list->chosen++) {
        if (span_equal(span_of(given), span_of(list->name_of(list->chosen))))
            return;
    }
    refuse(list, given);
}

void choice_step(choice *list)
{
    list->chosen = list->chosen + 1 == list->count ? TSR_AT_REST : list->chosen + 1;
}

void choice_print(const choice *list, text *out)
{
    if (list->chosen == TSR_AT_REST)
        text_add(out, "off");
    else
        print_one(list, list->chosen, out);
}
