/*
 * Walks a PLY file before assimp does. assimp invents the rest of a file that is cut short, takes
 * binary data that starts with a line feed for part of the header, loses its place after an element
 * that it does not know, and wants each element of a text file on a line of its own.
 */
#include "source.h"

#define STRIP_FACES "element face "

typedef struct ply_type {
    const char *name, *sized_name;
    size_t size;
} ply_type;

static const ply_type types[] = {
    {"char", "int8", 1}, {"uchar", "uint8", 1}, {"short", "int16", 2},   {"ushort", "uint16", 2},
    {"int", "int32", 4}, {"uint", "uint32", 4}, {"float", "float32", 4}, {"double", "float64", 8},
};

typedef enum ply_role {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_RED, /* This and the rest are a face's or an edge's. */
    ROLE_GREEN,
    ROLE_BLUE,
    ROLE_TEXTURE,
    ROLE_UVS,
    ROLE_VERTICES,
    ROLE_FIRST_END,
    ROLE_SECOND_END,
    ROLE_NONE,
} ply_role;

typedef struct ply_property {
    const ply_type *type, *count_type; /* The second is NULL unless it is a list. */
    ply_role role;
} ply_property;

typedef struct ply_element {
    bool is_vertex, is_face, is_edge, is_strips, keeps_faces;
    uint64_t count;
    GArray *properties;
} ply_element;

typedef struct ply_reader {
    source *file;
    GArray *elements;
    bool text, big_endian;
    size_t at;
    GString *strip_faces; /* Triangle strips, which assimp misreads, as the data of faces. */
    size_t strip_face_count;
} ply_reader;

static const ply_type *find_type(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_equal(name, types[i].name) || g_str_equal(name, types[i].sized_name))
            return &types[i];
    }
    worker_fail("its PLY header has the unknown type '%s'", name);
}

/* Returns the name that assimp is given: "material" is one whose data it can step over. */
static const char *add_element(ply_reader *ply, const char *name, const char *count)
{
    ply_element element = {
        .is_vertex = g_str_equal(name, "vertex"),
        .is_face = g_str_equal(name, "face"),
        .is_edge = g_str_equal(name, "edge"),
        .is_strips = g_str_equal(name, "tristrips"),
        .count = g_ascii_strtoull(count, NULL, 10),
        .properties = g_array_new(false, false, sizeof(ply_property)),
    };
    if (element.is_face)
        scene_check_triangles(element.count);
    if (element.is_strips && !ply->strip_faces)
        ply->strip_faces = g_string_new(NULL);
    g_array_append_val(ply->elements, element);
    return element.is_vertex || element.is_face ? name : "material";
}

static ply_role find_role(const ply_element *element, const char *name)
{
    static const char *const names[] = {
        "x",       "y",      "z", "red", "green", "blue", "texnumber", "texcoord", "vertex_indices",
        "vertex1", "vertex2"};
    ply_role role = ROLE_X;
    while (role < ROLE_NONE && !g_str_equal(name, names[role]))
        role++;
    role = g_str_equal(name, "vertex_index") ? ROLE_VERTICES : role;
    if (element->is_edge)
        return role > ROLE_Z && role != ROLE_TEXTURE && role != ROLE_UVS ? role : ROLE_NONE;
    return (role <= ROLE_Z ? element->is_vertex : element->is_face && role <= ROLE_VERTICES)
               ? role
               : ROLE_NONE;
}

/* Some programs put spaces in a property's name. */
static bool add_property(ply_reader *ply, char **words, guint count)
{
    bool list = count && g_str_equal(words[0], "list");
    size_t type = list ? 2 : 0;
    if (!ply->elements->len || count < type + 2)
        return false;
    ply_element *element = &g_array_index(ply->elements, ply_element, ply->elements->len - 1);

    ply_property property = {
        .type = find_type(words[type]),
        .count_type = list ? find_type(words[1]) : NULL,
        .role = find_role(element, words[type + 1]),
    };
    element->keeps_faces |= element->is_face && property.role <= ROLE_UVS;
    *(element->is_edge ? &ply->file->has_edge_colors : &ply->file->has_face_colors) |=
        property.role == ROLE_RED;
    g_array_append_val(element->properties, property);
    return true;
}

