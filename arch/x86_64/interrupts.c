#include "interrupts.h"

#include "lapic.h"
#include "machine.h"
#include "panic.h"
#include "vector_numbers.h"
#include "x86.h"

enum {
    PIC_MASTER = 0x20,
    PIC_SLAVE = 0xa0,
    PIC_DATA = 1,
    PIC_CASCADE_IRQ = 2
};
enum {
    ICW1_INIT_WITH_ICW4 = 0x11,
    ICW4_8086 = 0x01,
    OCW1_MASK_ALL = 0xff,
    OCW2_EOI = 0x20
};

/* A masked 8259 still raises spurious interrupts, and a BIOS aims them at exceptions' vectors. */
static void pic_move_and_mask(uint16_t pic, uint8_t first_vector, uint8_t cascade)
{
    out8(pic, ICW1_INIT_WITH_ICW4);
    out8(pic + PIC_DATA, first_vector);
    out8(pic + PIC_DATA, cascade);
    out8(pic + PIC_DATA, ICW4_8086);
    out8(pic + PIC_DATA, OCW1_MASK_ALL);
}

void interrupts_init(void)
{
    pic_move_and_mask(PIC_MASTER, VECTOR_PIC, 1 << PIC_CASCADE_IRQ);
    pic_move_and_mask(PIC_SLAVE, VECTOR_PIC + 8, PIC_CASCADE_IRQ);
}

void interrupts_acknowledge(uint8_t vector)
{
    if (vector == VECTOR_NMI && !panic_survivor)
        machine_had_nmi = true;
    else if (vector == VECTOR_NMI && panic_survivor != this_cpu())
        panic_take_over(); /* It never returns, so it may use the vector registers. */

    /* The master took the slave's spurious IRQ 15 for real. No other 8259 line needs an answer. */
    if (vector == VECTOR_PIC + 15)
        out8(PIC_MASTER, OCW2_EOI);
    lapic_acknowledge(vector);
}
