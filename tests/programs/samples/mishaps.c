/* Goes wrong in the way that -DMISHAP names. */
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <tessera/app.h>

static char *volatile nowhere;

static inline void inlined_store(void)
{
    *nowhere = 1;
}

__attribute__((noinline)) int in_library(void)
{
    return (int)strlen(nowhere) + 1;
}

__attribute__((noinline)) int endless(int depth)
{
    volatile char room[512] = {(char)depth};
    return depth < 0 ? 0 : endless(depth + 1) + room[0];
}

__attribute__((noinline)) void asserting(void)
{
    assert(nowhere);
}

static void bad_job(void *unused, uint32_t index)
{
    (void)unused;
    nowhere[index] = 1;
}

static void deep_job(void *unused, uint32_t cpu)
{
    (void)unused;
    exit(endless((int)cpu));
}

static void *idle(void *unused)
{
    return unused;
}

static void unsupported(void)
{
    pthread_t thread;
    printf("\nfork %d\n", fork() == -1 && errno == ENOSYS);
    printf("socket %d\n", socket(AF_UNIX, SOCK_STREAM, 0) == -1 && errno == ENOSYS);
    printf("write %d\n", !fopen("save.txt", "w") && errno == EROFS);
    printf("missing %d\n", !fopen("missing.txt", "r") && errno == ENOENT);
    printf("thread %d\n", pthread_create(&thread, NULL, idle, NULL) != 0);
    printf("input %d\n", getchar() == EOF);
}

enum mishap {
    STORE,
    LIBRARY,
    STACK,
    ASSERT,
    JOB,
    JOB_STACK,
    STATUS,
    NO_ASSET,
    BAD_DRAW,
    UNSUPPORTED,
};

#ifndef MISHAP
#define MISHAP STATUS
#endif

int main(void)
{
    printf("so far");
    switch ((enum mishap)MISHAP) {
    case STORE:
        inlined_store();
        break;
    case LIBRARY:
        printf("%d\n", in_library());
        break;
    case STACK:
        return endless(0);
    case ASSERT:
        asserting();
        break;
    case JOB:
        tsr_app_parallel_for(bad_job, NULL, 8);
        break;
    case JOB_STACK:
        tsr_app_submit(&(tsr_app_jobs){0}, deep_job, NULL);
        sleep(100);
        break;
    case STATUS:
        return 7;
    case NO_ASSET:
        tsr_app_load_model("ship.glb");
        break;
    case BAD_DRAW:
        tsr_app_render(&(tsr_pass){tsr_app_next()->target, .view_projection = tsr_mat4_identity(),
                                   .draws = &(tsr_draw){0}, .draw_count = 1},
                       1);
        break;
    case UNSUPPORTED:
        unsupported();
        break;
    }
    return 0;
}
