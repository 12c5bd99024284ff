/* Which release of the library these headers describe. */
#ifndef TESSERA_VERSION_H
#define TESSERA_VERSION_H

#define TSR_VERSION_MAJOR 0
#define TSR_VERSION_MINOR 2
#define TSR_VERSION_PATCH 0

/* One number for #if, which grows with every release: 1.2.3 would be 10203. */
#define TSR_VERSION (TSR_VERSION_MAJOR * 10000 + TSR_VERSION_MINOR * 100 + TSR_VERSION_PATCH)

#endif
