/* Turns OpenGL's ten modes into points, lines and triangles, in meshlets and in their own order. */
#include "piece.h"

/* The vertex that colours it comes first, and a triangle keeps its winding. */
typedef struct primitive {
    uint32_t corners[3];
    uint32_t flags;
} primitive;

#define EDGES(bits) ((bits) << 24)

ALWAYS_INLINE primitive primitive_at(const tgl_run *run, GLenum mode, uint32_t k)
{
    const uint32_t restarts = k == 0 && !run->resumes ? RESTARTS_STIPPLE : 0;
    const uint32_t whole = ALL_EDGES | RESTARTS_STIPPLE;
    switch (mode) {
    case GL_POINTS:
        return (primitive){{k}, 0};
    case GL_LINES:
        return (primitive){{2 * k + 1, 2 * k}, RESTARTS_STIPPLE};
    case GL_LINE_LOOP: /* If it resumes, the first vertex is there only to close it. */
        k += run->resumes;
        return (primitive){{k + 1 == run->count ? 0 : k + 1, k}, restarts};
    case GL_LINE_STRIP:
        return (primitive){{k + 1, k}, restarts};
    case GL_TRIANGLES:
        return (primitive){{3 * k + 2, 3 * k, 3 * k + 1}, whole | HEEDS_EDGE_FLAGS};
    case GL_TRIANGLE_STRIP:
        return (primitive){{k + 2, k + k % 2, k + 1 - k % 2}, whole};
    case GL_TRIANGLE_FAN:
        return (primitive){{k + 2, 0, k + 1}, whole};
    case GL_QUADS:
        if (k % 2)
            return (primitive){{2 * k + 1, 2 * k - 1, 2 * k}, EDGES(6) | HEEDS_EDGE_FLAGS};
        return (primitive){{2 * k + 3, 2 * k, 2 * k + 1},
                           EDGES(3) | HEEDS_EDGE_FLAGS | RESTARTS_STIPPLE};
    case GL_QUAD_STRIP:
        if (k % 2)
            return (primitive){{k + 2, k - 1, k}, EDGES(6)};
        return (primitive){{k + 3, k + 2, k}, EDGES(3) | RESTARTS_STIPPLE};
    default: {
        const bool closes = k + 3 == run->count && !run->pauses;
        return (primitive){{0, k + 1, k + 2},
                           EDGES((restarts != 0) | 2 | closes << 2) | HEEDS_EDGE_FLAGS | restarts};
    }
    }
}

/* `index_type` 0: there are no indices. */
ALWAYS_INLINE void add_primitives(tgl_piece *restrict piece, const tgl_run *run, GLenum mode,
                                  GLenum index_type, uint32_t begin, uint32_t end)
{
    const void *indices = piece->source->indices;
    const uint32_t first = run->first;
    const uint32_t corners = mode == GL_POINTS ? 1 : mode <= GL_LINE_STRIP ? 2 : 3;
    tsr_meshlet *meshlet = &piece->meshlets[piece->meshlet_count - 1];
    uint32_t base = meshlet->first_vertex, vertex_count = piece->vertex_count,
             count = piece->primitive_count;

    for (uint32_t k = begin; k < end; k++) {
        if (vertex_count - base > TSR_MESHLET_VERTICES - 3 ||
            count - meshlet->first_triangle == TSR_MESHLET_TRIANGLES) {
            meshlet = &piece->meshlets[piece->meshlet_count++];
            *meshlet = (tsr_meshlet){.first_vertex = base = vertex_count, .first_triangle = count};
        }
        const primitive own = primitive_at(run, mode, k);
        uint32_t word = own.flags;
#pragma GCC unroll 3
        for (uint32_t c = 0; c < corners; c++) {
            uint32_t index = first + own.corners[c];
            if (index_type == GL_UNSIGNED_INT)
                index = ((const GLuint *)indices)[index];
            else if (index_type)
                index = index_type == GL_UNSIGNED_SHORT ? ((const GLushort *)indices)[index]
                                                        : ((const GLubyte *)indices)[index];

            /* The cache is never cleared, so what it says is checked. No branch could predict this.
             */
            uint32_t place = vertex_count;
            piece->vertices[vertex_count] = index;
            if (index_type || mode != GL_TRIANGLES) {
                const uint32_t cached = piece->cache[index % CACHE_SLOTS];
                const bool is_there =
                    (cached - base < vertex_count - base) & (piece->vertices[cached] == index);
                place = is_there ? cached : place;
                piece->cache[index % CACHE_SLOTS] = (uint16_t)place;
            }
            vertex_count += place == vertex_count;
            word |= (place - base) << 8 * c;
        }
        piece->words[count++] = word;
    }
    piece->vertex_count = vertex_count;
    piece->primitive_count = count;
}

/* Large models mostly come as separate triangles, so those have loops of their own. */
static void add_run(tgl_piece *piece, const tgl_run *run, uint32_t begin, uint32_t end)
{
    const GLenum index_type = piece->source->indices ? piece->source->index_type : 0;
    if (run->mode == GL_TRIANGLES && !index_type)
        add_primitives(piece, run, GL_TRIANGLES, 0, begin, end);
    else if (run->mode == GL_TRIANGLES && index_type == GL_UNSIGNED_INT)
        add_primitives(piece, run, GL_TRIANGLES, GL_UNSIGNED_INT, begin, end);
    else if (run->mode == GL_TRIANGLES && index_type == GL_UNSIGNED_SHORT)
        add_primitives(piece, run, GL_TRIANGLES, GL_UNSIGNED_SHORT, begin, end);
    else
        add_primitives(piece, run, run->mode, index_type, begin, end);
}

void tgl_assemble(tgl_piece *piece)
{
    piece->primitive_count = piece->vertex_count = 0;
    piece->meshlet_count = 1;
    piece->meshlets[0] = (tsr_meshlet){0};
    for (uint32_t i = 0; i < piece->source->run_count; i++) {
        const tgl_run *run = &piece->source->runs[i];
        add_run(piece, run, piece->skipped,
                MIN(primitives_in(run), piece->skipped + PIECE_PRIMITIVES));
    }

    uint32_t vertex_end = piece->vertex_count, primitive_end = piece->primitive_count;
    for (tsr_meshlet *meshlet = piece->meshlets + piece->meshlet_count;
         meshlet-- > piece->meshlets;) {
        meshlet->vertex_count = (uint16_t)(vertex_end - meshlet->first_vertex);
        meshlet->triangle_count = (uint16_t)(primitive_end - meshlet->first_triangle);
        vertex_end = meshlet->first_vertex;
        primitive_end = meshlet->first_triangle;
    }
}
