/*
 * Plane equations for perspective-correct interpolation. A varying is not linear across the screen,
 * but the varying over w is, and so is 1 / w. This receives triangles that are about to be shaded,
 * and gives a plane for each of those quantities. A pixel shader evaluates two and divides. Most
 * triangles are done here, a vector at a time. Those that floats would spoil are left to
 * precise_planes.c.
 */
#include "precise_planes.h"
#include "triangles.h"

/* Floats hold to 1/256 of a pixel while size times the ratio of corners' w is below this. */
#define FLOAT_REACH 8192.0f

/* Planes for 1 / w, and for the weights of corners 1 and 2 over w. Each is dx, dy, origin. */
typedef struct weight_planes {
    tsr_vf term[3][3];
    tsr_vf facing; /* 1, or -1 for a back face. */
} weight_planes;

TSR_INLINE weight_planes snapped_weights(const cluster_cursor *cluster, const triangle_lanes *t,
                                         int32_t x, int32_t y)
{
    tsr_vi back = tsr_bits_of(t->area * cluster->front_sign) & INT32_MIN;
    tsr_vf inverse_w[3];
    TSR_UNROLL
    for (int i = 0; i < 3; i++)
        inverse_w[i] = tsr_bits_as_vf(tsr_bits_of(t->inverse_w[i]) ^ back);

    /* fit_plane, for values of 1 at one corner and 0 at the others. */
    tsr_vf per_area = (float)SUBPIXELS / t->area;
    tsr_vf from_x = ((float)x - t->x[0]) * (1.0f / SUBPIXELS);
    tsr_vf from_y = ((float)y - t->y[0]) * (1.0f / SUBPIXELS);
    tsr_vf one[3] = {(t->y[2] - t->y[0]) * per_area, (t->x[0] - t->x[2]) * per_area};
    tsr_vf two[3] = {(t->y[0] - t->y[1]) * per_area, (t->x[1] - t->x[0]) * per_area};
    one[2] = one[0] * from_x + one[1] * from_y;
    two[2] = two[0] * from_x + two[1] * from_y;

    weight_planes weights;
    TSR_UNROLL
    for (int k = 0; k < 3; k++) {
        weights.term[0][k] =
            one[k] * (inverse_w[1] - inverse_w[0]) + two[k] * (inverse_w[2] - inverse_w[0]);
        weights.term[1][k] = one[k] * inverse_w[1];
        weights.term[2][k] = two[k] * inverse_w[2];
    }
    weights.term[0][2] += inverse_w[0];
    weights.facing = tsr_bits_as_vf(tsr_bits_of(tsr_vf_splat(1)) ^ back);
    return weights;
}

/* Gives flat triangles no slopes and w = 1, so that every pixel gets the corners' exact values. */
TSR_INLINE void make_constant(tsr_vf *terms, const tsr_vf *values, uint32_t varyings, tsr_vm flat,
                              tsr_vf facing)
{
    for (uint32_t plane = 0; plane <= varyings; plane++, terms += 3) {
        terms[0] = tsr_vf_select(flat, tsr_vf_splat(0), terms[0]);
        terms[1] = tsr_vf_select(flat, tsr_vf_splat(0), terms[1]);
        terms[2] = tsr_vf_select(flat, plane ? values[plane - 1] * facing : facing, terms[2]);
    }
}

TSR_INLINE tsr_vm is_beyond_floats(const triangle_lanes *t)
{
    const tsr_vf extent =
        (highest_of(t->x) - lowest_of(t->x)) + (highest_of(t->y) - lowest_of(t->y));
    return tsr_vf_less(lowest_of(t->inverse_w) * (FLOAT_REACH * SUBPIXELS),
                       highest_of(t->inverse_w) * extent);
}

/* Each facet value is the first corner's, for the side that shows. */
TSR_INLINE void add_facet_values(const cluster_cursor *cluster, const uint32_t *corners,
                                 tsr_vf facing, tsr_vf *terms)
{
    const uint32_t first = cluster->traits.varyings, count = cluster->traits.facet_values;
    tsr_vf sides[TSR_MAX_VARYINGS];
    for (uint32_t v = first / 4 * 4; v < first + 2 * count; v += 4)
        tsr_table_load(cluster->vertices.varyings[v / 4], corners, 0, sides + v);
    for (uint32_t i = 0; i < count; i++)
        terms[i] = tsr_vf_select(tsr_vf_less(facing, tsr_vf_splat(0)), sides[first + count + i],
                                 sides[first + i]);
}

