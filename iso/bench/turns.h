/* Times rivals in turns, so that whatever else loads the machine slows them all alike. */
#ifndef ISO_BENCH_TURNS_H
#define ISO_BENCH_TURNS_H

#include <stdint.h>

typedef struct rival {
    /* Draws `count` frames from number `first` on, and returns when the last is complete. */
    void (*draw)(void *context, uint32_t first, uint32_t count);
    void *context;

    /* Nanoseconds a frame, in the median turn and in the fastest. */
    uint64_t median, best;
} rival;

/* From now on, counts the process's CPU time, which other programs disturb less than wall time. */
void turns_use_cpu_time(void);

/* Warms each rival up, then has each draw frames 0 to `frames` - 1, and fills in the times. */
void take_turns(rival *rivals, uint32_t count, uint32_t frames);

#endif
