/* Saves the registers that a C function must keep, and returns on a stack that did the same. */
    .text
    .globl switch_stack
switch_stack:
    .irp register, rbx, rbp, r12, r13, r14, r15
    push %\register
    .endr
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    .irp register, r15, r14, r13, r12, rbp, rbx
    pop %\register
    .endr
    ret
