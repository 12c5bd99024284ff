/* glutInitDisplayString: words such as `double`, `depth>=16` and `stencil~2`. */
#include <GL/freeglut.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "glut/trouble.h"
#include "glut/wishes.h"

#define SPACES " \t"
#define COMPARATORS "=!<>~"

typedef struct capability {
    const char *name;
    unsigned mode;    /* The flag that switches it on, if it can be off. */
    int value;        /* When it is on. */
    const char *bare; /* What its name alone means. */
} capability;

static const capability capabilities[] = {
    {"acc", GLUT_ACCUM, 16, ">=1"},
    {"acca", GLUT_ACCUM, 16, ">=1"},
    {"alpha", GLUT_ALPHA, 8, ">=1"},
    {"depth", GLUT_DEPTH, 24, ">=12"},
    {"double", GLUT_DOUBLE, 1, "=1"},
    {"stencil", GLUT_STENCIL, 8, ">=1"},
    {"red", 0, 8, ">=1"},
    {"green", 0, 8, ">=1"},
    {"blue", 0, 8, ">=1"},
    {"buffer", 0, 32, ">=1"},
    {"rgb", 0, 1, ">=1"},
    {"rgba", 0, 1, ">=1"},
    {"single", 0, 1, "=1"},
    {"conformant", 0, 1, "=1"},
    {"num", 0, 1, "=1"},
    {"xtruecolor", 0, 1, "=1"},
    {"slow", 0, 0, ">=0"},
    {"samples", 0, 0, "<=4"},
    {"aux", 0, 0, ">=1"},
    {"index", 0, 0, ">=1"},
    {"luminance", 0, 0, ">=1"},
    {"stereo", 0, 0, "=1"},
};

static bool satisfies(int value, const char *criterion)
{
    long wanted = strtol(criterion + strspn(criterion, COMPARATORS), NULL, 0);
    bool or_equal = criterion[1] == '=';
    switch (criterion[0]) {
    case '=':
        return value == wanted;
    case '!':
        return value != wanted;
    case '<':
        return value < wanted + or_equal;
    case '>':
        return value > wanted - or_equal;
    default:
        return value >= wanted;
    }
}

/* `<`, `<=` and `~` prefer less, and the other comparators more. */
static bool grant(const capability *which, const char *criterion)
{
    bool may_be_on = satisfies(which->value, criterion);
    bool may_be_off = which->mode && satisfies(0, criterion);
    if (may_be_on && !(may_be_off && strchr("<~", criterion[0])))
        wishes.mode |= which->mode;
    return may_be_on || may_be_off;
}

static bool grant_word(const char *word)
{
    size_t length = strcspn(word, COMPARATORS);
    for (size_t i = 0; i < sizeof capabilities / sizeof *capabilities; i++) {
        const capability *which = &capabilities[i];
        if (strlen(which->name) == length && strncmp(which->name, word, length) == 0)
            return grant(which, word[length] ? word + length : which->bare);
    }
    trouble_warn("ignoring the unknown word %s in a display string", word);
    return true;
}

void glutInitDisplayString(const char *displayMode)
{
    glutInitDisplayMode(GLUT_RGBA);
    for (const char *rest = displayMode; rest && *(rest += strspn(rest, SPACES));) {
        char word[sizeof wishes.unmet_word];
        size_t length = strcspn(rest, SPACES);
        (void)snprintf(word, sizeof word, "%.*s", (int)length, rest);
        if (!grant_word(word) && !wishes.unmet_word[0])
            memcpy(wishes.unmet_word, word, sizeof word);
        rest += length;
    }
}
