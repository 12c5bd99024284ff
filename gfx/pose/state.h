/* What a pose keeps in the caller's memory. */
#ifndef GFX_POSE_STATE_H
#define GFX_POSE_STATE_H

#include <tessera/pose.h>

#include "../assets/model_file.h"

/* A joint's transform, by rows, so that a vector of vertices can load one row at a time. */
typedef struct joint_rows {
    float rows[3][4];
} joint_rows;

/* A copy of a mesh whose positions, normals, tangents and bounds are its own. */
typedef struct deformed_mesh {
    const tsr_tsm_deformer *deformer;
    tsr_mesh mesh;
    float *positions, *normals, *tangents; /* The last two are NULL if it has none. */
    tsr_meshlet *meshlets;
    uint32_t first_task;
} deformed_mesh;

typedef struct tsr_pose_state {
    const model_file *file;
    tsr_simd best_simd;
    float *values, *other_values; /* As in TSR_TSM_VALUES. The second are for blending. */
    tsr_mat4 *nodes, *transforms;
    joint_rows *joints;
    deformed_mesh *deformed;
    uint32_t task_count;
    const tsr_mesh **meshes; /* For each of the model's: itself, or its deformed copy. */
    tsr_draw *draws;
    tsr_camera *cameras;
    tsr_lamp *lamps;
} pose_state;

#define MESHLETS_PER_TASK 32

#endif
