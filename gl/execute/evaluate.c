#include "evaluate.h"

#include "geometry.h"

const uint8_t tgl_map_sizes[MAPS] = {4, 1, 3, 1, 2, 3, 4, 3, 4};

float4 tgl_first_point(uint32_t map)
{
    if (map == COLOR_MAP || map == INDEX_MAP)
        return (float4){1, 1, 1, 1};
    return (float4){0, 0, map == NORMAL_MAP, 1};
}

typedef struct curve_point {
    float4 at, slope;
} curve_point;

/* De Casteljau's algorithm. The last two points that it leaves give the slope. */
static curve_point on_curve(const float4 *points, GLint order, float t)
{
    if (order == 1)
        return (curve_point){.at = points[0]};
    float4 row[MOST_MAP_ORDER];
    const float4 *from = points;
    for (GLint count = order - 1; count > 1; count--, from = row) {
        for (GLint i = 0; i < count; i++)
            row[i] = from[i] * (1 - t) + from[i + 1] * t;
    }
    return (curve_point){from[0] * (1 - t) + from[1] * t, (from[1] - from[0]) * (float)(order - 1)};
}

typedef struct surface_point {
    float4 at, along_u, along_v;
} surface_point;

static surface_point on_map(uint32_t dimensions, uint32_t index, float u, float v)
{
    const tgl_map *map = &gl->maps[dimensions - 1][index];
    if (!map->points)
        return (surface_point){.at = tgl_first_point(index)};
    const float *domain = map->domain, width = domain[1] - domain[0],
                height = domain[3] - domain[2];
    float4 points[MOST_MAP_ORDER], slopes[MOST_MAP_ORDER];
    for (GLint i = 0; i < map->orders[0]; i++) {
        const curve_point own =
            on_curve(map->points + i * map->orders[1], map->orders[1], (v - domain[2]) / height);
        points[i] = own.at;
        slopes[i] = own.slope;
    }
    const float t = (u - domain[0]) / width;
    const curve_point across = on_curve(points, map->orders[0], t);
    surface_point found = {across.at, across.slope / width,
                           on_curve(slopes, map->orders[0], t).at / height};
    if (tgl_map_sizes[index] < 4) /* Rounding must not move a w of 1. */
        found.at[3] = 1;
    return found;
}

static float4 normal_at(surface_point p)
{
    const tsr_vec3 normal =
        tsr_vec3_normalize(tsr_vec3_cross(xyz(p.along_u * p.at[3] - p.at * p.along_u[3]),
                                          xyz(p.along_v * p.at[3] - p.at * p.along_v[3])));
    return (float4){normal.x, normal.y, normal.z, 1};
}

void tgl_evaluate(uint32_t dimensions, float u, float v)
{
    const bool *is_on = gl->state.on.maps[dimensions - 1];
    if (!is_on[VERTEX_MAP] && !is_on[VERTEX_MAP + 1])
        return;
    const surface_point point = on_map(dimensions, VERTEX_MAP + is_on[VERTEX_MAP + 1], u, v);
    const float4 *current = gl->state.attributes;
    const float4 color = current[COLOR], normal = current[NORMAL], texcoord = current[TEXCOORD];

    if (is_on[COLOR_MAP])
        set_attribute(COLOR, on_map(dimensions, COLOR_MAP, u, v).at);
    if (dimensions == 2 && gl->state.on.auto_normal)
        set_attribute(NORMAL, normal_at(point));
    else if (is_on[NORMAL_MAP])
        set_attribute(NORMAL, on_map(dimensions, NORMAL_MAP, u, v).at);
    for (uint32_t map = VERTEX_MAP; map-- > TEXCOORD_MAP;) {
        if (is_on[map]) {
            set_attribute(TEXCOORD, on_map(dimensions, map, u, v).at);
            break;
        }
    }
    add_vertex(point.at);

    /* An evaluator leaves the current values as they were. */
    set_attribute(COLOR, color);
    set_attribute(NORMAL, normal);
    set_attribute(TEXCOORD, texcoord);
}
