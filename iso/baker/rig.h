/* What moves in a model, and the cameras and lamps that may move with it. */
#ifndef BAKER_RIG_H
#define BAKER_RIG_H

#include <glib.h>
#include <tessera/tsm.h>

#include "matrix.h"

/* As tsr_tsm_anchor: all that stands still between a place and a moving node is one matrix. */
typedef struct anchor {
    uint32_t node;
    matrix offset;
} anchor;

typedef struct rig_node {
    anchor base;
    double values[TSR_TSM_NODE_VALUES];
    matrix at_rest;
} rig_node;

typedef struct rig_channel {
    bool of_weights;        /* Then `first_value` counts among the weights. */
    tsr_tsm_channel record; /* But for its offsets. */
    float *times, *keys;
} rig_channel;

typedef struct rig_animation {
    char *name;
    double seconds; /* 0: until its last key. */
    GArray *channels;
} rig_animation;

typedef struct rig_camera {
    char *name;
    anchor place;
    float fov, half_height;
} rig_camera;

typedef struct rig_lamp {
    anchor place;
    tsr_tsm_lamp record; /* But for its anchor. */
} rig_lamp;

typedef struct rig {
    GArray *nodes, *weights, *animations, *cameras, *lamps;
} rig;

rig rig_new(void);

anchor anchor_fixed(matrix place);

/* The place that `local` gives in the space of `parent`. */
anchor anchor_within(anchor parent, matrix local);

/* Adds a node that channels can move, and returns its own space. */
anchor rig_add_node(rig *skeleton, anchor parent, const double values[TSR_TSM_NODE_VALUES]);

/* Adds morph weights that channels can change, and returns the number of the first. */
uint32_t rig_add_weights(rig *skeleton, const double *weights, size_t count);

void rig_add_animation(rig *skeleton, const char *name, double seconds);

void rig_drop_empty_animations(rig *skeleton);

/* Adds a channel to an animation, with room for its times and keys, and returns it. */
rig_channel *rig_add_channel(rig *skeleton, guint animation, bool of_weights,
                             tsr_tsm_channel record);

size_t rig_key_floats(const tsr_tsm_channel *record);

matrix rig_at_rest(const rig *skeleton, anchor place);

#endif
