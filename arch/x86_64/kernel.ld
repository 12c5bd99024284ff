/* The kernel runs where GRUB loads it. Each part starts on a page, to get its own permissions. */
ENTRY(boot_entry)

PHDRS {
    text PT_LOAD FLAGS(5);
    rodata PT_LOAD FLAGS(4);
    data PT_LOAD FLAGS(6);
}

SECTIONS {
    /* Some UEFI firmware keeps the customary 1 MiB for itself. */
    . = 2M;
    image_start = .;
    .text : {
        KEEP(*(.multiboot2))
        *(.text .text.*)
    } :text

    .rodata : ALIGN(4K) {
        image_rodata = .;
        *(.rodata .rodata.* .data.rel.ro .data.rel.ro.*)
    } :rodata
    .got : { *(.got .got.plt) } :rodata

    .data : ALIGN(4K) {
        image_data = .;
        *(.data .data.*)
    } :data

    .bss : {
        *(.bss .bss.* COMMON)
        . = ALIGN(4K);
    } :data
    image_end = .;

    /DISCARD/ : { *(.eh_frame .note .note.* .comment) }
}

/* GRUB does not check a fixed address against the memory map, and OVMF has ACPI data at 8 MiB. */
ASSERT(image_end <= 8M, "the kernel must end below 8 MiB: get large buffers from platform_allocate")
