/* Ways into a Collada document, for the repairs that are made to it. */
#ifndef BAKER_ASSIMP_XML_H
#define BAKER_ASSIMP_XML_H

#include <glib.h>
#include <libxml/tree.h>

/* These take XPath. */
GPtrArray *xml_find_all(xmlNode *from, const char *path);
xmlNode *xml_find(xmlNode *from, const char *path);
void xml_for_each(xmlNode *from, const char *path, GFunc visit, void *argument);
size_t xml_count_at(xmlNode *from, const char *path, size_t otherwise);

/* Unlinks them, and frees nothing. */
void xml_remove(xmlNode *from, const char *path);

/* How many indices each corner has in a list of faces, and which of them is its vertex. */
typedef struct xml_corner {
    size_t width, vertex;
} xml_corner;

xml_corner xml_corner_of(xmlNode *faces);

/* Appends doubles. */
void xml_append_numbers(GArray *numbers, const xmlNode *list);

/* Empty if the element or the attribute is missing. */
const char *xml_get(const xmlNode *element, const char *attribute);
void xml_set(xmlNode *element, const char *attribute, const char *value);

/* Appends the one element that the text describes. Its arguments are escaped. */
xmlNode *xml_append(xmlNode *parent, const char *format, ...) G_GNUC_PRINTF(2, 3);
xmlNode *xml_append_copy(xmlNode *parent, xmlNode *element);

#endif
