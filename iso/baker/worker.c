#include "worker.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "printable.h"

#define SECONDS_PER_BYTE 1e-6 /* The slowest importer reads some 20 times faster. */
#define MEMORY_PER_BYTE 100   /* Compressed FBX comes nearest. */
#define WATCH_MILLISECONDS 50
#define PROGRESS_SECONDS 2
#define MAX_THREADS 16

/* The page that the two processes share. The parent reads `result` once the worker has ended. */
static struct shared_page {
    bake_result result;
    bool finished;
    _Atomic(const char *) stage; /* NULL while reading. */
    _Atomic uint64_t earned;
} * shared;

static char *printable_line(const char *format, va_list arguments)
{
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    return bake_printable(raw);
}

void worker_fail(const char *format, ...)
{
    static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&first);

    va_list arguments;
    va_start(arguments, format);
    char *line = printable_line(format, arguments);
    va_end(arguments);
    g_utf8_strncpy(shared->result.error, line, sizeof shared->result.error / 4 - 1);
    _exit(1);
}

void worker_note_missing_library(void)
{
    shared->result.lacks_library = true;
}

void worker_warn(const char *format, ...)
{
    static const char more[] = "; and more";
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *phrase = printable_line(format, arguments);
    va_end(arguments);

    char *warning = shared->result.warning;
    size_t size = sizeof shared->result.warning;
    if (strstr(warning, phrase) || g_str_has_suffix(warning, more))
        return;
    if (strlen(warning) + strlen("; ") + strlen(phrase) + sizeof more > size) {
        g_strlcat(warning, more, size);
        return;
    }
    g_strlcat(warning, *warning ? "; " : "", size);
    g_strlcat(warning, phrase, size);
}

void worker_earn(uint64_t bytes)
{
    shared->earned += bytes;
}

void worker_stage(const char *stage)
{
    shared->stage = stage;
}

typedef struct loop {
    void (*task)(void *argument, size_t index);
    void *argument;
    size_t count;
    atomic_size_t next;
} loop;

static void *take_tasks(void *argument)
{
    loop *work = argument;
    for (size_t index; (index = work->next++) < work->count;)
        work->task(work->argument, index);
    return NULL;
}

void worker_for(size_t count, void (*task)(void *argument, size_t index), void *argument)
{
    loop work = {task, argument, count, 0};
    pthread_t threads[MAX_THREADS];
    size_t wanted = count > 1 ? MIN(count, MIN(g_get_num_processors(), MAX_THREADS)) : 1;
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, take_tasks, &work) == 0)
        started++;
    take_tasks(&work);
    while (started)
        pthread_join(threads[--started], NULL);
}

static G_NORETURN void be_worker(worker_job *job, const bake_options *options)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});

    /* A test runner's handlers would carry on in this process. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        signal(faults[i], SIG_DFL);

    /* Libraries chatter, and print as they abort. The user gets one message. */
    if (!g_getenv("TESSERA_BAKE_DEBUG") &&
        !(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr)))
        worker_fail("/dev/null: %s", g_strerror(errno));

    job(options, &shared->result.summary);
    shared->finished = true;
    _exit(0);
}

static uint64_t resident_bytes(pid_t process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", process);
    g_autofree char *text = NULL;
    const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return second ? g_ascii_strtoull(second, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

/* Counts CPU time, not wall time, so that a busy machine or a slow disk is no hang. */
static const char *overspent(pid_t worker, worker_budget budget)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(worker, &clock) == 0)
        clock_gettime(clock, &used);
    uint64_t resident = resident_bytes(worker);

    if (shared->stage)
        return NULL;
    if (used.tv_sec + used.tv_nsec * 1e-9 > budget.cpu_seconds + shared->earned * SECONDS_PER_BYTE)
        return "the importer hung, so the file is probably damaged";
    if (resident > budget.memory + shared->earned * MEMORY_PER_BYTE)
        return "the importer took far more memory than a file of this size needs, so the file is "
               "probably damaged";
    return NULL;
}

/* Returns when the worker ends, which closes `lifeline`, or with a reason to end it. */
static const char *watch(pid_t worker, int lifeline, worker_budget budget, FILE *progress)
{
    gint64 start = g_get_monotonic_time();
    int next_line = PROGRESS_SECONDS;
    while (poll(&(struct pollfd){.fd = lifeline}, 1, WATCH_MILLISECONDS) <= 0) {
        const char *verdict = overspent(worker, budget);
        if (verdict)
            return verdict;

        int seconds = (int)((g_get_monotonic_time() - start) / G_USEC_PER_SEC);
        if (progress && seconds >= next_line) {
            const char *stage = shared->stage;
            fprintf(progress, "baking: %s (%d s)\n", stage ? stage : "reading the model", seconds);
            next_line = seconds + PROGRESS_SECONDS;
        }
    }
    return NULL;
}

static void explain_death(int status, const char *verdict, bake_result *result)
{
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const char *how = number ? g_strsignal(number) : "it exited";
    if (verdict)
        g_strlcpy(result->error, verdict, sizeof result->error);
    else if (number == SIGKILL || number == SIGTRAP) /* The kernel's way, and GLib's. */
        g_strlcpy(result->error, "the bake was stopped, probably for lack of memory",
                  sizeof result->error);
    else if (shared->stage)
        snprintf(result->error, sizeof result->error, "the baker crashed while %s (%s)",
                 shared->stage, how);
    else
        snprintf(result->error, sizeof result->error,
                 "the importer crashed (%s), so the file is probably damaged", how);
}

bool worker_run(worker_job *job, const bake_options *options, worker_budget budget,
                bake_result *result)
{
    *result = (bake_result){0};
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int lifeline[2];
    fflush(NULL);
    pid_t worker = shared != MAP_FAILED && pipe(lifeline) == 0 ? fork() : -1;
    if (worker < 0) {
        snprintf(result->error, sizeof result->error, "cannot start a process: %s",
                 g_strerror(errno));
        return false;
    }
    if (worker == 0)
        be_worker(job, options);

    close(lifeline[1]);
    const char *verdict = watch(worker, lifeline[0], budget, options->progress);
    if (verdict)
        kill(worker, SIGKILL);
    int status = 0;
    waitpid(worker, &status, 0);
    close(lifeline[0]);

    *result = shared->result;
    bool finished = shared->finished;
    if (!finished && !*result->error)
        explain_death(status, verdict, result);
    munmap(shared, sizeof *shared);
    return finished;
}
