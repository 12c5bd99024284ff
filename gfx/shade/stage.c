/* Tells frame/ how much memory the shading stage needs, and readies it for a pass. */
#include "state.h"

size_t shade_stage_size(void)
{
    return sizeof(shade_stage);
}

void shade_begin_pass(shade_stage *shade, const stage_context *context, cluster_cursor *cluster)
{
    shade->context = *context;
    shade->cluster = cluster;
}
