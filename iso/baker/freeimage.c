#include "freeimage.h"

#include <dlfcn.h>

/* The part of FreeImage 3's interface that is used. Its header is not needed to build. */
static struct {
    void *(*OpenMemory)(const void *bytes, uint32_t size);
    void (*CloseMemory)(void *stream);
    int (*GetFileTypeFromMemory)(void *stream, int unused);
    void *(*LoadFromMemory)(int format, void *stream, int flags);
    void *(*ConvertTo32Bits)(void *bitmap);
    void *(*ConvertToRGBAF)(void *bitmap);
    int (*GetImageType)(void *bitmap);
    int (*GetWidth)(void *bitmap);
    int (*GetHeight)(void *bitmap);
    void *(*GetScanLine)(void *bitmap, int row_from_bottom);
    void (*Unload)(void *bitmap);
} freeimage;

enum {
    TYPE_BYTES = 1,
    TYPE_FLOAT = 6,
    TYPE_RGB_FLOAT = 11,
    TYPE_RGBA_FLOAT = 12,
};

#define BIND(name) (*(void **)&freeimage.name = dlsym(library, "FreeImage_" #name))

static void *open_library(void *first_image)
{
    void *library = dlopen("libfreeimage.so.3", RTLD_NOW);
    if (!(library && BIND(OpenMemory) && BIND(CloseMemory) && BIND(GetFileTypeFromMemory) &&
          BIND(LoadFromMemory) && BIND(ConvertTo32Bits) && BIND(ConvertToRGBAF) &&
          BIND(GetImageType) && BIND(GetWidth) && BIND(GetHeight) && BIND(GetScanLine) &&
          BIND(Unload))) {
        worker_note_missing_library();
        worker_fail("the texture '%s' needs FreeImage, which is the Debian package libfreeimage3",
                    ((const scene_image *)first_image)->name);
    }
    return library;
}

bool freeimage_is_needed(const scene_image *image)
{
    size_t size;
    const char *bytes = g_bytes_get_data(image->encoded, &size);
    return size > 4 &&
           (!memcmp(bytes, "DDS ", 4) || !memcmp(bytes, "8BPS", 4) || !memcmp(bytes, "v/1\1", 4));
}

static void pack_floats(const float *rgba, bool encode, uint32_t *texels, int count)
{
    for (int x = 0; x < count; x++, rgba += 4) {
        float color[4];
        for (int i = 0; i < 4; i++)
            color[i] = encode && i < 3 ? scene_encode_srgb(rgba[i]) : rgba[i];
        texels[x] = scene_pack_color(color);
    }
}

static SDL_Surface *to_surface(void *bitmap, bool is_color)
{
    int type = freeimage.GetImageType(bitmap);
    bool is_linear = type == TYPE_FLOAT || type == TYPE_RGB_FLOAT || type == TYPE_RGBA_FLOAT;
    int width = freeimage.GetWidth(bitmap), height = freeimage.GetHeight(bitmap);
    void *rgba =
        type == TYPE_BYTES ? freeimage.ConvertTo32Bits(bitmap) : freeimage.ConvertToRGBAF(bitmap);
    SDL_Surface *surface =
        rgba ? SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888)
             : NULL;
    for (int y = 0; surface && y < height; y++) {
        const void *row = freeimage.GetScanLine(rgba, height - 1 - y);
        uint32_t *texels = (uint32_t *)surface->pixels + (size_t)y * width;
        if (type == TYPE_BYTES)
            memcpy(texels, row, width * sizeof *texels);
        else
            pack_floats(row, is_linear && is_color, texels, width);
    }
    freeimage.Unload(rgba);
    return surface;
}

SDL_Surface *freeimage_load(scene_image *image, bool is_color)
{
    static GOnce opened = G_ONCE_INIT;
    g_once(&opened, open_library, image);

    size_t size;
    const void *bytes = g_bytes_get_data(image->encoded, &size);
    void *stream = freeimage.OpenMemory(bytes, (uint32_t)size);
    void *bitmap = freeimage.LoadFromMemory(freeimage.GetFileTypeFromMemory(stream, 0), stream, 0);
    freeimage.CloseMemory(stream);
    SDL_Surface *surface = bitmap ? to_surface(bitmap, is_color) : NULL;
    freeimage.Unload(bitmap);
    if (!surface)
        image->problem = "it is damaged, or of a kind that FreeImage lacks: save it as PNG";
    return surface;
}
