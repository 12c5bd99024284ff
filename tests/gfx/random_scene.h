/* Scenes made from the random stream, with every feature and every awkward kind of triangle. */
#ifndef TESTS_GFX_RANDOM_SCENE_H
#define TESTS_GFX_RANDOM_SCENE_H

#include "support.h"

#define MOST_RANDOM_DRAWS 8

/* The pass has no targets yet. Draw i's query, if it has one, goes to queries[i]. */
tsr_pass random_pass(uint32_t width, uint32_t height, uint64_t queries[MOST_RANDOM_DRAWS]);

tsr_settings random_settings(void);

/* Random texels, filter and wrapping. */
tsr_texture *random_texture(uint32_t width, uint32_t height);

#endif
