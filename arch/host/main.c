/*
 * A demo as a process. Its arguments are the kernel's command line, plus model=FILE.tsm,
 * out=FILE.png and window=on. Reports go to standard output and messages to standard error.
 */
#include <cpuid.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arch/host/host.h"
#include "core/memory.h"
#include "core/report.h"
#include "core/scene_options.h"

#define CPUID_FEATURES 1
#define CPUID_HYPERVISOR_ECX (1u << 31)
#define CPUID_BRAND_STRING 0x80000002u

static platform_machine machine = {.apic = "none"};
static const char *png_path;
static char *command_line;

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

static void load_model(const char *path)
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

static const char *after(const char *prefix, const char *word)
{
    return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

int main(int count, char **words)
{
    size_t capacity = 1;
    for (int i = 1; i < count; i++)
        capacity += strlen(words[i]) + 1;
    command_line = memory_allocate(capacity);
    text line = text_in(command_line, capacity);

    for (int i = 1; i < count; i++) {
        const char *word = words[i];
        if (after("model=", word)) {
            load_model(after("model=", word));
        } else if (after("out=", word)) {
            png_path = after("out=", word);
        } else if (strcmp(word, "window=on") == 0 || strcmp(word, "window=off") == 0) {
            machine.has_keyboard = strcmp(word, "window=on") == 0;
        } else if (strpbrk(word, " \t\n\v\f\r")) {
            fail_set_exit(EXIT_USAGE);
            fail("bad option '%s': it must be one name=value word, without spaces", word);
        } else {
            text_add(&line, "%s ", word);
        }
    }
    describe_processor();
    program_main(command_line);
}

const platform_machine *platform_describe(void)
{
    return &machine;
}

void platform_prepare_screen(bool write_combining)
{
    (void)write_combining;
    if (!machine.has_keyboard)
        return;

    /* Like a boot loader, take the size from the command line. The program checks the rest. */
    scene_options options = scene_options_default(true);
    char ignored[1];
    text error = text_in(ignored, sizeof ignored);
    scene_options_parse(&options, NULL, command_line, &error);
    machine.screen = host_open_window(options.size[0], options.size[1]);
    machine.screen_bits = 32;
}

void platform_finish(platform_exit how, const tsr_surface *picture)
{
    (void)how;
    if (png_path && picture)
        host_save_png(png_path, picture);
    if (ferror(stdout))
        fail("cannot write the report to standard output");
    exit(EXIT_SUCCESS);
}
