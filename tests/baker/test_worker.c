/* The worker turns every way of going wrong into a message. The importers run here sanitized. */
#include <signal.h>
#include <unistd.h>

#include "iso/baker/bake.h"
#include "iso/baker/worker.h"
#include "tests/arch/unit.h"

static const worker_budget ample = {.cpu_seconds = 600, .memory = 1ULL << 40};

static void assert_fails(worker_job *job, worker_budget budget, const char *words)
{
    bake_result result;
    assert_false(worker_run(job, &(bake_options){0}, budget, &result));
    if (!strstr(result.error, words))
        fail_msg("'%s' lacks '%s'", result.error, words);
}

#define JOB(name) \
    static void name(const bake_options *options G_GNUC_UNUSED, bake_summary *summary G_GNUC_UNUSED)

JOB(crash)
{
    raise(SIGSEGV);
}

JOB(leave_early)
{
    _exit(0);
}

JOB(spin)
{
    for (;;)
        g_get_monotonic_time();
}

JOB(hoard)
{
    enum {
        SIZE = 128 << 20
    };
    static volatile char *volatile hoarded;
    hoarded = g_malloc(SIZE);
    for (size_t i = 0; i < SIZE; i += 4096)
        hoarded[i] = 1;
    pause();
}

JOB(earn_then_work)
{
    worker_earn(1000000000);
    g_usleep(G_USEC_PER_SEC / 5);
    summary->triangles = 7;
}

JOB(work_long)
{
    worker_stage("polishing");
    g_usleep(2200000);
}

JOB(warn_often)
{
    for (int i = 0; i < 2000; i++)
        worker_warn("item\n'%d'", i / 2);
}

TEST(a_crash_becomes_a_message)
{
    assert_fails(crash, ample, "crashed (Segmentation fault)");
    assert_fails(leave_early, ample, "crashed");
}

TEST(a_hang_becomes_a_message)
{
    assert_fails(spin, (worker_budget){0.1, ample.memory}, "hung");
}

TEST(runaway_memory_becomes_a_message)
{
    assert_fails(hoard, (worker_budget){ample.cpu_seconds, 100 << 20}, "memory");
}

TEST(input_earns_time_and_memory)
{
    bake_result result;
    assert_true(
        worker_run(earn_then_work, &(bake_options){0}, (worker_budget){0.1, 100 << 20}, &result));
    assert_int_equal(result.summary.triangles, 7);
}

TEST(long_work_shows_progress)
{
    char text[256] = "";
    FILE *progress = fmemopen(text, sizeof text, "w");
    bake_result result;
    assert_true(worker_run(work_long, &(bake_options){.progress = progress}, ample, &result));
    fclose(progress);
    assert_true(g_str_has_prefix(text, "baking: polishing ("));
}

TEST(warnings_make_one_bounded_line)
{
    bake_result result;
    assert_true(worker_run(warn_often, &(bake_options){0}, ample, &result));
    assert_true(g_str_has_prefix(result.warning, "item '0'; item '1'; item '2'"));
    assert_true(g_str_has_suffix(result.warning, "'; and more"));
}

static const char *const samples[][2] = {
    {"a.obj", "mtllib a\nv 9e6 0 0\nv 9e6 1 0\nv 9e6 \\\n0 1\nvt 0\nusemtl b\nf 1/1 2/1 -1/1\n"},
    {"a.stl", "solid\nfacet normal 0 0 0\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendsolid"},
    {"a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
              "element face 1\nproperty list uchar int vertex_index\nproperty uchar red\n"
              "end_header\n0 0\n1 0\n0 1\n3 0 1 2 9"},
    {"a.gltf",
     "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"data:;base64,AAAAAQAAAAEA\"}],"
     "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],\"accessors\":[{\"bufferView\":0,"
     "\"count\":3,\"type\":\"VEC3\",\"componentType\":5121}],"
     "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}]}"},
};

/* A sanitizer's report ends the worker, and so reads as a crash. */
TEST(a_model_cut_anywhere_is_baked_or_refused_without_a_crash)
{
    g_autofree char *folder = g_dir_make_tmp("tessera-XXXXXX", NULL);
    g_autofree char *out = g_build_filename(folder, "out.tsm", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *path = g_build_filename(folder, samples[i][0], NULL);
        gssize whole = (gssize)strlen(samples[i][1]);
        for (gssize size = whole; size >= 0; size -= 1 + whole / 50) {
            assert_true(g_file_set_contents_full(path, samples[i][1], size, 0, 0600, NULL));
            bake_result result;
            bool baked = bake(&(bake_options){.model = path, .out = out}, &result);
            /* An OBJ file that ends before its face does is a sound file of points or a line. */
            bool has_face = size == whole || !g_str_has_suffix(path, ".obj");
            uint64_t strokes = has_face ? 0 : result.summary.points + result.summary.lines;
            if (baked ? result.summary.triangles != (strokes == 0) || strokes > 3
                      : size == whole || strstr(result.error, "crashed"))
                fail_msg("%s, %zd bytes: %s", samples[i][0], size, result.error);
            unlink(path);
            unlink(out);
        }
    }
    rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_becomes_a_message),
        cmocka_unit_test(a_hang_becomes_a_message),
        cmocka_unit_test(runaway_memory_becomes_a_message),
        cmocka_unit_test(input_earns_time_and_memory),
        cmocka_unit_test(long_work_shows_progress),
        cmocka_unit_test(warnings_make_one_bounded_line),
        cmocka_unit_test(a_model_cut_anywhere_is_baked_or_refused_without_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
