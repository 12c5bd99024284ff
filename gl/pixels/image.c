#include "image.h"

#include "../base/numbers.h"

const tgl_pixel_store tgl_tight_store = {.alignment = 1};

/* i is an index, d a depth and l luminance. */
const char *tgl_components_of(GLenum format)
{
    static const char *const from_color_index[] = {"i", "i",   "d",    "r", "g", "b",
                                                   "a", "rgb", "rgba", "l", "la"};
    if (format - GL_COLOR_INDEX < COUNT(from_color_index))
        return from_color_index[format - GL_COLOR_INDEX];
    return format == GL_BGR        ? "bgr"
           : format == GL_BGRA     ? "bgra"
           : format == GL_ABGR_EXT ? "abgr"
                                   : NULL;
}

static size_t count_components(GLenum format)
{
    size_t count = 0;
    while (tgl_components_of(format)[count])
        count++;
    return count;
}

/* A type that has all of a pixel's components in one number. */
typedef struct packing {
    GLenum type, number_type;
    bool starts_low; /* The first component is in the lowest bits. */
    uint8_t bits[4];
} packing;

static const packing *packing_of(GLenum type)
{
    static const packing packings[] = {
        {GL_UNSIGNED_BYTE_3_3_2, GL_UNSIGNED_BYTE, false, {3, 3, 2}},
        {GL_UNSIGNED_BYTE_2_3_3_REV, GL_UNSIGNED_BYTE, true, {3, 3, 2}},
        {GL_UNSIGNED_SHORT_5_6_5, GL_UNSIGNED_SHORT, false, {5, 6, 5}},
        {GL_UNSIGNED_SHORT_5_6_5_REV, GL_UNSIGNED_SHORT, true, {5, 6, 5}},
        {GL_UNSIGNED_SHORT_4_4_4_4, GL_UNSIGNED_SHORT, false, {4, 4, 4, 4}},
        {GL_UNSIGNED_SHORT_4_4_4_4_REV, GL_UNSIGNED_SHORT, true, {4, 4, 4, 4}},
        {GL_UNSIGNED_SHORT_5_5_5_1, GL_UNSIGNED_SHORT, false, {5, 5, 5, 1}},
        {GL_UNSIGNED_SHORT_1_5_5_5_REV, GL_UNSIGNED_SHORT, true, {5, 5, 5, 1}},
        {GL_UNSIGNED_INT_8_8_8_8, GL_UNSIGNED_INT, false, {8, 8, 8, 8}},
        {GL_UNSIGNED_INT_8_8_8_8_REV, GL_UNSIGNED_INT, true, {8, 8, 8, 8}},
        {GL_UNSIGNED_INT_10_10_10_2, GL_UNSIGNED_INT, false, {10, 10, 10, 2}},
        {GL_UNSIGNED_INT_2_10_10_10_REV, GL_UNSIGNED_INT, true, {10, 10, 10, 2}},
    };
    for (size_t i = 0; type > GL_BITMAP && i < COUNT(packings); i++) {
        if (packings[i].type == type)
            return &packings[i];
    }
    return NULL;
}

static GLenum number_type_of(GLenum type)
{
    const packing *packed = packing_of(type);
    return packed ? packed->number_type : type;
}

GLenum tgl_format_error(GLenum format, GLenum type)
{
    const char *components = tgl_components_of(format);
    const packing *packed = packing_of(type);
    if (!components)
        return GL_INVALID_ENUM;
    if (packed)
        return (packed->bits[3] ? count_components(format) == 4 : format == GL_RGB)
                   ? 0
                   : GL_INVALID_OPERATION;
    return (type == GL_BITMAP ? *components == 'i' : size_of_type(type) && type != GL_DOUBLE)
               ? 0
               : GL_INVALID_ENUM;
}

tgl_image tgl_lay_out_image(const tgl_pixel_store *store, uint32_t dimensions, const GLint sizes[3],
                            GLenum format, GLenum type, const void *data)
{
    tgl_image image = {format,
                       type,
                       {sizes[0], sizes[1], sizes[2]},
                       .swaps_bytes = store->swaps_bytes,
                       .is_lsb_first = store->is_lsb_first};
    image.pixel_bytes =
        size_of_type(number_type_of(type)) * (packing_of(type) ? 1 : count_components(format));
    const size_t pixel_bits = type == GL_BITMAP ? 1 : 8 * image.pixel_bytes,
                 unit = (size_t)store->alignment;
    const size_t row_bits = pixel_bits * (size_t)(store->row_length ? store->row_length : sizes[0]);
    image.row_bytes = (row_bits + 8 * unit - 1) / (8 * unit) * unit;
    image.slice_bytes =
        image.row_bytes * (size_t)(store->image_height ? store->image_height : sizes[1]);

    const size_t skipped_bits = pixel_bits * (size_t)store->skip_pixels;
    image.first_bit = skipped_bits % 8;
    if (data) {
        image.data = (uint8_t *)data + skipped_bits / 8;
        image.data = row_of(&image, store->skip_rows, dimensions == 3 ? store->skip_images : 0);
    }
    return image;
}

