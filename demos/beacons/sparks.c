#include "sparks.h"

#define DRAG 1.5f
#define BOUNCE 0.5f

void sparks_emit(sparks *cloud, spark pattern, int count, float scatter)
{
    for (int i = 0; i < count && cloud->count < MOST_SPARKS; i++) {
        tsr_vec3 direction;
        direction.x = chance(&cloud->random);
        direction.y = chance(&cloud->random);
        direction.z = chance(&cloud->random);

        spark *added = &cloud->all[cloud->count++];
        *added = pattern;
        added->velocity = advance(pattern.velocity, direction, scatter);
        added->life *= 1 + 0.4f * chance(&cloud->random);
    }
}

void sparks_step(sparks *cloud, float seconds)
{
    for (uint32_t i = cloud->count; i-- > 0;) {
        spark *one = &cloud->all[i];
        one->velocity = advance(one->velocity, one->velocity, -DRAG * seconds);
        one->velocity.y += one->lift * seconds;
        one->position = advance(one->position, one->velocity, seconds);
        if (one->position.y < one->size / 4 && one->velocity.y < 0)
            one->velocity.y *= -BOUNCE;
        one->age += seconds;
        if (one->age >= one->life)
            *one = cloud->all[--cloud->count];
    }
}
