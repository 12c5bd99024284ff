/*
 * Copies a piece's vertices out of the source, as floats, with an array for each component. That is
 * how the shaders load a vector of them at once.
 */
#include "piece.h"

#include <emmintrin.h>

static uint32_t corners_of(const tgl_piece *piece)
{
    const tsr_primitive primitive = primitive_of(piece->source->runs[0].mode);
    return primitive == TSR_PRIMITIVE_POINTS ? 1 : primitive == TSR_PRIMITIVE_LINES ? 2 : 3;
}

static uint32_t stream_length(const tgl_piece *piece)
{
    return (piece->vertex_count + 3) / 4 * 4;
}

static uint32_t stream_size(const tgl_source *source, uint32_t attribute)
{
    return MAX(source->arrays[attribute].size, attribute == POSITION ? 3 : 1);
}

/* The mesh is followed by its meshlets, words, strokes' indices, streams and padding. */
size_t tgl_mesh_size(const tgl_piece *piece)
{
    size_t words = piece->primitive_count * (1 + corners_of(piece) % 3) + TSR_MESHLET_PADDING;
    FOR_EACH_BIT(attribute, piece->source->attributes)
        words += stream_size(piece->source, attribute) * stream_length(piece);
    return sizeof(tgl_mesh) + piece->meshlet_count * sizeof(tsr_meshlet) + 4 * words;
}

/* Never reads past the element, which may end the program's array. */
ALWAYS_INLINE __m128 load_floats(const char *element, uint32_t size)
{
    if (size == 4)
        return _mm_loadu_ps((const float *)element);
    const __m128 pair = (__m128)_mm_loadl_epi64((const __m128i_u *)element);
    return size == 2 ? pair : _mm_movelh_ps(pair, (__m128)_mm_loadu_si32(element + 8));
}

ALWAYS_INLINE __m128 load_bytes(const char *element, float scale)
{
    const __m128i zero = _mm_setzero_si128();
    return _mm_cvtepi32_ps(
               _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_loadu_si32(element), zero), zero)) *
           scale;
}

/* `type` 0: whatever the array has. */
ALWAYS_INLINE void gather_as(const tgl_piece *piece, const tgl_array *given, GLenum type,
                             uint32_t size, float *restrict stream, uint32_t components)
{
    const tgl_array array = *given;
    const size_t length = stream_length(piece);
    for (size_t i = 0; i < length; i += 4) {
        __m128 rows[4];
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) {
            const size_t index = MIN(piece->vertices[i + k], array.last_index);
            const char *element = array.data + index * array.stride;
            rows[k] = type == GL_FLOAT ? load_floats(element, size)
                      : type           ? load_bytes(element, array.scale)
                                       : (__m128)array_element(&array, index);
        }
        _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
#pragma GCC unroll 4
        for (size_t c = 0; c < 4; c++) {
            if (c < components)
                _mm_storeu_ps(stream + c * length + i, rows[c]);
        }
    }
}

static void gather_stream(const tgl_piece *piece, const tgl_array *array, float *stream,
                          uint32_t components)
{
    if (array->type == GL_FLOAT && array->size == 2)
        gather_as(piece, array, GL_FLOAT, 2, stream, components);
    else if (array->type == GL_FLOAT && array->size == 3)
        gather_as(piece, array, GL_FLOAT, 3, stream, 3);
    else if (array->type == GL_FLOAT && array->size == 4)
        gather_as(piece, array, GL_FLOAT, 4, stream, 4);
    else if (array->type == GL_UNSIGNED_BYTE && array->size == 4)
        gather_as(piece, array, GL_UNSIGNED_BYTE, 4, stream, 4);
    else
        gather_as(piece, array, 0, 0, stream, components);
}

/* Positions with a w of their own have no box, and all zero says so. */
static tsr_bounds bounds_of(const tgl_mesh *mesh)
{
    if (mesh->sizes[POSITION] == 4)
        return (tsr_bounds){0};
    __m128 least[3], most[3];
    for (size_t c = 0; c < 3; c++)
        most[c] = -(least[c] = _mm_set1_ps(__builtin_inff()));
    for (size_t i = 0; i < mesh->stream_length; i += 4) {
#pragma GCC unroll 3
        for (size_t c = 0; c < 3; c++) {
            const __m128 own = _mm_loadu_ps(mesh->streams[POSITION] + c * mesh->stream_length + i);
            least[c] = _mm_min_ps(own, least[c]);
            most[c] = _mm_max_ps(own, most[c]);
        }
    }
    float low[3], high[3];
    for (size_t c = 0; c < 3; c++) {
        low[c] = MIN(MIN(least[c][0], least[c][1]), MIN(least[c][2], least[c][3]));
        high[c] = MAX(MAX(most[c][0], most[c][1]), MAX(most[c][2], most[c][3]));
    }
    return (tsr_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

/* The renderer takes lines and points only from a plain list. Returns where that ends. */
static uint32_t *list_strokes(const tgl_piece *piece, uint32_t *indices)
{
    const uint32_t corners = corners_of(piece);
    for (const tsr_meshlet *meshlet = piece->meshlets;
         meshlet < piece->meshlets + piece->meshlet_count; meshlet++) {
        for (uint32_t i = 0; i < meshlet->triangle_count * corners; i++) {
            const uint32_t word = piece->words[meshlet->first_triangle + i / corners];
            *indices++ = meshlet->first_vertex + (word >> i % corners * 8 & 0xff);
        }
    }
    return indices;
}

void tgl_gather(tgl_piece *piece)
{
    const tgl_source *source = piece->source;
    tgl_mesh *mesh = piece->mesh;
    tsr_meshlet *meshlets = (tsr_meshlet *)(mesh + 1);
    uint32_t *words = (uint32_t *)(meshlets + piece->meshlet_count),
             *next = words + piece->primitive_count;
    copy_bytes(meshlets, piece->meshlets, piece->meshlet_count * sizeof *meshlets);
    copy_bytes(words, piece->words, piece->primitive_count * sizeof *words);
    *mesh = (tgl_mesh){
        .view = {.vertex_count = piece->vertex_count,
                 .index_count = piece->primitive_count * corners_of(piece)},
        .primitive = primitive_of(source->runs[0].mode),
        .meshlets = meshlets,
        .words = words,
        .meshlet_count = piece->meshlet_count,
        .streamed = source->attributes,
        .stream_length = stream_length(piece),
    };
    if (mesh->primitive == TSR_PRIMITIVE_TRIANGLES) {
        mesh->view.meshlets = meshlets;
        mesh->view.meshlet_triangles = words;
        mesh->view.meshlet_count = piece->meshlet_count;
    } else {
        mesh->view.indices = next;
        next = list_strokes(piece, next);
    }

    for (uint32_t i = piece->vertex_count; i < mesh->stream_length; i++)
        piece->vertices[i] = piece->vertices[0];
    FOR_EACH_BIT(attribute, source->attributes) {
        mesh->streams[attribute] = (float *)next;
        mesh->sizes[attribute] = (uint8_t)stream_size(source, attribute);
        gather_stream(piece, &source->arrays[attribute], (float *)next, mesh->sizes[attribute]);
        next += mesh->sizes[attribute] * mesh->stream_length;
    }
    zero_bytes(next, TSR_MESHLET_PADDING * sizeof *next);
    mesh->view.positions =
        (tsr_attribute){mesh->streams[POSITION], 4, 4 * mesh->stream_length, false};
    mesh->view.bounds = bounds_of(mesh);
}