/* Returns the header as assimp should see it, and leaves `at` on the first byte of data. */
static GString *read_header(ply_reader *ply)
{
    static const char mark[] = "end_header";
    const char *start = ply->file->bytes->str, *limit = start + ply->file->bytes->len, *end = start;
    do
        end = end < limit ? memmem(end + 1, limit - end - 1, mark, strlen(mark)) : NULL;
    while (end && end[-1] != '\n' && end[-1] != '\r');
    if (g_ascii_strncasecmp(start, "ply", 3) != 0)
        worker_fail("it is not a PLY file");
    if (!end)
        worker_fail("it is cut short: its PLY header has no end");

    /* The last line ends as the first does. Anything after that is data, even a line feed. */
    g_autoptr(GString) text = g_string_new_len(start, end - start);
    end += strcspn(end, "\r\n");
    ply->at = end - start + 1 + (g_str_has_prefix(end, "\r\n") && strchr(text->str, '\n'));

    bool has_red = g_regex_match_simple("property\\s+\\w+\\s+red\\b", text->str, G_REGEX_RAW, 0);
    GString *header = g_string_new("ply\n");
    for (statements lines = {.text = text}; statements_next(&lines);) {
        /* assimp takes diffuse_red and its like for a material's colours, even on a vertex. */
        char *prefix = strstr(lines.rest, " diffuse_");
        if (prefix && !has_red && g_str_equal(lines.keyword, "property"))
            memset(prefix, ' ', strlen(" diffuse_"));
        g_auto(GStrv) words = g_regex_split_simple(" +", lines.rest, G_REGEX_RAW, 0);
        guint count = g_strv_length(words);
        if (g_str_equal(lines.keyword, "format") && count) {
            ply->text = g_str_equal(words[0], "ascii");
            ply->big_endian = g_str_equal(words[0], "binary_big_endian");
            g_string_append_printf(header, "format %s\n%s", lines.rest,
                                   ply->text ? "" : "element material 1\nproperty uchar padding\n");
        } else if (g_str_equal(lines.keyword, "element") && count == 2) {
            g_string_append_printf(header, "element %s %s\n", add_element(ply, words[0], words[1]),
                                   words[1]);
        } else if (g_str_equal(lines.keyword, "property") && add_property(ply, words, count)) {
            g_string_append_printf(header, "property %s\n", lines.rest);
        } else if (strstr(lines.keyword, "element") || strstr(lines.keyword, "property")) {
            worker_fail("line %zu of its PLY header is malformed", lines.number);
        } else if (count > 1 && g_ascii_strcasecmp(words[0], "TextureFile") == 0) {
            g_ptr_array_add(ply->file->textures, g_strdup(g_strchug(strchr(lines.rest, ' '))));
        }
    }
    if (ply->strip_faces)
        g_string_append(header,
                        STRIP_FACES "0000000000\nproperty list uchar uint vertex_indices\n");
    return g_string_append(header, ply->text ? "end_header\n" : "end_header\n-");
}

/* Steps over one value, and returns where it starts. */
static const char *skip_value(ply_reader *ply, const ply_type *type)
{
    const GString *bytes = ply->file->bytes;
    size_t length = type->size;
    if (ply->text && ply->at < bytes->len) {
        size_t gap = strspn(bytes->str + ply->at, " \t\r\n");
        memset(bytes->str + ply->at, ' ', gap);
        ply->at += gap;
        length = strspn(bytes->str + ply->at, "0123456789+-.,eE#nNaAiIfFQD");
        if (!length && ply->at < bytes->len)
            worker_fail("it is damaged: it has something other than a number in its data");
        for (char *c = bytes->str + ply->at; c < bytes->str + ply->at + length; c++)
            *c = *c == ',' ? '.' : *c; /* Written under a locale with a decimal comma. */
    }
    if (!length || ply->at + length > bytes->len)
        worker_fail("it is cut short: it has less data than its PLY header states");
    ply->at += length;
    return bytes->str + ply->at - length;
}

/* Integers are taken as unsigned: they are wanted only as lengths, indices and colours. */
static double read_value(ply_reader *ply, const ply_type *type)
{
    const char *start = skip_value(ply, type);
    if (ply->text)
        return g_ascii_strtod(start, NULL);
    union {
        uint64_t integer;
        float narrow;
        double wide;
    } value = {0};
    for (size_t i = 0; i < type->size; i++)
        value.integer |= (uint64_t)(uint8_t)start[ply->big_endian ? type->size - 1 - i : i]
                         << 8 * i;
    return type->size == 8 ? value.wide : *type->name == 'f' ? value.narrow : (double)value.integer;
}

static float color_value(const ply_property *property, double value)
{
    return (float)value / (*property->type->sized_name == 'f' ? 1 : 255);
}

static size_t read_count(ply_reader *ply, const ply_property *property)
{
    double count = property->count_type ? read_value(ply, property->count_type) : 1;
    if (!(count >= 0 && count <= (double)ply->file->bytes->len))
        worker_fail("it is damaged: a list is longer than the file");
    return (size_t)count;
}

/* assimp does not read edges. Their ends are two properties, or one list. */
static void walk_edge(ply_reader *ply, const ply_element *element)
{
    float color[4] = {1, 1, 1, 1};
    ply_edge edge = {0};
    for (guint p = 0; p < element->properties->len; p++) {
        const ply_property *property = &g_array_index(element->properties, ply_property, p);
        for (size_t i = 0, count = read_count(ply, property); i < count; i++) {
            double value = read_value(ply, property->type);
            if (property->role <= ROLE_BLUE)
                color[property->role - ROLE_RED] = color_value(property, value);
            else if (property->role != ROLE_NONE)
                edge.ends[i || property->role == ROLE_SECOND_END] =
                    value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
        }
    }
    edge.color = scene_pack_color(color);
    if (edge.ends[0] != edge.ends[1])
        g_array_append_val(ply->file->edges, edge);
}

