/* Memory from the C library, for free(). */
#ifndef GLUT_HEAP_H
#define GLUT_HEAP_H

#include <stddef.h>

/* As malloc, but a large block gets large pages where the system has them. */
void *heap_try(size_t size);

/* Zeroed. It ends the program if there is not enough, naming `what`. */
void *heap_take(size_t size, const char *what);

#endif
