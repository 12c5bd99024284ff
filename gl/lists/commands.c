#include "commands.h"

#include "../batch/batch.h"
#include "../execute/geometry.h"

tgl_command *tgl_make_command(tgl_call call, const void *data, size_t size)
{
    const size_t argument_bytes = call.argument_count * sizeof(double);
    tgl_command *command = tgl_allocate(sizeof *command + argument_bytes + (data ? size : 0));
    if (!command)
        return NULL;
    *command = (tgl_command){.function = call.function, .caller = call.caller};
    for (size_t i = 0; i < call.argument_count; i++)
        command->arguments[i] = call.arguments[i];
    if (data)
        command->data = copy_bytes(command->arguments + call.argument_count, data, size);
    return command;
}

void tgl_run_commands(const tgl_command *first)
{
    if (gl->list_depth == MOST_LIST_DEPTH)
        return;
    const bool was_recording = gl->is_recording;
    gl->is_recording = false;
    gl->list_depth++;
    for (const tgl_command *command = first; command; command = command->next) {
        if (command->mesh)
            tgl_draw_stored(command->mesh);
        else
            command->caller(command->function, command->arguments, command->data);
    }
    gl->list_depth--;
    gl->is_recording = was_recording;
}

void tgl_delete_commands(tgl_command *first)
{
    for (tgl_command *command = first, *next; command; command = next) {
        next = command->next;
        tgl_retire(command->mesh);
        tgl_release(command);
    }
}
