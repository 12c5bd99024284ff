/* Rewrites an OBJ file as bare geometry, one plain statement a line, and reads its MTL files. */
#include "iso/baker/files.h"
#include "source.h"

/* Lines and points are kept for the end, so that each kind gets meshes of its own. */
typedef struct stroke_list {
    GString *text;
    const char *material;
} stroke_list;

typedef struct obj_reader {
    source *file;
    GHashTable *materials; /* By their own names. */
    GHashTable *aliases;   /* From each usemtl name to the name that assimp is given. */
    GPtrArray *used;       /* Those usemtl names, in order. */
    GHashTable *libraries; /* The paths already read. */
    bool library_missing;
    uint64_t vertices, triangles;
    size_t line;
    const char *material; /* The alias of the latest. */
    stroke_list lines, points;
    bool has_faces, has_curves, has_uvs;

    uint64_t colored_vertices;
    GArray *paint; /* ZBrush's 0xFFRRGGBB for each vertex, or 0. */
    uint64_t next_painted, triangles_before_part;
} obj_reader;

static bool read_library(obj_reader *obj, const char *name)
{
    char *path = *name ? file_find(obj->file->path, name) : NULL;
    if (path && g_hash_table_add(obj->libraries, g_strdup(path)))
        mtl_read(obj->file->model, path, obj->materials);
    return path;
}

/* Exporters leave the library's old name behind when someone renames the pair of files. */
static bool read_namesake_library(obj_reader *obj)
{
    g_autofree char *base = g_path_get_basename(obj->file->path);
    const char *dot = strrchr(base, '.');
    g_autofree char *name = g_strdup_printf("%.*s.mtl", dot ? (int)(dot - base) : INT_MAX, base);
    return read_library(obj, name);
}

/* The specification has a list of names here, and exporters one name with spaces in it. */
static void read_libraries(obj_reader *obj, const char *names)
{
    if (read_library(obj, names))
        return;
    GError *ignored = NULL;
    char **list = NULL;
    g_autofree char *slashed = g_strdelimit(g_strdup(names), "\\", '/');
    g_shell_parse_argv(slashed, NULL, &list, &ignored);
    size_t found = 0;
    for (char **name = list; name && *name; name++)
        found += read_library(obj, *name);
    if (found ? found < g_strv_length(list) : !read_namesake_library(obj)) {
        worker_warn("left out the missing material library '%s'", names);
        obj->library_missing = true;
    }
}

static const char *alias(obj_reader *obj, const char *name)
{
    char *known = g_hash_table_lookup(obj->aliases, name);
    if (!known) {
        known = g_strdup_printf("m%u", obj->used->len);
        g_ptr_array_add(obj->used, g_strdup(name));
        g_hash_table_insert(obj->aliases, g_strdup(name), known);
    }
    return known;
}

static void match_materials(obj_reader *obj)
{
    if (obj->used->len && !g_hash_table_size(obj->libraries))
        read_namesake_library(obj);
    obj->file->mtl_materials = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < obj->used->len; i++) {
        const char *name = obj->used->pdata[i];
        scene_material *material = g_hash_table_lookup(obj->materials, name);
        bool means_none = !*name || g_str_equal(name, "(null)") || g_str_equal(name, "None");
        if (material)
            g_hash_table_insert(obj->file->mtl_materials, (char *)alias(obj, name), material);
        else if (!obj->library_missing && !means_none)
            worker_warn("left out the undefined material '%s'", name);
    }
}

