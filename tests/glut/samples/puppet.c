/*
 * Gives input to a program that is linked with --wrap=tsr_app_next. The variable INPUT lists it, as
 * seven numbers for each: the frame, and the fields of a tsr_input.
 */
#include <stdlib.h>

#include <tessera/app.h>

#define MOST_INPUTS 64

const tsr_app_frame *__real_tsr_app_next(void);

const tsr_app_frame *__wrap_tsr_app_next(void)
{
    static tsr_app_frame frame;
    static tsr_input inputs[MOST_INPUTS];
    const tsr_app_frame *real = __real_tsr_app_next();
    if (!real)
        return NULL;
    frame = *real;
    frame.inputs = inputs;
    frame.input_count = 0;
    for (char *rest = getenv("INPUT"); rest && *rest && frame.input_count < MOST_INPUTS;) {
        int n[7];
        for (int i = 0; i < 7; i++)
            n[i] = (int)strtol(rest, &rest, 10);
        if (n[0] == (int)frame.number)
            inputs[frame.input_count++] = (tsr_input){n[1], n[2], n[3], n[4], n[5], n[6]};
    }
    return &frame;
}
