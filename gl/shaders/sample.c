/*
 * The sampler for all that the renderer's own does not do: borders, volumes, cubes, depths, limits
 * on the level, and different filters for magnifying and minifying.
 *
 * Every filter is a weighted sum of texels, and the nearest one just has weights of 1 and 0. A
 * texel that no lane gives any weight is skipped, which changes no bit at any vector width.
 */
#include "fragment.h"

/* A place in the texture from 0 to 1, and its slopes. */
typedef struct footprint {
    tsr_vf at[3], slopes[2][3];
    tsr_vf face;
} footprint;

/* Divides by q. */
TSR_INLINE footprint project(const tgl_texcoords *c)
{
    const tsr_vf scale = 1.0f / c->at.w;
    footprint f = {.at = {c->at.x * scale, c->at.y * scale, c->at.z * scale}};
    TSR_UNROLL
    for (size_t i = 0; i < 2; i++) {
        f.slopes[i][0] = (c->slopes[i].x - f.at[0] * c->slopes[i].w) * scale;
        f.slopes[i][1] = (c->slopes[i].y - f.at[1] * c->slopes[i].w) * scale;
        f.slopes[i][2] = (c->slopes[i].z - f.at[2] * c->slopes[i].w) * scale;
    }
    return f;
}

typedef struct cube_face {
    tsr_vm is_x, is_y;
    tsr_vf sign;
} cube_face;

/* The projective coordinates of a direction on a face. They are linear in it, so slopes work too.
 */
TSR_INLINE tsr_vf4 on_face(cube_face face, tsr_vf4 a)
{
    const tsr_vf major =
        face.sign * tsr_vf_select(face.is_x, a.x, tsr_vf_select(face.is_y, a.y, a.z));
    const tsr_vf s =
        tsr_vf_select(face.is_x, -face.sign * a.z, tsr_vf_select(face.is_y, a.x, face.sign * a.x));
    const tsr_vf t = tsr_vf_select(face.is_y, face.sign * a.z, -a.y);
    return (tsr_vf4){s + major, t + major, tsr_vf_splat(0), major + major};
}

TSR_INLINE footprint project_on_cube(const tgl_texcoords *c)
{
    const tsr_vf x = tsr_vf_abs(c->at.x), y = tsr_vf_abs(c->at.y), z = tsr_vf_abs(c->at.z);
    const tsr_vm is_z = tsr_vf_less_equal(tsr_vf_max(x, y), z), is_x = tsr_vf_less(y, x) & ~is_z;
    const tsr_vm is_y = ~(is_x | is_z);
    const tsr_vm is_negative = tsr_vf_less(
        tsr_vf_select(is_x, c->at.x, tsr_vf_select(is_y, c->at.y, c->at.z)), tsr_vf_splat(0));
    const cube_face face = {is_x, is_y,
                            tsr_vf_select(is_negative, tsr_vf_splat(-1), tsr_vf_splat(1))};

    const tgl_texcoords flat = {on_face(face, c->at),
                                {on_face(face, c->slopes[0]), on_face(face, c->slopes[1])}};
    footprint f = project(&flat);
    f.face = tsr_vf_select(is_x, tsr_vf_splat(0.5f),
                           tsr_vf_select(is_y, tsr_vf_splat(2.5f), tsr_vf_splat(4.5f))) -
             0.5f * face.sign;
    return f;
}

/* log2 of the texels that a pixel crosses. */
TSR_INLINE tsr_vf level_of_detail(const tgl_stage *stage, const footprint *f, uint32_t axes)
{
    const tgl_sampler *sampler = stage->sampler;
    tsr_vf squares[2] = {tsr_vf_splat(0), tsr_vf_splat(0)};
    TSR_UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        const float size = (float)sampler->sizes[axis][0];
        squares[0] += (f->slopes[0][axis] * size) * (f->slopes[0][axis] * size);
        squares[1] += (f->slopes[1][axis] * size) * (f->slopes[1][axis] * size);
    }
    const tsr_vf squared = tsr_vf_clamp(tsr_vf_max(squares[0], squares[1]), 0x1p-100f, 0x1p100f);
    return tsr_vf_clamp(0.5f * tsr_vf_log2(squared) + stage->lod_bias, sampler->sampling.min_lod,
                        sampler->sampling.max_lod);
}

