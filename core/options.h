/* The options that every scene takes. docs/options.md describes them. */
#ifndef CORE_OPTIONS_H
#define CORE_OPTIONS_H

#include <tessera/render.h>

#include "core/option.h"
#include "core/platform.h"

typedef enum scene_overlay {
    OVERLAY_NONE,
    OVERLAY_OWNER,
    OVERLAY_BINS,
    OVERLAY_OVERDRAW,
    OVERLAY_TIMELINE,
} scene_overlay;

typedef enum scene_shading {
    SHADING_LIT,
    SHADING_UNLIT,
    SHADING_PBR,
} scene_shading;

typedef struct scene_options {
    uint32_t size[2];
    uint32_t cpus; /* 0: all. */
    tsr_simd simd;
    tsr_strategy strategy;
    uint32_t frames; /* 0: endless, in real time. */
    platform_exit exit;
    bool hud;
    scene_overlay overlay;
    uint32_t tile;
    tsr_binning binning;
    size_t bin_memory;
    scene_shading shading;
    bool shadows;
    uint32_t msaa;

    /* Doubles, so that a camera far from the origin keeps its place. See option_is_set. */
    double eye[3], target[3];
    double fov, near, far, orbit;

    bool stats, keys; /* Panels of the HUD. */
    bool pause;
    uint32_t step; /* If not 0, the HUD shows only this many of the frame's tiles. */
    bool adapt;
    bool write_combining;
    bool check; /* Stop once the options are known to be good. */
} scene_options;

/* A camera option that nobody gave is NaN, which no word can spell. */
static inline bool option_is_set(double value)
{
    return !__builtin_isnan(value);
}

/* The table for one scene_options. */
typedef struct scene_option_table {
    option entries[32];
} scene_option_table;

/* With no one watching, the defaults are one frame and no HUD. */
scene_options options_default(bool watched);
scene_option_table options_table(scene_options *options);

/* As option_parse, and also refuses values that contradict each other. `extra` may be NULL. */
bool options_parse(scene_options *options, const option *extra, const char *line, text *error);

const char *options_simd_name(tsr_simd simd);
const char *options_strategy_name(tsr_strategy strategy);

#endif
