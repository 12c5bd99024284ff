#ifndef GL_API_SWITCHES_H
#define GL_API_SWITCHES_H

#include "../state/context.h"

/* Where glEnable keeps a capability. NULL: there is no such. */
bool *tgl_switch_named(GLenum name);

/* Copies the switches that glPopAttrib restores for some groups. */
void tgl_restore_switches(const tgl_switches *saved, GLbitfield groups);

#endif
