/* Prints a baked model at a moment of an animation, as JSON, for the baker's tests. */
#include <stdio.h>
#include <stdlib.h>

#include "opened.h"

static void print_vector(const char *before, tsr_vec3 v)
{
    printf("%s[%.9g,%.9g,%.9g]", before, v.x, v.y, v.z);
}

static const char *comma(size_t index)
{
    return index ? "," : "";
}

static tsr_vec3 transformed(const tsr_mat4 *transform, tsr_vec3 v, float w)
{
    const float *m = transform->m;
    return (tsr_vec3){m[0] * v.x + m[4] * v.y + m[8] * v.z + m[12] * w,
                      m[1] * v.x + m[5] * v.y + m[9] * v.z + m[13] * w,
                      m[2] * v.x + m[6] * v.y + m[10] * v.z + m[14] * w};
}

/* For every corner of every instance. */
static void print_corners(const char *name, const tsr_draw *draw, tsr_attribute attribute, float w)
{
    const tsr_mesh *mesh = draw->mesh;
    size_t printed = 0;
    printf(",\"%s\":[", name);
    for (size_t copy = 0; attribute.data && copy < *draw->instances; copy++) {
        const tsr_mat4 *place = &draw->transforms[copy];
        for (size_t i = 0; !mesh->meshlets && i < mesh->vertex_count; i++)
            print_vector(comma(printed++), transformed(place, attribute_at(attribute, i), w));
        for (size_t k = 0; mesh->meshlets && k < mesh->meshlet_count; k++) {
            const tsr_meshlet *meshlet = &mesh->meshlets[k];
            const uint32_t *triangles = mesh->meshlet_triangles + meshlet->first_triangle;
            for (size_t i = 0; i < 3 * (size_t)meshlet->triangle_count; i++) {
                size_t vertex = meshlet->first_vertex + (triangles[i / 3] >> i % 3 * 8 & 0xff);
                print_vector(comma(printed++),
                             transformed(place, attribute_at(attribute, vertex), w));
            }
        }
    }
    putchar(']');
}

static void print_draws(const tsr_pose *pose)
{
    printf("\"draws\":[");
    for (size_t i = 0; i < pose->model->draw_count; i++) {
        const tsr_draw *draw = &pose->draws[i];
        const tsr_color *color = draw->material->base_color;
        printf("%s{\"textured\":%d", comma(i), draw->material->texture && draw->mesh->uvs.data);
        print_vector(",\"color\":", (tsr_vec3){color->r, color->g, color->b});
        print_corners("positions", draw, draw->mesh->positions, 1);
        print_corners("normals", draw, draw->mesh->normals, 0);
        print_corners("tangents", draw, draw->mesh->tangents, 0);
        putchar('}');
    }
    putchar(']');
}

static void print_fixtures(const tsr_pose *pose)
{
    printf(",\"cameras\":[");
    for (size_t i = 0; i < pose->model->camera_count; i++) {
        const tsr_camera *camera = &pose->cameras[i];
        printf("%s{\"name\":\"%s\",\"fov\":%g,\"half_height\":%g", comma(i), camera->name,
               camera->fov, camera->half_height);
        print_vector(",\"eye\":", camera->eye);
        print_vector(",\"forward\":", camera->forward);
        print_vector(",\"up\":", camera->up);
        putchar('}');
    }
    printf("],\"lamps\":[");
    for (size_t i = 0; i < pose->model->lamp_count; i++) {
        const tsr_lamp *lamp = &pose->lamps[i];
        printf("%s{\"range\":%g,\"angles\":[%g,%g],\"inverse_square\":%d", comma(i), lamp->range,
               lamp->inner_angle, lamp->outer_angle, lamp->inverse_square);
        print_vector(",\"position\":", lamp->position);
        print_vector(",\"direction\":", lamp->direction);
        print_vector(",\"light\":", lamp->light);
        putchar('}');
    }
    putchar(']');
}

static void print_names(const tsr_model *model)
{
    printf(",\"animations\":[");
    for (size_t i = 0; i < model->animation_count; i++)
        printf("%s[\"%s\",%g]", comma(i), model->animations[i].name, model->animations[i].seconds);
    printf("],\"variants\":[");
    for (size_t i = 0; i < model->variant_count; i++)
        printf("%s\"%s\"", comma(i), model->variants[i]);
    putchar(']');
}

int main(int argc, char **argv)
{
    size_t size;
    void *bytes = argc == 5 ? read_whole(argv[1], &size) : NULL;
    if (!bytes) {
        fputs("usage: print-pose FILE.tsm ANIMATION SECONDS VARIANT\n", stderr);
        return 2;
    }
    opened copy;
    tsr_status status = open_copy(&copy, bytes, size);
    if (status == TSR_OK) {
        copy.pose.variant = (uint32_t)strtol(argv[4], NULL, 10);
        tsr_pose_sample(&copy.pose, (uint32_t)strtol(argv[2], NULL, 10), strtof(argv[3], NULL));
        tsr_pose_update(&copy.pose, NULL);
        putchar('{');
        print_draws(&copy.pose);
        print_fixtures(&copy.pose);
        print_names(&copy.model);
        puts("}");
    }
    close_copy(&copy);
    free(bytes);
    return status != TSR_OK;
}
