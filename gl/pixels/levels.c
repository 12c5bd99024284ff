#include "levels.h"

#include "../batch/sampler.h"

/* The sized formats of each base lie together. Every one is stored with 8 bits a component. */
GLenum tgl_base_format(GLint internal_format)
{
    static const struct {
        GLenum base, first_sized, last_sized, compressed, components;
    } formats[] = {
        {GL_ALPHA, GL_ALPHA4, GL_ALPHA16, GL_COMPRESSED_ALPHA, GL_ALPHA},
        {GL_LUMINANCE, GL_LUMINANCE4, GL_LUMINANCE16, GL_COMPRESSED_LUMINANCE, 1},
        {GL_LUMINANCE_ALPHA, GL_LUMINANCE4_ALPHA4, GL_LUMINANCE16_ALPHA16,
         GL_COMPRESSED_LUMINANCE_ALPHA, 2},
        {GL_INTENSITY, GL_INTENSITY4, GL_INTENSITY16, GL_COMPRESSED_INTENSITY, GL_INTENSITY},
        {GL_RGB, GL_RGB4, GL_RGB16, GL_COMPRESSED_RGB, 3},
        {GL_RGBA, GL_RGBA2, GL_RGBA16, GL_COMPRESSED_RGBA, 4},
        {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT,
         GL_DEPTH_COMPONENT},
    };
    const GLenum name = internal_format == GL_R3_G3_B2 ? GL_RGB : (GLenum)internal_format;
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (IS_AMONG(name, formats[i].base, formats[i].compressed, formats[i].components) ||
            (name >= formats[i].first_sized && name <= formats[i].last_sized))
            return formats[i].base;
    }
    return 0;
}

/* Keeps of some colours only what the format has. */
static void reduce(GLenum format, uint32_t *texels, size_t count)
{
    const bool is_grey = IS_AMONG(format, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY);
    const uint32_t spread = format == GL_INTENSITY ? 0x01010101 : 0x00010101;
    const uint32_t set = format == GL_ALPHA                           ? 0x00ffffff
                         : format == GL_RGB || format == GL_LUMINANCE ? 0xff000000
                                                                      : 0;
    for (size_t i = 0; is_grey && i < count; i++)
        texels[i] = (texels[i] & ~(spread * 0xff)) | (texels[i] >> 16 & 0xff) * spread;
    for (size_t i = 0; set && i < count; i++)
        texels[i] |= set;
}

tgl_level *tgl_make_level(const tgl_level *shape)
{
    tgl_level *level = tgl_allocate_zeroed(sizeof *level + texels_in(shape) * sizeof(uint32_t));
    if (level) {
        *level = *shape;
        reduce(level->format, level->texels, texels_in(level));
    }
    return level;
}

static size_t texel_index(const tgl_level *level, GLint x, GLint y, GLint z)
{
    const int32_t *borders = level->borders;
    return ((size_t)(z + borders[2]) * stored_size(level, 1) + (size_t)(y + borders[1])) *
               stored_size(level, 0) +
           (size_t)(x + borders[0]);
}

void tgl_fill_level(tgl_level *level, const GLint offsets[3], const tgl_image *image)
{
    for (GLint z = 0; image->data && z < image->sizes[2]; z++) {
        for (GLint y = 0; y < image->sizes[1]; y++) {
            uint32_t *row =
                level->texels + texel_index(level, offsets[0], offsets[1] + y, offsets[2] + z);
            tgl_unpack_row(image, y, z, row);
            reduce(level->format, row, (size_t)image->sizes[0]);
        }
    }
}

