/* Loaded at 1 MiB, and run 1 MiB into the last 2 GiB, which is what -mcmodel=kernel expects. */
HIGH = 0xffffffff80000000;
ENTRY(entry)

SECTIONS
{
    . = 1M;
    .boot : { *(.boot) }

    . = ALIGN(4K) + HIGH;
    .text : AT(ADDR(.text) - HIGH) { *(.text .text.*) }
    .rodata : AT(ADDR(.rodata) - HIGH) { *(.rodata .rodata.*) }
    .data : AT(ADDR(.data) - HIGH) { *(.data .data.*) }
    .bss : AT(ADDR(.bss) - HIGH) { *(.bss .bss.* COMMON) }
    /DISCARD/ : { *(.eh_frame .note.* .comment) }
}
