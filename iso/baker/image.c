/* Decodes image files with SDL_image. */
#include "image.h"

#include <SDL_image.h>
#include <stdatomic.h>

#include "freeimage.h"

/* A little more than the largest image that is allowed. */
#define MAX_ALLOCATION (4ULL * TSR_MAX_TEXTURE_SIZE * TSR_MAX_TEXTURE_SIZE + 4096)

static _Atomic uint64_t decoded_bytes;

static G_NORETURN void refuse_size(const scene_image *image)
{
    worker_fail("the texture '%s' is larger than the limit of %d pixels a side", image->name,
                TSR_MAX_TEXTURE_SIZE);
}

void image_refuse_ktx2(const char *name)
{
    worker_fail("the texture '%s' is KTX2, which cannot be decoded, and has no fallback image: "
                "export the model with PNG, JPEG or WebP textures",
                name);
}

/* SDL_image cannot tell an image's size without decoding it, but it allocates the pixels first. */
static _Thread_local const scene_image *decoding;

static void *limited_malloc(size_t size)
{
    if (size > MAX_ALLOCATION && decoding)
        refuse_size(decoding);
    return malloc(size);
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

/* PNG packs a vast plain image into so few bytes that its header is worth a look. */
static bool is_oversized_png(const uint8_t *bytes, size_t size)
{
    uint32_t sides[2] = {0};
    if (starts_with(bytes, size, "\x89PNG") && size >= 16 + sizeof sides)
        memcpy(sides, bytes + 16, sizeof sides);
    return MAX(GUINT32_FROM_BE(sides[0]), GUINT32_FROM_BE(sides[1])) > TSR_MAX_TEXTURE_SIZE;
}

/* libjpeg would fill in the rest with grey. A whole file has an end marker after its first scan. */
static bool is_truncated_jpeg(const uint8_t *bytes, size_t size)
{
    enum {
        START_OF_SCAN = 0xda,
        END_OF_IMAGE = 0xd9
    };
    if (!starts_with(bytes, size, "\xff\xd8"))
        return false;
    size_t at = 2;
    while (at + 4 <= size && bytes[at] == 0xff && bytes[at + 1] != START_OF_SCAN)
        at += bytes[at + 1] == 0xff ? 1 : 2 + (bytes[at + 2] << 8 | bytes[at + 3]);
    return at >= size || !memmem(bytes + at, size - at, (uint8_t[]){0xff, END_OF_IMAGE}, 2);
}

/* SDL_image hands over a print JPEG's four inks, inverted, as if they were B, G, R and A. */
static void convert_cmyk(SDL_Surface *surface)
{
    uint32_t *pixels = surface->pixels;
    for (size_t i = 0; i < (size_t)surface->w * surface->h; i++) {
        uint32_t inks = pixels[i];
        pixels[i] = 0xff;
        for (int shift = 0; shift < 24; shift += 8)
            pixels[i] = pixels[i] << 8 | (inks >> shift & 0xff) * (inks >> 24) / 255;
    }
}

/* The other maps hold plain numbers. */
static bool is_color(const scene *model, const scene_image *image)
{
    for (guint i = 0; i < model->materials->len; i++) {
        const scene_map *maps = ((const scene_material *)model->materials->pdata[i])->maps;
        if (maps[MAP_BASE].image == image || maps[MAP_EMISSIVE].image == image)
            return true;
    }
    return false;
}

static SDL_Surface *load(const scene *model, scene_image *image)
{
    if (freeimage_is_needed(image))
        return freeimage_load(image, is_color(model, image));

    size_t size;
    const uint8_t *bytes = g_bytes_get_data(image->encoded, &size);
    if (is_oversized_png(bytes, size))
        refuse_size(image);
    if (starts_with(bytes, size, "\xabKTX"))
        image_refuse_ktx2(image->name);
    if (is_truncated_jpeg(bytes, size)) {
        image->problem = "it is cut short";
        return NULL;
    }

    /* The others are known by their first bytes, whatever their names say. TGA has no such mark. */
    bool maybe_tga = size > 18 && bytes[1] <= 1 && (bytes[2] & ~8) >= 1 && (bytes[2] & ~8) <= 3;
    decoding = image;
    SDL_Surface *surface = IMG_LoadTyped_RW(SDL_RWFromConstMem(bytes, (int)MIN(size, INT_MAX)),
                                            true, maybe_tga ? "TGA" : NULL);
    decoding = NULL;
    if (!surface)
        image->problem = g_strdup(IMG_GetError());
    else if (starts_with(bytes, size, "\xff\xd8") && surface->format->BytesPerPixel == 4)
        convert_cmyk(surface);
    return surface;
}

static void decode(void *model, size_t index)
{
    scene_image *image = ((scene *)model)->images->pdata[index];
    SDL_Surface *surface = image->encoded ? load(model, image) : NULL;
    if (!surface)
        return;

    size_t size = tsr_texture_size(surface->w, surface->h);
    if (MAX(surface->w, surface->h) > TSR_MAX_TEXTURE_SIZE)
        refuse_size(image);
    if (atomic_fetch_add(&decoded_bytes, size) + size > BAKE_MAX_BYTES)
        worker_fail("its textures need more than the limit of 4 GiB");

    /* This also applies a palette and a transparent colour. */
    SDL_Surface *argb =
        size ? SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(surface);
    if (!argb) {
        image->problem = size ? g_strdup(SDL_GetError()) : "it has no pixels";
        return;
    }
    image->width = argb->w;
    image->height = argb->h;
    image->texels = g_malloc(size);
    for (size_t y = 0; y < image->height; y++)
        memcpy(image->texels + y * image->width, (char *)argb->pixels + y * argb->pitch,
               4 * image->width);
    SDL_FreeSurface(argb);
}

void images_decode(scene *model)
{
    if (!model->images->len)
        return;
    SDL_SetMemoryFunctions(limited_malloc, calloc, realloc, free);

    /* Neither the decoders' start nor the first use of SDL's error text is safe among threads. */
    IMG_Init(IMG_INIT_JPG | IMG_INIT_PNG | IMG_INIT_TIF | IMG_INIT_WEBP);
    SDL_ClearError();
    worker_for(model->images->len, decode, model);

    for (guint i = 0; i < model->images->len; i++) {
        const scene_image *image = model->images->pdata[i];
        if (image->problem)
            worker_warn("left out the texture '%s' (%s)", image->name, image->problem);
    }
}
