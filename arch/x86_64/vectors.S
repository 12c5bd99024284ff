/* An entry point for each of the 256 vectors, VECTOR_STUB_SIZE bytes apart. */
#include "vector_numbers.h"

/* The exceptions for which the CPU pushes an error code: 8, 10 to 14, 17, 21, 29 and 30. */
#define HAS_ERROR_CODE 0x60227d00

#define OPCODE_HLT 0xf4

    .text
    .balign VECTOR_STUB_SIZE
    .globl vector_stubs
vector_stubs:
    .set vector, 0
    .rept 256
    .balign VECTOR_STUB_SIZE
    .if vector >= EXCEPTION_COUNT
    push $vector
    jmp interrupt_entry
    .elseif vector == VECTOR_NMI
    push $vector
    jmp nmi_entry
    .else
    .if ((HAS_ERROR_CODE >> vector) & 1) == 0
    push $0
    .endif
    push $vector
    jmp exception_entry
    .endif
    .set vector, vector + 1
    .endr

/* An exception never returns, so nothing is saved. The stack holds a `struct exception_frame`. */
exception_entry:
    cld
    mov %rsp, %rdi
    and $-16, %rsp
    call exception_report

/*
 * An NMI can come between `sti` and `hlt`, and let the interrupt that was to end the halt in early.
 * So a `hlt` that is about to run is stepped over. Then it goes on as any interrupt does.
 */
nmi_entry:
    push %rax
    mov 16(%rsp), %rax
    cmpb $OPCODE_HLT, (%rax)
    pop %rax
    jne interrupt_entry
    incq 8(%rsp)

/*
 * Saves the general registers that C may change. The handler is compiled to use no others. The CPU
 * aligns the stack and pushes 5 words; the vector, 9 registers and a spare word keep it aligned.
 */
interrupt_entry:
    .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
    push %\register
    .endr
    mov 9 * 8(%rsp), %edi
    sub $8, %rsp
    cld
    call interrupts_acknowledge
    add $8, %rsp
    .irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
    pop %\register
    .endr
    add $8, %rsp
    iretq
