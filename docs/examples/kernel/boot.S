/* Takes every CPU to 64-bit C in the higher half: the first from GRUB, the others from reset. */
#define MOST_CPUS 4
#define STACK_BYTES 0x40000 /* Ample even for a build that is not optimised. */
#define CODE_32 0x08
#define CODE_64 0x10
#define DATA 0x18

    .section .boot, "awx"
    .balign 8
header:
    .long 0xe85250d6, 0, header_end - header, -(0xe85250d6 + header_end - header)
    .long 5, 20, 640, 480, 32, 0 /* A framebuffer, please. */
    .long 0, 8
header_end:

    .code16
    .globl trampoline, trampoline_end
trampoline: /* Copied to a page below 1 MiB, which CS then names. */
    lgdtl %cs:gdt_pointer - trampoline
    mov $1, %eax
    mov %eax, %cr0
    ljmpl $CODE_32, $protected
gdt_pointer:
    .word 4 * 8 - 1
    .long gdt
trampoline_end:

    .code32
    .globl entry
entry: /* EBX is the Multiboot2 information. */
    lgdt gdt_pointer
protected:
    mov $DATA, %eax
    mov %eax, %ds
    mov %eax, %es
    mov %eax, %ss
    mov $top_table, %eax
    mov %eax, %cr3
    mov $1 << 5, %eax /* PAE */
    mov %eax, %cr4
    mov $0xc0000080, %ecx /* EFER */
    rdmsr
    or $1 << 8, %eax /* Long mode */
    wrmsr
    mov $1 << 31 | 1, %eax /* Paging */
    mov %eax, %cr0
    ljmp $CODE_64, $long_mode

    .code64
long_mode:
    mov $1, %edi
    lock xadd %edi, arrivals
    cmp $MOST_CPUS, %edi
    jae halt
    imul $STACK_BYTES, %edi, %esp
    add $stacks + STACK_BYTES, %rsp
    mov %ebx, %esi
    mov $cpu_main, %rax
    call *%rax
halt:
    hlt
    jmp halt

    .balign 8
gdt:
    .quad 0, 0x00cf9a000000ffff, 0x00af9a000000ffff, 0x00cf92000000ffff
arrivals:
    .long 0

    /* The first 4 GiB at their own addresses, for devices, and the first 1 GiB in the higher half. */
    .balign 4096
top_table:
    .quad low_table + 3
    .fill 510, 8, 0
    .quad high_table + 3
low_table:
    .quad pages + 3, pages + 0x1003, pages + 0x2003, pages + 0x3003
    .fill 508, 8, 0
high_table:
    .fill 510, 8, 0
    .quad pages + 3, 0
pages:
    .set address, 0
    .rept 2048
    .quad address + 0x83 /* Present, writable, 2 MiB. */
    .set address, address + 0x200000
    .endr

    .bss
    .balign 64
stacks:
    .skip MOST_CPUS * STACK_BYTES