/* The two texels on either side of a place, along one axis. */
typedef struct taps {
    tsr_vi index[2]; /* From the first that is stored. */
    tsr_vf weight[2];
    tsr_vm is_outside[2];
} taps;

TSR_INLINE taps find_taps(GLenum wrap, tsr_vf at, tsr_vi size, int32_t border, tsr_vm is_linear)
{
    if (wrap == GL_REPEAT)
        at -= tsr_vf_floor(at);
    else if (wrap == GL_MIRRORED_REPEAT)
        at = 1.0f - tsr_vf_abs(at - 2.0f * tsr_vf_floor(at * 0.5f) - 1.0f);
    at = wrap == GL_CLAMP_TO_BORDER ? tsr_vf_clamp(at, -1, 2) : tsr_vf_clamp(at, 0, 1);

    const tsr_vf zero = tsr_vf_splat(0);
    const tsr_vf exact = at * tsr_to_vf(size) - tsr_vf_select(is_linear, tsr_vf_splat(0.5f), zero);
    const tsr_vf below = tsr_vf_floor(exact), share = tsr_vf_select(is_linear, exact - below, zero);
    const tsr_vm may_leave = wrap == GL_CLAMP_TO_BORDER ? tsr_every_lane()
                             : wrap == GL_CLAMP         ? is_linear
                                                        : (tsr_vm)~tsr_every_lane();
    taps found = {.weight = {1.0f - share, share}};
    TSR_UNROLL
    for (int32_t i = 0; i < 2; i++) {
        tsr_vi index = tsr_round_to_vi(below) + i;
        const tsr_vm before = tsr_vi_less(index, tsr_vi_splat(0)),
                     after = tsr_vi_less_equal(size, index);
        if (wrap == GL_REPEAT)
            index = tsr_vi_select(before, index + size, tsr_vi_select(after, index - size, index));
        const tsr_vi margin = tsr_vi_select(may_leave, tsr_vi_splat(border), tsr_vi_splat(0));
        found.index[i] = tsr_vi_min(tsr_vi_max(index, -margin), size - 1 + margin) + border;
        found.is_outside[i] =
            border ? (tsr_vm)~tsr_every_lane() : (tsr_vm)((before | after) & may_leave);
    }
    return found;
}

/* A colour from 0 to 255, or in red alone a depth or the outcome of comparing it. */
TSR_INLINE tsr_vcolor fetch(const tgl_sampler *sampler, tsr_vi index, tsr_vm is_outside,
                            tsr_vf reference)
{
    const tgl_sampling *sampling = &sampler->sampling;
    const tsr_vi word = tsr_vi_select(is_outside, tsr_vi_splat((int32_t)sampler->border),
                                      tsr_gather(sampler->texels, index));
    if (!sampler->holds_depths)
        return (tsr_vcolor){tsr_to_vf((word >> 16) & 0xff), tsr_to_vf((word >> 8) & 0xff),
                            tsr_to_vf(word & 0xff), tsr_to_vf(tsr_vi_shift_right(word, 24))};
    tsr_vf depth = tsr_bits_as_vf(word);
    if (sampling->compare_mode) {
        const tsr_compare test = TSR_COMPARE_NEVER + (sampling->compare_test - GL_NEVER);
        depth = tsr_vf_select(tsr_vf_compare(test, tsr_vf_clamp(reference, 0, 1), depth),
                              tsr_vf_splat(1), tsr_vf_splat(0));
    }
    return (tsr_vcolor){.r = depth * 255.0f};
}

