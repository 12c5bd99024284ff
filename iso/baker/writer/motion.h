/* Nodes, animations, skins, cameras and lamps. */
#ifndef BAKER_WRITER_MOTION_H
#define BAKER_WRITER_MOTION_H

#include "layout.h"

tsr_mat4 matrix_to_floats(matrix transform);
tsr_tsm_anchor anchor_to_floats(anchor place);

/* `to_world` stands the file's space upright, and moves it to the origin. */
void write_rig(layout *file, const rig *skeleton, matrix to_world);

/* After write_rig, and for a mesh that has just been stored. */
void write_deformer(layout *file, const scene_mesh *mesh);

#endif
