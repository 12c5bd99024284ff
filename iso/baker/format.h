/* The kinds of model file that the baker reads. */
#ifndef BAKER_FORMAT_H
#define BAKER_FORMAT_H

/* From the one that holds the most to the one that holds the least. */
typedef enum model_format {
    FORMAT_UNKNOWN,
    FORMAT_GLTF,
    FORMAT_FBX,
    FORMAT_COLLADA,
    FORMAT_OBJ,
    FORMAT_3DS,
    FORMAT_PLY,
    FORMAT_3MF,
    FORMAT_STL,
} model_format;

#endif
