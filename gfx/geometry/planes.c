/*
 * Plane equations for perspective-correct interpolation. A varying is not linear across the screen,
 * but the varying over w is, and so is 1 / w. This receives triangles that are about to be shaded,
 * and gives a plane for each of those quantities. A pixel shader evaluates two and divides.
 */
#include "corners.h"
#include "triangles.h"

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

/*
 * A clipped triangle may have no screen position, but in homogeneous coordinates corner i's weight
 * is still the cross product of the other two. So all its pieces share one set of planes.
 */
static void homogeneous_weights(const cluster_cursor *cluster, uint32_t corners, int32_t x,
                                int32_t y, float terms[10][TSR_LANES], uint32_t lane)
{
    const pass_plan *plan = cluster->plan;
    const float(*clip)[TSR_MESHLET_VERTICES] = cluster->vertices.clip;
    double p[3][3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t v = corner_of(corners, i);
        double w = clip[3][v];
        p[i][0] =
            ((double)clip[0][v] * plan->scale_x + w * ((double)plan->offset_x - x)) / SUBPIXELS;
        p[i][1] =
            ((double)clip[1][v] * plan->scale_y + w * ((double)plan->offset_y - y)) / SUBPIXELS;
        p[i][2] = w;
    }

    double cross[3][3];
    for (int i = 0; i < 3; i++) {
        const double *a = p[(i + 1) % 3];
        const double *b = p[(i + 2) % 3];
        for (int k = 0; k < 3; k++)
            cross[i][k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
    }
    double determinant = cross[0][0] * p[0][0] + cross[0][1] * p[0][1] + cross[0][2] * p[0][2];
    double scale = cluster->front_sign / __builtin_fabs(determinant);
    for (int k = 0; k < 3; k++) {
        terms[k][lane] = (float)((cross[0][k] + cross[1][k] + cross[2][k]) * scale);
        terms[3 + k][lane] = (float)(cross[1][k] * scale);
        terms[6 + k][lane] = (float)(cross[2][k] * scale);
    }
    terms[9][lane] = determinant < 0 ? -cluster->front_sign : cluster->front_sign;
}

TSR_INLINE weight_planes find_weights(const cluster_cursor *cluster, const triangle_lanes *t,
                                      const uint32_t *corners, int32_t x, int32_t y)
{
    weight_planes weights = snapped_weights(cluster, t, x, y);
    if (__builtin_expect(tsr_any(t->unsafe), 0)) {
        float lanes[10][TSR_LANES]; /* The nine terms, then the facing. */
        _Static_assert(sizeof lanes == sizeof weights, "they are the same floats");
        copy_bytes(lanes, &weights, sizeof lanes);
        for (uint32_t bits = tsr_mask_bits(t->unsafe); bits; bits &= bits - 1) {
            uint32_t lane = (uint32_t)__builtin_ctz(bits);
            homogeneous_weights(cluster, corners[lane], x, y, lanes, lane);
        }
        copy_bytes(&weights, lanes, sizeof lanes);
    }
    return weights;
}

/* Gives flat triangles no slopes and w = 1, so that every pixel gets the corners' exact values. */
TSR_INLINE void level_planes(tsr_vf *terms, const tsr_vf *values, uint32_t varyings, tsr_vm flat,
                             tsr_vf facing)
{
    for (uint32_t plane = 0; plane <= varyings; plane++, terms += 3) {
        terms[0] = tsr_vf_select(flat, tsr_vf_splat(0), terms[0]);
        terms[1] = tsr_vf_select(flat, tsr_vf_splat(0), terms[1]);
        terms[2] = tsr_vf_select(flat, plane ? values[plane - 1] * facing : facing, terms[2]);
    }
}

bool cluster_write_planes(const cluster_cursor *cluster, uint32_t first, uint32_t count,
                          int32_t cell_x, int32_t cell_y, float *planes)
{
    screen_triangles triangles = cluster_triangles(cluster);
    triangles.corners += first;
    triangles.count = count;
    const uint32_t varyings = cluster->traits.varyings;
    const size_t stride = TSR_PLANE_FLOATS(varyings);
    bool all_flat = true;

    for (uint32_t done = 0; done < count; done += TSR_LANES) {
        const triangle_lanes t = assemble(&triangles, done);
        const uint32_t *corners = triangles.corners + done;
        weight_planes weights =
            find_weights(cluster, &t, corners, cell_x * SUBPIXELS, cell_y * SUBPIXELS);

        tsr_vf terms[TSR_PLANE_FLOATS(TSR_MAX_VARYINGS) + 3], at_first[TSR_MAX_VARYINGS];
        tsr_vf *next = terms;
        TSR_UNROLL
        for (int k = 0; k < 3; k++)
            *next++ = weights.term[0][k];
        tsr_vi differences = tsr_vi_splat(0);
        for (uint32_t v = 0; v < varyings; v += 4) {
            __asm__ volatile("" : "+r"(corners)); /* Reading corners again beats spilling them. */
            tsr_vf at[3][4];
            TSR_UNROLL
            for (int i = 0; i < 3; i++)
                tsr_table_load(cluster->vertices.varyings[v / 4], corners, i, at[i]);
            TSR_UNROLL
            for (uint32_t c = 0; c < 4; c++) {
                if (v + c == varyings)
                    break;
                tsr_vf to_1 = at[1][c] - at[0][c], to_2 = at[2][c] - at[0][c];
                differences |= tsr_bits_of(to_1) | tsr_bits_of(to_2);
                at_first[v + c] = at[0][c];
                TSR_UNROLL
                for (int k = 0; k < 3; k++)
                    *next++ = at[0][c] * weights.term[0][k] +
                              (to_1 * weights.term[1][k] + to_2 * weights.term[2][k]);
            }
        }
        next[0] = next[1] = next[2] = tsr_vf_splat(0);

        const tsr_vm real = lanes_below(done, count);
        const tsr_vm flat = real & tsr_vi_equal(differences << 1, tsr_vi_splat(0));
        all_flat &= !tsr_any(real ^ flat);
        if (tsr_any(flat))
            level_planes(terms, at_first, varyings, flat, weights.facing);
        for (size_t i = 0; i < stride; i += 4)
            tsr_store_rows(planes + done * stride + i, stride, terms + i);
    }
    return all_flat;
}
