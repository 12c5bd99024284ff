/* The kernel runs where GRUB loads it. Each part starts on a page, to get its own permissions. */
ENTRY(boot_entry)

PHDRS {
    text PT_LOAD FLAGS(5);
    rodata PT_LOAD FLAGS(4);
    data PT_LOAD FLAGS(6);
    tls PT_TLS;
}

SECTIONS {
    /* Some UEFI firmware keeps the customary 1 MiB for itself. */
    . = 2M;
    image_start = .;
    .text : {
        KEEP(*(.multiboot2))
        *(.text .text.* .init .fini)
    } :text

    .rodata : ALIGN(4K) {
        image_rodata = .;
        *(.rodata .rodata.* .data.rel.ro .data.rel.ro.*)
    } :rodata
    .got : { *(.got .got.plt) } :rodata
    .init_array : {
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        __init_array_end = .;
    } :rodata
    .fini_array : {
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
        __fini_array_end = .;
    } :rodata

    /* The pattern for each CPU's thread-local variables. */
    .tdata : ALIGN(64) { *(.tdata .tdata.*) } :rodata :tls
    .tbss : { *(.tbss .tbss.*) } :rodata :tls
    tls_start = ADDR(.tdata);
    tls_alignment = MAX(ALIGNOF(.tdata), ALIGNOF(.tbss));
    tls_data_size = SIZEOF(.tdata);
    tls_size = ADDR(.tbss) + SIZEOF(.tbss) - ADDR(.tdata);

    .data : ALIGN(4K) {
        image_data = .;
        *(.data .data.*)
    } :data

    /* Tessera's own code is compiled with -fdata-sections, so each of its variables has a name here. */
    .kernel_bss : {
        *(.bss.*)
        . = ALIGN(4K);
    } :data
    image_end = .;

    /* A program's may be of any size. GRUB knows nothing of them: paging.c gives them memory. */
    . = 1024M;
    program_bss_start = .;
    .program_bss (NOLOAD) : { *(.bss COMMON) } :NONE
    program_bss_end = .;

    /DISCARD/ : { *(.eh_frame .note .note.* .comment) }
}

/* GRUB does not check a fixed address against the memory map, and OVMF has ACPI data at 8 MiB. */
ASSERT(image_end <= 8M, "code and data must fit 6 MiB: make large data an --asset, or get it from malloc")
