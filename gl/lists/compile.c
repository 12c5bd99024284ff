/*
 * Most commands are kept as calls. Vertices are staged, as in immediate mode, and become meshes.
 *
 * That needs each attribute to be either known at every vertex, or left alone and so taken from the
 * current ones when the list is called. It also needs glBegin and glEnd with only vertices between
 * them. A run that turns out otherwise is spelt out as calls.
 */
#include "compile.h"

#include "../execute/geometry.h"
#include "../meshes/pack.h"
#include "weld.h"

typedef struct tgl_compiler {
    tgl_command *first, **end;
    tgl_staging staging;
    bool is_spelling_out; /* Until the next glEnd. */
    uint32_t known;       /* A bit for each attribute that the list has set... */
    uint32_t unsaid;      /* ...and for each whose value no command sets yet. */
    float4 current[ATTRIBUTES];
    tgl_welder welder;
    tgl_staged staged;
} tgl_compiler;

static bool executes(void)
{
    return gl->list_mode == GL_COMPILE_AND_EXECUTE;
}

static tgl_command *append(tgl_call call, const void *data, size_t size)
{
    tgl_command *command = tgl_make_command(call, data, size);
    if (command) {
        *gl->compiler->end = command;
        gl->compiler->end = &command->next;
    }
    return command;
}

static void give(GLuint attribute, GLfloat x, GLfloat y, GLfloat z, GLfloat w)
{
    if (attribute == POSITION)
        add_vertex((float4){x, y, z, w});
    else
        set_attribute(attribute, (float4){x, y, z, w});
}

static void append_attribute(uint32_t attribute, float4 value)
{
    append(CALL(give, attribute, value[0], value[1], value[2], value[3]), NULL, 0);
}

static void say_attributes(tgl_compiler *compiler)
{
    FOR_EACH_BIT(attribute, compiler->unsaid)
        append_attribute(attribute, compiler->current[attribute]);
    compiler->unsaid = 0;
}

/* ---- Meshes ---- */

static void *take_mesh_memory(size_t size)
{
    tgl_shared *header = tgl_allocate(sizeof *header + size);
    if (!header)
        return NULL;
    *header = (tgl_shared){.size = size};
    return header + 1;
}

static void append_mesh(tgl_mesh *mesh)
{
    tgl_command *command = append((tgl_call){0}, NULL, 0);
    if (command)
        command->mesh = (tgl_shared *)mesh - 1;
    else
        tgl_release((tgl_shared *)mesh - 1);
}

static const tgl_destination open_list = {NULL, take_mesh_memory, append_mesh};

/* The attributes' last values can come first: those that had any other are in the mesh. */
static void store_staged(tgl_staging *staging)
{
    tgl_compiler *compiler = gl->compiler;
    say_attributes(compiler);
    tgl_source source;
    tgl_describe_staging(staging, UINT32_MAX, &source);
    tgl_weld(&compiler->welder, staging);
    source.indices = compiler->welder.indices;
    source.index_type = GL_UNSIGNED_SHORT;
    tgl_pack(&source, &open_list);
}

static void spell_out_run(tgl_compiler *compiler)
{
    tgl_staging *staging = &compiler->staging;
    const tgl_run run = compiler->staged.runs[--staging->run_count];
    const uint32_t end = staging->count, varying = staging->varying;
    staging->count = run.first;
    staging->limit = 0;
    tgl_drain(staging, store_staged);
    say_attributes(compiler);

    append(CALL(tgl_begin, run.mode, run.resumes), NULL, 0);
    for (uint32_t i = run.first; i < end; i++) {
        FOR_EACH_BIT(attribute, varying)
            append_attribute(attribute, compiler->staged.values[attribute][i]);
        append_attribute(POSITION, compiler->staged.values[POSITION][i]);
    }
    compiler->unsaid = varying;
    compiler->is_spelling_out = true;
}

