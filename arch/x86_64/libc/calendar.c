#include "calendar.h"

#include <time.h>

#include "arch/x86_64/clock.h"
#include "arch/x86_64/x86.h"

enum {
    CMOS_INDEX = 0x70,
    CMOS_DATA = 0x71,
};
enum {
    RTC_SECONDS = 0,
    RTC_MINUTES = 2,
    RTC_HOURS = 4,
    RTC_DAY_OF_MONTH = 7,
    RTC_MONTH = 8,
    RTC_YEAR = 9,
    RTC_REGISTER_A = 10,
    RTC_REGISTER_B = 11,
};
enum {
    RTC_UPDATE_IN_PROGRESS = 0x80,
    RTC_24_HOURS = 0x02,
    RTC_BINARY = 0x04,
    RTC_PM = 0x80,
};

static uint8_t read_register(uint8_t index)
{
    out8(CMOS_INDEX, index);
    return in8(CMOS_DATA);
}

static int decode(uint8_t value)
{
    return read_register(RTC_REGISTER_B) & RTC_BINARY ? value : value / 16 * 10 + value % 16;
}

/* Once no update is under way, none begins for 244 microseconds. A missing clock is always busy. */
static time_t read_clock(void)
{
    if (!WAIT_UNTIL(!(read_register(RTC_REGISTER_A) & RTC_UPDATE_IN_PROGRESS), 10 * MILLISECOND))
        return 0;
    uint8_t hours = read_register(RTC_HOURS);
    struct tm now = {
        .tm_sec = decode(read_register(RTC_SECONDS)),
        .tm_min = decode(read_register(RTC_MINUTES)),
        .tm_hour = decode(hours & ~RTC_PM),
        .tm_mday = decode(read_register(RTC_DAY_OF_MONTH)),
        .tm_mon = decode(read_register(RTC_MONTH)) - 1,
        .tm_year = decode(read_register(RTC_YEAR)) + 100,
    };
    if (!(read_register(RTC_REGISTER_B) & RTC_24_HOURS))
        now.tm_hour = now.tm_hour % 12 + (hours & RTC_PM ? 12 : 0);
    return timegm(&now);
}

uint64_t calendar_now(void)
{
    static bool known;
    static uint64_t at_boot;
    if (!known) {
        uint64_t since_1970 = (uint64_t)read_clock() * SECOND;
        at_boot = since_1970 ? since_1970 - platform_nanoseconds() : 0;
        known = true;
    }
    return at_boot + platform_nanoseconds();
}
