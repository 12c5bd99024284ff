/*
 * A piece is as much of a source as makes one mesh. It is packed in two steps, each of which can
 * run on any CPU. Between them its size is known, and its memory is taken.
 */
#ifndef GL_MESHES_PIECE_H
#define GL_MESHES_PIECE_H

#include "source.h"

#define PIECE_PRIMITIVES 4096
#define CACHE_SLOTS 2048

typedef struct tgl_piece {
    const tgl_source *source;
    uint32_t skipped; /* The primitives of the source's first run that earlier pieces have. */

    uint32_t primitive_count, vertex_count, meshlet_count;
    uint32_t words[PIECE_PRIMITIVES];
    uint32_t vertices[3 * PIECE_PRIMITIVES + 4]; /* Where in the source each of the mesh's lies. */
    tsr_meshlet meshlets[PIECE_PRIMITIVES / ((TSR_MESHLET_VERTICES - 2) / 3) + 1];
    uint16_t cache[CACHE_SLOTS]; /* By the source's index: where it was last put. */

    tgl_mesh *mesh;
} tgl_piece;

/* Finds the primitives and groups them into meshlets. It reads only indices. */
void tgl_assemble(tgl_piece *piece);

size_t tgl_mesh_size(const tgl_piece *piece);

/* Fills in `mesh`, and the memory after it. */
void tgl_gather(tgl_piece *piece);

#endif
