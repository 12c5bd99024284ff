/* Makes the display list that is open. In GL_COMPILE_AND_EXECUTE each of these executes too. */
#ifndef GL_LISTS_COMPILE_H
#define GL_LISTS_COMPILE_H

#include "../meshes/source.h"
#include "commands.h"

/* False: there is no memory. */
bool tgl_open_list(void);

/* Returns its commands. */
tgl_command *tgl_close_list(void);

/* Always true. */
bool tgl_record(tgl_call call, const void *data, size_t size);

/* Whether the call has gone into a display list, and so is done with. */
#define RECORDED(function, ...) RECORDED_WITH(NULL, 0, function, __VA_ARGS__)
#define RECORDED_WITH(data, size, function, ...) \
    (gl->is_recording && tgl_record(CALL(function, __VA_ARGS__), data, size))

/* After a recorded call that may change the current attributes in ways that cannot be told now. */
void tgl_forget_attributes(void);

void tgl_record_begin(GLenum mode);
void tgl_record_end(void);
void tgl_record_attribute(uint32_t attribute, float4 value); /* The position makes a vertex. */
void tgl_record_source(tgl_source *source);

#endif
