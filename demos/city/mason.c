#include "demos/city/mason.h"

#define MOST_CORNERS 24
#define DEFAULT_BAY 3.0f

/* Anticlockwise from above. */
static uint32_t list_corners(const outline *shape, tsr_vec3 corners[MOST_CORNERS])
{
    static const float signs[4][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    float x = shape->half_x, z = shape->half_z, cut = shape->chamfer * MIN(x, z);
    uint32_t count = shape->sides ? shape->sides : shape->chamfer > 0 ? 8 : 4;
    tsr_vec3 heading = shape_circle(shape->turns);

    for (uint32_t i = 0; i < count; i++) {
        tsr_vec3 p;
        if (shape->sides) {
            p = shape_circle((float)i / (float)count);
            p = (tsr_vec3){p.x * x, 0, p.z * z};
        } else {
            uint32_t corner = count == 8 ? i / 2 : i;
            bool on_x_side = (i + corner) % 2;
            p = (tsr_vec3){signs[corner][0] * (x - (on_x_side ? cut : 0)), 0,
                           signs[corner][1] * (z - (on_x_side ? 0 : cut))};
        }
        corners[i] = tsr_vec3_add(shape->centre, (tsr_vec3){p.x * heading.z + p.z * heading.x, 0,
                                                            p.z * heading.z - p.x * heading.x});
    }
    return count;
}

static float whole_count(float length, float each)
{
    return MAX(tsr_floor(length / each + 0.5f), 1);
}

/* Returns the new face's four vertices. */
static shape_vertex *add_face(shape_builder *builder, tsr_vec3 a, tsr_vec3 b, tsr_vec3 c,
                              tsr_vec3 d, uint32_t paint)
{
    builder->color = paint;
    shape_quad(builder, a, b, c, d);
    shape_vertex *face = builder->vertices + builder->vertex_count - 4;
    for (int i = 0; i < 4; i++)
        face[i].u = face[i].v = 0;
    return face;
}

/* Gives neighbouring faces of a ring one normal where they meet. */
static void smooth_ring(shape_vertex *ring, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        shape_vertex *left = ring + 4 * i, *right = ring + 4 * ((i + 1) % count);
        left[1].normal = left[2].normal = right[0].normal = right[3].normal =
            tsr_vec3_normalize(tsr_vec3_add(left[1].normal, right[0].normal));
    }
}

void mason_loft(mason *work, outline next, uint32_t paint)
{
    tsr_vec3 low[MOST_CORNERS], high[MOST_CORNERS];
    uint32_t count = list_corners(&work->at, low);
    list_corners(&next, high);

    /* Each face has a whole number of windows, and numbers of its own for them. */
    shape_builder *builder = work->builder;
    float first_bay = (float)(random_hash(builder->vertex_count) % 64);
    float storeys = whole_count(tsr_vec3_length(tsr_vec3_sub(high[0], low[0])), STOREY);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t j = (i + 1) % count;
        shape_vertex *face = add_face(builder, low[i], low[j], high[j], high[i], paint);
        if (paint < WINDOWS(0, 1))
            continue;
        face[0].u = face[3].u = first_bay;
        first_bay += whole_count(tsr_vec3_length(tsr_vec3_sub(low[j], low[i])),
                                 work->bay > 0 ? work->bay : DEFAULT_BAY);
        face[1].u = face[2].u = first_bay;
        face[2].v = face[3].v = storeys;
    }
    if (next.sides)
        smooth_ring(builder->vertices + builder->vertex_count - (size_t)4 * count, count);
    work->at = next;
}

void mason_rise(mason *work, float height, float inset, uint32_t paint)
{
    const float thinnest = 0.05f; /* A face with no width would have no normal. */
    outline next = work->at;
    next.centre.y += height;
    next.half_x = MAX(next.half_x - inset, thinnest);
    next.half_z = MAX(next.half_z - inset, thinnest);
    mason_loft(work, next, paint);
}

void mason_cap(mason *work, uint32_t paint)
{
    tsr_vec3 corners[MOST_CORNERS];
    uint32_t count = list_corners(&work->at, corners);
    for (uint32_t i = 1; i + 1 < count; i += 2)
        add_face(work->builder, corners[0], corners[i], corners[i + 1], corners[(i + 2) % count],
                 paint);
}

void mason_prism(shape_builder *builder, outline base, float height, uint32_t paint)
{
    mason work = {builder, .at = base};
    mason_rise(&work, height, 0, paint);
    mason_cap(&work, paint & 0xffffff);
}

void mason_beam(shape_builder *builder, tsr_vec3 from, tsr_vec3 to, float thickness, uint32_t paint)
{
    tsr_vec3 along = tsr_vec3_normalize(tsr_vec3_sub(to, from));
    tsr_vec3 other = __builtin_fabsf(along.y) > 0.9f ? (tsr_vec3){1, 0, 0} : (tsr_vec3){0, 1, 0};
    tsr_vec3 side = tsr_vec3_scale(tsr_vec3_normalize(tsr_vec3_cross(along, other)), thickness / 2);
    tsr_vec3 corner = tsr_vec3_add(side, tsr_vec3_cross(along, side));
    for (int i = 0; i < 4; i++) {
        tsr_vec3 next = tsr_vec3_cross(along, corner);
        add_face(builder, tsr_vec3_add(from, corner), tsr_vec3_add(from, next),
                 tsr_vec3_add(to, next), tsr_vec3_add(to, corner), paint);
        corner = next;
    }
}
