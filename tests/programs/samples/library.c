/* Prints what the C library does. Both ports have to print the same. */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <tessera/app.h>

#define TASKS 64

static jmp_buf back;
static char large[40 << 20];
static _Thread_local _Alignas(256) int own = 7;
static int constructed, sums[TASKS];

/* The runtime has symbols of these names too. */
int app, cpus, notice, machine;
int fail(void)
{
    return app + cpus + notice + machine;
}

__attribute__((constructor)) static void construct(void)
{
    constructed = 1;
}

static void say_goodbye(void)
{
    printf("goodbye");
}

__attribute__((destructor)) static void destroy(void)
{
    printf(", with no newline");
}

static int by_last_digit(const void *a, const void *b)
{
    return *(const int *)a % 10 - *(const int *)b % 10;
}

static int deep(int depth)
{
    volatile char room[1024] = {1};
    if (depth == 0)
        longjmp(back, 42);
    return deep(depth - 1) + room[0];
}

static void use_the_library(void *unused, uint32_t index)
{
    (void)unused;
    for (int i = 0; i < 200; i++) {
        char *text = malloc(16 + i * index);
        (void)sprintf(text, "%d", i + own);
        sums[index] += (int)strtol(text, NULL, 10);
        free(text);
    }
}

static void count_up(void *counter, uint32_t cpu)
{
    (void)cpu;
    ++*(_Atomic int *)counter;
}

static void print_numbers(void)
{
    uint32_t crc = 0;
    for (int i = 0; i < 20000; i++) {
        double x = rand() / 1e7;
        double wide[] = {sin(x), cos(x), pow(x, 1.7), exp(-x), log(x + 1), atan2(x, 3), cbrt(x)};
        float narrow[] = {sinf((float)x), tanf((float)x), powf((float)x, 0.3f), tanhf((float)x)};
        crc = tsr_crc32(tsr_crc32(crc, wide, sizeof wide), narrow, sizeof narrow);
    }
    int ties[200];
    for (int i = 0; i < 200; i++)
        ties[i] = rand() % 1000;
    qsort(ties, 200, sizeof ties[0], by_last_digit);
    printf("numbers %08x\n", tsr_crc32(crc, ties, sizeof ties));
    printf("text %5.2f %-3s| %g\n", 3.14159, "ü", strtod("1e-3", NULL));
}

/* Far more in all than the machine has. */
static void reuse_memory(void)
{
    int zeroed = 0;
    for (size_t i = 0; i < 100; i++) {
        size_t size = (20 << 20) + i * 70000;
        volatile char *block = calloc(size, 1);
        zeroed += block[size - 1] == 0 && block[0] == 0;
        block[0] = block[size - 1] = 1;
        free((void *)block);
    }
    volatile char *huge = malloc((size_t)1 << 50);
    ((volatile char *)large)[sizeof large - 1]++;
    printf("memory %d %d %d\n", zeroed, huge == NULL, large[sizeof large - 1]);
}

static void do_work(void)
{
    static _Atomic int counter;
    tsr_app_jobs group = {0};
    for (int i = 0; i < 3000; i++)
        tsr_app_submit(&group, count_up, &counter);
    tsr_app_parallel_for(use_the_library, NULL, TASKS);
    tsr_app_wait(&group);
    int right = 0;
    for (int i = 0; i < TASKS; i++)
        right += sums[i] == 199 * 100 + 7 * 200;
    printf("work %d %d %u\n", counter, right, tsr_app_cpus());
}

int main(int count, char **words)
{
    printf("start %d %d %d %d\n", count, words[1] == NULL, constructed, fail());
    (void)atexit(say_goodbye);
    print_numbers();
    reuse_memory();
    do_work();

    int thrown = setjmp(back);
    if (!thrown)
        deep(2000);
    printf("jump %d\n", thrown);

    double before = tsr_app_clock();
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    printf("time %d %d\n", tsr_app_clock() - before >= 0.02, time(NULL) > 1700000000);
    puts("{\"event\":\"result\",\"score\":3}");
    exit(0);
}
