#include "interrupts.h"

#include "lapic.h"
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
enum {
    GATE_PRESENT_INTERRUPT = 0x8e
};

typedef struct gate {
    uint16_t offset_low, selector;
    uint8_t ist, type;
    uint16_t offset_middle;
    uint32_t offset_high, reserved;
} gate;

extern const char vector_stubs[256][VECTOR_STUB_SIZE];

static gate idt[256];

static uint8_t stack_for(unsigned vector)
{
    if (vector == VECTOR_NMI || vector == VECTOR_DOUBLE_FAULT || vector == VECTOR_MACHINE_CHECK)
        return IST_EMERGENCY;
    return vector < EXCEPTION_COUNT ? IST_FAULT : 0;
}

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
    for (unsigned vector = 0; vector < 256; vector++) {
        uintptr_t stub = (uintptr_t)vector_stubs[vector];
        idt[vector] = (gate){
            .offset_low = (uint16_t)stub,
            .offset_middle = (uint16_t)(stub >> 16),
            .offset_high = stub >> 32,
            .selector = SELECTOR_CODE,
            .ist = stack_for(vector),
            .type = GATE_PRESENT_INTERRUPT,
        };
    }
    pic_move_and_mask(PIC_MASTER, VECTOR_PIC, 1 << PIC_CASCADE_IRQ);
    pic_move_and_mask(PIC_SLAVE, VECTOR_PIC + 8, PIC_CASCADE_IRQ);
}

void interrupts_load(void)
{
    descriptor_table table = {sizeof idt - 1, idt};
    __asm__ volatile("lidt %0" : : "m"(table) : "memory");
}

void interrupts_acknowledge(uint8_t vector)
{
    /* The master took the slave's spurious IRQ 15 for real. No other 8259 line needs an answer. */
    if (vector == VECTOR_PIC + 15)
        out8(PIC_MASTER, OCW2_EOI);
    lapic_acknowledge(vector);
}
