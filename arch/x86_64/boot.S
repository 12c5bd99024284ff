/* From GRUB, in 32-bit protected mode with no stack, to kernel_main in long mode. */
#include "long_mode.inc"

#define MULTIBOOT2_HEADER_MAGIC 0xe85250d6
#define MULTIBOOT_HEADER_TAG_FRAMEBUFFER 5
#define MULTIBOOT_HEADER_TAG_MODULE_ALIGN 6
#define MULTIBOOT_HEADER_TAG_OPTIONAL 1

#define EFLAGS_ID 0x200000
#define PRESENT_WRITABLE 0x03
#define LARGE_PAGE 0x80
#define BOOT_STACK_SIZE (256 * 1024)

    .section .multiboot2, "a"
    .balign 8
header:
    .long MULTIBOOT2_HEADER_MAGIC, 0, header_end - header
    .long 0x100000000 - MULTIBOOT2_HEADER_MAGIC - (header_end - header)

    /* Without this tag a BIOS boot stays in text mode. Every video BIOS has this size. */
    .short MULTIBOOT_HEADER_TAG_FRAMEBUFFER, MULTIBOOT_HEADER_TAG_OPTIONAL
    .long 20, 1024, 768, 32
    .balign 8
    .short MULTIBOOT_HEADER_TAG_MODULE_ALIGN, 0
    .long 8
    .short 0, 0
    .long 8
header_end:

    .text
    .code32
    .globl boot_entry
boot_entry:
    mov $boot_stack_top, %esp
    push $0
    popf
    mov %eax, %edi /* kernel_main's arguments: the loader's magic number and its information. */
    mov %ebx, %esi

    /* CPUID exists if the ID flag can be set, and says whether long mode does. */
    push $EFLAGS_ID
    popf
    pushf
    pop %eax
    test $EFLAGS_ID, %eax
    jz refuse_32_bit_cpu
    mov $CPUID_EXTENDED, %eax
    cpuid
    cmp $CPUID_EXTENDED_FEATURES, %eax
    jb refuse_32_bit_cpu
    mov $CPUID_EXTENDED_FEATURES, %eax
    cpuid
    test $CPUID_EXTENDED_EDX_LM, %edx
    jz refuse_32_bit_cpu

    /* Map the first 4 GiB, where GRUB puts everything, one to one. paging.c soon replaces this. */
    movl $(boot_pdpt + PRESENT_WRITABLE), boot_pml4
    mov $(boot_directories + PRESENT_WRITABLE), %eax
    xor %ecx, %ecx
1:  mov %eax, boot_pdpt(, %ecx, 8)
    add $4096, %eax
    inc %ecx
    cmp $4, %ecx
    jne 1b
    mov $(PRESENT_WRITABLE | LARGE_PAGE), %eax
    xor %ecx, %ecx
2:  mov %eax, boot_directories(, %ecx, 8)
    inc %ecx
    add $0x200000, %eax
    jnc 2b

    lgdt boot_gdt_pointer
    enable_long_mode boot_pml4
    ljmp $SELECTOR_CODE, $boot_entry64

    .code64
boot_entry64:
    clear_data_segments
    mov $boot_stack_top, %esp /* The switch leaves the registers' upper halves undefined. */
    mov %edi, %edi
    mov %esi, %esi
    call kernel_main

    .section .rodata
    .balign 8
    .globl boot_gdt
boot_gdt:
    .quad 0, DESCRIPTOR_CODE
boot_gdt_pointer:
    .short BOOT_GDT_LIMIT
    .long boot_gdt

    .section .bss.boot, "aw", @nobits
    .balign 4096
boot_pml4:
    .skip 4096
boot_pdpt:
    .skip 4096
boot_directories:
    .skip 4 * 4096
    .globl boot_stack_guard
boot_stack_guard:
    .skip 4096 + BOOT_STACK_SIZE
boot_stack_top:
