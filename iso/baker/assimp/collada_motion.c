/*
 * Repairs a Collada document's morph controllers and animations. assimp refuses the first. It
 * ignores clips, and splits or joins the animations by how their elements happen to nest.
 */
#include "source.h"
#include "xml.h"

#define CLOCK COLLADA_HELPERS "-clock"
#define FACES "mesh/*[input/@semantic = 'VERTEX']"
#define CHANNELS ".//channel[contains(@target, '/')]" /* assimp misapplies any other. */

typedef struct document {
    source *file;
    xmlNode *root, *helpers;
    xmlNode *library;       /* Of the animations that assimp is given. */
    GHashTable *elements;   /* By id. */
    GHashTable *morphs;     /* collada_morph, by each id that a channel may use for its weights. */
    unsigned serial, count; /* For new ids, and of the animations in `library`. */
} document;

static void index_element(void *element, void *elements)
{
    g_hash_table_insert(elements, g_strdup(xml_get(element, "id")), element);
}

static xmlNode *follow(const document *doc, const xmlNode *element, const char *attribute)
{
    const char *url = xml_get(element, attribute);
    return g_hash_table_lookup(doc->elements, url + (*url == '#'));
}

static char *new_id(document *doc)
{
    return g_strdup_printf(COLLADA_HELPERS "-%u", doc->serial++);
}

/* ---- Morph controllers ---- */

/* The vertex at each corner of a geometry's faces, with -1 after each list of them. */
static GBytes *corners_of(xmlNode *geometry)
{
    GByteArray *vertices = g_byte_array_new();
    g_autoptr(GPtrArray) lists = xml_find_all(geometry, FACES);
    for (guint i = 0; i < lists->len; i++) {
        g_autoptr(GArray) indices = g_array_new(false, false, sizeof(double));
        for (xmlNode *part = xmlFirstElementChild(lists->pdata[i]); part;
             part = xmlNextElementSibling(part))
            xml_append_numbers(indices, xmlStrEqual(part->name, BAD_CAST "p") ? part : NULL);
        xml_corner corner = xml_corner_of(lists->pdata[i]);
        for (size_t k = corner.vertex; k < indices->len; k += corner.width)
            g_byte_array_append(vertices, (guint8 *)&g_array_index(indices, double, k),
                                sizeof(double));
        g_byte_array_append(vertices, (guint8 *)&(double){-1}, sizeof(double));
    }
    return g_byte_array_free_to_bytes(vertices);
}

/* assimp reads vertices only through faces. A target that has none, or others, gets its base's. */
static void lend_faces(xmlNode *base, xmlNode *target)
{
    xmlNode *vertices = xml_find(target, "mesh/vertices");
    g_autoptr(GBytes) wanted = corners_of(base), own = corners_of(target);
    if (!vertices || g_bytes_equal(wanted, own))
        return;
    xml_remove(target, FACES);
    g_autofree char *url = g_strconcat("#", xml_get(vertices, "id"), NULL);
    g_autoptr(GPtrArray) lists = xml_find_all(base, FACES);
    for (guint i = 0; i < lists->len; i++) {
        xmlNode *copy = xml_append_copy(vertices->parent, lists->pdata[i]);
        xml_set(xml_find(copy, "input[@semantic = 'VERTEX']"), "source", url);
    }
    xmlUnlinkNode(target);
    xmlAddNextSibling(base, target); /* Its faces may now use the base's other sources. */
}

