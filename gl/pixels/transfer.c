#include "transfer.h"

#define DEPTH_CHANNEL 4

static const tgl_pixel_map *map_named(GLenum name)
{
    return &gl->pixel_maps[name - GL_PIXEL_MAP_I_TO_I];
}

static float look_up_index(GLenum name, uint32_t index)
{
    return map_named(name)->values[index & (uint32_t)(map_named(name)->size - 1)];
}

static uint32_t shift_index(float given)
{
    const int64_t shift = MIN(MAX(gl->state.pixel.index_shift, -32), 32);
    const int64_t index = given < 0 ? round_to_int(given) : (int64_t)clamp(given, 0, 0x1p32f);
    const uint64_t shifted = shift < 0 ? (uint64_t)(index >> -shift) : (uint64_t)index << shift;
    return (uint32_t)shifted + (uint32_t)gl->state.pixel.index_offset;
}

static float4 color_of_index(float given)
{
    float4 color;
    for (uint32_t c = 0; c < 4; c++)
        color[c] = look_up_index(GL_PIXEL_MAP_I_TO_R + c, shift_index(given));
    return color;
}

static float4 transfer_color(float4 color)
{
    color = clamp_color(color * load4(gl->state.pixel.scales) + load4(gl->state.pixel.biases));
    for (uint32_t c = 0; gl->state.pixel.maps_color && c < 4; c++) {
        const tgl_pixel_map *map = map_named(GL_PIXEL_MAP_R_TO_R + c);
        color[c] = map->values[round_to_int(color[c] * (float)(map->size - 1))];
    }
    return color;
}

static float transfer_depth(float depth)
{
    return clamp(depth * gl->state.pixel.scales[DEPTH_CHANNEL] +
                     gl->state.pixel.biases[DEPTH_CHANNEL],
                 0, 1);
}

static uint32_t transfer_stencil(float given)
{
    const uint32_t index = shift_index(given);
    return gl->state.pixel.maps_stencil
               ? (uint32_t)round_to_int(look_up_index(GL_PIXEL_MAP_S_TO_S, index))
               : index;
}

/* ---- Nearly all images have a byte for each component, and want nothing done to them. ---- */

static bool leaves_colors_alone(void)
{
    return !gl->state.pixel.maps_color &&
           same4(load4(gl->state.pixel.scales), (float4){1, 1, 1, 1}) &&
           same4(load4(gl->state.pixel.biases), (float4){0});
}

static bool has_plain_bytes(const tgl_image *image)
{
    return image->type == GL_UNSIGNED_BYTE && kind_of(image->format) == GL_COLOR &&
           image->format != GL_COLOR_INDEX;
}

/* A byte times this is in its place in a word. */
static uint32_t multiplier_of(char letter)
{
    return letter == 'r'   ? 0x10000
           : letter == 'g' ? 0x100
           : letter == 'b' ? 1
           : letter == 'a' ? 0x1000000
                           : 0x10101;
}

ALWAYS_INLINE void unpack_bytes(const uint8_t *bytes, size_t size, const char *letters,
                                uint32_t *restrict words, size_t count)
{
    uint32_t multipliers[4] = {0}, alpha = 0xff000000;
    for (size_t c = 0; c < size; c++) {
        multipliers[c] = multiplier_of(letters[c]);
        alpha = letters[c] == 'a' ? 0 : alpha;
    }
    for (size_t x = 0; x < count; x++, bytes += size) {
        uint32_t word = alpha;
#pragma GCC unroll 4
        for (size_t c = 0; c < size; c++)
            word |= bytes[c] * multipliers[c];
        words[x] = word;
    }
}

static void pack_bytes(uint8_t *bytes, size_t size, const char *letters, const uint32_t *words,
                       size_t count)
{
    for (size_t c = 0; c < size; c++) {
        const int shift = __builtin_ctz(multiplier_of(letters[c]));
        for (size_t x = 0; x < count; x++)
            bytes[x * size + c] = (uint8_t)(words[x] >> shift);
    }
}

void tgl_unpack_row(const tgl_image *image, GLint y, GLint z, uint32_t *words)
{
    const size_t count = (size_t)image->sizes[0];
    if (has_plain_bytes(image) && leaves_colors_alone()) {
        const uint8_t *bytes = row_of(image, y, z);
        if (image->format == GL_BGRA)
            copy_bytes(words, bytes, count * sizeof *words);
        else if (image->format == GL_RGBA)
            unpack_bytes(bytes, 4, "rgba", words, count);
        else if (image->format == GL_RGB)
            unpack_bytes(bytes, 3, "rgb", words, count);
        else
            unpack_bytes(bytes, MIN(image->pixel_bytes, 4), tgl_components_of(image->format), words,
                         count);
        return;
    }
    for (GLint x = 0; x < image->sizes[0]; x++) {
        const float4 value = tgl_read_pixel(image, x, y, z);
        if (image->format == GL_DEPTH_COMPONENT)
            words[x] = bits_of(transfer_depth(value[0]));
        else if (image->format == GL_STENCIL_INDEX)
            words[x] = transfer_stencil(value[0]);
        else
            words[x] = pack_color(image->format == GL_COLOR_INDEX ? color_of_index(value[0])
                                                                  : transfer_color(value));
    }
}

static float4 value_to_pack(GLenum format, uint32_t word, bool is_texture)
{
    if (format == GL_DEPTH_COMPONENT)
        return (float4){is_texture ? bits_as_float(word) : transfer_depth(bits_as_float(word))};
    if (format == GL_STENCIL_INDEX)
        return (float4){(float)(int32_t)transfer_stencil((float)word)};
    if (is_texture)
        return unpack_color(word);
    float4 color = transfer_color(unpack_color(word));
    if (*tgl_components_of(format) == 'l')
        color[0] = MIN(color[0] + color[1] + color[2], 1);
    return color;
}

void tgl_pack_row(const tgl_image *image, GLint x, GLint y, GLint z, const uint32_t *words,
                  GLint count, bool is_texture)
{
    const char *letters = tgl_components_of(image->format);
    if (has_plain_bytes(image) && *letters != 'l' && leaves_colors_alone()) {
        pack_bytes(row_of(image, y, z) + (size_t)x * image->pixel_bytes, image->pixel_bytes,
                   letters, words, (size_t)count);
        return;
    }
    for (GLint i = 0; i < count; i++)
        tgl_write_pixel(image, x + i, y, z, value_to_pack(image->format, words[i], is_texture));
}

tgl_image tgl_image_of_words(GLenum kind, GLint width, GLint height, const uint32_t *words)
{
    const GLenum format = kind == GL_COLOR   ? GL_BGRA
                          : kind == GL_DEPTH ? GL_DEPTH_COMPONENT
                                             : GL_STENCIL_INDEX;
    const GLenum type = kind == GL_COLOR   ? GL_UNSIGNED_BYTE
                        : kind == GL_DEPTH ? GL_FLOAT
                                           : GL_UNSIGNED_INT;
    return tgl_lay_out_image(&tgl_tight_store, 2, (GLint[]){width, height, 1}, format, type, words);
}
