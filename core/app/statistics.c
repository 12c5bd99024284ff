#include "core/app/statistics.h"

#include "core/base.h"

#define STATISTIC(field, name, label, unit)                       \
    {                                                             \
        name, label, offsetof(tsr_stats, field), STATISTIC_##unit \
    }

const statistic statistics[] = {
    STATISTIC(triangles, "triangles_in", "triangles in", COUNT),
    STATISTIC(triangles_culled, "triangles_culled", "culled", COUNT),
    STATISTIC(triangles_clipped, "triangles_clipped", "clipped", COUNT),
    STATISTIC(bin_entries, "bin_entries", "bin entries", COUNT),
    STATISTIC(bin_bytes, "bin_bytes", "bin memory", BYTES),
    STATISTIC(bin_overflows, "tiles_overflowed", "overflows", COUNT),
    STATISTIC(early_rejections, "early_rejections", "rejected early", COUNT),
    STATISTIC(fragments_shaded, "fragments_shaded", "fragments shaded", COUNT),
    STATISTIC(extra_blend_passes, "extra_blend_passes", NULL, COUNT),
    STATISTIC(tile_compactions, "tile_compactions", NULL, COUNT),
    STATISTIC(target_bytes, "target_bytes", "memory traffic", BYTES),
    STATISTIC(immediate_bytes, "immediate_bytes", "if immediate", BYTES),
    STATISTIC(geometry_time, "ms_geometry", "geometry stage", TIME),
    STATISTIC(tile_time, "ms_tiles", "tile stage", TIME),
    STATISTIC(serial_time, "ms_serial", "serial", TIME),
    STATISTIC(visibility_time, "ms_visibility", NULL, TIME),
    STATISTIC(shading_time, "ms_shading", NULL, TIME),
    STATISTIC(blend_time, "ms_blend", NULL, TIME),
    STATISTIC(store_time, "ms_store", NULL, TIME),
    {0},
};

uint64_t statistic_value(const statistic *which, const tsr_stats *stats)
{
    return *(const uint64_t *)((const char *)stats + which->offset);
}

void statistics_add(tsr_stats *total, const tsr_stats *part)
{
    uint64_t fullest_pool = MAX(total->bin_bytes, part->bin_bytes);
    for (const statistic *which = statistics; which->name; which++)
        *(uint64_t *)((char *)total + which->offset) += statistic_value(which, part);
    total->bin_bytes = fullest_pool;
    total->simd = part->simd;
}
