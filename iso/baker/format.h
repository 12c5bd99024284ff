/* The kinds of model file that the baker reads. */
#ifndef BAKER_FORMAT_H
#define BAKER_FORMAT_H

typedef enum model_format {
    FORMAT_UNKNOWN,
    FORMAT_GLTF,
    FORMAT_OBJ,
    FORMAT_PLY,
    FORMAT_STL,
    FORMAT_FBX,
    FORMAT_COLLADA,
    FORMAT_3DS,
} model_format;

#endif
