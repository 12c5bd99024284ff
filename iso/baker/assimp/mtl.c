/*
 * MTL materials. assimp is not given these: it refuses Blender's keys, drops a map's scale and
 * offset, and cannot tell a colour that is absent from a grey one.
 */
#include "iso/baker/files.h"
#include "source.h"

typedef struct mtl_reader {
    scene *model;
    const char *path;
    scene_material *material;
    bool has_dissolve, has_roughness;
} mtl_reader;

/* Takes up to `most` numbers that stand as words of their own. */
static int take_numbers(char **text, float *numbers, int most)
{
    int count = 0;
    for (; count < most; count++) {
        size_t length = strcspn(*text, " #");
        g_autofree char *word = g_strdelimit(g_strndup(*text, length), ",", '.');
        char *end;
        double value = g_ascii_strtod(word, &end);
        if (end == word || *end || !isfinite(value))
            break;
        numbers[count] = (float)value;
        *text += length + strspn(*text + length, " ");
    }
    return count;
}

static bool take_word(char **text, const char *word)
{
    size_t length = strlen(word);
    if (g_ascii_strncasecmp(*text, word, length) != 0 || (*text)[length] != ' ')
        return false;
    *text += length + strspn(*text + length, " ");
    return true;
}

static bool skip_option(char **text)
{
    static const char *const with_word[] = {"-blendu",  "-blendv", "-cc",
                                            "-imfchan", "-type",   "-colorspace"};
    static const char *const with_numbers[] = {"-bm", "-boost", "-mm", "-t", "-texres"};
    for (size_t i = 0; i < G_N_ELEMENTS(with_word); i++) {
        if (take_word(text, with_word[i])) {
            *text += strcspn(*text, " ");
            *text += strspn(*text, " ");
            return true;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(with_numbers); i++) {
        if (take_word(text, with_numbers[i]))
            return take_numbers(text, (float[3]){0}, 3);
    }
    return false;
}

static scene_map read_map(const mtl_reader *mtl, char *text)
{
    float scale[3] = {1, 1, 1}, offset[3] = {0};
    tsr_wrap wrap = TSR_WRAP_REPEAT;
    for (bool more = true; more;) {
        if (take_word(&text, "-s"))
            take_numbers(&text, scale, 3);
        else if (take_word(&text, "-o"))
            take_numbers(&text, offset, 3);
        else if (take_word(&text, "-clamp"))
            wrap = take_word(&text, "off") || !take_word(&text, "on") ? wrap : TSR_WRAP_CLAMP;
        else
            more = skip_option(&text);
    }

    char *comment = strstr(text, " #");
    if (comment && !file_find(mtl->path, text))
        *comment = '\0';
    char *quote = *g_strchomp(text) == '"' ? strrchr(++text, '"') : NULL;
    if (quote)
        *quote = '\0';

    /* MTL's v runs up the image, and ours down. */
    return (scene_map){
        .image = *text ? file_image(mtl->model, mtl->path, text) : NULL,
        .wrap_u = wrap,
        .wrap_v = wrap,
        .transform = {scale[0], 0, offset[0], 0, scale[1], 1 - scale[1] - offset[1]},
    };
}

static bool read_color(char *text, float color[3])
{
    int count = take_numbers(&text, color, 3);
    if (count == 1)
        color[1] = color[2] = color[0];
    return count > 0;
}

static void read_property(mtl_reader *mtl, const char *key, char *text)
{
    scene_material *material = mtl->material;
    float number;
    if (g_str_equal(key, "kd") && read_color(text, material->color)) {
        /* Several exporters write black when a texture gives the colour. */
        material->texture_replaces_color =
            material->color[0] + material->color[1] + material->color[2] == 0;
    } else if (g_str_equal(key, "ke")) {
        read_color(text, material->emissive);
    } else if (g_str_equal(key, "d")) {
        take_word(&text, "-halo");
        mtl->has_dissolve |= take_numbers(&text, &material->color[3], 1);
    } else if (g_str_equal(key, "tr") && !mtl->has_dissolve && take_numbers(&text, &number, 1)) {
        material->color[3] = 1 - number;
    } else if (g_str_equal(key, "ns") && !mtl->has_roughness && take_numbers(&text, &number, 1)) {
        material->roughness = assimp_roughness(number);
    } else if (g_str_equal(key, "pr")) {
        mtl->has_roughness |= take_numbers(&text, &material->roughness, 1);
    } else if (g_str_equal(key, "pm")) {
        take_numbers(&text, &material->metallic, 1);
    } else if (g_str_equal(key, "map_kd")) {
        material->maps[MAP_BASE] = read_map(mtl, text);
    } else if (g_str_equal(key, "map_d")) {
        material->opacity = read_map(mtl, text).image;
    } else if (g_str_equal(key, "map_ke")) {
        material->maps[MAP_EMISSIVE] = read_map(mtl, text);
        material->names_emissive_map = true;
    } else if (g_str_equal(key, "norm") || g_str_equal(key, "map_kn")) {
        material->maps[MAP_NORMAL] = read_map(mtl, text);
    }
}

void mtl_read(scene *model, const char *path, GHashTable *materials)
{
    const char *problem;
    GString *text = file_read(path, &problem);
    if (!text) {
        worker_warn("left out the material library '%s' (%s)", path, problem);
        return;
    }
    file_decode_text(text);

    mtl_reader mtl = {0};
    for (statements lines = {.text = text}; statements_next(&lines);) {
        if (g_str_equal(lines.keyword, "newmtl")) {
            mtl = (mtl_reader){
                .model = model, .path = path, .material = assimp_plain_material(model)};
            g_hash_table_insert(materials, lines.rest, mtl.material);
        } else if (mtl.material) {
            read_property(&mtl, lines.keyword, lines.rest);
        }
    }
}
