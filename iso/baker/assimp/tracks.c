/* Animations. assimp names what each track drives, and gives every key as a linear one. */
#include "converter.h"

typedef struct key {
    double seconds;
    float value[4];
} key;

typedef struct track {
    guint animation;
    uint32_t part; /* Of a node's values. A weight is the x of a translation. */
    GArray *keys;
} track;

static GArray *keys_of(converter *convert, const char *name, uint32_t part)
{
    guint animation = convert->file->model->rig.animations->len - 1;
    GArray *tracks = g_hash_table_lookup(convert->tracks, name);
    if (!tracks) {
        tracks = g_array_new(false, false, sizeof(track));
        g_hash_table_insert(convert->tracks, g_strdup(name), tracks);
    }
    const track *last = tracks->len ? &g_array_index(tracks, track, tracks->len - 1) : NULL;
    if (last && last->animation == animation && last->part == part)
        return last->keys;
    track added = {animation, part, g_array_new(false, false, sizeof(key))};
    g_array_append_val(tracks, added);
    return added.keys;
}

/* Clips may be cut from one long timeline, so each keeps only one key past either of its ends. */
static void add_key(GArray *keys, const clip *span, double seconds, const float value[4])
{
    key added = {seconds - span->start, {value[0], value[1], value[2], value[3]}};
    double last = keys->len ? g_array_index(keys, key, keys->len - 1).seconds : -INFINITY;
    if (!(added.seconds >= last) || (span->seconds > 0 && last >= span->seconds))
        return;
    g_array_set_size(keys, added.seconds <= 0 ? 0 : keys->len);
    g_array_append_val(keys, added);
}

static void read_vectors(GArray *keys, const clip *span, double rate,
                         const struct aiVectorKey *from, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        add_key(keys, span, from[i].mTime / rate,
                (float[]){from[i].mValue.x, from[i].mValue.y, from[i].mValue.z, 0});
}

static void read_node(converter *convert, const clip *span, double rate,
                      const struct aiNodeAnim *from)
{
    const char *name = from->mNodeName.data;
    read_vectors(keys_of(convert, name, TSR_TSM_TRANSLATION), span, rate, from->mPositionKeys,
                 from->mNumPositionKeys);
    GArray *turns = keys_of(convert, name, TSR_TSM_ROTATION);
    for (unsigned i = 0; i < from->mNumRotationKeys; i++) {
        const struct aiQuaternion *q = &from->mRotationKeys[i].mValue;
        add_key(turns, span, from->mRotationKeys[i].mTime / rate,
                (float[]){q->x, q->y, q->z, q->w});
    }
    read_vectors(keys_of(convert, name, TSR_TSM_SCALE), span, rate, from->mScalingKeys,
                 from->mNumScalingKeys);
}

char *tracks_weight_name(const char *channel, unsigned target)
{
    return g_strdup_printf("%s*%u", channel, target);
}

/* A key lists only the targets that have a key of their own at that time. */
static void read_weights(converter *convert, const clip *span, double rate,
                         const struct aiMeshMorphAnim *from)
{
    for (const struct aiMeshMorphKey *at = from->mKeys; at < from->mKeys + from->mNumKeys; at++) {
        for (unsigned i = 0; i < at->mNumValuesAndWeights; i++) {
            g_autofree char *name = tracks_weight_name(from->mName.data, at->mValues[i]);
            add_key(keys_of(convert, name, TSR_TSM_TRANSLATION), span, at->mTime / rate,
                    (float[4]){(float)at->mWeights[i]});
        }
    }
}

void tracks_read(converter *convert)
{
    const GArray *clips = convert->file->clips;
    for (guint i = 0; i < clips->len; i++) {
        const clip *span = &g_array_index(clips, clip, i);
        if (span->animation >= convert->imported->mNumAnimations)
            continue;
        const struct aiAnimation *from = convert->imported->mAnimations[span->animation];
        rig_add_animation(&convert->file->model->rig, span->name, span->seconds);
        for (unsigned k = 0; k < from->mNumChannels; k++)
            read_node(convert, span, from->mTicksPerSecond, from->mChannels[k]);
        for (unsigned k = 0; k < from->mNumMorphMeshChannels; k++)
            read_weights(convert, span, from->mTicksPerSecond, from->mMorphMeshChannels[k]);
    }
}

/* Exporters key every value of every bone at every frame. Two keys hold one that never changes. */
static bool is_steady(const GArray *keys)
{
    const key *all = (const key *)keys->data;
    bool steady = true;
    for (guint i = 0; steady && i < 4 * keys->len; i++)
        steady = all[i / 4].value[i % 4] == all->value[i % 4];
    return steady;
}

static void add_channel(rig *skeleton, const track *from, bool of_weights, uint32_t first_value)
{
    guint count = from->keys->len;
    tsr_tsm_channel record = {
        .key_count = is_steady(from->keys) ? MIN(count, 2) : count,
        .interpolation = TSR_TSM_LINEAR,
        .first_value = first_value + from->part,
        .width = of_weights                       ? 1
                 : from->part == TSR_TSM_ROTATION ? 4
                                                  : 3,
    };
    if (!count)
        return;
    const rig_channel *added = rig_add_channel(skeleton, from->animation, of_weights, record);
    for (size_t i = 0; i < record.key_count; i++) {
        const key *next = &g_array_index(from->keys, key, i + 1 < record.key_count ? i : count - 1);
        added->times[i] = (float)next->seconds;
        memcpy(added->keys + i * record.width, next->value, record.width * sizeof(float));
    }
}

static void drive(const converter *convert, const char *name, bool of_weights, uint32_t first_value)
{
    const GArray *tracks = g_hash_table_lookup(convert->tracks, name);
    for (guint i = 0; tracks && i < tracks->len; i++) {
        const track *next = &g_array_index(tracks, track, i);
        if (!of_weights || next->part == TSR_TSM_TRANSLATION)
            add_channel(&convert->file->model->rig, next, of_weights, first_value);
    }
}

void tracks_drive_node(const converter *convert, const char *name, uint32_t node)
{
    drive(convert, name, false, node * TSR_TSM_NODE_VALUES);
}

void tracks_drive_weight(const converter *convert, const char *name, uint32_t weight)
{
    drive(convert, name, true, weight);
}
