#include "arch/host/picture_formats.h"

#include <png.h>

#include "arch/host/extension.h"
#include "core/fail.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#define JPEG_QUALITY 95 /* Above 90, stb keeps colour at full resolution, for thin edges. */

static bool write_png(FILE *file, const tsr_surface *rgb)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = rgb->width,
        .height = rgb->height,
        .format = rgb->format.bytes == 4 ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
    };
    return png_image_write_to_stdio(&image, file, false, rgb->pixels, 0, NULL);
}

static void put_bytes(void *file, void *bytes, int count)
{
    (void)fwrite(bytes, 1, (size_t)count, file);
}

static bool write_jpeg(FILE *file, const tsr_surface *rgb)
{
    return stbi_write_jpg_to_func(put_bytes, file, (int)rgb->width, (int)rgb->height,
                                  rgb->format.bytes, rgb->pixels, JPEG_QUALITY);
}

static bool write_bmp(FILE *file, const tsr_surface *rgb)
{
    return stbi_write_bmp_to_func(put_bytes, file, (int)rgb->width, (int)rgb->height,
                                  rgb->format.bytes, rgb->pixels);
}

static bool write_tga(FILE *file, const tsr_surface *rgb)
{
    return stbi_write_tga_to_func(put_bytes, file, (int)rgb->width, (int)rgb->height,
                                  rgb->format.bytes, rgb->pixels);
}

static bool write_ppm(FILE *file, const tsr_surface *rgb)
{
    return fprintf(file, "P6\n%u %u\n255\n", rgb->width, rgb->height) > 0 &&
           fwrite(rgb->pixels, (size_t)rgb->width * rgb->format.bytes, rgb->height, file) ==
               rgb->height;
}

picture_writer *picture_writer_for(const char *path, bool with_alpha)
{
    static const struct {
        const char *extension;
        picture_writer *write;
        bool has_alpha;
    } formats[] = {
        {"png", write_png, true},  {"jpg", write_jpeg, false}, {"jpeg", write_jpeg, false},
        {"bmp", write_bmp, false}, {"tga", write_tga, true},   {"ppm", write_ppm, false},
    };
    char buffer[64];
    text allowed = text_in(buffer, sizeof buffer);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (with_alpha && !formats[i].has_alpha)
            continue;
        if (extension_allows(path, formats[i].extension))
            return formats[i].write;
        text_add(&allowed, "%s.%s", i ? ", " : "", formats[i].extension);
    }
    fail_set_exit(EXIT_USAGE);
    fail("cannot write %s%s in the format that its name asks for; allowed: %s", path,
         with_alpha ? " with a transparent background" : "", buffer);
}
