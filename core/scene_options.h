/*
 * The options that every scene takes, such as `size`, `cpus` and `eye`: a struct that holds their
 * values, their defaults, and the table from which option_parser.c fills the struct in.
 * docs/options.md says what each one means.
 */
#ifndef CORE_SCENE_OPTIONS_H
#define CORE_SCENE_OPTIONS_H

#include <tessera/render.h>

#include "core/option_parser.h"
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

typedef enum scene_look {
    LOOK_PLAIN,
    LOOK_STUDIO,
    LOOK_UNSET,
} scene_look;

/* Two values of `background`. The parser cannot produce the second. */
#define BACKGROUND_TRANSPARENT 0u
#define BACKGROUND_UNSET 1u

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
    scene_look look;
    uint32_t background; /* 0xAARRGGBB. */
    char animation[256]; /* A name, a number or "off". Empty: not given. */

    /* Doubles, so that a camera far from the origin keeps its place. See option_is_set. */
    double eye[3], target[3];
    double fov, near, far, orbit;

    bool stats, keys; /* Panels of the HUD. */
    bool pause;
    uint32_t step; /* If not 0, the HUD shows only this many of the frame's tiles. */
    bool adapt;
    bool spans;                                     /* Report each piece of work. */
    bool write_combining, flip, usb, boost, x2apic; /* What a kernel may do to its machine. */
    bool check;        /* Stop once the options are known to be good. */
    bool list_options; /* Report the demo's own options first, for the launcher's `--help`. */
} scene_options;

/* Whether the user gave a camera option. Each starts as NaN, which the parser never produces. */
static inline bool option_is_set(double value)
{
    return !__builtin_isnan(value);
}

/* The parser's table. It is a struct so that a function can return it. */
typedef struct scene_option_table {
    option entries[44];
} scene_option_table;

/* `watched`: there is a screen or a window. Without one, a run is one frame with no HUD. */
scene_options scene_options_default(bool watched);

/* A table whose rows point at the fields of `options`. */
scene_option_table scene_options_table(scene_options *options);

/*
 * Reads `line` into `options`, and into `extra`, which is the program's own table or NULL. It fails
 * as option_parse does, and also when two values contradict each other.
 */
bool scene_options_parse(scene_options *options, const option *extra, const char *line,
                         text *error);

/* For a port, which has to act before the program can refuse a bad word. It skips those. */
scene_options scene_options_preview(const char *line);

/* The word that selects this value on a command line. */
const char *options_simd_name(tsr_simd simd);
const char *options_strategy_name(tsr_strategy strategy);

#endif
