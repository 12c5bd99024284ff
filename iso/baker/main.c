/* tessera-bake: the command line. `./tessera bake` is its public face. */
#include <getopt.h>
#include <glib.h>
#include <jansson.h>
#include <tessera/texture.h>

#include "arch/host/extension.h"
#include "bake.h"
#include "printable.h"

enum {
    EXIT_DONE,
    EXIT_FAILED,
    EXIT_USAGE,
    EXIT_LACKS_LIBRARY
};

#define MANY_TEXTURE_BYTES (100 << 20)

static const char usage[] =
    "usage: tessera-bake [--up y|z] [--double-sided|--single-sided] [--max-texture PIXELS]\n"
    "                    [--json] --out FILE.tsm [--] MODEL\n"
    "       tessera-bake --check [--json] [--] FILE.tsm\n";

typedef struct command {
    bake_options options;
    bool check, json;
} command;

static G_NORETURN void misuse(const char *message)
{
    if (message)
        fprintf(stderr, "tessera-bake: %s\n", message);
    fputs(usage, stderr);
    exit(EXIT_USAGE);
}

static uint32_t texture_side(const char *text)
{
    guint64 side = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 1, TSR_MAX_TEXTURE_SIZE, &side, NULL))
        misuse("--max-texture must be a whole number from 1 to " G_STRINGIFY(TSR_MAX_TEXTURE_SIZE));
    return side;
}

static command parse(int argc, char **argv)
{
    static const struct option known[] = {
        {"up", required_argument, NULL, 'u'},
        {"double-sided", no_argument, NULL, 'd'},
        {"single-sided", no_argument, NULL, 's'},
        {"max-texture", required_argument, NULL, 't'},
        {"out", required_argument, NULL, 'o'},
        {"check", no_argument, NULL, 'c'},
        {"json", no_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    command wanted = {.options.progress = stderr};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        switch (letter) {
        case 'u':
            if (!g_str_equal(optarg, "y") && !g_str_equal(optarg, "z"))
                misuse("--up must be y or z");
            wanted.options.up = *optarg == 'y' ? BAKE_UP_Y : BAKE_UP_Z;
            break;
        case 'd':
        case 's':
            wanted.options.sides = letter == 'd' ? BAKE_DOUBLE_SIDED : BAKE_SINGLE_SIDED;
            break;
        case 't':
            wanted.options.max_texture = texture_side(optarg);
            break;
        case 'o':
            wanted.options.out = optarg;
            break;
        case 'c':
            wanted.check = true;
            break;
        case 'j':
            wanted.json = true;
            break;
        case 'h':
            fputs(usage, stdout);
            exit(EXIT_DONE);
        default:
            misuse(NULL);
        }
    }
    if (optind != argc - 1)
        misuse("name one model");
    if (wanted.check == (wanted.options.out != NULL))
        misuse("give either --out or --check");
    if (wanted.check && (wanted.options.up || wanted.options.sides || wanted.options.max_texture))
        misuse("choices for baking do not apply to --check");
    wanted.options.model = argv[optind];

    /* Naming the model itself is the worse mistake, and the bake has its own message for it. */
    if (wanted.options.out && !extension_allows(wanted.options.out, "tsm") &&
        !bake_would_replace_model(&wanted.options))
        misuse("cannot write --out in the format that its name asks for; allowed: .tsm");
    return wanted;
}

static void add_count(GString *line, uint64_t count, const char *noun, bool always)
{
    if (count || always)
        g_string_append_printf(line, "%" G_GUINT64_FORMAT " %s%s, ", count, noun,
                               count == 1 ? "" : "s");
}

static void print_summary(const char *name, const bake_summary *summary)
{
    g_autofree char *size = g_format_size_full(summary->bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autoptr(GString) counts = g_string_new(NULL);
    add_count(counts, summary->triangles, "triangle", false);
    add_count(counts, summary->lines, "line", false);
    add_count(counts, summary->points, "point", false);
    add_count(counts, summary->materials, "material", true);
    add_count(counts, summary->textures, "texture", true);
    add_count(counts, summary->animations, "animation", false);
    fprintf(stderr, "%s: %s%s baked; a VM needs %u MiB of memory\n", name, counts->str, size,
            summary->memory_mib);
    if (summary->texture_bytes > MANY_TEXTURE_BYTES && summary->texture_bytes > summary->bytes / 2)
        fprintf(stderr, "Most of that is textures: bake it with --max-texture %u for less.\n",
                summary->longest_side / 2);
}

static void print_json(const bake_result *result)
{
    const bake_summary *summary = &result->summary;
    json_t *line = json_pack("{ss sI si si sI si sb ss*}", "event", "bake", "triangles",
                             (json_int_t)summary->triangles, "materials", summary->materials,
                             "textures", summary->textures, "bytes", (json_int_t)summary->bytes,
                             "memory_mib", summary->memory_mib, "pbr", summary->suggest_pbr,
                             "warning", *result->warning ? result->warning : NULL);
    const struct {
        const char *name;
        uint64_t count;
    } if_any[] = {{"lines", summary->lines},
                  {"points", summary->points},
                  {"animations", summary->animations}};
    for (size_t i = 0; i < G_N_ELEMENTS(if_any); i++) {
        if (if_any[i].count)
            json_object_set_new(line, if_any[i].name, json_integer((json_int_t)if_any[i].count));
    }
    json_dumpf(line, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(line);
}

int main(int argc, char **argv)
{
    command wanted = parse(argc, argv);
    bake_result result;
    bool done =
        wanted.check ? bake_check(wanted.options.model, &result) : bake(&wanted.options, &result);

    g_autofree char *name = bake_printable(wanted.options.model);
    if (!done) {
        fprintf(stderr, "tessera: %s: %s\n", name, result.error);
        return result.lacks_library ? EXIT_LACKS_LIBRARY : EXIT_FAILED;
    }
    if (*result.warning)
        fprintf(stderr, "tessera: %s: warning: %s\n", name, result.warning);
    print_summary(name, &result.summary);
    if (wanted.json)
        print_json(&result);
    return EXIT_DONE;
}