/* Gives the other corners the first's value of each of four varyings that has its bit set. */
TSR_INLINE void flatten(tsr_vf at[3][4], uint32_t bits)
{
    TSR_UNROLL
    for (uint32_t c = 0; c < 4; c++) {
        if (bits >> c & 1)
            at[1][c] = at[2][c] = at[0][c];
    }
}

/* Writes a vector of triangles' planes, and returns the lanes that are flat. */
TSR_INLINE tsr_vm write_vector(const cluster_cursor *cluster, const uint32_t *corners,
                               const weight_planes *weights, tsr_vm real, float *planes)
{
    const uint32_t varyings = cluster->traits.varyings;
    tsr_vf terms[TSR_MOST_PLANE_FLOATS + 3], at_first[TSR_MAX_VARYINGS];
    tsr_vf *next = terms;
    TSR_UNROLL
    for (int k = 0; k < 3; k++)
        *next++ = weights->term[0][k];
    tsr_vi differences = tsr_vi_splat(0);
    for (uint32_t v = 0; v < varyings; v += 4) {
        __asm__ volatile("" : "+r"(corners)); /* Reading corners again beats spilling them. */
        tsr_vf at[3][4];
        TSR_UNROLL
        for (int i = 0; i < 3; i++)
            tsr_table_load(cluster->vertices.varyings[v / 4], corners, i, at[i]);
        if (__builtin_expect(cluster->flat_varyings != 0, 0))
            flatten(at, cluster->flat_varyings >> v);
        TSR_UNROLL
        for (uint32_t c = 0; c < 4; c++) {
            if (v + c == varyings)
                break;
            tsr_vf to_1 = at[1][c] - at[0][c], to_2 = at[2][c] - at[0][c];
            differences |= tsr_bits_of(to_1) | tsr_bits_of(to_2);
            at_first[v + c] = at[0][c];
            TSR_UNROLL
            for (int k = 0; k < 3; k++)
                *next++ = at[0][c] * weights->term[0][k] +
                          (to_1 * weights->term[1][k] + to_2 * weights->term[2][k]);
        }
    }
    if (cluster->traits.facet_values)
        add_facet_values(cluster, corners, weights->facing, next);
    next += cluster->traits.facet_values;
    next[0] = next[1] = next[2] = tsr_vf_splat(0);

    const tsr_vm flat = real & tsr_vi_equal(differences << 1, tsr_vi_splat(0));
    if (tsr_any(flat))
        make_constant(terms, at_first, varyings, flat, weights->facing);
    const size_t stride = cluster->traits.plane_floats;
    for (size_t i = 0; i < stride; i += 4)
        tsr_store_rows(planes + i, stride, terms + i);
    return flat;
}

bool cluster_write_planes(const cluster_cursor *cluster, uint32_t first, uint32_t count,
                          int32_t cell_x, int32_t cell_y, float *planes)
{
    screen_triangles triangles = cluster_triangles(cluster);
    triangles.corners += first;
    triangles.count = count;
    const size_t stride = cluster->traits.plane_floats;
    const int32_t x = cell_x * SUBPIXELS, y = cell_y * SUBPIXELS;
    bool all_flat = true;

    for (uint32_t done = 0; done < count; done += TSR_LANES, planes += TSR_LANES * stride) {
        const triangle_lanes t = assemble(&triangles, done);
        const tsr_vm real = lanes_below(done, count);
        const tsr_vm precise = t.unsafe | (real & is_beyond_floats(&t)), ordinary = real & ~precise;
        if (tsr_any(ordinary)) {
            const weight_planes weights = snapped_weights(cluster, &t, x, y);
            const tsr_vm flat =
                write_vector(cluster, triangles.corners + done, &weights, ordinary, planes);
            all_flat &= !tsr_any(ordinary & ~flat);
        }
        for (uint32_t bits = tsr_mask_bits(precise); bits; bits &= bits - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctz(bits);
            all_flat &= write_precise_planes(cluster, triangles.corners[done + lane], x, y,
                                             planes + lane * stride);
        }
    }
    return all_flat;
}
