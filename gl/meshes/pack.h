/* Makes meshes of a source, on all the CPUs if it is large. */
#ifndef GL_MESHES_PACK_H
#define GL_MESHES_PACK_H

#include "source.h"

/* Where meshes go. They are made some at a time, and each function is called on the caller's CPU.
 */
typedef struct tgl_destination {
    void (*prepare)(void);             /* Before each such group. It may be NULL. */
    void *(*take_memory)(size_t size); /* NULL: that mesh is left out. */
    void (*deliver)(tgl_mesh *mesh);   /* In order. It may pack another source. */
} tgl_destination;

/* A source with several runs has at most as many primitives as fit one mesh. */
void tgl_pack(const tgl_source *source, const tgl_destination *destination);

bool tgl_create_pieces(void);

#endif
