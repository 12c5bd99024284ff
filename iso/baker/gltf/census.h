/* A first count of a glTF file's instances. */
#ifndef BAKER_GLTF_CENSUS_H
#define BAKER_GLTF_CENSUS_H

#include <jansson.h>

/* Fails if there are surely too many. tinygltf would take ten times as long to parse them. */
void gltf_check_instances(const json_t *root);

#endif
