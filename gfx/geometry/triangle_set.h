/* A choice among one cluster's triangles, with a bit for each. */
#ifndef GFX_GEOMETRY_TRIANGLE_SET_H
#define GFX_GEOMETRY_TRIANGLE_SET_H

#include "../base/lanes.h"

typedef struct triangle_set {
    uint64_t words[2];
} triangle_set;

/* Adds a vector's worth of triangles, from number `first`. */
TSR_INLINE void set_add(triangle_set *set, uint32_t first, uint32_t bits)
{
    if (first < 64)
        set->words[0] |= (uint64_t)bits << first;
    else
        set->words[1] |= (uint64_t)bits << (first - 64);
}

TSR_INLINE triangle_set set_intersect(triangle_set a, triangle_set b)
{
    return (triangle_set){{a.words[0] & b.words[0], a.words[1] & b.words[1]}};
}

TSR_INLINE triangle_set set_subtract(triangle_set a, triangle_set b)
{
    return (triangle_set){{a.words[0] & ~b.words[0], a.words[1] & ~b.words[1]}};
}

TSR_INLINE bool set_is_empty(triangle_set set)
{
    return !(set.words[0] | set.words[1]);
}

TSR_INLINE uint32_t set_size(triangle_set set)
{
    return count_bits(set.words[0]) + count_bits(set.words[1]);
}

/* Lists `first` plus each triangle's number, and returns how many there are. */
TSR_INLINE uint32_t set_list(triangle_set set, int32_t first, int32_t *list)
{
    uint32_t count = 0;
    for (int32_t word = 0; word < 2; word++) {
        for (uint64_t bits = set.words[word]; bits; bits &= bits - 1)
            list[count++] = first + 64 * word + __builtin_ctzll(bits);
    }
    return count;
}

#endif
