#include "idt.h"

#include "cpu.h"
#include "vector_numbers.h"
#include "x86.h"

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
    return vector < EXCEPTION_COUNT ? IST_FAULT : IST_INTERRUPT;
}

void idt_build(void)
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
}

void idt_load(void)
{
    descriptor_table table = {sizeof idt - 1, idt};
    __asm__ volatile("lidt %0" : : "m"(table) : "memory");
}
