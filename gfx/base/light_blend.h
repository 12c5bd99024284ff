/* Blending in linear light, which the merge stage and the reference must round alike. */
#ifndef GFX_BASE_LIGHT_BLEND_H
#define GFX_BASE_LIGHT_BLEND_H

#include <tessera/lighting.h>

/* As with stored values, a target's alpha takes no part in its colours. */
TSR_INLINE tsr_vi blend_as_light(tsr_vi color, tsr_vi behind, bool additive)
{
    const tsr_vcolor own = tsr_unpack_color(color), old = tsr_unpack_color(behind);
    const tsr_vf one = tsr_vf_splat(1), kept = additive ? one : 1.0f - own.a;
    const tsr_vf3 sum = tsr_vf3_add_scaled(tsr_vf3_scale(tsr_decode_color(old), kept),
                                           tsr_decode_color(own), own.a);
    const tsr_vf3 shown = {tsr_vf_min(sum.x, one), tsr_vf_min(sum.y, one), tsr_vf_min(sum.z, one)};
    return tsr_vi_select(tsr_vf_less(tsr_vf_splat(0), own.a),
                         tsr_encode_color(shown, own.a + old.a * kept), behind);
}

#endif