/* Appends the words up to any comment, with one space before each, and counts them. */
static size_t append_numbers(obj_reader *obj, const char *keyword, const char *words, size_t most)
{
    GString *out = obj->file->bytes;
    size_t count = 0;
    g_string_append(out, keyword);
    for (; *words && *words != '#' && count < most; count++) {
        size_t length = strcspn(words, " #");
        bool special = !g_ascii_strncasecmp(words + (*words == '-'), "nan", 3) ||
                       !g_ascii_strncasecmp(words + (*words == '-'), "inf", 3);
        if (special || (words[length] == '#' && words[length - 1] == '.')) { /* Or 1.#QNAN */
            g_string_append(out, " nan");
            length = strcspn(words, " ");
        } else if (strspn(words, "0123456789+-.,eE/") < length) {
            worker_fail("line %zu has '%.*s' in place of a number", obj->line, (int)MIN(length, 40),
                        words);
        } else {
            g_string_append_len(g_string_append_c(out, ' '), words, (gssize)length);
            for (char *c = out->str + out->len - length; *c; c++)
                *c = *c == ',' ? '.' : *c; /* Written under a locale with a decimal comma. */
        }
        words += length + strspn(words + length, " ");
    }
    g_string_append_c(out, '\n');
    return count;
}

static void append_vertex(obj_reader *obj, const char *words)
{
    GString *out = obj->file->bytes;
    size_t start = out->len;
    size_t count = append_numbers(obj, "v", words, 6); /* The last three are a colour. */
    if (count < 3)
        worker_fail("the vertex on line %zu lacks a coordinate: is the file cut short?", obj->line);
    if (count == 4 || count == 5) { /* A weight, which only curves use. */
        g_string_truncate(out, start);
        append_numbers(obj, "v", words, 3);
    }
    if (obj->triangles != obj->triangles_before_part) {
        obj->triangles_before_part = obj->triangles;
        obj->next_painted = obj->vertices;
    }
    obj->colored_vertices += count == 6;
    obj->vertices++;
}

/* ZBrush follows a part's vertices with comments that hold a mask and a colour for each. */
static void read_paint(obj_reader *obj, const char *digits)
{
    for (size_t count = strspn(digits, "0123456789abcdefABCDEF") / 8; count--; digits += 8) {
        g_autofree char *rgb = g_strndup(digits + 2, 6);
        g_array_set_size(obj->paint, MAX(obj->paint->len, obj->next_painted + 1));
        g_array_index(obj->paint, uint32_t, obj->next_painted++) =
            0xff000000 | g_ascii_strtoull(rgb, NULL, 16);
    }
}

