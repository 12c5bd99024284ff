#include "core/app/state.h"

#include "core/jobs.h"

app_state app;

tsr_settings app_settings(const scene_options *options, const app_quality *quality)
{
    return (tsr_settings){
        .simd = options->simd == TSR_SIMD_AUTO && quality->narrow ? TSR_SIMD_SSE2 : options->simd,
        .strategy = options->strategy,
        .binning = options->binning,
        .tile_size = options->tile,
        .tasks = jobs_cpu_limit(),
        .bin_bytes = options->bin_memory,
    };
}

const char *app_simd_name(void)
{
    static tsr_simd best; /* Asking is slow in a virtual machine, where CPUID traps. */
    if (best == TSR_SIMD_AUTO)
        best = tsr_simd_best();
    return options_simd_name(app.settings.simd == TSR_SIMD_AUTO ? best : app.settings.simd);
}
