/* glTF animations. */
#ifndef BAKER_GLTF_ANIMATIONS_HPP
#define BAKER_GLTF_ANIMATIONS_HPP

#include "reader.hpp"

/* Before the scene is walked: which nodes do they move or morph? */
void survey_animations(reader &in);

/* After it. A channel of a node that the scene does not use is left out. */
void read_animations(reader &in);

#endif
