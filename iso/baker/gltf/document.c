/*
 * A glTF file's container, buffers and images, which are kept from tinygltf. It refuses meshopt's
 * empty buffers, Draco's accessors, embedded WebP and a "+" in a file's name.
 */
#include <jansson.h>
#include <math.h>
#include <meshoptimizer.h>

#include "census.h"
#include "gltf.h"
#include "iso/baker/files.h"

#define MESHOPT "EXT_meshopt_compression"

struct gltf_document {
    scene *model;
    const char *path;
    gltf_bytes binary_chunk;
    json_t *kept; /* What tinygltf is not shown. */
    json_t *buffer_list, *view_list, *image_list;
    gltf_bytes *buffers, *views; /* Each is loaded when it is first used. */
    scene_image **images;
};

static const char *const supported[] = {
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "EXT_mesh_gpu_instancing",
    MESHOPT,
    "EXT_texture_webp",
    /* A model keeps its shape without these. A texture in KTX2 needs its fallback image. */
    "KHR_lights_punctual",
    "KHR_materials_variants",
    "KHR_texture_basisu",
    NULL,
};

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static size_t size_of(const json_t *object, const char *key)
{
    double value = json_number_value(json_object_get(object, key));
    if (value < 0 || value > BAKE_MAX_BYTES)
        worker_fail("its %s of %.0f is out of range", key, value);
    return (size_t)value;
}

static json_t *entry(const json_t *list, long index, const char *kind)
{
    json_t *found = index >= 0 ? json_array_get(list, index) : NULL;
    if (!found)
        worker_fail("it refers to %s %ld, which it does not have", kind, index);
    return found;
}

static gltf_bytes decode_data_uri(const char *uri)
{
    const char *encoded = strstr(uri, ";base64,");
    if (!encoded)
        worker_fail("it has a data URI that is not base64");
    gltf_bytes bytes;
    bytes.data = g_base64_decode(encoded + strlen(";base64,"), &bytes.size);
    return bytes;
}

static gltf_bytes load_buffer(const gltf_document *document, long index, const char *uri)
{
    if (!*uri && (index != 0 || !document->binary_chunk.data))
        worker_fail("its buffer %ld has no data", index);
    if (!*uri)
        return document->binary_chunk;
    if (g_str_has_prefix(uri, "data:"))
        return decode_data_uri(uri);

    const char *problem = "it is missing";
    g_autofree char *path = file_find(document->path, uri);
    GString *file = path ? file_read(path, &problem) : NULL;
    if (!file)
        worker_fail("its geometry is in '%s', and %s", uri, problem);
    return (gltf_bytes){(const uint8_t *)file->str, file->len};
}

/* The bytes that an object names by its buffer, byteOffset and byteLength. */
static gltf_bytes slice(gltf_document *document, const json_t *range)
{
    long index = (long)size_of(range, "buffer");
    const char *uri = text_of(entry(document->buffer_list, index, "buffer"), "uri");
    gltf_bytes *buffer = &document->buffers[index];
    if (!buffer->data)
        *buffer = load_buffer(document, index, uri);

    size_t offset = size_of(range, "byteOffset"), size = size_of(range, "byteLength");
    if (offset + size > buffer->size)
        worker_fail("its buffer '%.100s' is cut short: it has %zu bytes, and %zu are needed",
                    g_str_has_prefix(uri, "data:") || !*uri ? "embedded" : uri, buffer->size,
                    offset + size);
    return (gltf_bytes){buffer->data + offset, size};
}