tgl_image tgl_given_image(uint32_t dimensions, const GLint sizes[3], GLenum format, GLenum type,
                          const void *data)
{
    return tgl_lay_out_image(gl->list_depth ? &tgl_tight_store : &gl->client.store.unpack,
                             dimensions, sizes, format, type, data);
}

/* Copies whole numbers, turning each round if the image says so. */
static void copy_numbers(const tgl_image *image, uint8_t *to, const uint8_t *from, size_t size)
{
    const size_t flip = image->swaps_bytes ? size_of_type(number_type_of(image->type)) - 1 : 0;
    for (size_t i = 0; i < size; i++)
        to[i] = from[i ^ flip];
}

static void write_bit(const tgl_image *image, GLint x, GLint y, GLint z, bool is_set)
{
    const uint32_t bit = image->first_bit + (uint32_t)x;
    const uint32_t mask = image->is_lsb_first ? 1U << bit % 8 : 0x80U >> bit % 8;
    uint8_t *byte = &row_of(image, y, z)[bit / 8];
    *byte = (uint8_t)(is_set ? *byte | mask : *byte & ~mask);
}

void *tgl_tighten(const tgl_image *image, size_t *size)
{
    tgl_image tight =
        tgl_lay_out_image(&tgl_tight_store, 3, image->sizes, image->format, image->type, NULL);
    *size = tight.slice_bytes * (size_t)image->sizes[2];
    tight.data = tgl_allocate_zeroed(*size);
    for (GLint z = 0; tight.data && z < image->sizes[2]; z++) {
        for (GLint y = 0; y < image->sizes[1]; y++) {
            if (image->type != GL_BITMAP)
                copy_numbers(image, row_of(&tight, y, z), row_of(image, y, z), tight.row_bytes);
            for (GLint x = 0; image->type == GL_BITMAP && x < image->sizes[0]; x++)
                write_bit(&tight, x, y, z, bit_of(image, x, y, z));
        }
    }
    return tight.data;
}

/* ---- Single pixels ---- */

static uint32_t shift_of(const packing *packed, size_t component)
{
    uint32_t before = 0;
    for (size_t i = 0; i < component; i++)
        before += packed->bits[i];
    return packed->starts_low
               ? before
               : 8 * size_of_type(packed->number_type) - before - packed->bits[component];
}

static size_t channel_of(char letter)
{
    return letter == 'g' ? 1 : letter == 'b' ? 2 : letter == 'a' ? 3 : 0;
}

float4 tgl_read_pixel(const tgl_image *image, GLint x, GLint y, GLint z)
{
    if (image->type == GL_BITMAP)
        return (float4){bit_of(image, x, y, z)};
    float4 value = DEFAULT_COMPONENTS;
    uint8_t bytes[sizeof(float4)] = {0};
    copy_numbers(image, bytes, row_of(image, y, z) + (size_t)x * image->pixel_bytes,
                 image->pixel_bytes);

    const char *letters = tgl_components_of(image->format);
    const packing *packed = packing_of(image->type);
    for (size_t i = 0; letters[i]; i++) {
        double number = load_number(number_type_of(image->type), bytes, packed ? 0 : i);
        if (packed) {
            const uint32_t most = (1U << packed->bits[i]) - 1;
            number = (double)((uint32_t)number >> shift_of(packed, i) & most) / most;
        } else if (letters[i] != 'i') {
            number /= unit_of_type(image->type);
        }
        value[channel_of(letters[i])] = (float)number;
    }
    if (*letters == 'l')
        value[1] = value[2] = value[0];
    return value;
}

void tgl_write_pixel(const tgl_image *image, GLint x, GLint y, GLint z, float4 value)
{
    if (image->type == GL_BITMAP) {
        write_bit(image, x, y, z, round_to_int(value[0]) & 1);
        return;
    }
    const char *letters = tgl_components_of(image->format);
    const packing *packed = packing_of(image->type);
    const double unit = unit_of_type(number_type_of(image->type));
    uint8_t bytes[sizeof(float4)] = {0};
    uint32_t word = 0;
    for (size_t i = 0; letters[i]; i++) {
        const float own = value[channel_of(letters[i])];
        if (packed)
            word |= (uint32_t)(own * (float)((1U << packed->bits[i]) - 1) + 0.5f)
                    << shift_of(packed, i);
        else if (image->type == GL_FLOAT)
            store_number(GL_FLOAT, bytes, i, own);
        else
            store_number(image->type, bytes, i,
                         letters[i] == 'i' ? (uint32_t)round_to_int(own) & (uint32_t)unit
                                           : own * unit + 0.5);
    }
    if (packed)
        store_number(packed->number_type, bytes, 0, word);
    copy_numbers(image, row_of(image, y, z) + (size_t)x * image->pixel_bytes, bytes,
                 image->pixel_bytes);
}
