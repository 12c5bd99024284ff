/*
 * Ear clipping, with a k-d tree to find the corners that spoil an ear. assimp's triangulator and
 * GLU's both take quadratic time on a jagged outline, and assimp's knows no holes.
 */
#include "polygon.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

typedef struct corner {
    double at[2];
    uint32_t index;
    bool is_clipped;
    struct corner *previous, *next;
    size_t slot, turn; /* Its places in the tree and in the queue. */
} corner;

/* The middle one of a range of slots holds the box and the count for the whole range. */
typedef struct tree_slot {
    corner *point;
    double min[2], max[2];
    size_t unclipped;
} tree_slot;

/* A face that touches or crosses itself runs out of true ears, so each pass asks for less. */
typedef enum ear_rule {
    EAR_TRUE,
    EAR_TRUE_OR_FLAT,
    EAR_CONVEX,
    EAR_ANY,
} ear_rule;

/* Positive if the way from a through b to c turns left. */
static double bend(const double a[2], const double b[2], const double c[2])
{
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static bool in_triangle(const double *const triangle[3], const double point[2])
{
    return bend(triangle[0], triangle[1], point) >= 0 &&
           bend(triangle[1], triangle[2], point) >= 0 && bend(triangle[2], triangle[0], point) >= 0;
}

static int compare_along(const void *a, const void *b, void *axis)
{
    double first = ((const tree_slot *)a)->point->at[*(int *)axis];
    double second = ((const tree_slot *)b)->point->at[*(int *)axis];
    return (first > second) - (first < second);
}

static void build_tree(tree_slot *tree, size_t first, size_t end)
{
    if (first == end)
        return;
    tree_slot whole = {
        .min = {INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY}, .unclipped = end - first};
    for (size_t i = first; i < end; i++) {
        for (int axis = 0; axis < 2; axis++) {
            whole.min[axis] = MIN(whole.min[axis], tree[i].point->at[axis]);
            whole.max[axis] = MAX(whole.max[axis], tree[i].point->at[axis]);
        }
    }
    int longer = whole.max[1] - whole.min[1] > whole.max[0] - whole.min[0];
    g_qsort_with_data(tree + first, (int)(end - first), sizeof *tree, compare_along, &longer);

    size_t middle = (first + end) / 2;
    whole.point = tree[middle].point;
    whole.point->slot = middle;
    tree[middle] = whole;
    build_tree(tree, first, middle);
    build_tree(tree, middle + 1, end);
}

static void remove_from_tree(tree_slot *tree, size_t end, size_t slot)
{
    for (size_t first = 0, middle = SIZE_MAX; middle != slot;) {
        middle = (first + end) / 2;
        tree[middle].unclipped--;
        if (slot < middle)
            end = middle;
        else
            first = middle + 1;
    }
}

static bool box_meets(const tree_slot *box, const double *const ear[3])
{
    for (int axis = 0; axis < 2; axis++) {
        if (box->min[axis] > MAX(ear[0][axis], MAX(ear[1][axis], ear[2][axis])) ||
            box->max[axis] < MIN(ear[0][axis], MIN(ear[1][axis], ear[2][axis])))
            return false;
    }
    for (int edge = 0; edge < 3; edge++) {
        const double *from = ear[edge], *to = ear[(edge + 1) % 3];
        const double innermost[2] = {to[1] > from[1] ? box->min[0] : box->max[0],
                                     to[0] > from[0] ? box->max[1] : box->min[1]};
        if (bend(from, to, innermost) < 0)
            return false;
    }
    return true;
}

static bool is_spoiled(const tree_slot *tree, size_t first, size_t end, const double *const ear[3])
{
    size_t middle = (first + end) / 2;
    if (first == end || !tree[middle].unclipped || !box_meets(&tree[middle], ear))
        return false;
    const corner *point = tree[middle].point;
    bool spoils = !point->is_clipped && in_triangle(ear, point->at);
    for (int i = 0; i < 3; i++) /* The way to a hole and back passes the same points twice. */
        spoils &= point->at[0] != ear[i][0] || point->at[1] != ear[i][1];
    return spoils || is_spoiled(tree, first, middle, ear) || is_spoiled(tree, middle + 1, end, ear);
}

static bool is_ear(const tree_slot *tree, size_t count, const corner *tip, ear_rule rule)
{
    const double *const ear[3] = {tip->previous->at, tip->at, tip->next->at};
    double area = bend(ear[0], ear[1], ear[2]);
    if (area > 0)
        return rule >= EAR_CONVEX || !is_spoiled(tree, 0, count, ear);
    return rule >= (area == 0 ? EAR_TRUE_OR_FLAT : EAR_ANY);
}

static void join(corner *from, corner *to)
{
    from->next = to;
    to->previous = from;
}

static void enqueue(GPtrArray *queue, corner *tip)
{
    tip->turn = queue->len;
    g_ptr_array_add(queue, tip);
}

/* Only an ear's two neighbours change. They go to the back, which keeps the triangles small. */
static uint32_t *clip_ears(corner *start, size_t count, uint32_t *out)
{
    g_autofree tree_slot *tree = g_new(tree_slot, count);
    for (size_t i = 0; i < count; i++, start = start->next)
        tree[i].point = start;
    build_tree(tree, 0, count);

    size_t left = count;
    for (ear_rule rule = EAR_TRUE; left > 2; rule++) {
        g_autoptr(GPtrArray) queue = g_ptr_array_new();
        for (size_t i = 0; i < left; i++, start = start->next)
            enqueue(queue, start);
        for (size_t turn = 0; turn < queue->len && left > 2; turn++) {
            corner *tip = queue->pdata[turn];
            if (tip->turn != turn || !is_ear(tree, count, tip, rule))
                continue;
            *out++ = tip->previous->index;
            *out++ = tip->index;
            *out++ = tip->next->index;
            start = tip->next;
            join(tip->previous, start);
            enqueue(queue, tip->previous);
            enqueue(queue, start);
            tip->is_clipped = true;
            remove_from_tree(tree, count, tip->slot);
            left--;
        }
    }
    return out;
}

static bool opens_toward(const corner *tip, const double point[2])
{
    bool after = bend(tip->at, tip->next->at, point) >= 0;
    bool before = bend(tip->previous->at, tip->at, point) >= 0;
    return bend(tip->previous->at, tip->at, tip->next->at) > 0 ? after && before : after || before;
}

/* A corner of the outline that a hole's rightmost point can see. NULL if the hole is outside. */
static corner *find_bridge(corner *outline, size_t count, const double from[2])
{
    double hit[2] = {INFINITY, from[1]};
    corner *best = NULL;
    for (size_t i = 0; i < count; i++, outline = outline->next) {
        const double *a = outline->at, *b = outline->next->at;
        if (a[1] > from[1] || b[1] < from[1] || a[1] == b[1])
            continue;
        double x = a[0] + (from[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
        if (x >= from[0] && x < hit[0]) {
            hit[0] = x;
            best = b[1] == from[1] || (a[1] != from[1] && b[0] > a[0]) ? outline->next : outline;
        }
    }
    if (!best)
        return NULL;

    /* The end of the edge that lies to the right may be hidden by a corner nearer to that ray. */
    bool above = best->at[1] > from[1];
    const double *const view[3] = {from, above ? hit : best->at, above ? best->at : hit};
    double reach = MAX(best->at[0], hit[0]), least = INFINITY;
    for (size_t i = 0; i < count; i++, outline = outline->next) {
        const double *at = outline->at;
        if (at[0] < from[0] || at[0] > reach || !in_triangle(view, at) ||
            !opens_toward(outline, from))
            continue;
        double slope = at[1] == from[1] ? 0 : fabs(at[1] - from[1]) / (at[0] - from[0]);
        if (slope < least || (slope == least && at[0] < best->at[0])) {
            least = slope;
            best = outline;
        }
    }
    return best;
}

/* Along the normal, and twice the ring's area long. */
static void ring_normal(const polygon_corner *ring, size_t size, double normal[3])
{
    const double *origin = ring->position;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] = 0;
        for (size_t i = 1; i + 1 < size; i++) {
            const double *a = ring[i].position, *b = ring[i + 1].position;
            normal[axis] +=
                (a[u] - origin[u]) * (b[v] - origin[v]) - (a[v] - origin[v]) * (b[u] - origin[u]);
        }
    }
}

/* Whether the halves on each side of the diagonal from this corner face the same way. */
static bool halves_agree(const polygon_corner quad[4], int first)
{
    double a[3], b[3];
    ring_normal(quad + first, 3, a);
    ring_normal((polygon_corner[]){quad[first], quad[first + 2], quad[(first + 3) % 4]}, 3, b);
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] > 0;
}

