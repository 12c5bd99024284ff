/* Draws a model and an image from its assets, moved by numbers from a third, through a shader. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <tessera/app.h>
#include <tessera/shader.h>

/* The shader reads what `main` writes, in each way that C can keep it. */
float red;
static float green = 0.1f, table[40];
static float *const gain = (float[]){0, 0};
static int starts;

__attribute__((constructor)) static void start(void)
{
    starts++;
}

static float *blue(void)
{
    static float value;
    return &value;
}

TSR_INLINE tsr_vf4 vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    (void)varyings;
    return tsr_transform_point(&in->instance->model_to_clip, tsr_read_position(in));
}

TSR_INLINE tsr_vi pixel(const tsr_pixels *in)
{
    (void)in;
    return tsr_pack_color((tsr_vcolor){tsr_vf_splat(red * gain[1]), tsr_vf_splat(green + table[39]),
                                       tsr_vf_splat(*blue()), tsr_vf_splat(1)});
}

TSR_SHADER(plain, .vertex = vertex, .pixel = pixel);

static float number_in(const char *name)
{
    char line[32] = "";
    FILE *file = fopen(name, "r");
    if (!file || fseek(file, -4, SEEK_END) || !fgets(line, sizeof line, file) || fclose(file))
        exit(3);
    return strtof(line, NULL);
}

int main(void)
{
    tsr_model *model = tsr_app_load_model("my data/triangle.obj");
    tsr_surface image = tsr_texture_image(tsr_app_load_texture("./my data/dot.png"));
    float turn = number_in("my data/../my data/deep/turn.txt");
    printf("image %ux%u %08x %08x\n", image.width, image.height, ((uint32_t *)image.pixels)[0],
           ((uint32_t *)image.pixels)[5]);
    struct stat status;
    if (starts != 1 || stat("my data/deep/", &status) || !S_ISDIR(status.st_mode))
        return 4;
    red = gain[1] = 1;
    green = table[39] = 0.2f;
    *blue() = 0.6f;

    tsr_mesh *card = tsr_app_make_shape((tsr_shape){TSR_SHAPE_QUAD, .size = {0.5f, 0.5f, 0}});
    for (const tsr_app_frame *frame; (frame = tsr_app_next());) {
        tsr_draw draws[] = {model->draws[0], {card, .material = &(tsr_material){.shader = &plain}}};
        tsr_mat4 place = tsr_mat4_translation((tsr_vec3){0.3f, sinf(turn * (float)frame->time), 0});
        draws[0].transforms = &place;
        tsr_pass pass = {frame->target, .view_projection = tsr_mat4_identity(), .draws = draws,
                         .draw_count = 2};
        tsr_app_render(&pass, 1);
        printf("centre %08x\n", *(uint32_t *)tsr_surface_at(&frame->target, frame->target.width / 2,
                                                            frame->target.height / 2));
        tsr_draw_image(&frame->target, (tsr_rect){rand() % 50, 0, 90, 60}, &image, NULL);
    }
    return 0;
}
