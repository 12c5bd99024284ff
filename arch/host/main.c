/*
 * A program as a process, linked with --wrap=main so that this comes before its own `main`. Its
 * arguments are the kernel's command line, plus model=FILE, out=PICTURE, numbered=on and window=on.
 * Reports go to standard output and messages to standard error.
 */
#include <string.h>

#include "arch/host/host.h"
#include "core/fail.h"
#include "core/memory.h"
#include "core/scene_options.h"

static const char *after(const char *prefix, const char *word)
{
    return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

int __wrap_main(int count, char **words)
{
    size_t capacity = 1;
    for (int i = 1; i < count; i++)
        capacity += strlen(words[i]) + 1;
    char *command_line = memory_allocate(capacity);
    text line = text_in(command_line, capacity);

    const char *model = NULL, *out = NULL;
    bool with_window = false, numbered = false;
    for (int i = 1; i < count; i++) {
        const char *word = words[i];
        if (after("model=", word)) {
            model = after("model=", word);
        } else if (after("out=", word)) {
            out = after("out=", word);
        } else if (strcmp(word, "window=on") == 0 || strcmp(word, "window=off") == 0) {
            with_window = strcmp(word, "window=on") == 0;
        } else if (strcmp(word, "numbered=on") == 0) {
            numbered = true;
        } else if (strpbrk(word, " \t\n\v\f\r")) {
            fail_set_exit(EXIT_USAGE);
            fail("bad option '%s': it must be one name=value word, without spaces", word);
        } else {
            text_add(&line, "%s ", word);
        }
    }
    if (out)
        host_set_output(out,
                        scene_options_preview(command_line).background == BACKGROUND_TRANSPARENT);
    if (model)
        host_load_model(model);
    host_init_machine(command_line, with_window, numbered && out);
    program_main(command_line);
}
