/* Gives a pose's values from an animation's keys, by glTF's rules, and mixes two sets of them. */
#include "../base/base.h"
#include "../base/rounding.h"
#include "state.h"

static float dot4(const float *a, const float *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* Up to the sine of 45 degrees: two terms of the series, and two of Newton's steps. */
static float arcsine(float sine)
{
    float angle = sine + sine * sine * sine / 6;
    for (int i = 0; i < 2; i++)
        angle -= (tsr_sin(angle) - sine) / tsr_cos(angle);
    return angle;
}

/* The shorter way round, at an even pace. Over a small angle a straight line is as good. */
static void slerp(float *out, const float *from, const float *to, float share)
{
    const float cosine = dot4(from, to), nearness = MIN(__builtin_fabsf(cosine), 1);
    float of_from = 1 - share, of_to = share;
    if (nearness < 0.999f) {
        const float angle = 2 * arcsine(tsr_sqrt((1 - nearness) / 2)), sine = tsr_sin(angle);
        of_from = tsr_sin(of_from * angle) / sine;
        of_to = tsr_sin(of_to * angle) / sine;
    }
    for (int i = 0; i < 4; i++)
        out[i] = from[i] * of_from + to[i] * (cosine < 0 ? -of_to : of_to);
}

static void mix(float *out, const float *from, const float *to, uint32_t count, float share)
{
    for (uint32_t i = 0; i < count; i++)
        out[i] = from[i] + (to[i] - from[i]) * share;
}

/* `from` is at one key's value, and `to` at the next's. Their slopes lie beside them. */
static void hermite(float *out, const float *from, const float *to, size_t width, float t,
                    float seconds)
{
    const float *leaving = from + width, *arriving = to - width;
    const float rise = t * t * (3 - 2 * t);
    for (size_t i = 0; i < width; i++)
        out[i] = from[i] + (to[i] - from[i]) * rise +
                 seconds * t * (1 - t) * (leaving[i] * (1 - t) - arriving[i] * t);
}

static bool is_rotation(const model_file *file, const tsr_tsm_channel *channel)
{
    return channel->first_value / TSR_TSM_NODE_VALUES < file->counts[TSR_TSM_NODES] &&
           channel->first_value % TSR_TSM_NODE_VALUES == TSR_TSM_ROTATION && channel->width == 4;
}

static void sample_channel(const model_file *file, const tsr_tsm_channel *channel, float seconds,
                           float *values)
{
    const float *times = model_data(file, channel->times);
    uint32_t key = 0; /* The last at or before the time, or else the first. */
    for (uint32_t count = channel->key_count; count > 1; count -= count / 2)
        key += times[key + count / 2] <= seconds ? count / 2 : 0;

    const bool cubic = channel->interpolation == TSR_TSM_CUBIC;
    const size_t width = channel->width, stride = cubic ? 3 * width : width;
    const float *from =
        (const float *)model_data(file, channel->keys) + key * stride + cubic * width;
    float *out = values + channel->first_value;
    if (channel->interpolation == TSR_TSM_STEP || key + 1 == channel->key_count ||
        !(seconds > times[key])) {
        copy_bytes(out, from, width * sizeof *out);
        return;
    }
    const float span = times[key + 1] - times[key], share = (seconds - times[key]) / span;
    if (cubic)
        hermite(out, from, from + stride, width, share, span);
    else if (is_rotation(file, channel))
        slerp(out, from, from + stride, share);
    else
        mix(out, from, from + stride, channel->width, share);
}

static void sample(const model_file *file, uint32_t index, float seconds, float *values)
{
    if (file->counts[TSR_TSM_VALUES])
        copy_bytes(values, file->records[TSR_TSM_VALUES],
                   file->counts[TSR_TSM_VALUES] * sizeof(float));
    if (index >= file->counts[TSR_TSM_ANIMATIONS])
        return;
    const tsr_tsm_animation *animation = RECORD(file, tsr_tsm_animation, TSR_TSM_ANIMATIONS, index);
    for (uint32_t i = 0; i < animation->channel_count; i++)
        sample_channel(
            file, RECORD(file, tsr_tsm_channel, TSR_TSM_CHANNELS, animation->first_channel + i),
            seconds, values);
}

void tsr_pose_sample(tsr_pose *pose, uint32_t animation, float seconds)
{
    const uint32_t saved = fix_rounding();
    sample(pose->internal->file, animation, seconds, pose->internal->values);
    restore_rounding(saved);
}

void tsr_pose_blend(tsr_pose *pose, uint32_t animation, float seconds, float share)
{
    const model_file *file = pose->internal->file;
    float *own = pose->internal->values, *other = pose->internal->other_values;
    const float *end = own + file->counts[TSR_TSM_VALUES];
    const uint32_t saved = fix_rounding();
    sample(file, animation, seconds, other);
    for (uint32_t i = 0; i < file->counts[TSR_TSM_NODES]; i++) {
        mix(own, own, other, 3, share);
        slerp(own + TSR_TSM_ROTATION, own + TSR_TSM_ROTATION, other + TSR_TSM_ROTATION, share);
        mix(own + TSR_TSM_SCALE, own + TSR_TSM_SCALE, other + TSR_TSM_SCALE, 3, share);
        own += TSR_TSM_NODE_VALUES;
        other += TSR_TSM_NODE_VALUES;
    }
    mix(own, own, other, (uint32_t)(end - own), share);
    restore_rounding(saved);
}

float tsr_animation_loop(const tsr_animation *animation, double seconds)
{
    const double length = animation->seconds, turns = seconds / length;
    if (!(length > 0 && __builtin_fabs(turns) < 0x1p53))
        return 0;
    const double left = seconds - length * (double)(int64_t)turns;
    return (float)(left < 0 ? left + length : left);
}
