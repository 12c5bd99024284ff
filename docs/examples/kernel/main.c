/* Spins the cube on four CPUs. The serial port gets each frame's hash, and who has drawn so far. */
#include <stdatomic.h>

#include "../cube.h"
#include "kernel.h"

#define SERIAL_PORT 0x3f8
#define TAG_END 0
#define TAG_FRAMEBUFFER 8

static tsr_task *wrapped_task;
static atomic_uint drawing_cpus; /* A bit for each APIC id. */

static void sign_and_run(void *argument, uint32_t index)
{
    drawing_cpus |= 1U << apic_id() % 32;
    wrapped_task(argument, index);
}

/* Only the report needs this. The renderer could be given parallel_for itself. */
static void signed_parallel_for(void *context, tsr_task *task, void *argument, uint32_t count)
{
    wrapped_task = task;
    parallel_for(context, sign_and_run, argument, count);
}

static void print(const char *text)
{
    while (*text)
        out_byte(SERIAL_PORT, (uint8_t)*text++);
}

static void print_hex(const char *label, uint32_t value)
{
    print(label);
    for (int shift = 28; shift >= 0; shift -= 4)
        out_byte(SERIAL_PORT, (uint8_t) "0123456789abcdef"[value >> shift & 15]);
}

/* With no 32-bit framebuffer the pixels are NULL, which the renderer reports. */
static tsr_surface find_screen(const uint32_t *information)
{
    for (const uint32_t *tag = information + 2; tag[0] != TAG_END; tag += (tag[1] + 7) / 8 * 2) {
        if (tag[0] == TAG_FRAMEBUFFER && (tag[7] & 0xff) == 32 && tag[3] == 0)
            return (tsr_surface){(void *)(uintptr_t)tag[2], tag[5], tag[6], .pitch = tag[4]};
    }
    return (tsr_surface){0};
}

void cpu_main(uint32_t cpu, const uint32_t *multiboot2_information)
{
    enable_vector_state();
    if (cpu > 0)
        work_forever();

    const tsr_surface screen = find_screen(multiboot2_information);
    start_other_cpus();
    for (uint32_t tick = 0;; tick++) {
        tsr_status status = draw_cube(screen.pixels, screen.width, screen.height, screen.pitch,
                                      tick, signed_parallel_for);
        if (status != TSR_OK) {
            print(tsr_status_text(status));
            __asm__ volatile("hlt");
        }
        print_hex("tick ", tick);
        print_hex(" hash ", tsr_surface_hash(&screen));
        print_hex(" cpus ", drawing_cpus);
        print("\r\n");
    }
}
