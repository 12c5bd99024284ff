/* Checks nodes, skins, animations, variants, cameras and lamps. Floats are never judged. */
#include "rig_check.h"

#define MOST_ARRAYS 65536 /* Keeps a deformer's words within 64 bits. */

static bool text_valid(const model_file *file, tsr_tsm_text text)
{
    return text.size && fits(text.offset, text.size, 4ULL * file->counts[TSR_TSM_DATA]) &&
           ((const char *)model_data(file, text.offset))[text.size - 1] == '\0';
}

static bool hangs_from_one_of(const tsr_tsm_anchor *anchor, uint32_t node_count)
{
    return anchor->node == TSR_TSM_NONE || anchor->node < node_count;
}

/* In the order of their meshes, so that no mesh has two. */
static bool deformer_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_deformer *own = RECORD(file, tsr_tsm_deformer, TSR_TSM_DEFORMERS, index);
    if (own->mesh >= file->counts[TSR_TSM_MESHES] || (index > 0 && own->mesh <= own[-1].mesh) ||
        tsr_tsm_deformer_arrays(own) > MOST_ARRAYS || (own->influence_count && !own->joint_count))
        return false;
    const tsr_tsm_mesh *mesh = RECORD(file, tsr_tsm_mesh, TSR_TSM_MESHES, own->mesh);
    return fits(own->first_joint, own->joint_count, file->counts[TSR_TSM_JOINTS]) &&
           fits(own->first_weight, own->morph_count, file->counts[TSR_TSM_VALUES]) &&
           words_fit(file, own->arrays,
                     tsr_tsm_deformer_arrays(own) * (mesh->vertex_count + TSR_TSM_PADDING));
}

static bool channel_valid(const model_file *file, const tsr_tsm_channel *channel)
{
    const uint64_t floats = (channel->interpolation == TSR_TSM_CUBIC ? 3ULL : 1) * channel->width;
    return channel->key_count && channel->interpolation <= TSR_TSM_CUBIC &&
           channel->width <= MOST_ARRAYS &&
           fits(channel->first_value, channel->width, file->counts[TSR_TSM_VALUES]) &&
           words_fit(file, channel->times, channel->key_count) &&
           words_fit(file, channel->keys, floats * channel->key_count);
}

static bool record_valid(const model_file *file, tsr_tsm_kind kind, uint32_t index)
{
    const uint32_t *counts = file->counts, nodes = counts[TSR_TSM_NODES];
    const union {
        tsr_tsm_variant variant;
        tsr_tsm_swap swap;
        tsr_tsm_anchor anchor;
        tsr_tsm_move move;
        tsr_tsm_animation animation;
        tsr_tsm_camera camera;
    } *own = (const void *)RECORD(file, char, kind, (size_t)index *tsr_tsm_record_size(kind));

    switch (kind) {
    case TSR_TSM_VARIANTS:
        return text_valid(file, own->variant.name) &&
               fits(own->variant.first_swap, own->variant.swap_count, counts[TSR_TSM_SWAPS]);
    case TSR_TSM_SWAPS:
        return own->swap.draw < counts[TSR_TSM_DRAWS] && own->swap.mesh < counts[TSR_TSM_MESHES] &&
               own->swap.material < counts[TSR_TSM_MATERIALS];
    case TSR_TSM_NODES: /* A parent comes before its children. */
        return hangs_from_one_of(&own->anchor, index);
    case TSR_TSM_JOINTS:
    case TSR_TSM_LAMPS: /* It begins with its anchor. */
        return hangs_from_one_of(&own->anchor, nodes);
    case TSR_TSM_MOVES:
        return own->move.transform < counts[TSR_TSM_TRANSFORMS] &&
               hangs_from_one_of(&own->move.anchor, nodes);
    case TSR_TSM_DEFORMERS:
        return deformer_valid(file, index);
    case TSR_TSM_ANIMATIONS:
        return text_valid(file, own->animation.name) &&
               fits(own->animation.first_channel, own->animation.channel_count,
                    counts[TSR_TSM_CHANNELS]);
    case TSR_TSM_CHANNELS:
        return channel_valid(file, RECORD(file, tsr_tsm_channel, kind, index));
    case TSR_TSM_CAMERAS:
        return text_valid(file, own->camera.name) && hangs_from_one_of(&own->camera.anchor, nodes);
    default:
        return true;
    }
}

bool tsr_rig_is_valid(const model_file *file)
{
    for (tsr_tsm_kind kind = TSR_TSM_VARIANTS; kind < TSR_TSM_KINDS; kind++) {
        for (uint32_t i = 0; i < file->counts[kind]; i++) {
            if (!record_valid(file, kind, i))
                return false;
        }
    }
    return file->counts[TSR_TSM_ROOT] <= 1 &&
           file->counts[TSR_TSM_VALUES] / TSR_TSM_NODE_VALUES >= file->counts[TSR_TSM_NODES];
}
