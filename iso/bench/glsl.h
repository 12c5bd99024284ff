/* Tessera's shadings in GLSL. gl_program.c puts the switches and the light before them. */
#ifndef ISO_BENCH_GLSL_H
#define ISO_BENCH_GLSL_H

extern const char glsl_vertex[];

/* A geometry shader that widens a line as Tessera does. It passes on only the colour. */
extern const char glsl_rectangles[];

/* The parts of the fragment shader, in order. */
extern const char glsl_inputs[], glsl_shadow[], glsl_light[], glsl_pbr[], glsl_fragment[];

#endif
