/* Feedback and selection, in which primitives are told to the program and not drawn. */
#ifndef GL_PRIMITIVES_REPORT_H
#define GL_PRIMITIVES_REPORT_H

#include "vertex.h"

/* `token` is feedback's name for what the clipped vertices make. */
void tgl_report(GLenum token, const tgl_vertex *vertices, uint32_t count);

/* In feedback only. */
void tgl_report_raster_position(GLenum token);
void tgl_feed_back(float value);

/* Writes the record of a hit if there has been one, since the names are about to change. */
void tgl_end_hit(void);

#endif
