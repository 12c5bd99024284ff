#include "scenes.h"

#include <tessera/model.h>

#include "core/fail.h"
#include "core/memory.h"
#include "dense_scenes.h"
#include "layered_scenes.h"
#include "solid_scenes.h"
#include "thin_scenes.h"

scene scene_built_in(built_in which)
{
    switch (which) {
    case SCENE_HALL:
        return scene_hall();
    case SCENE_OVERDRAW:
    case SCENE_GRADED_OVERDRAW:
        return scene_sheets(64, TSR_ALPHA_OPAQUE, which == SCENE_GRADED_OVERDRAW);
    case SCENE_SLIVERS:
        return scene_slivers();
    case SCENE_LAYERS:
    case SCENE_GRADED_LAYERS:
        return scene_sheets(16, TSR_ALPHA_BLEND, which == SCENE_GRADED_LAYERS);
    case SCENE_SMOKE:
        return scene_smoke();
    case SCENE_FOLIAGE:
        return scene_foliage();
    case SCENE_FLOOR:
        return scene_floor();
    case SCENE_MANY_SLIVERS:
        return scene_many_slivers();
    case SCENE_LINES:
        return scene_lines(10000);
    case SCENE_SCAN:
        return scene_scan(1400, 700);
    case SCENE_ONE_TILE:
        return scene_one_tile(2100, 70);
    case SCENE_FULL_POOL:
        return scene_debris(200000);
    default:
        return scene_knot(1190, 84);
    }
}

scene scene_from_file(const void *file, size_t file_size)
{
    size_t size = 0;
    tsr_model model;
    tsr_status status = tsr_model_size(file, file_size, &size);
    if (status == TSR_OK)
        status = tsr_model_open(&model, memory_allocate(size), size, file, file_size);
    if (status != TSR_OK)
        fail("cannot open the model: %s", tsr_status_text(status));
    return (scene){
        model.draws, model.draw_count,
        .subject = {model.bounds, .origin = {model.origin[0], model.origin[1], model.origin[2]}}};
}
