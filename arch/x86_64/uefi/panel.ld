/* An address here is an offset in the file, and in the loaded image. header.S describes both. */
ENTRY(efi_main)

SECTIONS {
    . = 0;
    .header : { KEEP(*(.header)) }
    .text : ALIGN(4K) {
        *(.text .text.* .rodata .rodata.*)
        . = ALIGN(4K);
    }
    image_size = .;
    code_size = SIZEOF(.text);

    .data : { *(.data .data.* .bss .bss.* COMMON) }
    /DISCARD/ : { *(.eh_frame .note .note.* .comment .debug_*) }
}

ASSERT(SIZEOF(.data) == 0, "panel.efi can have no variables, and no addresses in its data")
