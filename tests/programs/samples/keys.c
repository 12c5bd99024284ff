/* Prints what it sees of the keyboard and the mouse, whenever that changes. */
#include <stdio.h>

#include <tessera/app.h>

int main(void)
{
    int frames_held = 0;
    tsr_app_configure(TSR_APP_TAKES_ESCAPE);
    for (const tsr_app_frame *frame; (frame = tsr_app_next());) {
        if (frame->number == 0)
            puts("ready");
        frames_held = tsr_app_held('w') ? frames_held + 1 : 0;
        if (frames_held == 5)
            puts("w is held");
        for (const tsr_input *input = frame->inputs; input < frame->inputs + frame->input_count;
             input++)
            if (input->kind == TSR_INPUT_RELEASE && input->key == 'w' && !frames_held)
                puts("w is released");
        if (tsr_app_pressed(TSR_BUTTON_LEFT))
            printf("click in quarter %d\n",
                   (int)(4 * frame->pointer_x / (float)frame->target.width));
        if (tsr_app_pressed(TSR_KEY_ESCAPE))
            return 0;
    }
    return 1;
}
