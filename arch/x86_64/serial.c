#include "serial.h"

#include "clock.h"
#include "x86.h"

enum {
    COM1 = 0x3f8,
    UART_THR = COM1,
    UART_DLL = COM1,
    UART_IER = COM1 + 1,
    UART_DLM = COM1 + 1,
    UART_FCR = COM1 + 2,
    UART_LCR = COM1 + 3,
    UART_MCR = COM1 + 4,
    UART_LSR = COM1 + 5,
};
enum {
    LCR_8N1 = 0x03,
    LCR_DLAB = 0x80,
    FCR_ENABLE_AND_CLEAR = 0x07,
    MCR_DTR_RTS = 0x03
};
enum {
    LSR_THRE = 0x20,
    LSR_TEMT = 0x40,
    DIVISOR_115200 = 1
};

static bool present;
static volatile bool mid_line = true; /* Firmware may have left one open. */

/* A port that stalls is given up, so that it costs one wait and not one for every byte. */
static bool wait_for(uint8_t status)
{
    present = present && WAIT_UNTIL(in8(UART_LSR) & status, 2 * SECOND);
    return present;
}

void serial_init(void)
{
    out8(UART_LCR, LCR_DLAB);
    out8(UART_DLL, DIVISOR_115200);
    out8(UART_DLM, 0);
    out8(UART_LCR, LCR_8N1);
    out8(UART_IER, 0);
    out8(UART_FCR, FCR_ENABLE_AND_CLEAR);
    out8(UART_MCR, MCR_DTR_RTS);
    present = in8(UART_LCR) == LCR_8N1; /* An empty port reads as all ones. */
    serial_end_line();
}

void serial_write(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size && wait_for(LSR_THRE); i++) {
        mid_line = true;
        out8(UART_THR, bytes[i]);
        mid_line = bytes[i] != '\n';
    }
}

void serial_end_line(void)
{
    if (mid_line)
        serial_write("\n", 1);
}

void serial_flush(void)
{
    wait_for(LSR_TEMT);
}

/* A program's output may have left a line open, and a report has to start its own. */
void platform_report(const char *bytes, size_t length)
{
    static bool mid_report;
    if (!mid_report)
        serial_end_line();
    serial_write(bytes, length);
    mid_report = length ? bytes[length - 1] != '\n' : mid_report;
}
