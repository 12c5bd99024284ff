#include "syscalls.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "arch/x86_64/exception.h"
#include "arch/x86_64/pure/page_pool.h"
#include "arch/x86_64/x86.h"
#include "calendar.h"
#include "core/app/life.h"
#include "core/fail.h"
#include "core/sleepers.h"
#include "files.h"

#define PAGE_BYTES 4096ul
#define ARCH_SET_FS 0x1002
#define FUTEX_OPERATION 0x7f
#define FUTEX_WAKE 1

uint64_t *syscall_cloned_thread;

static uint32_t clones;
static lock mutex; /* For the calls that keep anything. */
static page_pool pages = {.source = platform_allocate};

/* Each CPU is a thread, and none has the id 0. */
static long thread_id(uint32_t cpu)
{
    return 1 + cpu;
}

static size_t whole_pages(long size)
{
    return ((size_t)size + PAGE_BYTES - 1) & ~(PAGE_BYTES - 1);
}

/* No page table changes, so all memory is readable and writable, and none can be put at an address.
 */
static long map_memory(long size, long flags)
{
    if (!(flags & MAP_ANONYMOUS) || (flags & MAP_FIXED))
        return -ENOSYS;
    void *start = size > 0 ? page_pool_take(&pages, whole_pages(size)) : NULL;
    return start ? (long)start : -ENOMEM;
}

static long unmap_memory(long start, long size)
{
    if (start % PAGE_BYTES || size <= 0)
        return -EINVAL;
    page_pool_give(&pages, (void *)start, whole_pages(size));
    return 0;
}

static uint64_t time_on(long clock)
{
    return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ? calendar_now()
                                                                     : platform_nanoseconds();
}

static long tell_time(long clock, struct timespec *now)
{
    uint64_t nanoseconds = time_on(clock);
    *now = (struct timespec){.tv_sec = nanoseconds / SECOND, .tv_nsec = nanoseconds % SECOND};
    return 0;
}

static long sleep_for(const struct timespec *time, uint64_t less)
{
    if (time->tv_sec < 0 || (uint64_t)time->tv_nsec >= SECOND)
        return -EINVAL;
    uint64_t length = (uint64_t)MIN(time->tv_sec, INT32_MAX) * SECOND + time->tv_nsec;
    for (uint64_t end = platform_nanoseconds() + length - MIN(less, length);
         platform_nanoseconds() < end;)
        platform_idle_until(end);
    return 0;
}

static long control_terminal(int descriptor, long request, struct winsize *size)
{
    if (!files_is_terminal(descriptor) || request != TIOCGWINSZ)
        return -ENOTTY;
    *size = (struct winsize){.ws_row = 25, .ws_col = 80};
    return 0;
}

static long check_access(const char *path, long mode)
{
    struct stat status;
    long result = files_status_of(path, &status);
    return result == 0 && (mode & W_OK) ? -EROFS : result;
}

/* There are no handlers, so any signal is the end. */
static _Noreturn void raise_signal(long number, const long *stack)
{
    char names[320];
    text place = text_in(names, sizeof names);
    exception_name_place(&place, 0, (uintptr_t)stack);
    if (number == SIGABRT)
        fail("the program aborted%s", names);
    fail("the program raised signal %ld%s", number, names);
}

static long answer_alone(long number, const long *a)
{
    switch (number) {
    case SYS_mmap:
        return map_memory(a[1], a[3]);
    case SYS_munmap:
        return unmap_memory(a[0], a[1]);
    case SYS_open:
        return files_open((const char *)a[0], a[1]);
    case SYS_openat:
        return files_open((const char *)a[1], a[2]);
    case SYS_close:
        return files_close(a[0]);
    case SYS_read:
        return files_read(a[0], &(struct iovec){(void *)a[1], a[2]}, 1);
    case SYS_readv:
        return files_read(a[0], (const struct iovec *)a[1], a[2]);
    case SYS_write:
        return files_write(a[0], &(struct iovec){(void *)a[1], a[2]}, 1);
    case SYS_writev:
        return files_write(a[0], (const struct iovec *)a[1], a[2]);
    case SYS_lseek:
        return files_seek(a[0], a[1], a[2]);
    case SYS_fstat:
        return files_status(a[0], (struct stat *)a[1]);
    case SYS_stat:
    case SYS_lstat:
        return files_status_of((const char *)a[0], (struct stat *)a[1]);
    case SYS_access:
        return check_access((const char *)a[0], a[1]);
    case SYS_ioctl:
        return control_terminal(a[0], a[1], (struct winsize *)a[2]);
    case SYS_clock_gettime:
        return tell_time(a[0], (struct timespec *)a[1]);
    default:
        return -ENOSYS;
    }
}

long syscall_answer(long number, const long *a)
{
    switch (number) {
    case SYS_exit:
    case SYS_exit_group:
        app_exit(a[0] & 0xff);
    case SYS_tkill:
        raise_signal(a[1], a);
    case SYS_nanosleep:
        return sleep_for((const struct timespec *)a[0], 0);
    case SYS_clock_nanosleep:
        return sleep_for((const struct timespec *)a[2], a[1] & TIMER_ABSTIME ? time_on(a[0]) : 0);
    case SYS_futex: /* A wait may end early, and the library then looks at its lock again. */
        __builtin_ia32_pause();
        return (a[1] & FUTEX_OPERATION) <= FUTEX_WAKE ? 0 : -ENOSYS;
    case SYS_arch_prctl:
        if (a[0] != ARCH_SET_FS)
            return -ENOSYS;
        wrmsr(IA32_FS_BASE, a[1]);
        return 0;
    case SYS_clone:
        if (!syscall_cloned_thread)
            return -ENOSYS;
        *syscall_cloned_thread = a[4];
        return *(int *)a[2] = (int)thread_id(++clones);
    case SYS_set_tid_address:
    case SYS_gettid:
        return thread_id(platform_current_cpu());
    case SYS_getpid:
        return thread_id(0);
    case SYS_brk: /* It never moves, so malloc uses mmap. */
    case SYS_mprotect:
    case SYS_madvise:
    case SYS_rt_sigprocmask:
    case SYS_sched_yield:
        return 0;
    default:
        break;
    }
    lock_acquire(&mutex);
    long result = answer_alone(number, a);
    lock_release(&mutex);
    return result;
}
