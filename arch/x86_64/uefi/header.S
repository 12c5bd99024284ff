/* The headers that make a flat binary a PE32+ program for UEFI, with one read-only section. */
#define IMAGE_FILE_MACHINE_AMD64 0x8664
#define EXECUTABLE_AND_LARGE_ADDRESS_AWARE 0x0022
#define PE32_PLUS 0x20b
#define IMAGE_SUBSYSTEM_EFI_APPLICATION 10
#define IMAGE_DLLCHARACTERISTICS_NX_COMPAT 0x0100
#define CODE_TO_READ_AND_EXECUTE 0x60000020
#define DATA_DIRECTORIES 6 /* As far as the relocations, of which there are none. */
#define PAGE 4096

    .section .header, "a"
    .ascii "MZ"
    .org 0x3c
    .long 0x40
    .ascii "PE\0\0"

    .short IMAGE_FILE_MACHINE_AMD64, 1 /* Sections. */
    .long 0, 0, 0                      /* No date and no symbols. */
    .short section_table - optional_header, EXECUTABLE_AND_LARGE_ADDRESS_AWARE

optional_header:
    .short PE32_PLUS, 0
    .long code_size, 0, 0
    .long efi_main, PAGE /* The entry point and the code, as offsets in the image. */
    .quad 0              /* The address that it prefers. */
    .long PAGE, PAGE     /* Alignment in memory, and in the file. */
    .long 0, 0, 0, 0     /* Versions. */
    .long image_size, PAGE, 0
    .short IMAGE_SUBSYSTEM_EFI_APPLICATION, IMAGE_DLLCHARACTERISTICS_NX_COMPAT
    .quad 0, 0, 0, 0 /* The stack and the heap are the firmware's. */
    .long 0, DATA_DIRECTORIES
    .fill DATA_DIRECTORIES, 8, 0

section_table:
    .ascii ".text\0\0\0"
    .long code_size, PAGE /* In memory. */
    .long code_size, PAGE /* In the file. */
    .long 0, 0, 0, CODE_TO_READ_AND_EXECUTE