/* Makes commands of all that has come so far, so that a call can follow it. */
static void catch_up(tgl_compiler *compiler)
{
    if (is_in_run(&compiler->staging))
        spell_out_run(compiler);
    tgl_drain(&compiler->staging, store_staged);
    say_attributes(compiler);
}

/* ---- What the program gives ---- */

bool tgl_open_list(void)
{
    tgl_compiler *compiler = gl->compiler = tgl_allocate(sizeof *compiler);
    if (!compiler)
        return false;
    zero_bytes(compiler, offsetof(tgl_compiler, welder));
    compiler->end = &compiler->first;
    compiler->staging.staged = &compiler->staged;
    return gl->is_recording = true;
}

tgl_command *tgl_close_list(void)
{
    catch_up(gl->compiler);
    tgl_command *first = gl->compiler->first;
    tgl_release(gl->compiler);
    gl->compiler = NULL;
    gl->is_recording = false;
    return first;
}

bool tgl_record(tgl_call call, const void *data, size_t size)
{
    catch_up(gl->compiler);
    const tgl_command *command = append(call, data, size);
    if (executes())
        tgl_run_commands(command);
    return true;
}

void tgl_forget_attributes(void)
{
    gl->compiler->known = 0;
}

void tgl_record_begin(GLenum mode)
{
    tgl_compiler *compiler = gl->compiler;
    if (mode > GL_POLYGON || is_in_run(&compiler->staging) || compiler->is_spelling_out) {
        tgl_record(CALL(tgl_begin, mode, false), NULL, 0);
        return;
    }
    tgl_begin_run(&compiler->staging, mode, store_staged);
    if (executes())
        tgl_begin(mode, false);
}

void tgl_record_end(void)
{
    tgl_compiler *compiler = gl->compiler;
    compiler->is_spelling_out = false;
    if (!is_in_run(&compiler->staging)) {
        tgl_record(CALL(tgl_end), NULL, 0);
        return;
    }
    tgl_end_run(&compiler->staging);
    if (executes())
        tgl_end();
}

static void record_vertex(tgl_compiler *compiler, float4 position)
{
    tgl_staging *staging = &compiler->staging;
    if (!is_in_run(staging)) {
        catch_up(compiler);
        append_attribute(POSITION, position);
        return;
    }
    if (staging->count == staging->limit)
        tgl_split_run(staging, store_staged);
    stage_vertex(staging, compiler->current, position);
}

/* The vertices so far leave this attribute to the list's caller, so no later one can join them. */
static void part_from_staged(tgl_compiler *compiler)
{
    tgl_staging *staging = &compiler->staging;
    const tgl_run last = compiler->staged.runs[staging->run_count - 1];
    if (!is_in_run(staging) || last.first < staging->count) {
        catch_up(compiler);
        return;
    }
    tgl_end_run(staging);
    tgl_drain(staging, store_staged);
    tgl_begin_run(staging, last.mode, store_staged);
    compiler->staged.runs[0].resumes = last.resumes;
}

static void record_value(tgl_compiler *compiler, uint32_t attribute, float4 value)
{
    tgl_staging *staging = &compiler->staging;
    const uint32_t bit = 1U << attribute;
    if (staging->count && !(compiler->known & bit))
        part_from_staged(compiler);
    else if (staging->count && !(staging->varying & bit) &&
             !same4(value, compiler->current[attribute]))
        tgl_start_varying(staging, attribute, compiler->current[attribute]);
    compiler->current[attribute] = value;
    compiler->known |= bit;
    compiler->unsaid |= bit;
}

void tgl_record_attribute(uint32_t attribute, float4 value)
{
    if (attribute == POSITION)
        record_vertex(gl->compiler, value);
    else
        record_value(gl->compiler, attribute, value);
    if (executes())
        give(attribute, value[0], value[1], value[2], value[3]);
}

void tgl_record_source(tgl_source *source)
{
    catch_up(gl->compiler);
    tgl_pack(source, &open_list);
    if (executes())
        tgl_draw_source(source);
}
