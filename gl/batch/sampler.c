#include "sampler.h"

static uint32_t faces_of(const tgl_texture *texture)
{
    return texture->target == GL_TEXTURE_CUBE_MAP ? CUBE_FACES : 1;
}

static bool is_level_of(const tgl_level *level, const tgl_level *base, int32_t halvings)
{
    if (!level || level->internal_format != base->internal_format)
        return false;
    for (size_t axis = 0; axis < 3; axis++) {
        if (level->sizes[axis] != MAX(base->sizes[axis] >> halvings, 1) ||
            level->borders[axis] != base->borders[axis])
            return false;
    }
    return true;
}

/* The levels that its filter reads, from the base. 0: some are missing or do not fit. */
static int32_t count_levels(const tgl_texture *texture)
{
    const tgl_sampling *sampling = &texture->sampling;
    const tgl_level *base =
        sampling->base_level < TEXTURE_LEVELS ? texture->levels[0][sampling->base_level] : NULL;
    if (!base)
        return 0;
    int32_t count = 1;
    if (sampling->min_filter != GL_NEAREST && sampling->min_filter != GL_LINEAR) {
        const int32_t all =
            32 - __builtin_clz((uint32_t)(base->sizes[0] | base->sizes[1] | base->sizes[2] | 1));
        count = MIN(all, MIN(sampling->max_level, TEXTURE_LEVELS - 1) + 1 - sampling->base_level);
    }
    for (uint32_t face = 0; face < faces_of(texture); face++) {
        for (int32_t i = 0; i < count; i++) {
            if (!is_level_of(texture->levels[face][sampling->base_level + i], base, i))
                return 0;
        }
    }
    return MAX(count, 0);
}

/* As a texel of that format would hold it. */
static uint32_t border_texel(GLenum format, float4 c)
{
    switch (format) {
    case GL_DEPTH_COMPONENT:
        return bits_of(c[0]);
    case GL_ALPHA:
        return pack_color((float4){1, 1, 1, c[3]});
    case GL_RGB:
        return pack_color(c) | 0xff000000;
    case GL_RGBA:
        return pack_color(c);
    default:
        return pack_color((float4){c[0], c[0], c[0],
                                   format == GL_LUMINANCE   ? 1
                                   : format == GL_INTENSITY ? c[0]
                                                            : c[3]});
    }
}

/* -1: the renderer has none like it. */
static int plain_wrap(GLenum wrap, bool is_nearest)
{
    return PLACE_AMONG(wrap == GL_CLAMP && is_nearest ? GL_CLAMP_TO_EDGE : wrap, GL_REPEAT,
                       GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT);
}

static int plain_filter(const tgl_sampler *sampler)
{
    const GLenum minifier = sampler->sampling.min_filter;
    if (sampler->sampling.mag_filter == GL_NEAREST)
        return minifier == GL_NEAREST || minifier == GL_NEAREST_MIPMAP_NEAREST ? TSR_FILTER_NEAREST
                                                                               : -1;
    if (minifier == GL_LINEAR_MIPMAP_LINEAR)
        return TSR_FILTER_TRILINEAR;
    return minifier == GL_LINEAR || minifier == GL_LINEAR_MIPMAP_NEAREST ? TSR_FILTER_BILINEAR : -1;
}

static void describe_plainly(tgl_sampler *sampler)
{
    const tgl_sampling *sampling = &sampler->sampling;
    const int filter = plain_filter(sampler);
    const int wrap_u = plain_wrap(sampling->wrap[0], filter == TSR_FILTER_NEAREST);
    const int wrap_v = plain_wrap(sampling->wrap[1], filter == TSR_FILTER_NEAREST);
    const bool limits_level = sampling->min_lod > 0 || sampling->max_lod < TEXTURE_LEVELS;

    /* A line of texels has no t, and only with one level can that not change the level. */
    const bool is_flat = sampler->target == GL_TEXTURE_2D ||
                         (sampler->target == GL_TEXTURE_1D && sampler->level_count == 1);
    if (!is_flat || (filter | wrap_u | wrap_v) < 0 || limits_level || sampler->borders[0] ||
        sampler->holds_depths)
        return;
    tsr_texture_view(&sampler->plain, sampler->texels, (uint32_t)sampler->sizes[0][0],
                     (uint32_t)sampler->sizes[1][0], (uint32_t)sampler->level_count);
    sampler->plain.filter = filter;
    sampler->plain.wrap_u = wrap_u;
    sampler->plain.wrap_v = wrap_v;
    sampler->is_plain = true;
}

static tgl_packed_texture *pack(const tgl_texture *texture, int32_t level_count)
{
    const tgl_sampling *sampling = &texture->sampling;
    tgl_level *const *levels = texture->levels[0] + sampling->base_level;
    const bool holds_depths = levels[0]->format == GL_DEPTH_COMPONENT;
    tgl_sampler sampler = {.target = texture->target,
                           .format = holds_depths ? sampling->depth_mode : levels[0]->format,
                           .sampling = *sampling,
                           .holds_depths = holds_depths,
                           .border = border_texel(levels[0]->format, sampling->border_color),
                           .level_count = level_count};
    if (texture->target == GL_TEXTURE_1D)
        sampler.sampling.wrap[1] = GL_CLAMP_TO_EDGE;
    copy_bytes(sampler.borders, levels[0]->borders, sizeof sampler.borders);
    size_t total = 0;
    for (int32_t i = 0; i < level_count; i++) {
        for (size_t axis = 0; axis < 3; axis++)
            sampler.sizes[axis][i] = levels[i]->sizes[axis];
        sampler.offsets[i] = (int32_t)total;
        total += faces_of(texture) * texels_in(levels[i]);
    }

    const size_t size = sizeof(tgl_packed_texture) + total * sizeof(uint32_t);
    tgl_packed_texture *packed = tgl_allocate(size);
    if (!packed)
        return NULL;
    for (int32_t i = 0; i < level_count; i++) {
        const size_t count = texels_in(levels[i]);
        for (uint32_t face = 0; face < faces_of(texture); face++)
            copy_bytes(packed->texels + sampler.offsets[i] + face * count,
                       texture->levels[face][sampling->base_level + i]->texels,
                       count * sizeof(uint32_t));
    }
    sampler.texels = packed->texels;
    describe_plainly(&sampler);
    packed->shared = (tgl_shared){.size = size};
    packed->sampler = sampler;
    return packed;
}

const tgl_sampler *tgl_sampler_of(tgl_texture *texture)
{
    if (!texture->packed) {
        const int32_t level_count = count_levels(texture);
        texture->packed = level_count ? pack(texture, level_count) : NULL;
    }
    if (!texture->packed)
        return NULL;
    tgl_use_shared(&texture->packed->shared);
    return &texture->packed->sampler;
}

void tgl_texture_changed(tgl_texture *texture)
{
    tgl_retire((tgl_shared *)texture->packed);
    texture->packed = NULL;
}