/* A program is given luminance and intensity as red alone, and alpha with black. */
void tgl_read_level(const tgl_level *level, const tgl_image *image)
{
    const GLenum format = level->format;
    const uint32_t kept = format == GL_ALPHA ? 0xff000000
                          : IS_AMONG(format, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY)
                              ? 0xffff0000
                              : UINT32_MAX;
    const uint32_t *texel = level->texels;
    for (GLint z = 0; z < image->sizes[2]; z++) {
        for (GLint y = 0; y < image->sizes[1]; y++) {
            for (GLint x = 0; x < image->sizes[0]; x++)
                tgl_pack_row(
                    image, x, y, z,
                    &(uint32_t){(*texel++ & kept) | (format == GL_INTENSITY ? 0xff000000 : 0)}, 1,
                    true);
        }
    }
}

/* ---- Smaller levels ---- */

/* The two texels of the larger level on either side of a smaller one's centre, along an axis. */
typedef struct parents {
    GLint index[2];
    float weight[2];
} parents;

static parents parents_of(const tgl_level *larger, const tgl_level *smaller, size_t axis,
                          GLint index)
{
    const float centre =
        ((float)index + 0.5f) * (float)larger->sizes[axis] / (float)smaller->sizes[axis] - 0.5f;
    const float at = clamp(centre, (float)-larger->borders[axis],
                           (float)(larger->sizes[axis] - 1 + larger->borders[axis]));
    const float below = tsr_floor(at);
    return (parents){{(GLint)below, (GLint)below + 1}, {1 - (at - below), at - below}};
}

static uint32_t mix_parents(const tgl_level *larger, const parents along[3])
{
    const bool holds_depths = larger->format == GL_DEPTH_COMPONENT;
    float4 sum = {0};
    for (uint32_t corner = 0; corner < 8; corner++) {
        const uint32_t i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
        const float weight = along[0].weight[i] * along[1].weight[j] * along[2].weight[k];
        if (weight == 0)
            continue;
        const uint32_t texel = larger->texels[texel_index(larger, along[0].index[i],
                                                          along[1].index[j], along[2].index[k])];
        sum += (holds_depths ? (float4){bits_as_float(texel)} : unpack_color(texel)) * weight;
    }
    return holds_depths ? bits_of(sum[0]) : pack_color(sum);
}

static tgl_level *halve(const tgl_level *larger)
{
    tgl_level shape = *larger;
    for (size_t axis = 0; axis < 3; axis++)
        shape.sizes[axis] = MAX(shape.sizes[axis] / 2, 1);
    tgl_level *smaller = tgl_make_level(&shape);
    const int32_t *sizes = shape.sizes, *borders = shape.borders;
    for (GLint z = -borders[2]; smaller && z < sizes[2] + borders[2]; z++) {
        for (GLint y = -borders[1]; y < sizes[1] + borders[1]; y++) {
            parents along[3] = {[1] = parents_of(larger, smaller, 1, y),
                                parents_of(larger, smaller, 2, z)};
            for (GLint x = -borders[0]; x < sizes[0] + borders[0]; x++) {
                along[0] = parents_of(larger, smaller, 0, x);
                smaller->texels[texel_index(smaller, x, y, z)] = mix_parents(larger, along);
            }
        }
    }
    return smaller;
}

void tgl_generate_levels(tgl_texture *texture, uint32_t face)
{
    tgl_level **levels = texture->levels[face];
    for (GLint i = texture->sampling.base_level;
         i < MIN(texture->sampling.max_level, TEXTURE_LEVELS - 1); i++) {
        if (!levels[i] || (size_t)levels[i]->sizes[0] * (size_t)levels[i]->sizes[1] *
                                  (size_t)levels[i]->sizes[2] <=
                              1)
            return;
        tgl_release(levels[i + 1]);
        levels[i + 1] = halve(levels[i]);
    }
}

void tgl_empty_texture(tgl_object *object)
{
    tgl_texture *texture = (tgl_texture *)object;
    tgl_texture_changed(texture);
    for (size_t face = 0; face < CUBE_FACES; face++) {
        for (size_t i = 0; i < TEXTURE_LEVELS; i++)
            tgl_release(texture->levels[face][i]);
    }
}