TSR_INLINE void add_level(const tgl_sampler *sampler, const footprint *f, uint32_t axes,
                          tsr_vi level, tsr_vm is_linear, tsr_vf level_weight, tsr_vcolor *sum)
{
    taps along[3];
    tsr_vi steps[4] = {tsr_vi_splat(1)};
    TSR_UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        const tsr_vi size = tsr_gather(sampler->sizes[axis], level);
        along[axis] = find_taps(sampler->sampling.wrap[axis], f->at[axis], size,
                                sampler->borders[axis], is_linear);
        steps[axis + 1] = steps[axis] * (size + 2 * sampler->borders[axis]);
    }
    const tsr_vi first =
        tsr_gather(sampler->offsets, level) + tsr_round_to_vi(f->face) * steps[axes];

    for (uint32_t corner = 0; corner < 1U << axes; corner++) {
        tsr_vi index = first;
        tsr_vf weight = level_weight;
        tsr_vm is_outside = (tsr_vm)~tsr_every_lane();
        TSR_UNROLL
        for (uint32_t axis = 0; axis < axes; axis++) {
            const uint32_t side = corner >> axis & 1;
            index += along[axis].index[side] * steps[axis];
            weight *= along[axis].weight[side];
            is_outside |= along[axis].is_outside[side];
        }
        if (!tsr_any(tsr_vf_less(tsr_vf_splat(0), weight)))
            continue;
        const tsr_vcolor texel = fetch(sampler, index, is_outside, f->at[2]);
        *sum = (tsr_vcolor){sum->r + texel.r * weight, sum->g + texel.g * weight,
                            sum->b + texel.b * weight, sum->a + texel.a * weight};
    }
}

TSR_INLINE tsr_vm in_every_lane_if(bool condition)
{
    return condition ? tsr_every_lane() : (tsr_vm)~tsr_every_lane();
}

TSR_INLINE tsr_vcolor filter(const tgl_stage *stage, const footprint *f, uint32_t axes)
{
    const tgl_sampler *sampler = stage->sampler;
    const GLenum minifier = sampler->sampling.min_filter, magnifier = sampler->sampling.mag_filter;
    const tsr_vf lod = minifier == magnifier ? tsr_vf_splat(0) : level_of_detail(stage, f, axes);
    const tsr_vm minifies = tsr_vf_less(tsr_vf_splat(0), lod);

    /* The filters that mix texels within a level have odd names. */
    const tsr_vm is_linear =
        (minifies & in_every_lane_if(minifier & 1)) | (~minifies & in_every_lane_if(magnifier & 1));
    const int32_t last = sampler->level_count - 1;
    tsr_vf level = tsr_vf_clamp(lod, 0, (float)last);
    if (minifier < GL_NEAREST_MIPMAP_LINEAR)
        level = tsr_vf_nearest(level);
    const tsr_vf finer = tsr_vf_floor(level), share = level - finer;

    tsr_vcolor sum = splat_color((float4){0});
    const int32_t levels = tsr_any(tsr_vf_less(tsr_vf_splat(0), share)) ? 2 : 1;
    for (int32_t i = 0; i < levels; i++)
        add_level(sampler, f, axes, tsr_vi_min(tsr_round_to_vi(finer) + i, tsr_vi_splat(last)),
                  is_linear, (i ? share : 1.0f - share) * (1.0f / 255), &sum);
    return sum;
}

tsr_vcolor tgl_sample(const tgl_stage *stage, const tgl_texcoords *coordinates)
{
    const tgl_sampler *sampler = stage->sampler;
    footprint f = sampler->target == GL_TEXTURE_CUBE_MAP ? project_on_cube(coordinates)
                                                         : project(coordinates);
    if (sampler->target == GL_TEXTURE_1D)
        f.at[1] = f.slopes[0][1] = f.slopes[1][1] = tsr_vf_splat(0);

    const tsr_vcolor sum =
        sampler->target == GL_TEXTURE_3D ? filter(stage, &f, 3) : filter(stage, &f, 2);
    if (!sampler->holds_depths)
        return sum;
    const tsr_vf one = tsr_vf_splat(1), grey = sampler->format == GL_ALPHA ? one : sum.r;
    return (tsr_vcolor){grey, grey, grey, sampler->format == GL_LUMINANCE ? one : sum.r};
}
