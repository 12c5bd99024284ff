/* Spells out a constant table of 16 entries, so that none has to be filled in at run time. */
#ifndef GFX_BASE_TABLES_H
#define GFX_BASE_TABLES_H

#define SIXTEEN(f)                                                                                 \
    f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11), f(12), f(13), f(14), \
        f(15)

#endif