/* Each target becomes a helper node with that geometry, whose x is the target's weight. */
static void unfold_morph(void *element, void *argument)
{
    document *doc = argument;
    xmlNode *morph = element, *base = follow(doc, morph, "source");
    xmlNode *names = follow(doc, xml_find(morph, "targets/*[@semantic='MORPH_TARGET']"), "source");
    xmlNode *values = follow(doc, xml_find(morph, "targets/*[@semantic='MORPH_WEIGHT']"), "source");
    xmlNode *array = xml_find(values, "float_array");
    g_autoptr(GArray) weights = g_array_new(false, true, sizeof(double));
    xml_append_numbers(weights, array);
    g_autofree char *text = (char *)xmlNodeGetContent(xml_find(names, "IDREF_array|Name_array"));
    g_auto(GStrv) ids = g_regex_split_simple("\\s+", base && text ? text : "", G_REGEX_RAW, 0);
    g_array_set_size(weights, g_strv_length(ids));

    collada_morph *stated = g_new(collada_morph, 1);
    *stated = (collada_morph){g_ptr_array_new(), g_str_equal(xml_get(morph, "method"), "RELATIVE")};
    for (guint i = 0; i < weights->len; i++) {
        char *id = new_id(doc);
        g_ptr_array_add(stated->nodes, id);
        lend_faces(base, g_hash_table_lookup(doc->elements, ids[i]));
        xmlNode *holder = xml_append(doc->helpers,
                                     "<node id='%s'><translate sid='weight'>%.9g 0 0</translate>"
                                     "<instance_geometry/></node>",
                                     id, g_array_index(weights, double, i));
        g_autofree char *url = g_strconcat("#", ids[i], NULL);
        xml_set(holder->last, "url", url);
    }
    g_hash_table_insert(doc->file->morphs, g_strdup(xml_get(base, "id")), stated);
    const xmlNode *named[] = {morph->parent, values, array};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        g_hash_table_insert(doc->morphs, g_strdup(xml_get(named[i], "id")), stated);
}

/* A skin or an instance that names a morph controller gets its base geometry. */
static void bypass_morph(void *user, void *doc)
{
    const char *attribute = *xml_get(user, "url") ? "url" : "source";
    const xmlNode *morph = xml_find(follow(doc, user, attribute), "morph");
    if (morph)
        xml_set(user, attribute, xml_get(morph, "source"));
}

/* Its target is "weights(2)" or "controller/weights(2)". */
static void aim_at_weight(void *channel, void *argument)
{
    const document *doc = argument;
    const char *target = xml_get(channel, "target");
    g_autofree char *id = g_strndup(target, strcspn(target, "/("));
    const collada_morph *stated = g_hash_table_lookup(doc->morphs, id);
    guint64 number = g_ascii_strtoull(strrchr(target, '(') + 1, NULL, 10);
    if (!stated || number >= stated->nodes->len)
        return;
    g_autofree char *helper = g_strconcat(stated->nodes->pdata[number], "/weight.X", NULL);
    xml_set(channel, "target", helper);
}

/* ---- Animations ---- */

static void add_channel(document *doc, xmlNode *animation, xmlNode *sampler, const char *target)
{
    g_autofree char *id = new_id(doc);
    xml_set(xml_append_copy(animation, sampler), "id", id);
    xml_set(xml_append(animation, "<channel source='#%s'/>", id), "target", target);
}

/* Every one moves the same helper, which keeps assimp from joining or dropping any. */
static xmlNode *start_animation(document *doc)
{
    doc->count++;
    return xml_append(doc->library,
                      "<animation><source id='" CLOCK "-keys'>"
                      "<float_array id='" CLOCK "-array' count='1'>0</float_array>"
                      "<technique_common><accessor source='#" CLOCK "-array' count='1'>"
                      "<param name='X' type='float'/></accessor></technique_common></source>"
                      "<sampler id='tick'><input semantic='INPUT' source='#" CLOCK "-keys'/>"
                      "<input semantic='OUTPUT' source='#" CLOCK "-keys'/></sampler>"
                      "<channel source='#tick' target='" CLOCK "/time.X'/></animation>");
}

/* Each gets a sampler of its own, since assimp keeps only one channel for a sampler. */
static void copy_channels(document *doc, xmlNode *animation, xmlNode *from)
{
    g_autoptr(GPtrArray) channels = xml_find_all(from, CHANNELS);
    for (guint i = 0; i < channels->len; i++) {
        xmlNode *sampler = follow(doc, channels->pdata[i], "source");
        if (sampler && xmlStrEqual(sampler->name, BAD_CAST "sampler"))
            add_channel(doc, animation, sampler, xml_get(channels->pdata[i], "target"));
    }
}

static char *name_of(const xmlNode *element)
{
    return g_strdup(xml_get(element, *xml_get(element, "name") ? "name" : "id"));
}

