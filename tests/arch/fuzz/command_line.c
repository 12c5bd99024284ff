#include "core/scene_options.h"
#include "target.h"

#include <stdlib.h>

void fuzz_sample(blob *out)
{
    static const char line[] =
        "size=640x480 cpus=3 simd=sse2 frames=10 exit=reboot hud=off tile=32 "
        "bin-memory=64K msaa=4 eye=-1.5,2e1,3 fov=45 near=0.1 far=100 "
        "\"name=a%20b \\\"c\\\"\"";
    blob_add_bytes(out, line, sizeof line - 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *line = calloc(size + 1, 1), name[16] = "", message[200];
    memcpy(line, bytes, size);
    const option extra[] = {
        {.name = "name", .kind = OPTION_TEXT, .value = name, .max = sizeof name}, {0}};
    scene_options options = scene_options_default(true);
    text error = text_in(message, sizeof message);
    bool good = scene_options_parse(&options, extra, line, &error);
    free(line);

    assert(good == (error.length == 0));
    assert(text_length(message) == error.length && text_length(name) < sizeof name);
    for (int i = 0; i < 2; i++)
        assert(options.size[i] >= 1 && options.size[i] <= TSR_MAX_SIZE);
    for (int i = 0; i < 3; i++)
        assert(!__builtin_isinf(options.eye[i]) && !__builtin_isinf(options.target[i]));
    assert(options.exit <= EXIT_REBOOT && (options.msaa == 1 || options.msaa == 4));
    return 0;
}
