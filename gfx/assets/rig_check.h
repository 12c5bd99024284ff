/* The part of the .tsm validator for what only poses read. */
#ifndef GFX_ASSETS_RIG_CHECK_H
#define GFX_ASSETS_RIG_CHECK_H

#include "model_file.h"

/* The meshes have been checked already. */
bool tsr_rig_is_valid(const model_file *file);

#endif