/* assimp lists colours apart from positions, and mixes them up unless every vertex has one. */
static void color_every_vertex(obj_reader *obj)
{
    g_autoptr(GString) text = obj->file->bytes;
    GString *out = obj->file->bytes = g_string_sized_new(text->len);
    const uint32_t *paint = (uint32_t *)g_array_set_size(obj->paint, obj->vertices)->data;
    for (const char *line = text->str, *end; (end = strchr(line, '\n')); line = end + 1) {
        g_string_append_len(out, line, end - line);
        if (g_str_has_prefix(line, "v ")) {
            uint32_t color = *paint++, numbers = 0;
            for (const char *c = line; c < end; c++)
                numbers += *c == ' ';
            if (numbers == 3 && color)
                g_string_append_printf(out, " %.4f %.4f %.4f", (color >> 16 & 0xff) / 255.0,
                                       (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
            else if (numbers == 3)
                g_string_append(out, " " OBJ_NO_COLOR);
        }
        g_string_append_c(out, '\n');
    }
}

/* assimp loses the colours along a line of several segments, so each becomes a statement. */
static void append_strokes(obj_reader *obj, bool is_line, const char *words)
{
    stroke_list *list = is_line ? &obj->lines : &obj->points;
    if (!list->material)
        g_string_append(list->text, is_line ? "o lines\n" : "o points\n");
    if (list->material != obj->material)
        g_string_append_printf(list->text, "usemtl %s\n", list->material = obj->material);
    for (long long last = 0; *words && *words != '#'; words += strspn(words, " ")) {
        long long vertex = g_ascii_strtoll(words, NULL, 10);
        vertex += vertex < 0 ? (long long)obj->vertices + 1 : 0;
        if (vertex < 1 || vertex > INT32_MAX)
            worker_fail("line %zu has a vertex index that is out of range", obj->line);
        if (!is_line)
            g_string_append_printf(list->text, "p %lld\n", vertex);
        else if (last)
            g_string_append_printf(list->text, "l %lld %lld\n", last, vertex);
        last = vertex;
        words += strcspn(words, " #");
    }
}

static void read_statement(obj_reader *obj, const char *keyword, const char *rest)
{
    if (g_str_equal(keyword, "v")) {
        append_vertex(obj, rest);
    } else if (g_str_equal(keyword, "vn")) {
        append_numbers(obj, keyword, rest, 3);
    } else if (g_str_equal(keyword, "vt")) {
        obj->has_uvs = true;
        if (append_numbers(obj, keyword, rest, 2) == 1)
            g_string_insert(obj->file->bytes, (gssize)obj->file->bytes->len - 1, " 0");
    } else if (g_str_equal(keyword, "f")) {
        size_t corners = append_numbers(obj, keyword, rest, SIZE_MAX);
        obj->has_faces = true;
        scene_check_triangles(obj->triangles += MAX(corners, 2) - 2);
    } else if (g_str_equal(keyword, "#mrgb")) {
        read_paint(obj, rest);
    } else if (g_str_equal(keyword, "usemtl")) {
        obj->material = alias(obj, rest);
        g_string_append_printf(obj->file->bytes, "usemtl %s\n", obj->material);
    } else if (g_str_equal(keyword, "mtllib")) {
        read_libraries(obj, rest);
    } else if (g_str_equal(keyword, "curv") || g_str_equal(keyword, "surf")) {
        worker_warn("left out free-form curves and surfaces");
        obj->has_curves = true;
    } else if (g_str_equal(keyword, "l") || g_str_equal(keyword, "p")) {
        append_strokes(obj, *keyword == 'l', rest);
    }
}

/* With no object, assimp makes a point of every vertex. */
static void make_point_cloud(const obj_reader *obj)
{
    if (obj->has_curves)
        worker_fail("it has only free-form curves and surfaces: export it as a mesh");
    if (obj->has_uvs)
        worker_warn("it has texture coordinates but no faces: is the file cut short?");
    obj->file->bytes->str[0] = '#';
}

void obj_prepare(source *file)
{
    obj_reader obj = {
        .file = file,
        .materials = g_hash_table_new(g_str_hash, g_str_equal),
        .aliases = g_hash_table_new(g_str_hash, g_str_equal),
        .paint = g_array_new(false, true, sizeof(uint32_t)),
        .used = g_ptr_array_new(),
        .material = "none",
        .lines.text = g_string_new(NULL),
        .points.text = g_string_new(NULL),
        .libraries = g_hash_table_new(g_str_hash, g_str_equal),
    };
    g_autoptr(GString) text = file->bytes;
    /* assimp would give the first material to any faces before it. */
    file->bytes = g_string_append(g_string_sized_new(text->len), "o model\nusemtl none\n");

    statements lines = {.text = text};
    while (statements_next(&lines)) {
        obj.line = lines.number;
        read_statement(&obj, lines.keyword, lines.rest);
    }
    if (!obj.vertices)
        worker_fail("it has no vertices, so it is not an OBJ model");
    if (!obj.has_faces && !obj.lines.text->len && !obj.points.text->len)
        make_point_cloud(&obj);
    g_string_append(g_string_append(file->bytes, obj.lines.text->str), obj.points.text->str);
    g_string_free(obj.lines.text, true);
    g_string_free(obj.points.text, true);
    match_materials(&obj);

    if ((obj.colored_vertices || obj.paint->len) && obj.colored_vertices < obj.vertices)
        color_every_vertex(&obj);
    for (const char *at = file->bytes->str; file->coordinates && (at = strstr(at + 1, "\nv "));)
        source_note_list(file, at + strlen("\nv") - file->bytes->str, 3);
}
