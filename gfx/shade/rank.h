/* Sorts an image of ids into the order in which it is quickest to shade. */
#ifndef GFX_SHADE_RANK_H
#define GFX_SHADE_RANK_H

#include "state.h"

/*
 * Fills in `ranked` from the image's first sample and from `gathered_blocks` blocks of further ids.
 * Returns the triangles' keys by rank.
 */
const int32_t *rank_image(ranked_image *ranked, id_tables *by_id, const id_image *image,
                          const uint32_t *gathered_ids, uint32_t gathered_blocks)
    PER_SIMD(rank_image);

#endif
