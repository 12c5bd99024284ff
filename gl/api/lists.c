/* Display lists. */
#include "api.h"

GLuint glGenLists(GLsizei range)
{
    return is_ready() && valid_value(range >= 0) ? tgl_add_unused(&gl->lists, (uint32_t)range) : 0;
}

void glDeleteLists(GLuint list, GLsizei range)
{
    if (is_ready() && valid_value(range >= 0))
        tgl_delete_range(&gl->lists, list, (uint32_t)range);
}

GLboolean glIsList(GLuint list)
{
    return is_ready() && tgl_find(&gl->lists, list);
}

void glNewList(GLuint list, GLenum mode)
{
    if (!is_ready() || !valid_value(list != 0) ||
        !valid_enum(mode == GL_COMPILE || mode == GL_COMPILE_AND_EXECUTE) ||
        !valid_operation(!gl->list_name) || !tgl_open_list())
        return;
    gl->list_name = list;
    gl->list_mode = mode;
}

void glEndList(void)
{
    if (!is_ready() || !valid_operation(gl->list_name))
        return;
    tgl_command *commands = tgl_close_list();
    tgl_list *list = tgl_find_or_add(&gl->lists, gl->list_name);
    tgl_delete_commands(list ? list->commands : commands);
    if (list)
        list->commands = commands;
    gl->list_name = gl->list_mode = 0;
}

void glCallList(GLuint list)
{
    const tgl_list *found = tgl_find(&gl->lists, list);
    if (RECORDED(glCallList, list))
        tgl_forget_attributes();
    else if (found)
        tgl_run_commands(found->commands);
}

static size_t size_of_name(GLenum type)
{
    return type >= GL_2_BYTES && type <= GL_4_BYTES ? type - GL_2_BYTES + 2
           : type == GL_DOUBLE                      ? 0
                                                    : size_of_type(type);
}

static GLuint name_at(GLenum type, const uint8_t *names, size_t index)
{
    if (type < GL_FLOAT)
        return (GLuint)(int64_t)load_number(type, names, index);
    if (type == GL_FLOAT)
        return (GLuint)round_to_int(tsr_floor((float)load_number(type, names, index)));
    GLuint name = 0;
    for (size_t i = 0; i < size_of_name(type); i++)
        name = name << 8 | names[index * size_of_name(type) + i];
    return name;
}

void glCallLists(GLsizei n, GLenum type, const GLvoid *lists)
{
    if (RECORDED_WITH(lists, (size_t)MAX(n, 0) * size_of_name(type), glCallLists, n, type)) {
        tgl_forget_attributes();
        return;
    }
    if (!valid_value(n >= 0) || !valid_enum(size_of_name(type)))
        return;
    const GLuint base = gl->state.list_base;
    for (size_t i = 0; lists && i < (size_t)n; i++)
        glCallList(base + name_at(type, lists, i));
}

void glListBase(GLuint base)
{
    if (!RECORDED(glListBase, base) && is_ready())
        gl->state.list_base = base;
}
