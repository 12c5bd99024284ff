/*
 * Where `syscall` lands. The C library is built for Linux, so this keeps Linux's promises: all
 * registers but RAX, RCX and R11 survive, and so do the 128 bytes below the stack pointer. `sysret`
 * would go to ring 3, so it returns by a jump.
 */
#define RED_ZONE 128
#define FXSAVE_SIZE 512

    .text
    .globl syscall_entry
syscall_entry:
    lea -RED_ZONE(%rsp), %rsp
    .irp register, rcx, r11, r9, r8, r10, rdx, rsi, rdi, rbp
    push %\register
    .endr
    mov %rsp, %rbp
    sub $FXSAVE_SIZE, %rsp
    and $-16, %rsp
    fxsave (%rsp)
    mov %rax, %rdi
    lea 8(%rbp), %rsi /* The six arguments, in order. */
    call syscall_answer
    fxrstor (%rsp)
    mov %rbp, %rsp
    .irp register, rbp, rdi, rsi, rdx, r10, r8, r9
    pop %\register
    .endr
    popf
    pop %rcx
    lea RED_ZONE(%rsp), %rsp
    jmp *%rcx
