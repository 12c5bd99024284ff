/* Repairs a Collada document for assimp. */
#include <libxml/parser.h>

#include "iso/baker/polygon.h"
#include "source.h"
#include "xml.h"

/* Every byte is a character in it, so names pass through whatever their encoding really is. */
#define BYTES_AS_THEY_ARE "ISO-8859-1"

typedef struct positions {
    xmlNode *array;
    GArray *numbers;
    size_t offset, stride;
} positions;

static positions read_positions(xmlNode *mesh)
{
    xmlNode *from = xml_find(
        mesh, "source[concat('#', @id) = ../vertices/input[@semantic = 'POSITION']/@source]");
    positions found = {
        .array = xml_find(from, "float_array"),
        .numbers = g_array_new(false, false, sizeof(double)),
        .offset = xml_count_at(from, "technique_common/accessor/@offset", 0),
        .stride = xml_count_at(from, "technique_common/accessor/@stride", 3),
    };
    xml_append_numbers(found.numbers, found.array);
    return found;
}

/* Drops the default namespace, so that paths need no prefix. */
static void tidy(xmlNode *parent, unsigned depth)
{
    scene_check_depth(depth / 2); /* Some elements are not nodes. */
    parent->ns = parent->ns && parent->ns->prefix ? parent->ns : NULL;
    for (xmlNode *node = parent->children; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE) {
            tidy(node, depth + 1);
        } else if (node->type == XML_TEXT_NODE && !node->prev && !node->next) {
            /* assimp refuses some lists of numbers if they start with a space. */
            g_strstrip((char *)node->content);
        }
    }
}

/* assimp reports an emission as a glow, though it is all the colour that <constant> has. */
static void make_diffuse(void *emission, G_GNUC_UNUSED void *nothing)
{
    xmlNodeSetName(emission, BAD_CAST "diffuse");
}

/* assimp reads <double_sided> only in an effect. It names a mesh by its geometry's id. */
static void note_double_sided(void *id, void *file)
{
    g_hash_table_add(((source *)file)->double_sided_meshes, xmlNodeGetContent(id));
}

/* assimp reads no camera that lacks a name. */
static void name_camera(void *camera, G_GNUC_UNUSED void *nothing)
{
    xml_set(camera, "name", "camera");
}

/* assimp gives only a horizontal angle, which it gets wrong unless the file states an aspect. */
static void keep_vertical_angle(void *perspective, G_GNUC_UNUSED void *nothing)
{
    xml_remove(perspective, "xfov|aspect_ratio");
    xml_append(perspective, "<aspect_ratio>1</aspect_ratio>");
}

/* assimp refuses a <ph>, which is a face with holes. It becomes a <p> for each triangle. */
static void cut_face(xmlNode *face, const positions *points, size_t width, size_t vertex_offset)
{
    g_autoptr(GArray) indices = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) rings = g_array_new(false, false, sizeof(uint32_t));
    for (xmlNode *ring = xmlFirstElementChild(face); ring; ring = xmlNextElementSibling(ring)) {
        size_t before = indices->len;
        xml_append_numbers(indices, ring);
        uint32_t size = (indices->len - before) / width;
        g_array_set_size(indices, before + (size < 3 ? 0 : size * width));
        g_array_append_vals(rings, &size, size >= 3);
    }
    const double *index = (const double *)indices->data;
    size_t count = indices->len / width;
    g_autofree polygon_corner *corners = g_new(polygon_corner, count);
    for (size_t i = 0; i < count; i++) {
        double first = points->offset + points->stride * index[i * width + vertex_offset];
        if (!(first >= 0 && first + 3 <= points->numbers->len))
            worker_fail("it is damaged: a face with holes has a vertex index out of range");
        memcpy(corners[i].position, &g_array_index(points->numbers, double, (size_t)first),
               sizeof corners->position);
        corners[i].index = i;
    }

    g_autofree uint32_t *triangles = g_new(uint32_t, 3 * (count + 2 * rings->len));
    const uint32_t *end =
        polygon_triangulate(corners, (uint32_t *)rings->data, rings->len, triangles);
    for (const uint32_t *triangle = triangles; triangle != end; triangle += 3) {
        g_autoptr(GString) list = g_string_new(NULL);
        for (size_t i = 0; i < 3 * width; i++)
            g_string_append_printf(list, " %.0f", index[triangle[i / width] * width + i % width]);
        xmlAddPrevSibling(face,
                          xmlNewDocNode(face->doc, NULL, BAD_CAST "p", BAD_CAST list->str + 1));
    }
    xmlUnlinkNode(face);
    xmlFreeNode(face);
}

