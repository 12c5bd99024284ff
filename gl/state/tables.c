/* Hash tables with chains. Names are mostly successive, so a name is its own hash. */
#include "tables.h"

static tgl_object **link_to(const tgl_table *table, GLuint name)
{
    tgl_object **link = &table->buckets[name % table->bucket_count];
    while (*link && (*link)->name != name)
        link = &(*link)->next;
    return link;
}

void *tgl_find(const tgl_table *table, GLuint name)
{
    return table->bucket_count ? *link_to(table, name) : NULL;
}

static bool grow(tgl_table *table)
{
    tgl_table grown = *table;
    grown.bucket_count = 2 * table->bucket_count + 63;
    grown.buckets = tgl_allocate_zeroed(grown.bucket_count * sizeof(tgl_object *));
    if (!grown.buckets)
        return false;
    for (uint32_t i = 0; i < table->bucket_count; i++) {
        for (tgl_object *object = table->buckets[i], *next; object; object = next) {
            next = object->next;
            object->next = NULL;
            *link_to(&grown, object->name) = object;
        }
    }
    tgl_release(table->buckets);
    *table = grown;
    return true;
}

void *tgl_find_or_add(tgl_table *table, GLuint name)
{
    tgl_object *object = tgl_find(table, name);
    if (object)
        return object;
    if (table->object_count == table->bucket_count && !grow(table))
        return NULL;
    object = tgl_allocate_zeroed(table->object_size);
    if (!object)
        return NULL;
    object->name = name;
    *link_to(table, name) = object;
    table->object_count++;
    table->highest_name = MAX(table->highest_name, name);
    return object;
}

static GLuint find_unused(const tgl_table *table, uint32_t count)
{
    if (count <= UINT32_MAX - table->highest_name)
        return table->highest_name + 1;
    uint32_t unused = 0;
    for (GLuint name = 1; name; name++) {
        unused = tgl_find(table, name) ? 0 : unused + 1;
        if (unused == count)
            return name - (count - 1);
    }
    return 0;
}

GLuint tgl_add_unused(tgl_table *table, uint32_t count)
{
    const GLuint first = count ? find_unused(table, count) : 0;
    for (uint32_t i = 0; first && i < count; i++) {
        if (!tgl_find_or_add(table, first + i)) {
            tgl_delete_range(table, first, i);
            return 0;
        }
    }
    return first;
}

static void delete_at(tgl_table *table, tgl_object **link)
{
    tgl_object *object = *link;
    *link = object->next;
    table->object_count--;
    if (table->empty)
        table->empty(object);
    tgl_release(object);
}

/* Only the buckets that the names fall in are searched, and each only once. */
void tgl_delete_range(tgl_table *table, GLuint first, uint32_t count)
{
    for (uint32_t i = 0; i < MIN(count, table->bucket_count); i++) {
        tgl_object **link = &table->buckets[((uint64_t)first + i) % table->bucket_count];
        while (*link) {
            if ((*link)->name >= first && (*link)->name - first < count)
                delete_at(table, link);
            else
                link = &(*link)->next;
        }
    }
}

void tgl_delete_table(tgl_table *table)
{
    tgl_delete_range(table, 1, UINT32_MAX);
    tgl_release(table->buckets);
}
