/* Text, reports and memory, on a machine with 4 MiB whose serial port is a string. */
#include <string.h>

#include "core/fail.h"
#include "core/memory.h"
#include "core/report.h"

#include "tests/arch/unit.h"

static char sent_bytes[16384];
static text sent;
static jmp_buf after_failure;

static _Alignas(4096) uint8_t ram[4 * MIB];
static size_t ram_used;

void platform_report(const char *bytes, size_t length)
{
    text_add(&sent, "%.*s", (int)length, bytes);
}

void platform_fail(platform_exit how, const char *message)
{
    assert_int_equal(how, EXIT_POWEROFF);
    assert_non_null(strstr(sent_bytes, message));
    longjmp(after_failure, 1);
}

size_t platform_memory_free(void)
{
    return sizeof ram - ram_used;
}

void *platform_allocate(size_t size)
{
    if (size > platform_memory_free())
        return NULL;
    void *pages = &ram[ram_used];
    ram_used += (size + 4095) / 4096 * 4096;
    return pages;
}

static int forget_output(void **state)
{
    (void)state;
    sent = text_in(sent_bytes, sizeof sent_bytes);
    return 0;
}

TEST(text_is_cut_short_and_still_ends)
{
    char buffer[8];
    text string = text_in(buffer, sizeof buffer);
    text_add(&string, "%d-", 42);
    text_add(&string, "%s", "overlong");
    text_add(&string, "more");
    assert_string_equal(buffer, "42-over");
    assert_int_equal(string.length, 7);
}

static uint64_t square(uint32_t index)
{
    return (uint64_t)index * index;
}

TEST(a_report_is_one_line_of_json)
{
    report line;
    report_begin(&line, "result");
    report_integer(&line, "most", UINT64_MAX);
    report_milliseconds(&line, "ms", 1500001);
    report_flag(&line, "flag", false);
    report_integers(&line, "squares", square, 4);
    report_end(&line);
    assert_string_equal(sent_bytes, "{\"event\":\"result\",\"most\":18446744073709551615,"
                                    "\"ms\":1.500001,\"flag\":false,\"squares\":[0,1,4,9]}\n");
}

TEST(a_report_has_room_for_every_cpu)
{
    report line;
    report_begin(&line, "result");
    report_integers(&line, "squares", square, PLATFORM_MAX_CPUS);
    report_end(&line);
    assert_string_equal(strrchr(sent_bytes, ','), ",1046529]}\n");
}

TEST(any_bytes_stay_text)
{
    static const char *const cases[][2] = {
        {"\",\"hash\":\"0\\", "\\\",\\\"hash\\\":\\\"0\\\\"},
        {"a\nb\x1b\x7f %s%n", "a\\u000ab\\u001b\\u007f %s%n"},
        {"\xc3\xa9\xe6\x97\xa5\xf0\x9f\x90\x87", "\xc3\xa9\xe6\x97\xa5\xf0\x9f\x90\x87"},
        {"caf\xe9\"", "caf\\ufffd\\\""},                      /* Latin-1 */
        {"\xe6\x97", "\\ufffd\\ufffd"},                       /* cut short */
        {"\xe0\x80\xa2", "\\ufffd\\ufffd\\ufffd"},            /* overlong */
        {"\xed\xa0\x80", "\\ufffd\\ufffd\\ufffd"},            /* a surrogate */
        {"\xf4\x90\x80\x80", "\\ufffd\\ufffd\\ufffd\\ufffd"}, /* past U+10FFFF */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char buffer[128];
        text expected = text_in(buffer, sizeof buffer);
        text_add(&expected, "{\"event\":\"error\",\"message\":\"%s\"}\n", cases[i][1]);
        forget_output(state);
        report_error(cases[i][0]);
        assert_string_equal(sent_bytes, buffer);
    }
}

TEST(allocations_are_aligned_zeroed_and_apart)
{
    for (size_t size = 0; size < 40000; size += 1 + size / 3) {
        uint8_t *bytes = memory_allocate(size);
        assert_int_equal((uintptr_t)bytes % 64, 0);
        assert_null(memchr(bytes, 0xff, size));
        memset(bytes, 0xff, size);
    }
    assert_null(memory_try_allocate(SIZE_MAX));
}

TEST(too_little_memory_says_what_is_needed_and_what_there_is)
{
    fail_set_exit(EXIT_POWEROFF);
    memory_allocate(MIB - memory_used());
    memory_expect(2 * MIB);
    if (!setjmp(after_failure))
        memory_allocate(7 * MIB);
    assert_non_null(strstr(sent_bytes, "needs at least 10.0 MiB and 4.0 MiB is available"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_cut_short_and_still_ends),
        cmocka_unit_test_setup(a_report_is_one_line_of_json, forget_output),
        cmocka_unit_test_setup(a_report_has_room_for_every_cpu, forget_output),
        cmocka_unit_test(any_bytes_stay_text),
        cmocka_unit_test(allocations_are_aligned_zeroed_and_apart),
        cmocka_unit_test_setup(too_little_memory_says_what_is_needed_and_what_there_is,
                               forget_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
