#include "pack.h"

#include "piece.h"

/* More at a time means fewer waits for the slowest CPU, but each takes 80 KiB. */
#define PIECES_FOR_A_TASK 8
#define MOST_PIECES 64

static uint32_t pieces_at_a_time(void)
{
    return gl->setup.tasks > 1 ? MIN(PIECES_FOR_A_TASK * gl->setup.tasks, MOST_PIECES) : 1;
}

bool tgl_create_pieces(void)
{
    gl->pieces = tgl_allocate_zeroed(pieces_at_a_time() * sizeof(tgl_piece));
    return gl->pieces;
}

static void assemble_task(void *pieces, uint32_t index)
{
    tgl_assemble((tgl_piece *)pieces + index);
}

static void gather_task(void *pieces, uint32_t index)
{
    tgl_piece *piece = (tgl_piece *)pieces + index;
    if (piece->mesh)
        tgl_gather(piece);
}

void tgl_pack(const tgl_source *source, const tgl_destination *destination)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < source->run_count; i++)
        total += primitives_in(&source->runs[i]);

    for (uint64_t done = 0; done < total;) {
        if (destination->prepare)
            destination->prepare();
        tgl_piece *pieces = gl->pieces;
        uint32_t count = 0;
        for (; count < pieces_at_a_time() && done < total; count++, done += PIECE_PRIMITIVES) {
            pieces[count].source = source;
            pieces[count].skipped = (uint32_t)done;
        }
        tgl_in_parallel(assemble_task, pieces, count);

        tgl_mesh *meshes[MOST_PIECES];
        for (uint32_t i = 0; i < count; i++)
            meshes[i] = pieces[i].mesh = destination->take_memory(tgl_mesh_size(&pieces[i]));
        tgl_in_parallel(gather_task, pieces, count);
        for (uint32_t i = 0; i < count; i++) {
            if (meshes[i])
                destination->deliver(meshes[i]);
        }
    }
}
