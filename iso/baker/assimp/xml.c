#include "xml.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <stdbool.h>

GPtrArray *xml_find_all(xmlNode *from, const char *path)
{
    GPtrArray *nodes = g_ptr_array_new();
    if (!from)
        return nodes;
    xmlXPathContext *context = xmlXPathNewContext(from->doc);
    xmlXPathObject *found = xmlXPathNodeEval(from, BAD_CAST path, context);
    for (int i = 0; found && i < xmlXPathNodeSetGetLength(found->nodesetval); i++)
        g_ptr_array_add(nodes, found->nodesetval->nodeTab[i]);
    xmlXPathFreeObject(found);
    xmlXPathFreeContext(context);
    return nodes;
}

xmlNode *xml_find(xmlNode *from, const char *path)
{
    g_autoptr(GPtrArray) nodes = xml_find_all(from, path);
    return nodes->len ? nodes->pdata[0] : NULL;
}

void xml_for_each(xmlNode *from, const char *path, GFunc visit, void *argument)
{
    g_autoptr(GPtrArray) nodes = xml_find_all(from, path);
    g_ptr_array_foreach(nodes, visit, argument);
}

size_t xml_count_at(xmlNode *from, const char *path, size_t otherwise)
{
    g_autofree char *text = (char *)xmlNodeGetContent(xml_find(from, path));
    return text ? MIN(g_ascii_strtoull(text, NULL, 10), UINT32_MAX) : otherwise;
}

xml_corner xml_corner_of(xmlNode *faces)
{
    size_t vertex = xml_count_at(faces, "input[@semantic = 'VERTEX']/@offset", 0);
    size_t last = xml_count_at(faces, "input[not(@offset < ../input/@offset)]/@offset", 0);
    return (xml_corner){MAX(last, vertex) + 1, vertex};
}

void xml_append_numbers(GArray *numbers, const xmlNode *list)
{
    g_autofree char *text = (char *)xmlNodeGetContent(list);
    for (char *at = text, *end; at; at = end) {
        double number = g_ascii_strtod(at, &end);
        if (end == at)
            break;
        g_array_append_val(numbers, number);
    }
}

void xml_remove(xmlNode *from, const char *path)
{
    g_autoptr(GPtrArray) nodes = xml_find_all(from, path);
    for (guint i = 0; i < nodes->len; i++)
        xmlUnlinkNode(nodes->pdata[i]);
}

const char *xml_get(const xmlNode *element, const char *attribute)
{
    const xmlAttr *found = xmlHasProp(element, BAD_CAST attribute);
    return found && found->type == XML_ATTRIBUTE_NODE && found->children && found->children->content
               ? (const char *)found->children->content
               : "";
}

void xml_set(xmlNode *element, const char *attribute, const char *value)
{
    xmlSetProp(element, BAD_CAST attribute, BAD_CAST value);
}

xmlNode *xml_append_copy(xmlNode *parent, xmlNode *element)
{
    return xmlAddChild(parent, xmlDocCopyNode(element, parent->doc, true));
}

xmlNode *xml_append(xmlNode *parent, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    xmlDoc *parsed = xmlReadDoc(BAD_CAST text, NULL, NULL, 0);
    xmlNode *added = xml_append_copy(parent, xmlDocGetRootElement(parsed));
    xmlFreeDoc(parsed);
    return added;
}
