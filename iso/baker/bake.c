/* The steps of a bake, and the summary of a baked file. */
#include "bake.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <tessera/model.h>
#include <unistd.h>

#include "files.h"
#include "image.h"
#include "import.h"
#include "material.h"
#include "mesh.h"
#include "mipmaps.h"
#include "sides.h"
#include "writer/serialize.h"

#define MIB (1 << 20)

/* For the firmware, the kernel and a 1280x720 frame. The launcher adds for more CPUs or pixels. */
#define BASE_MEMORY_MIB 144
#define MEMORY_STEP_MIB 64

/* Under UEFI, GRUB keeps a quarter of the memory. The rest has to hold this and the file. */
#define FIRMWARE_MEMORY_MIB 72

static bool rewards_pbr(const tsr_material *material)
{
    const tsr_pbr *pbr = material->pbr;
    return !material->unlit &&
           (pbr->metallic_roughness_map.texture || pbr->normal_map.texture ||
            pbr->occlusion_map.texture || pbr->transmission > 0 ||
            tsr_vec3_dot(pbr->emissive, pbr->emissive) > 0 ||
            (pbr->metallic > 0 && pbr->roughness < 1)); /* Both are 1 where glTF says nothing. */
}

static void count_contents(const tsr_model *model, bake_summary *summary)
{
    g_autoptr(GHashTable) materials = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < model->draw_count; i++) {
        const tsr_material *material = model->draws[i].material;
        const tsr_pbr *pbr = material->pbr;
        const tsr_texture *textures[] = {material->texture, pbr->metallic_roughness_map.texture,
                                         pbr->normal_map.texture, pbr->occlusion_map.texture,
                                         pbr->emissive_map.texture};
        if (model->draws[i].primitive != TSR_PRIMITIVE_TRIANGLES) {
            bool lines = model->draws[i].primitive == TSR_PRIMITIVE_LINES;
            *(lines ? &summary->lines : &summary->points) +=
                (uint64_t)(model->draws[i].mesh->vertex_count >> lines) *
                *model->draws[i].instances;
        }
        summary->materials += g_hash_table_add(materials, (void *)material);
        for (size_t k = 0; k < G_N_ELEMENTS(textures); k++) {
            if (!textures[k] || !g_hash_table_add(images, (void *)textures[k]->texels))
                continue;
            uint32_t width = textures[k]->widths[0], height = textures[k]->heights[0];
            summary->textures++;
            summary->texture_bytes += tsr_texture_size(width, height);
            summary->longest_side = MAX(summary->longest_side, MAX(width, height));
        }
        summary->suggest_pbr |= rewards_pbr(material);
    }
}

static void summarize(const void *file, size_t file_size, bake_summary *summary)
{
    size_t size = 0;
    tsr_status status = tsr_model_size(file, file_size, &size);
    g_autofree void *memory = g_malloc(size);
    tsr_model model;
    if (status == TSR_OK)
        status = tsr_model_open(&model, memory, size, file, file_size);
    if (status != TSR_OK)
        worker_fail("%s", tsr_status_text(status));

    uint64_t drawing = BASE_MEMORY_MIB + file_size / MIB;
    uint64_t loading = (FIRMWARE_MEMORY_MIB + file_size / MIB) * 4 / 3;
    uint64_t steps = MAX(drawing, loading) / MEMORY_STEP_MIB + 1;
    *summary = (bake_summary){
        .triangles = model.triangle_count,
        .animations = model.animation_count,
        .bytes = file_size,
        .memory_mib = steps * MEMORY_STEP_MIB,
    };
    count_contents(&model, summary);
}

bool bake_would_replace_model(const bake_options *options)
{
    struct stat out, model;
    return stat(options->out, &out) == 0 && stat(options->model, &model) == 0 &&
           out.st_dev == model.st_dev && out.st_ino == model.st_ino;
}

/* The file to replace. A link, such as /dev/stdout, has to stay and lead to the new file. */
static char *follow_links(const char *path)
{
    char resolved[PATH_MAX];
    return g_strdup(g_file_test(path, G_FILE_TEST_IS_SYMLINK) && realpath(path, resolved) ? resolved
                                                                                          : path);
}

/* Before the work, not after it. Renaming over a device or the model itself would do real harm. */
static void check_output(const bake_options *options)
{
    g_autofree char *path = follow_links(options->out), *folder = g_path_get_dirname(path);
    struct stat out;
    if (stat(path, &out) == 0 && (!S_ISREG(out.st_mode) || out.st_nlink == 0))
        worker_fail("cannot write '%s': it is not a regular file", options->out);
    if (bake_would_replace_model(options))
        worker_fail("the output would replace the model itself");
    if (access(folder, W_OK) != 0)
        worker_fail("cannot write '%s': %s", options->out, g_strerror(errno));
}

static void write_output(const char *path, const void *bytes, size_t size)
{
    /* GLib writes a temporary file and renames it. A signal must not leave that behind. */
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);

    GError *error = NULL;
    g_autofree char *target = follow_links(path);
    if (!g_file_set_contents(target, bytes, (gssize)size, &error))
        worker_fail("cannot write '%s': %s", path, error->message);
}

static void bake_job(const bake_options *options, bake_summary *summary)
{
    check_output(options);
    scene model;
    scene_init(&model);
    import_model(&model, options);
    if (!model.meshes->len)
        worker_fail("it has no faces, lines or points");

    worker_stage("decoding textures");
    images_decode(&model);
    materials_finish(&model);

    worker_stage("building meshlets");
    sides_choose(&model, options->sides);
    meshes_finish(&model);

    worker_stage("making mipmaps and laying out the file");
    mipmaps_make(&model, options->max_texture ? options->max_texture : TSR_MAX_TEXTURE_SIZE);
    size_t size;
    const void *file = g_bytes_get_data(scene_serialize(&model), &size);
    summarize(file, size, summary);

    worker_stage("writing");
    write_output(options->out, file, size);
}

static void check_job(const bake_options *options, bake_summary *summary)
{
    const char *problem;
    GString *file = file_read(options->model, &problem);
    if (!file)
        worker_fail("%s", problem);
    summarize(file->str, file->len, summary);
}

static const worker_budget budget = {.cpu_seconds = 15, .memory = 768 * MIB};

bool bake(const bake_options *options, bake_result *result)
{
    return worker_run(bake_job, options, budget, result);
}

bool bake_check(const char *path, bake_result *result)
{
    return worker_run(check_job, &(bake_options){.model = path}, budget, result);
}
