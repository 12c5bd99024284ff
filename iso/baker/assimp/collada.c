/* Checks a Collada file, and finds its coordinates. */
#include "source.h"

/* assimp refuses some lists of numbers if they start with a space, as XML editors leave them. */
static void trim_numbers(GString *text)
{
    char *out = text->str;
    for (const char *in = text->str; *in;) {
        *out++ = *in;
        size_t spaces = *in++ == '>' ? strspn(in, " \t\r\n") : 0;
        if (g_ascii_isdigit(in[spaces]) || in[spaces] == '-')
            in += spaces;
    }
    g_string_truncate(text, out - text->str);
}

void collada_prepare(source *file)
{
    trim_numbers(file->bytes);
    const char *text = file->bytes->str;
    if (!strstr(text, "<COLLADA"))
        worker_fail("it is not a Collada file");
    if (!g_strrstr(text, "</COLLADA"))
        worker_fail("it is cut short: its COLLADA element has no end");

    /* A mesh's sources come before the <vertices> element that says which holds positions. */
    g_autoptr(GRegex) input =
        g_regex_new("<input(?=[^>]*semantic=[\"']POSITION[\"'])[^>]*source=[\"']#([^\"']+[\"'])",
                    G_REGEX_RAW, 0, NULL);
    for (const char *at = text; file->coordinates && (at = strstr(at + 1, "<vertices"));) {
        const char *end = strstr(at, "</vertices");
        g_autoptr(GMatchInfo) match = NULL;
        const char *array = NULL;
        if (end && g_regex_match_full(input, at, end - at, 0, 0, &match, NULL)) {
            g_autofree char *id = g_match_info_fetch(match, 1);
            const char *element = at;
            while (element > text &&
                   !(strchr("\"'", element[-1]) && !strncmp(element, id, strlen(id))))
                element--;
            array = element > text ? strstr(element, "<float_array") : NULL;
        }
        if (array && array < at)
            source_note_list(file, strchr(array, '>') + 1 - text, SIZE_MAX);
        else
            source_keep_in_place(file);
    }
}
