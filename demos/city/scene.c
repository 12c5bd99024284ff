/* The city as meshes and their instances, from which each pass picks what it can see. */
#include "demos/city/city.h"

#define MOST_PARTS 96
#define MOST_DRAWS (2 * MOST_PARTS)

static city_part parts[MOST_PARTS];
static uint32_t part_count;

static struct {
    tsr_draw draws[MOST_DRAWS];
    uint32_t instance_counts[MOST_DRAWS];
    tsr_mat4 *places;
} lists[SCENE_LISTS];

city_part *scene_add(shape_builder *builder, tsr_material material, uint32_t flags)
{
    if (part_count == MOST_PARTS)
        fail("the city has more than %u parts", MOST_PARTS);
    if (!material.shader)
        material.shader = &city_facade_shader;
    parts[part_count] = (city_part){shape_pack(builder), .material = material, .flags = flags};
    return &parts[part_count++];
}

tsr_mat4 scene_transform(tsr_vec3 position, float turns)
{
    tsr_vec3 z = shape_circle(turns);
    return (tsr_mat4){
        {z.z, 0, -z.x, 0, 0, 1, 0, 0, z.x, 0, z.z, 0, position.x, position.y, position.z, 1}};
}

tsr_mat4 *scene_place(city_part *part, tsr_vec3 position, float turns)
{
    if (part->count == part->capacity) {
        part->capacity = MAX(2 * part->capacity, 4);
        tsr_mat4 *larger = memory_allocate(part->capacity * sizeof *larger);
        for (uint32_t i = 0; i < part->count; i++)
            larger[i] = part->places[i];
        part->places = larger;
    }
    part->places[part->count] = scene_transform(position, turns);
    return &part->places[part->count++];
}

uint32_t scene_finish(void)
{
    size_t instances = 0;
    for (uint32_t i = 0; i < part_count; i++)
        instances += parts[i].count;
    for (uint32_t list = 0; list < SCENE_LISTS; list++)
        lists[list].places = memory_allocate(instances * sizeof(tsr_mat4));
    return MOST_DRAWS;
}

/* How far a mesh spreads from its origin, whichever way it is turned. */
static float spread_of(const tsr_mesh *mesh)
{
    tsr_bounds box = mesh->bounds;
    return tsr_vec3_length((tsr_vec3){MAX(-box.min.x, box.max.x), 0, MAX(-box.min.z, box.max.z)});
}

/* Puts the fine instances at the start of `places` and the coarse ones at the end. */
static void pick(const city_part *part, const scene_filter *filter, tsr_mat4 *places,
                 uint32_t *fine, uint32_t *coarse)
{
    float radius = part->flags & PART_SMALL ? filter->small_radius : filter->radius;
    if (radius == 0)
        return;
    radius += spread_of(part->mesh);
    for (const tsr_mat4 *place = part->places; place < part->places + part->count; place++) {
        tsr_vec3 position = {place->m[12], place->m[13], place->m[14]};
        float x = position.x - filter->centre.x, z = position.z - filter->centre.z;
        float squared = x * x + z * z;
        if (squared > radius * radius || (filter->wanted && !filter->wanted(part, position)))
            continue;
        if (part->coarse && squared >= filter->fine_radius * filter->fine_radius)
            places[part->count - ++*coarse] = *place;
        else
            places[(*fine)++] = *place;
    }
}

static void add_draw(uint32_t list, uint32_t index, tsr_draw draw, uint32_t instances)
{
    lists[list].instance_counts[index] = instances;
    draw.instances = &lists[list].instance_counts[index];
    lists[list].draws[index] = draw;
}

void scene_fill(tsr_pass *pass, uint32_t list, const scene_filter *filter)
{
    tsr_mat4 *places = lists[list].places;
    uint32_t count = 0;
    for (const city_part *part = parts; part < parts + part_count; part++) {
        if ((~part->flags & filter->required) || (part->flags & filter->refused))
            continue;
        uint32_t fine = 0, coarse = 0;
        pick(part, filter, places, &fine, &coarse);
        if (fine)
            add_draw(list, count++, (tsr_draw){part->mesh, &part->material, .transforms = places},
                     fine);
        places += part->count;
        if (coarse)
            add_draw(list, count++,
                     (tsr_draw){part->coarse, &part->material, .transforms = places - coarse},
                     coarse);
    }
    pass->draws = lists[list].draws;
    pass->draw_count = count;
}
