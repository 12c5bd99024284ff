/*
 * A CPU without long mode can run none of the kernel's C, so this says why nothing happens, on the
 * serial port and on whatever screen there is. esi holds the Multiboot2 information.
 */
#define COM1 0x3f8
#define TAG_FRAMEBUFFER 8
#define FRAMEBUFFER_RGB 1
#define FRAMEBUFFER_EGA_TEXT 2
#define BANNER_WIDTH 68 /* With the zero that ends a row. */
#define BANNER_HEIGHT 7
#define DOT 4 /* Pixels to a character of the banner. It then fits the smallest mode. */

.macro uart_set register, value
    mov $(COM1 + \register), %dx
    mov $\value, %al
    out %al, %dx
.endm

    .text
    .code32
    .globl refuse_32_bit_cpu
refuse_32_bit_cpu:
    lea 8(%esi), %ebx
find_screen:
    cmpl $TAG_FRAMEBUFFER, (%ebx)
    je found_screen
    cmpl $0, (%ebx)
    je report
    add 4(%ebx), %ebx
    add $7, %ebx
    and $~7, %ebx
    jmp find_screen

found_screen:
    mov 8(%ebx), %edi
    test %edi, %edi
    jz report
    cmpl $0, 12(%ebx) /* Above 4 GiB is out of reach. */
    jne report
    cmpb $FRAMEBUFFER_RGB, 29(%ebx)
    je draw_banner
    cmpb $FRAMEBUFFER_EGA_TEXT, 29(%ebx)
    jne report

    mov $message, %esi
    mov $(message_end - message), %ecx
    mov $0x4f, %ah /* White on red. */
1:  lodsb
    stosw
    loop 1b
    jmp report

    /* Bytes of all ones are white in every pixel format. */
draw_banner:
    movzbl 28(%ebx), %edx
    add $7, %edx
    shr $3, %edx /* Bytes in a pixel. */
    xor %ebp, %ebp /* The row. */
1:  mov %ebp, %esi
    shr $2, %esi /* Divided by DOT. */
    imul $BANNER_WIDTH, %esi
    add $banner, %esi
    mov 16(%ebx), %edi /* The pitch. */
    imul %ebp, %edi
    add 8(%ebx), %edi
2:  lodsb
    cmp $0x21, %al /* Below this is a space, or the row's end. */
    sbb %al, %al
    not %al
    imul $DOT, %edx, %ecx
    rep stosb
    cmpb $0, -1(%esi)
    jne 2b
    inc %ebp
    cmp $(BANNER_HEIGHT * DOT), %ebp
    jne 1b

    /* As in serial.c: 115200 baud, 8N1. Each wait for the transmitter is bounded. */
report:
    uart_set 3, 0x80
    uart_set 0, 1
    uart_set 1, 0
    uart_set 3, 0x03
    mov $json, %esi
1:  mov $(COM1 + 5), %dx
    mov $100000, %ecx
2:  in %dx, %al
    test $0x20, %al
    loopz 2b
    mov $COM1, %dx
    outsb
    cmp $json_end, %esi
    jne 1b
3:  hlt
    jmp 3b

    .section .rodata
json:
    .ascii "\n{\"event\":\"error\",\"message\":\""
message:
    .ascii "Tessera needs a 64-bit CPU. In a VM, choose a 64-bit guest type."
message_end:
    .ascii "\"}\n"
json_end:

banner:
    .asciz "                                                                   "
    .asciz "                                                                   "
    .asciz "  #  # ### ### ##   ##    #     ## # #    ##  ### ###    ## ##  # #"
    .asciz "  ## # #   #   # # #     # #   #   # #    # #  #   #    #   # # # #"
    .asciz "  # ## ##  ##  # #  #    ###   ### ### ## ##   #   #    #   ##  # #"
    .asciz "  #  # #   #   # #   #   # #   # #   #    # #  #   #    #   #   # #"
    .asciz "  #  # ### ### ##  ##    # #   ###   #    ##  ###  #     ## #   ###"
