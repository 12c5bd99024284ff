/* Tells frame/ how much memory the rasterizer needs, and readies it for a pass. */
#include "state.h"

size_t raster_stage_size(void)
{
    return sizeof(raster_stage);
}

void raster_begin_pass(raster_stage *raster, const stage_context *context)
{
    raster->context = *context;
    zero_bytes(raster->listed_samples, sizeof raster->listed_samples);
}
