/* Splits OBJ and MTL text into statements, whatever its line ends and indentation. */
#include "source.h"

static char *take_line(statements *lines, char **end)
{
    char *line = lines->text->str + lines->offset;
    *end = line + strcspn(line, "\r\n");
    lines->offset += *end - line + 1 + (**end == '\r' && (*end)[1] == '\n');
    lines->number++;
    while (*end > line && g_ascii_isspace((*end)[-1]))
        --*end;
    return line;
}

bool statements_next(statements *lines)
{
    if (lines->offset >= lines->text->len)
        return false;
    char *end;
    char *line = take_line(lines, &end);
    line += MIN(strspn(line, " \t"), (size_t)(end - line));

    /* A backslash continues a line, but in a comment it is only the end of a Windows folder. */
    while (end > line && end[-1] == '\\' && !memchr(line, '#', end - line) &&
           lines->offset < lines->text->len) {
        memset(end - 1, ' ', lines->text->str + lines->offset - (end - 1));
        take_line(lines, &end);
    }
    *end = '\0';
    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';

    lines->keyword = line;
    for (; *line && *line != ' '; line++)
        *line = g_ascii_tolower(*line);
    lines->rest = line + strspn(line, " ");
    *line = '\0';
    return true;
}