static void cut_faces(void *polygons, G_GNUC_UNUSED void *nothing)
{
    positions points = read_positions(((xmlNode *)polygons)->parent);
    xml_corner corner = xml_corner_of(polygons);
    g_autoptr(GPtrArray) faces = xml_find_all(polygons, "ph");
    for (guint i = 0; i < faces->len; i++)
        cut_face(faces->pdata[i], &points, corner.width, corner.vertex);
    g_array_unref(points.numbers);

    g_autoptr(GPtrArray) all = xml_find_all(polygons, "p");
    g_autofree char *count = g_strdup_printf("%u", all->len);
    xml_set(polygons, "count", count);
}

static void move_mesh(void *mesh, void *origin)
{
    positions points = read_positions(mesh);
    g_autoptr(GString) moved = g_string_new(NULL);
    for (guint i = 0; i < points.numbers->len; i++)
        g_string_append_printf(
            moved, "%.9g ", g_array_index(points.numbers, double, i) - ((double *)origin)[i % 3]);
    xmlNodeSetContent(points.array, BAD_CAST moved->str);
    g_array_unref(points.numbers);
}

/* What source_recentre does for the formats that are not parsed here. */
static void recentre(source *file, xmlNode *root)
{
    g_autoptr(GPtrArray) meshes = xml_find_all(root, "library_geometries/geometry/mesh[vertices]");
    for (guint i = 0; i < meshes->len; i++) {
        positions points = read_positions(meshes->pdata[i]);
        g_autoptr(GArray) numbers = points.numbers;
        for (guint k = 0; k < numbers->len; k++)
            box_add(&file->bounds, (int)(k % 3), g_array_index(numbers, double, k));
        if (!points.array || points.offset || points.stride != 3 ||
            box_remoteness(&file->bounds) < BOX_FAR / 2.0)
            return;
    }
    if (box_origin(&file->bounds, file->origin))
        g_ptr_array_foreach(meshes, move_mesh, file->origin);
}

/* Exporters write names with a bare ampersand, and other slips that assimp's parser forgives. */
static xmlDoc *parse(const char *text)
{
    g_autoptr(GRegex) bare = g_regex_new("<!\\[CDATA\\[(?s).*?]]>(*SKIP)(*FAIL)|&(?!#?\\w+;)",
                                         G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autofree char *escaped =
        g_regex_replace_literal(bare, text + strspn(text, " \t\r\n"), -1, 0, "&amp;", 0, NULL);
    return xmlReadDoc(BAD_CAST escaped, NULL, BYTES_AS_THEY_ARE,
                      XML_PARSE_RECOVER | XML_PARSE_IGNORE_ENC | XML_PARSE_NONET | XML_PARSE_HUGE |
                          XML_PARSE_NODICT);
}

void collada_prepare(source *file)
{
    GString *bytes = file->bytes;
    xmlDoc *document = parse(bytes->str);
    xmlNode *root = xmlDocGetRootElement(document);
    if (!root || !xmlStrEqual(root->name, BAD_CAST "COLLADA"))
        worker_fail("it is not a Collada file");
    if (!g_strrstr(bytes->str, "</COLLADA"))
        worker_fail("it is cut short: its COLLADA element has no end");

    tidy(root, 0);
    xml_for_each(root, "library_effects//constant[not(diffuse)]/emission", make_diffuse, NULL);
    xml_for_each(root, "library_geometries/geometry[.//double_sided[. = 1 or . = 'true']]/@id",
                 note_double_sided, file);
    xml_for_each(root, "library_geometries/geometry/mesh/polygons[ph]", cut_faces, NULL);
    xml_for_each(root, "library_cameras/camera", name_camera, NULL);
    xml_for_each(root, "library_cameras//perspective[yfov]", keep_vertical_angle, NULL);
    /* assimp takes ymag for an angle. */
    xml_remove(root, "library_cameras/camera[.//orthographic]");
    collada_repair_motion(file, root);
    recentre(file, root);

    xmlChar *text;
    int size;
    xmlDocDumpMemoryEnc(document, &text, &size, BYTES_AS_THEY_ARE);
    xmlFreeDoc(document);
    /* Without its declaration, assimp takes the bytes as they are too. */
    g_string_assign(bytes, text ? strchr((char *)text, '\n') + 1 : "");
    xmlFree(text);
}