static uint32_t *split_quad(const polygon_corner quad[4], uint32_t *out)
{
    static const int order[] = {0, 1, 2, 0, 2, 3};
    int first = !halves_agree(quad, 0) && halves_agree(quad, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        *out++ = quad[(first + order[i]) % 4].index;
    return out;
}

typedef struct flat_ring {
    corner *rightmost;
    size_t size;
} flat_ring;

/* As seen along `axis` from the face's front: the outline anticlockwise, and a hole clockwise. */
static flat_ring flatten(const polygon_corner *from, size_t size, int axis, bool from_behind,
                         bool is_hole, corner *to)
{
    double normal[3];
    ring_normal(from, size, normal);
    bool reverse = is_hole && (normal[axis] < 0) == from_behind;
    flat_ring ring = {to, size};
    for (size_t i = 0; i < size; i++) {
        const polygon_corner *next = &from[reverse ? size - 1 - i : i];
        to[i].at[from_behind] = next->position[(axis + 1) % 3];
        to[i].at[!from_behind] = next->position[(axis + 2) % 3];
        to[i].index = next->index;
        join(&to[i], &to[(i + 1) % size]);
        if (to[i].at[0] > ring.rightmost->at[0])
            ring.rightmost = &to[i];
    }
    return ring;
}

static int compare_rightmost(const void *a, const void *b, G_GNUC_UNUSED void *nothing)
{
    double first = ((const flat_ring *)a)->rightmost->at[0];
    double second = ((const flat_ring *)b)->rightmost->at[0];
    return (first < second) - (first > second);
}

uint32_t *polygon_triangulate(const polygon_corner *corners, const uint32_t *ring_sizes,
                              size_t ring_count, uint32_t *out)
{
    if (ring_count == 0)
        return out;
    size_t count = ring_sizes[0], total = 0;
    if (ring_count == 1 && count == 4)
        return split_quad(corners, out);

    double normal[3];
    ring_normal(corners, count, normal);
    int axis = fabs(normal[1]) > fabs(normal[0]);
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;

    for (size_t i = 0; i < ring_count; i++)
        total += ring_sizes[i];
    g_autofree corner *flat = g_new0(corner, total + 2 * ring_count);
    g_autofree flat_ring *rings = g_new(flat_ring, ring_count);
    for (size_t i = 0, first = 0; i < ring_count; first += ring_sizes[i++])
        rings[i] = flatten(corners + first, ring_sizes[i], axis, normal[axis] < 0, i, flat + first);

    /* From the right, each hole joins the outline by a cut of no width. */
    g_qsort_with_data(rings + 1, (int)ring_count - 1, sizeof *rings, compare_rightmost, NULL);
    for (size_t i = 1; i < ring_count; i++) {
        corner *inner = rings[i].rightmost, *outer = find_bridge(flat, count, inner->at);
        if (!outer)
            continue;
        corner *inner_again = &flat[total++], *outer_again = &flat[total++];
        *inner_again = *inner;
        *outer_again = *outer;
        join(inner->previous, inner_again);
        join(inner_again, outer_again);
        join(outer_again, outer->next);
        join(outer, inner);
        count += rings[i].size + 2;
    }
    return clip_ears(flat, count, out);
}
