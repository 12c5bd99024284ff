/* Tells binary STL from text, which assimp does by the word "solid" and an exact size alone. */
#include "stl.h"
#include "source.h"

#define HEADER_SIZE 84 /* 80 bytes of anything, then the count of triangles. */
#define TRIANGLE_SIZE 50

static uint64_t stated_triangles(const GString *bytes)
{
    uint32_t count = 0;
    if (bytes->len >= HEADER_SIZE)
        memcpy(&count, bytes->str + HEADER_SIZE - sizeof count, sizeof count);
    return count;
}

bool is_binary_stl(const GString *bytes)
{
    return bytes->len == HEADER_SIZE + TRIANGLE_SIZE * stated_triangles(bytes);
}

/*
 * With "COLOR=" in the header, a face's top bit is clear if it has a colour of its own. assimp
 * reads that bit the other way. Some exporters leave every face at zero, and do not mean black.
 */
static void flip_color_flags(source *file)
{
    char *first = file->bytes->str + HEADER_SIZE + TRIANGLE_SIZE - 2;
    const char *end = file->bytes->str + file->bytes->len;
    bool any_set = false;
    for (const char *color = first; color < end; color += TRIANGLE_SIZE)
        any_set |= color[0] || color[1];
    for (char *color = first; any_set && color < end; color += TRIANGLE_SIZE)
        color[1] ^= (char)0x80;
}

static void prepare_binary(source *file)
{
    GString *bytes = file->bytes;
    if (bytes->len < HEADER_SIZE)
        worker_fail("it is cut short, or is not an STL file");
    uint64_t count = stated_triangles(bytes), present = (bytes->len - HEADER_SIZE) / TRIANGLE_SIZE;
    if (count == 0) /* A writer that streams may never come back to fill it in. */
        count = present;
    if (count == 0)
        worker_fail("it has no faces");
    if (count > present)
        worker_fail("it is cut short, or is not an STL file: it has %" G_GUINT64_FORMAT
                    " of the %" G_GUINT64_FORMAT " triangles that its header states%s",
                    present, count,
                    count > BAKE_MAX_TRIANGLES ? ", which is also over the limit" : "");
    scene_check_triangles(count);
    memcpy(bytes->str + HEADER_SIZE - sizeof(uint32_t), &(uint32_t){count}, sizeof(uint32_t));
    g_string_truncate(bytes, HEADER_SIZE + TRIANGLE_SIZE * count);
    file->has_header_color = memmem(bytes->str, HEADER_SIZE - sizeof(uint32_t), "COLOR=", 6);
    if (file->has_header_color)
        flip_color_flags(file);
}

/* Keeps only the facets, in lower case and with decimal points, under one nameless solid. */
static void prepare_text(source *file)
{
    g_autoptr(GString) text = file->bytes;
    GString *out = file->bytes = g_string_append(g_string_sized_new(text->len), "solid model\n");
    bool ended = false;
    uint64_t vertices = 0;
    for (statements lines = {.text = text}; statements_next(&lines);) {
        if (g_str_has_prefix(lines.keyword, "solid")) {
            ended = false;
        } else if (g_str_equal(lines.keyword, "endsolid") || g_str_equal(lines.keyword, "end")) {
            ended = true;
        } else {
            size_t start = out->len;
            g_string_append(g_string_append_c(g_string_append(out, lines.keyword), ' '),
                            lines.rest);
            for (char *c = out->str + start; *c; c++)
                *c = *c == ',' ? '.' : g_ascii_tolower(*c);
            g_string_append_c(out, '\n');
            for (char *at = out->str + start; (at = strstr(at, "vertex")); vertices++)
                source_note_list(file, (at += strlen("vertex")) - out->str, 3);
        }
    }
    if (!ended)
        worker_fail("it is cut short: it has no endsolid line");
    if (!vertices)
        worker_fail("it has no faces");
    scene_check_triangles(vertices / 3);
    g_string_append(out, "endsolid model\n");
}

void stl_prepare(source *file)
{
    /* A binary file's count has a zero byte, unless it has more than 16 million triangles. */
    GString *bytes = file->bytes;
    const char *start = bytes->str + strspn(bytes->str, " \t\r\n");
    if (!is_binary_stl(bytes) && g_ascii_strncasecmp(start, "solid", 5) == 0 &&
        !memchr(bytes->str, '\0', MIN(bytes->len, HEADER_SIZE + TRIANGLE_SIZE)))
        prepare_text(file);
    else
        prepare_binary(file);
}