/* Clips that are cut from the same timeline share one animation. */
static void gather_clips(document *doc, const GPtrArray *clips)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < clips->len; i++) {
        g_autoptr(GPtrArray) uses = xml_find_all(clips->pdata[i], "instance_animation");
        g_autoptr(GString) urls = g_string_new(NULL);
        for (guint k = 0; k < uses->len; k++)
            g_string_append(urls, xml_get(uses->pdata[k], "url"));
        if (!g_hash_table_contains(numbers, urls->str)) {
            g_hash_table_insert(numbers, g_strdup(urls->str),
                                g_memdup2(&doc->count, sizeof doc->count));
            xmlNode *animation = start_animation(doc);
            for (guint k = 0; k < uses->len; k++)
                copy_channels(doc, animation, follow(doc, uses->pdata[k], "url"));
        }
        double start = g_ascii_strtod(xml_get(clips->pdata[i], "start"), NULL);
        double end = g_ascii_strtod(xml_get(clips->pdata[i], "end"), NULL);
        clip added = {name_of(clips->pdata[i]),
                      *(const unsigned *)g_hash_table_lookup(numbers, urls->str), start,
                      MAX(end - start, 0)};
        g_array_append_val(doc->file->clips, added);
    }
}

static bool moves_any_of(GHashTable *targets, const GPtrArray *channels)
{
    bool found = false;
    for (guint i = 0; !found && i < channels->len; i++)
        found = g_hash_table_contains(targets, xml_get(channels->pdata[i], "target"));
    return found;
}

/* With no clips, animations play together until one moves what another has moved. */
static void gather_unclipped(document *doc)
{
    g_autoptr(GPtrArray) all = xml_find_all(doc->root, "library_animations/animation");
    g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *clips = doc->file->clips;
    xmlNode *animation = NULL;
    for (guint i = 0; i < all->len; i++) {
        g_autoptr(GPtrArray) channels = xml_find_all(all->pdata[i], CHANNELS);
        if (!animation || moves_any_of(targets, channels)) {
            clip added = {name_of(all->pdata[i]), doc->count, 0, 0};
            g_array_append_val(clips, added);
            animation = start_animation(doc);
            g_hash_table_remove_all(targets);
        } else {
            g_array_index(clips, clip, clips->len - 1).name = ""; /* It named only one part. */
        }
        copy_channels(doc, animation, all->pdata[i]);
        for (guint k = 0; k < channels->len; k++)
            g_hash_table_add(targets, (char *)xml_get(channels->pdata[k], "target"));
    }
}

void collada_repair_motion(source *file, xmlNode *root)
{
    xmlNode *shown = xml_find(root, "library_visual_scenes/visual_scene[concat('#', @id) = "
                                    "/COLLADA/scene/instance_visual_scene/@url]");
    if (!shown || !xml_find(root, "library_animations/animation|library_controllers/*/morph"))
        return;
    g_autoptr(GHashTable) elements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) morphs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    xml_for_each(root, ".//*[@id != '']", index_element, elements);
    document doc = {
        .file = file,
        .root = root,
        .helpers = xml_append(shown, "<node id='" COLLADA_HELPERS "'><node id='" CLOCK "'>"
                                     "<translate sid='time'>0 0 0</translate></node></node>"),
        .library = xmlNewDocNode(root->doc, NULL, BAD_CAST "library_animations", NULL),
        .elements = elements,
        .morphs = morphs,
    };
    xml_for_each(root, "library_controllers/controller/morph", unfold_morph, &doc);
    xml_for_each(root, ".//skin|.//instance_controller", bypass_morph, &doc);
    xml_for_each(root, ".//channel[contains(@target, '(')]", aim_at_weight, &doc);
    xml_remove(root, "library_controllers/controller[morph]");

    g_autoptr(GPtrArray) clips =
        xml_find_all(root, "library_animation_clips/animation_clip[instance_animation]");
    if (clips->len)
        gather_clips(&doc, clips);
    else
        gather_unclipped(&doc);
    xml_remove(root, "library_animation_clips");
    xml_remove(root, "library_animations//*[self::sampler or self::channel]");
    xmlAddPrevSibling(shown->parent, doc.library);
}
