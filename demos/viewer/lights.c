#include "demos/viewer/lights.h"

#define MOST_LAMPLIGHT 2.0f /* Files give physical units, in which a small lamp is thousands. */

typedef struct softbox {
    tsr_vec3 direction;
    float edge, middle; /* Cosines of the angles at which it begins, and at which it is whole. */
    float radiance;
} softbox;

static const softbox softboxes[] = {
    {{-0.29f, 0.72f, 0.63f}, 0.9f, 0.95f, 4.2f},   /* The key, over the viewer's left shoulder. */
    {{0.95f, 0.3f, 0.08f}, 0.92f, 0.96f, 2.6f},    /* The fill. */
    {{-0.52f, 0.48f, -0.71f}, 0.93f, 0.97f, 4.5f}, /* The rim. */
    {{0.3f, 0.9f, -0.32f}, 0.95f, 0.98f, 2.5f},
};

static tsr_environment studio;
static tsr_lamp *lamps;
static void *bin_memory;
static size_t bin_size;

/* All of it is grey, so that it changes no colour. */
static tsr_vec3 studio_radiance(tsr_vec3 direction, const void *parameters)
{
    (void)parameters;
    const float wall = CLAMP(0.5f + 6 * direction.y, 0, 1);
    float light = (0.36f - 0.12f * direction.y) * (1 - wall) + (0.52f - 0.22f * direction.y) * wall;
    for (const softbox *box = softboxes; box < softboxes + COUNT_OF(softboxes); box++) {
        const float cosine = tsr_vec3_dot(direction, box->direction);
        light += box->radiance * CLAMP((cosine - box->edge) / (box->middle - box->edge), 0, 1);
    }
    return (tsr_vec3){light, light, light};
}

void lights_set_up(const demo_state *state)
{
    const uint32_t count = staged.pose.model->lamp_count;
    if (count) {
        lamps = memory_allocate(count * sizeof *lamps);
        bin_size = tsr_lamp_bins_size(&(tsr_pass){.color = state->target}, count);
        bin_memory = memory_allocate(bin_size);
    }
    if (staged.is_studio) {
        const size_t size = tsr_environment_size();
        demo_check(
            tsr_environment_init(&studio, memory_allocate(size), size, studio_radiance, NULL),
            "cannot light the studio");
    }
}

tsr_lighting lights_surroundings(const demo_state *state)
{
    tsr_lighting lighting = tsr_daylight(state->camera.eye);
    if (!staged.is_studio)
        return lighting;
    lighting.environment = &studio;
    lighting.exposure = 0.85f; /* With more, the tone curve pales what faces the key light. */
    lighting.sunlight = (tsr_vec3){0.4f, 0.4f, 0.4f};
    lighting.sun = tsr_vec3_normalize((tsr_vec3){-0.29f, 0.85f, 0.5f});

    /* Indoors, the sun through the openings has to stand out against light that no wall stops. */
    if (staged.inside.kind == INTERIOR_ROOM) {
        lighting.sun = tsr_daylight(lighting.eye).sun;
        lighting.sunlight = (tsr_vec3){1.8f, 1.7f, 1.5f};
        lighting.exposure = 1.3f;
    } else if (staged.inside.kind == INTERIOR_STAGE) {
        const tsr_vec3 out = tsr_vec3_normalize(staged.inside.opening);
        lighting.sun =
            tsr_vec3_normalize((tsr_vec3){out.x - 0.3f * out.z, 0.3f, out.z + 0.3f * out.x});
        lighting.sunlight = (tsr_vec3){1, 1, 1};
        lighting.exposure = 0.8f;
    }
    return lighting;
}

/* About what the lamps together give to the model's surfaces. */
static float typical_lamplight(void)
{
    const tsr_vec3 half = tsr_vec3_scale(tsr_vec3_sub(staged.travel.max, staged.travel.min), 0.5f);
    const tsr_vec3 centre = tsr_vec3_add(staged.travel.min, half);
    float sum = 0;
    for (uint32_t i = 0; i < staged.pose.model->lamp_count; i++) {
        const tsr_lamp *lamp = &staged.pose.lamps[i];
        const float distance =
            MAX(tsr_vec3_length(tsr_vec3_sub(lamp->position, centre)), tsr_vec3_length(half) / 2);
        const float light = MAX(lamp->light.x, MAX(lamp->light.y, lamp->light.z));
        sum += !lamp->inverse_square ? light : distance > 0 ? light / (distance * distance) : 0;
    }
    return sum;
}

void lights_add_lamps(tsr_lighting *lighting, const tsr_pass *pass)
{
    static tsr_lamp_bins bins;
    const uint32_t count = staged.pose.model->lamp_count;
    if (!count)
        return;
    const float typical = typical_lamplight(), kept = MIN(typical, MOST_LAMPLIGHT);
    for (uint32_t i = 0; i < count; i++) {
        lamps[i] = staged.pose.lamps[i];
        lamps[i].light = tsr_vec3_scale(lamps[i].light, typical > kept ? kept / typical : 1);
    }
    demo_check(tsr_bin_lamps(&bins, bin_memory, bin_size, pass, lamps, count),
               "cannot place the model's lamps");
    lighting->lamps = &bins;
    lighting->exposure /= 1 + kept / 2;
}
