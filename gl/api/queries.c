/* Occlusion queries. A result is flushed for only if some of its draws are still in the batch. */
#include "../batch/batch.h"
#include "names.h"

static void wait_for(const tgl_query *query)
{
    if (query->waiting_draws)
        tgl_flush();
}

void glGenQueries(GLsizei n, GLuint *ids)
{
    generate_names(&gl->queries, n, ids);
}

static void unbind(GLuint name)
{
    const tgl_query *query = tgl_find(&gl->queries, name);
    if (query)
        wait_for(query);
    if (query == gl->query)
        gl->query = NULL;
}

void glDeleteQueries(GLsizei n, const GLuint *ids)
{
    delete_names(&gl->queries, n, ids, unbind);
}

GLboolean glIsQuery(GLuint id)
{
    const tgl_query *query = tgl_find(&gl->queries, id);
    return is_ready() && query && query->was_begun;
}

void glBeginQuery(GLenum target, GLuint id)
{
    if (RECORDED(glBeginQuery, target, id) || !valid_enum(target == GL_SAMPLES_PASSED) ||
        !valid_operation(id && !gl->query) || !acting())
        return;
    tgl_query *query = tgl_find_or_add(&gl->queries, id);
    if (!query)
        return;
    wait_for(query);
    query->was_begun = true;
    query->samples = 0;
    gl->query = query;
}

void glEndQuery(GLenum target)
{
    if (!RECORDED(glEndQuery, target) && valid_enum(target == GL_SAMPLES_PASSED) &&
        valid_operation(gl->query != NULL) && acting())
        gl->query = NULL;
}

void glGetQueryiv(GLenum target, GLenum pname, GLint *params)
{
    if (is_ready() && valid_enum(target == GL_SAMPLES_PASSED &&
                                 IS_AMONG(pname, GL_CURRENT_QUERY, GL_QUERY_COUNTER_BITS)))
        *params = pname == GL_QUERY_COUNTER_BITS ? 32
                  : gl->query                    ? (GLint)gl->query->object.name
                                                 : 0;
}

/* Nothing is drawn behind the program's back, so asking if a result is there has to bring it. */
static bool find_result(GLuint id, GLenum name, uint64_t *result)
{
    const tgl_query *query = tgl_find(&gl->queries, id);
    if (!is_ready() || !valid_operation(query && query->was_begun && query != gl->query) ||
        !valid_enum(name == GL_QUERY_RESULT || name == GL_QUERY_RESULT_AVAILABLE))
        return false;
    wait_for(query);
    *result = name == GL_QUERY_RESULT ? query->samples : GL_TRUE;
    return true;
}

void glGetQueryObjectuiv(GLuint id, GLenum pname, GLuint *params)
{
    uint64_t result;
    if (find_result(id, pname, &result))
        *params = (GLuint)MIN(result, UINT32_MAX);
}

void glGetQueryObjectiv(GLuint id, GLenum pname, GLint *params)
{
    uint64_t result;
    if (find_result(id, pname, &result))
        *params = (GLint)MIN(result, INT32_MAX);
}

ALIAS(glBeginQuery, ARB);
ALIAS(glDeleteQueries, ARB);
ALIAS(glEndQuery, ARB);
ALIAS(glGenQueries, ARB);
ALIAS(glGetQueryObjectiv, ARB);
ALIAS(glGetQueryObjectuiv, ARB);
ALIAS(glGetQueryiv, ARB);
ALIAS(glIsQuery, ARB);
