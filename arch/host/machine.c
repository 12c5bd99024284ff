/* What the process has in place of a machine: the processor, a model file, and perhaps a window. */
#include <cpuid.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "arch/host/host.h"
#include "core/fail.h"
#include "core/memory.h"
#include "core/scene_options.h"

#define CPUID_FEATURES 1
#define CPUID_HYPERVISOR_ECX (1u << 31)
#define CPUID_BRAND_STRING 0x80000002u

static platform_machine machine = {.apic = "none"};
static uint32_t window_size[2];

static void describe_processor(void)
{
    static uint32_t brand[3 * 4 + 1];
    for (size_t part = 0; part < 3; part++) {
        uint32_t *words = &brand[4 * part];
        __get_cpuid(CPUID_BRAND_STRING + (uint32_t)part, words, words + 1, words + 2, words + 3);
    }
    machine.cpu_name = (const char *)brand + strspn((const char *)brand, " ");

    uint32_t ignored, features = 0;
    __get_cpuid(CPUID_FEATURES, &ignored, &ignored, &features, &ignored);
    machine.has_hypervisor = features & CPUID_HYPERVISOR_ECX;
    machine.cpus_found = host_count_cpus();
}

void host_load_model(const char *path)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status))
        fail("cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        fail("cannot read %s: it is not a regular file", path);

    void *bytes = memory_allocate((size_t)status.st_size);
    machine.model = bytes;
    machine.model_size = fread(bytes, 1, (size_t)status.st_size, file);
    if (ferror(file) || fclose(file))
        fail("cannot read %s: %s", path, strerror(errno));
}

void host_init_machine(const char *command_line, bool with_window, bool saves_each_frame)
{
    describe_processor();
    machine.has_window = machine.has_keyboard = machine.has_mouse = with_window;
    machine.record = saves_each_frame ? host_save_numbered : NULL;

    /* Like a boot loader, take the size from the command line. The program checks the rest. */
    scene_options options = scene_options_preview(command_line);
    memcpy(window_size, options.size, sizeof window_size);
}

const platform_machine *platform_describe(void)
{
    return &machine;
}

void platform_prepare_screen(bool write_combining)
{
    (void)write_combining;
    if (!machine.has_window)
        return;
    machine.screen = host_open_window(window_size[0], window_size[1]);
    machine.screen_bits = 32;
}
