/* A kernel that commits the fault that `fault=` names, on the CPU that `cpu=` names. */
#include "core/option_parser.h"
#include "core/report.h"

#include <stdatomic.h>
#include <tessera/canvas.h>

/* The compiler must not see what these hold. */
static volatile int zero, sink;
static int *volatile nowhere;

static void divide_by_zero(void)
{
    sink = sink / zero;
}

static void follow_null(void)
{
    sink = *nowhere;
}

static void write_to_code(void)
{
    *(volatile char *)write_to_code = 0;
}

static void run_data(void)
{
    static unsigned char return_instruction[] = {0xc3};
    ((void (*)(void))return_instruction)();
}

/* Each frame is larger than the guard page, which it must not step over. */
static void overflow_stack(void)
{
    volatile char frame[20000];
    frame[0] = 0;
    if (!zero)
        overflow_stack();
    sink += frame[0];
}

static void run_invalid_opcode(void)
{
    __builtin_trap();
}

static void (*const faults[])(void) = {
    divide_by_zero, follow_null, write_to_code, run_data, overflow_stack, run_invalid_opcode,
};

static uint32_t fault, culprit;
static bool everyone;
static atomic_uint painting;
static uint32_t cpu_count;

/* The others paint over the top of the screen, so a message there shows that they stopped. */
static _Noreturn void misbehave(uint32_t cpu)
{
    const platform_machine *machine = platform_describe();
    painting++;
    for (;;) {
        tsr_fill_rect(&machine->screen, (tsr_rect){0, 0, machine->screen.width, 8}, 0xff00ff00);
        if ((everyone || cpu == culprit) && painting == cpu_count)
            faults[fault]();
    }
}

void program_main(const char *command_line)
{
    const option table[] = {
        {.name = "fault",
         .kind = OPTION_CHOICE,
         .value = &fault,
         .choices = "divide null write-code run-data stack opcode"},
        {.name = "cpu", .kind = OPTION_INTEGER, .value = &culprit, .max = PLATFORM_MAX_CPUS},
        {.name = "everyone", .kind = OPTION_SWITCH, .value = &everyone},
        {0},
    };
    char ignored[1]; /* The menu adds options that mean nothing here. */
    text errors = text_in(ignored, sizeof ignored);
    option_parse((const option *const[]){table, NULL}, command_line, &errors);

    cpu_count = platform_describe()->cpus_found;
    platform_prepare_screen(true);
    platform_start_cpus(cpu_count, misbehave);

    report line;
    report_begin(&line, "started");
    report_integer(&line, "function", (uintptr_t)faults[fault]);
    report_end(&line);
    misbehave(0);
}
