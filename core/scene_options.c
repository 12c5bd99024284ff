/* The name, range, key and default of each option that all scenes share. */
#include "core/scene_options.h"

#include "core/memory.h"

#define UNSET __builtin_nan("")
#define FARTHEST 1e18 /* Its square still fits a float. */

scene_options scene_options_default(bool watched)
{
    return (scene_options){
        .size = {1280, 720},
        .frames = watched ? 0 : 1,
        .hud = watched,
        .tile = 64,
        .bin_memory = 4 * MIB,
        .msaa = 1,
        .look = LOOK_UNSET,
        .background = BACKGROUND_UNSET,
        .eye = {UNSET, UNSET, UNSET},
        .target = {UNSET, UNSET, UNSET},
        .fov = UNSET,
        .near = UNSET,
        .far = UNSET,
        .orbit = UNSET,
        .adapt = true,
        .write_combining = true,
        .flip = true,
        .usb = true,
        .boost = true,
        .x2apic = true,
    };
}

scene_option_table scene_options_table(scene_options *options)
{
    scene_options *o = options;
    return (scene_option_table){{
        {"size", OPTION_SIZE, o->size, .min = 1, .max = TSR_MAX_SIZE},
        {"cpus", OPTION_INTEGER, &o->cpus, .min = 1, .max = UINT32_MAX},
        {"simd", OPTION_CHOICE, &o->simd, .choices = "auto scalar sse2 avx2 avx512"},
        {"strategy", OPTION_CHOICE, &o->strategy, "tiles bands reference", .key = 'r',
         .help = "strategy"},
        {"frames", OPTION_INTEGER, &o->frames, .min = 1, .max = UINT32_MAX},
        {"exit", OPTION_CHOICE, &o->exit, .choices = "hold poweroff reboot"},
        {"hud", OPTION_SWITCH, &o->hud, .key = 'u', .help = "HUD"},
        {"overlay", OPTION_CHOICE, &o->overlay, "none owner bins overdraw timeline", .key = 'o',
         .help = "overlay"},
        {"tile", OPTION_LISTED, &o->tile, "16 32 64", .key = 't', .help = "tile size"},
        {"binning", OPTION_CHOICE, &o->binning, "exact box", .key = 'b', .help = "binning"},
        {"bin-memory", OPTION_BYTES, &o->bin_memory, .min = 64 * KIB, .max = TSR_MAX_BIN_BYTES},
        {"shading", OPTION_CHOICE, &o->shading, .choices = "lit unlit pbr"},
        {"shadows", OPTION_SWITCH, .value = &o->shadows},
        {"msaa", OPTION_LISTED, &o->msaa, "1 4", .key = 'm', .help = "samples a pixel"},
        {"look", OPTION_CHOICE, &o->look, .choices = "plain studio"},
        {"background", OPTION_COLOR, .value = &o->background},
        {"animation", OPTION_TEXT, o->animation, .max = sizeof o->animation},
        {"eye", OPTION_POINT, o->eye, .min = -FARTHEST, .max = FARTHEST},
        {"target", OPTION_POINT, o->target, .min = -FARTHEST, .max = FARTHEST},
        {"fov", OPTION_NUMBER, &o->fov, .min = 0.01, .max = 179},
        {"near", OPTION_NUMBER, &o->near, .min = 1 / FARTHEST, .max = FARTHEST},
        {"far", OPTION_NUMBER, &o->far, .min = 1 / FARTHEST, .max = FARTHEST},
        {"orbit", OPTION_NUMBER, &o->orbit, .min = -360, .max = 360},
        {"stats", OPTION_SWITCH, &o->stats, .key = 'v', .help = "statistics"},
        {"keys", OPTION_SWITCH, &o->keys, .key = 'h', .help = "this help"},
        {"pause", OPTION_SWITCH, &o->pause, .key = ' ', .help = "pause"},
        {"step", OPTION_INTEGER, &o->step, .min = 0, .max = UINT32_MAX},
        {"adapt", OPTION_SWITCH, &o->adapt, .key = 'y', .help = "adapt to slow frames"},
        {"spans", OPTION_SWITCH, .value = &o->spans},
        {"wc", OPTION_SWITCH, .value = &o->write_combining},
        {"flip", OPTION_SWITCH, .value = &o->flip},
        {"usb", OPTION_SWITCH, .value = &o->usb},
        {"boost", OPTION_SWITCH, .value = &o->boost},
        {"x2apic", OPTION_SWITCH, .value = &o->x2apic},
        {"check", OPTION_SWITCH, &o->check, .internal = true},
        {"list-options", OPTION_SWITCH, &o->list_options, .internal = true},
    }};
}

bool scene_options_parse(scene_options *options, const option *extra, const char *line, text *error)
{
    scene_option_table common = scene_options_table(options);
    const option *const tables[] = {common.entries, extra, NULL};
    if (!option_parse(tables, line, error))
        return false;

    /* An option that was not given is NaN, so it makes either comparison false. */
    if ((float)options->near >= (float)options->far) { /* As the camera will hold them. */
        text_add(error, "option near (%g) must be less than far (%g)", options->near, options->far);
        return false;
    }
    const double *eye = options->eye, *target = options->target;
    if (eye[0] == target[0] && eye[1] == target[1] && eye[2] == target[2]) {
        text_add(error, "options eye and target must be different points");
        return false;
    }
    return true;
}

scene_options scene_options_preview(const char *line)
{
    scene_options options = scene_options_default(true);
    char ignored[1];
    text error = text_in(ignored, sizeof ignored);
    scene_options_parse(&options, NULL, line, &error);
    return options;
}

const char *options_simd_name(tsr_simd simd)
{
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "avx512"};
    return names[simd];
}

const char *options_strategy_name(tsr_strategy strategy)
{
    static const char *const names[] = {"tiles", "bands", "reference"};
    return names[strategy];
}
