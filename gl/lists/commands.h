/* A display list is a chain of commands, each of which is a call or a mesh. */
#ifndef GL_LISTS_COMMANDS_H
#define GL_LISTS_COMMANDS_H

#include "../state/context.h"
#include "call.h"

#define MOST_LIST_DEPTH 64

typedef struct tgl_command {
    struct tgl_command *next;
    tgl_shared *mesh; /* The header of one. NULL: it is a call. */
    tgl_function *function;
    tgl_caller *caller;
    const void *data;
    double arguments[];
} tgl_command;

/* It has its own copy of `size` bytes of `data`, which may be NULL. NULL: there is no memory. */
tgl_command *tgl_make_command(tgl_call call, const void *data, size_t size);

/* With those that follow it. Nothing that they call is recorded. */
void tgl_run_commands(const tgl_command *first);
void tgl_delete_commands(tgl_command *first);

#endif