/* meshoptimizer asserts its preconditions, so a file's are checked here. */
static gltf_bytes decompress(gltf_document *document, const json_t *how)
{
    gltf_bytes packed = slice(document, how);
    size_t count = size_of(how, "count"), stride = size_of(how, "byteStride");
    const char *mode = text_of(how, "mode"), *filter = text_of(how, "filter");
    if (count * stride > 64 * packed.size) /* The codec's best ratio. */
        worker_fail("its meshopt data is cut short");
    worker_earn(count * stride);

    uint8_t *out = g_malloc(count * stride + 1);
    int failed = true;
    if (g_str_equal(mode, "ATTRIBUTES") && stride && stride <= 256 && stride % 4 == 0)
        failed = meshopt_decodeVertexBuffer(out, count, stride, packed.data, packed.size);
    else if (g_str_equal(mode, "TRIANGLES") && (stride == 2 || stride == 4) && count % 3 == 0)
        failed = meshopt_decodeIndexBuffer(out, count, stride, packed.data, packed.size);
    else if (g_str_equal(mode, "INDICES") && (stride == 2 || stride == 4))
        failed = meshopt_decodeIndexSequence(out, count, stride, packed.data, packed.size);

    if (g_str_equal(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(out, count, stride);
    else if (g_str_equal(filter, "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (g_str_equal(filter, "EXPONENTIAL") && stride && stride % 4 == 0)
        meshopt_decodeFilterExp(out, count, stride);
    else
        failed |= *filter && !g_str_equal(filter, "NONE");
    if (failed)
        worker_fail("its meshopt data is damaged");
    return (gltf_bytes){out, count * stride};
}

const json_t *gltf_part(const gltf_document *document, const char *name)
{
    return json_object_get(document->kept, name);
}

gltf_bytes gltf_view(gltf_document *document, long index)
{
    const json_t *view = entry(document->view_list, index, "buffer view");
    const json_t *compression = json_object_get(json_object_get(view, "extensions"), MESHOPT);
    if (!document->views[index].data)
        document->views[index] =
            compression ? decompress(document, compression) : slice(document, view);
    return document->views[index];
}

scene_image *gltf_image(gltf_document *document, long index)
{
    const json_t *image = entry(document->image_list, index, "image");
    const char *uri = text_of(image, "uri"), *name = text_of(image, "name");
    if (*uri && !g_str_has_prefix(uri, "data:"))
        return file_image(document->model, document->path, uri);

    if (!document->images[index]) {
        gltf_bytes bytes =
            *uri ? decode_data_uri(uri) : gltf_view(document, (long)size_of(image, "bufferView"));
        g_autofree char *numbered = g_strdup_printf("image %ld", index);
        document->images[index] = scene_add_image(document->model, *name ? name : numbered,
                                                  g_bytes_new_static(bytes.data, bytes.size));
    }
    return document->images[index];
}

/* Returns the JSON of a GLB file, and notes its binary chunk. */
static gltf_bytes open_glb(gltf_document *document, const GString *file)
{
    enum {
        CHUNK_JSON = 0x4e4f534a,
        CHUNK_BIN = 0x004e4942
    };
    struct {
        uint32_t magic, version, length;
    } header = {.version = 2, .length = UINT32_MAX};
    struct {
        uint32_t length, type;
    } chunk;

    if (file->len >= sizeof header)
        memcpy(&header, file->str, sizeof header);
    if (header.version != 2)
        worker_fail("it is version %u of GLB: export it as glTF 2.0", header.version);
    if (header.length > file->len)
        worker_fail("it is cut short: it has less data than its GLB header states");

    gltf_bytes json = {0};
    for (size_t at = sizeof header; at + sizeof chunk <= header.length; at += chunk.length) {
        memcpy(&chunk, file->str + at, sizeof chunk);
        at += sizeof chunk;
        if (chunk.length > file->len - at)
            worker_fail("it is damaged: a GLB chunk runs past the end of the file");
        gltf_bytes *kept = chunk.type == CHUNK_JSON ? &json : &document->binary_chunk;
        if ((chunk.type == CHUNK_JSON || chunk.type == CHUNK_BIN) && !kept->data)
            *kept = (gltf_bytes){(const uint8_t *)file->str + at, chunk.length};
    }
    if (!json.data)
        worker_fail("it is damaged: it has no JSON chunk");
    return json;
}

/* Exporters write bare NaN and Infinity, which JSON lacks. Each becomes a string after a NUL. */
static char *quote_non_numbers(const char *text)
{
    g_autoptr(GRegex) bare = g_regex_new(
        "\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*FAIL)|-?\\b(?:NaN|Infinity)\\b", G_REGEX_RAW, 0, NULL);
    char *quoted = g_regex_replace(bare, text, -1, 0, "\"\\\\u0000\\0\"", 0, NULL);
    return quoted ? quoted : g_strdup(text);
}

/* glTF allows 3.0 for an index, and tinygltf does not. */
static json_t *as_integer(const json_t *value)
{
    double real = json_real_value(value);
    return json_is_real(value) && fabs(real) < 0x1p31 && real == trunc(real)
               ? json_integer((json_int_t)real)
               : NULL;
}

static const char *tidy_numbers(json_t *value, GString *place);

/* JavaScript writes null for NaN. */
static const char *tidy_array(json_t *array, GString *place)
{
    const char *found = NULL, *stray = NULL;
    bool has_numbers = false;
    for (size_t i = 0, length = place->len; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i), *whole = as_integer(item);
        if (json_is_number(item)) {
            has_numbers = true;
            if (whole)
                json_array_set_new(array, i, whole);
            continue;
        }
        stray = json_is_null(item) ? "null" : json_is_string(item) ? "text" : stray;
        g_string_append_printf(place, "[%zu]", i);
        const char *inner = tidy_numbers(item, place);
        found = found ? found : inner;
        g_string_truncate(place, length);
    }
    return found || !has_numbers ? found : stray;
}

/* Drops each member that holds a non-number, so that its default applies. Returns what it holds. */
static const char *tidy_numbers(json_t *value, GString *place)
{
    if (json_string_length(value) && !*json_string_value(value))
        return json_string_value(value) + 1;
    size_t length = place->len;
    const char *key;
    json_t *item;
    void *next;
    json_object_foreach_safe(value, next, key, item)
    {
        g_string_append(g_string_append_c(place, '.'), key);
        const char *word = tidy_numbers(item, place);
        bool is_bound = g_str_equal(key, "min") || g_str_equal(key, "max");
        if (word && !is_bound && !strstr(place->str, ".extras"))
            worker_warn("left out %s, which has %s for a number", place->str + 1, word);
        json_t *whole = as_integer(item);
        if (word)
            json_object_del(value, key);
        else if (whole)
            json_object_set_new(value, key, whole);
        g_string_truncate(place, length);
    }
    return tidy_array(value, place);
}

static json_t *parse(gltf_bytes json)
{
    /* Some exporters pad with NULs, or write names in the local code page. */
    const char *start = (const char *)json.data;
    g_autofree char *text = g_utf8_make_valid(start, (gssize)strnlen(start, json.size));
    json_error_t error;
    json_t *root = json_loads(text, JSON_ALLOW_NUL, &error);
    g_autofree char *quoted = root ? NULL : quote_non_numbers(text);
    if (quoted)
        root = json_loads(quoted, JSON_ALLOW_NUL, &error);
    if (!root && json_error_code(&error) == json_error_premature_end_of_input)
        worker_fail("it is cut short: its JSON has no end");
    if (!root)
        worker_fail("it is not glTF: on line %d of its JSON, %s", error.line, error.text);

    const json_t *version = json_object_get(json_object_get(root, "asset"), "version");
    if (!version)
        worker_fail("it is JSON, but not glTF 2.0: it has no asset version");
    if (!json_is_string(version) || *json_string_value(version) != '2')
        worker_fail("it is not glTF 2.0 but version %s: export it as glTF 2.0",
                    json_dumps(version, JSON_ENCODE_ANY));
    return root;
}

static void check_extensions(const json_t *root)
{
    size_t i;
    json_t *name;
    json_array_foreach(json_object_get(root, "extensionsRequired"), i, name)
    {
        if (json_is_string(name) && !g_strv_contains(supported, json_string_value(name)))
            worker_fail("it requires the extension %s, which is not supported",
                        json_string_value(name));
    }
    json_array_foreach(json_object_get(root, "extensionsUsed"), i, name)
    {
        const char *text = json_string_value(name);
        if (text && g_str_has_prefix(text, "KHR_materials_") && !g_strv_contains(supported, text))
            worker_warn("left out %s", text);
    }
}

/* Takes out what tinygltf need not see, and gives it a view where it insists on one. */
static char *json_for_tinygltf(json_t *root, json_t *kept)
{
    static const char *const hidden[] = {"buffers", "images",     "animations",
                                         "cameras", "extensions", "extras"};
    for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++) {
        json_object_set(kept, hidden[i], json_object_get(root, hidden[i]));
        json_object_del(root, hidden[i]);
    }

    if (!json_is_array(json_object_get(root, "bufferViews")))
        json_object_set_new(root, "bufferViews", json_array());
    json_t *views = json_object_get(root, "bufferViews");
    json_int_t no_view = (json_int_t)json_array_size(views);
    json_array_append_new(views, json_pack("{si si}", "buffer", 0, "byteLength", 1));

    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(root, "accessors"), i, item)
    {
        if (!json_object_get(item, "bufferView"))
            json_object_set_new(item, "bufferView", json_integer(no_view));
    }
    return json_dumps(root, JSON_COMPACT);
}

gltf_document *gltf_open(scene *model, const char *path, const GString *bytes, char **json)
{
    gltf_document *document = g_new(gltf_document, 1);
    *document = (gltf_document){.model = model, .path = path};
    json_t *root = parse(g_str_has_prefix(bytes->str, "glTF")
                             ? open_glb(document, bytes)
                             : (gltf_bytes){(const uint8_t *)bytes->str, bytes->len});
    check_extensions(root);
    gltf_check_instances(root);
    g_autoptr(GString) place = g_string_new(NULL);
    tidy_numbers(root, place);

    document->buffer_list = json_incref(json_object_get(root, "buffers"));
    document->image_list = json_incref(json_object_get(root, "images"));
    document->view_list = json_copy(json_object_get(root, "bufferViews"));
    document->buffers = g_new0(gltf_bytes, json_array_size(document->buffer_list));
    document->images = g_new0(scene_image *, json_array_size(document->image_list));
    document->views = g_new0(gltf_bytes, json_array_size(document->view_list));

    document->kept = json_object();
    *json = json_for_tinygltf(root, document->kept);
    json_decref(root);
    return document;
}
