/* Elements of accessors of every kind: interleaved, quantized and sparse. */
#include "gltf.h"

static size_t component_size(gltf_component component)
{
    switch (component) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    }
    worker_fail("an accessor has the unknown component type %d", (int)component);
}

static void check_array(gltf_array *array)
{
    size_t element = array->components * component_size(array->component);
    if (!element)
        worker_fail("an accessor has no components");
    if (!array->stride)
        array->stride = element;
    size_t room = array->view.size - MIN(array->offset, array->view.size);
    if (array->view.data && array->count &&
        (element > room || array->count - 1 > (room - element) / array->stride))
        worker_fail("an accessor runs past the end of its buffer view");
}

static double read_component(const gltf_array *array, size_t index, size_t which, bool normalized)
{
    if (!array->view.data)
        return 0;
    const uint8_t *element = array->view.data + array->offset + index * array->stride;
    union {
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f32;
    } value;
    switch (array->component) {
    case GLTF_BYTE:
        return normalized ? MAX((int8_t)element[which] / 127.0, -1) : (int8_t)element[which];
    case GLTF_UNSIGNED_BYTE:
        return normalized ? element[which] / 255.0 : element[which];
    case GLTF_SHORT:
        memcpy(&value, element + 2 * which, 2);
        return normalized ? MAX(value.i16 / 32767.0, -1) : value.i16;
    case GLTF_UNSIGNED_SHORT:
        memcpy(&value, element + 2 * which, 2);
        return normalized ? value.u16 / 65535.0 : value.u16;
    default:
        memcpy(&value, element + 4 * which, 4);
        return array->component == GLTF_FLOAT ? (double)value.f32 : (double)value.u32;
    }
}

static double sparse_index(const gltf_accessor *accessor, size_t which)
{
    return read_component(&accessor->sparse_indices, which, 0, false);
}

void gltf_check_accessor(gltf_accessor *accessor)
{
    check_array(&accessor->values);
    if (!accessor->sparse_indices.count)
        return;
    check_array(&accessor->sparse_indices);
    check_array(&accessor->sparse_values);
    for (size_t i = 1; i < accessor->sparse_indices.count; i++) {
        if (!(sparse_index(accessor, i - 1) < sparse_index(accessor, i)))
            worker_fail("a sparse accessor's indices do not increase");
    }
}

void gltf_read(const gltf_accessor *accessor, size_t index, double *out, size_t most)
{
    const gltf_array *array = &accessor->values;
    if (array->components && index >= array->count)
        worker_fail("element %zu of an accessor is used, but it has only %zu", index, array->count);

    size_t low = 0, high = accessor->sparse_indices.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sparse_index(accessor, middle) < (double)index)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < accessor->sparse_indices.count && sparse_index(accessor, low) == (double)index) {
        array = &accessor->sparse_values;
        index = low;
    }
    for (size_t i = 0; i < MIN(most, array->components); i++)
        out[i] = read_component(array, index, i, accessor->normalized);
}
