/* Text from a file or a library, made safe to show. */
#ifndef BAKER_PRINTABLE_H
#define BAKER_PRINTABLE_H

/* A name or a library's message as one line of UTF-8 that cannot drive a terminal. g_free it. */
char *bake_printable(const char *text);

#endif