static void keep_face_value(ply_reader *ply, const ply_property *property, float color[3],
                            ply_face *face)
{
    double value = read_value(ply, property->type);
    if (property->role == ROLE_UVS)
        g_array_append_vals(ply->file->corner_uvs, &(float){(float)value}, 1);
    else if (property->role == ROLE_VERTICES)
        g_array_append_vals(ply->file->corner_vertices, &(uint32_t){CLAMP(value, 0, UINT32_MAX)},
                            1);
    else if (property->role == ROLE_TEXTURE)
        face->texture = value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
    else
        color[property->role - ROLE_RED] = color_value(property, value);
}

static void unstrip(ply_reader *ply, const ply_type *type, size_t count)
{
    uint32_t last[3] = {0};
    for (size_t i = 0, run = 0; i < count; i++) {
        double index = read_value(ply, type);
        run = index >= 0 && index <= INT32_MAX ? run + 1 : 0; /* -1 starts a new strip. */
        memmove(last, last + 1, 2 * sizeof *last);
        last[2] = run ? (uint32_t)index : 0;
        if (run < 3)
            continue;
        scene_check_triangles(++ply->strip_face_count);
        g_string_append(ply->strip_faces, ply->text ? "\n3" : "\3");
        for (size_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = last[run % 2 || corner == 2 ? corner : 1 - corner];
            if (ply->text)
                g_string_append_printf(ply->strip_faces, " %u", vertex);
            else
                g_string_append_len(
                    ply->strip_faces,
                    (char *)&(uint32_t){ply->big_endian ? GUINT32_TO_BE(vertex) : vertex},
                    sizeof vertex);
        }
    }
}

static void walk_element(ply_reader *ply, const ply_element *element)
{
    source *file = ply->file;
    size_t corners = file->corner_vertices->len;
    float color[4] = {1, 1, 1, 1};
    ply_face face = {0};
    for (guint p = 0; p < element->properties->len; p++) {
        const ply_property *property = &g_array_index(element->properties, ply_property, p);
        size_t count = read_count(ply, property);
        if (element->is_strips && property->count_type) {
            unstrip(ply, property->type, count);
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            if (element->keeps_faces && property->role != ROLE_NONE) {
                keep_face_value(ply, property, color, &face);
                continue;
            }
            size_t offset = skip_value(ply, property->type) - file->bytes->str;
            number_kind kind = ply->text         ? NUMBER_TEXT
                               : ply->big_endian ? NUMBER_DOUBLE_BIG_ENDIAN
                                                 : NUMBER_DOUBLE;
            if (property->role <= ROLE_Z && (ply->text || property->type->size == sizeof(double)))
                source_note(file, offset, (int)property->role, kind);
        }
    }
    if (element->keeps_faces) {
        face.corner_count = file->corner_vertices->len - corners;
        face.color = scene_pack_color(color);
        g_array_append_val(file->faces, face);
    }
}

static void walk_elements(ply_reader *ply, const ply_element *element)
{
    char *text = ply->file->bytes->str;
    for (uint64_t i = 0; element->properties->len && i < element->count; i++) {
        size_t start = ply->at;
        (element->is_edge ? walk_edge : walk_element)(ply, element);
        if (ply->text && text[start] == ' ' && text[start - 1] != '\n')
            text[start] = '\n';
    }
}

void ply_prepare(source *file)
{
    ply_reader ply = {.file = file, .elements = g_array_new(false, false, sizeof(ply_element))};
    g_autoptr(GString) header = read_header(&ply);
    g_string_erase(file->bytes, 0, (gssize)MIN(ply.at, file->bytes->len));
    g_string_prepend(file->bytes, header->str);
    ply.at = header->len;

    const ply_element *elements = (const ply_element *)ply.elements->data;
    bool has_vertices = false;
    for (guint i = 0; i < ply.elements->len; i++) {
        has_vertices |= elements[i].is_vertex && elements[i].count;
        walk_elements(&ply, &elements[i]);
    }
    if (!has_vertices)
        worker_fail("it has no vertices");
    if (ply.strip_faces) {
        g_autofree char *count = g_strdup_printf("%010zu", ply.strip_face_count);
        size_t line = g_strrstr(header->str, STRIP_FACES) - header->str;
        g_string_overwrite(file->bytes, line + strlen(STRIP_FACES), count);
        g_string_truncate(file->bytes, ply.at);
        g_string_append_len(file->bytes, ply.strip_faces->str, (gssize)ply.strip_faces->len);
    }
    if (ply.text)
        g_string_append_c(file->bytes, '\n');
}
