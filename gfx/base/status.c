/* The sentence that goes with each status. */
#include <tessera/status.h>

static const char *const texts[] = {
    [TSR_OK] = "no error",
    [TSR_ERROR_NULL_ARGUMENT] = "a required pointer is NULL",
    [TSR_ERROR_MEMORY_TOO_SMALL] = "the memory supplied is too small",
    [TSR_ERROR_BAD_LIMITS] = "the renderer's limits are out of range",
    [TSR_ERROR_BAD_SETTINGS] = "a setting is unknown or beyond the renderer's limits",
    [TSR_ERROR_SIMD_UNSUPPORTED] = "the CPU lacks that instruction set, or it is not enabled",
    [TSR_ERROR_RENDERER_BUSY] = "the renderer is already drawing a frame",
    [TSR_ERROR_NO_TARGET] = "a pass has no target, or loads one that it lacks",
    [TSR_ERROR_BAD_SURFACE] = "a surface has an impossible size, pitch or format",
    [TSR_ERROR_TARGET_TOO_LARGE] = "a target is larger than the renderer's limits",
    [TSR_ERROR_TARGET_MISMATCH] = "a pass's targets differ in size",
    [TSR_ERROR_BAD_VIEWPORT] = "a viewport has a negative size",
    [TSR_ERROR_BAD_SAMPLE_COUNT] = "a pass must have 1 or 4 samples",
    [TSR_ERROR_TOO_MANY_DRAWS] = "a pass has more draws than the renderer's limit",
    [TSR_ERROR_TOO_MUCH_GEOMETRY] = "a pass has more than 16 million meshlets",
    [TSR_ERROR_BAD_MESH] = "a mesh has no positions, or arrays that do not fit its primitive",
    [TSR_ERROR_BAD_MATERIAL] = "a material has an unknown alpha mode or an unusable shader",
    [TSR_ERROR_BAD_TEXTURE] = "a texture has no aligned texels, or a bad size, filter or wrap",
    [TSR_ERROR_NOT_A_MODEL] = "this is not a baked .tsm model",
    [TSR_ERROR_MODEL_TOO_NEW] = "the model was baked by a newer Tessera",
    [TSR_ERROR_MODEL_TRUNCATED] = "the model is damaged: it is cut short",
    [TSR_ERROR_MODEL_CHECKSUM] = "the model is damaged: its checksum is wrong",
    [TSR_ERROR_MODEL_DAMAGED] = "the model is damaged: an offset, count or index is out of range",
    [TSR_ERROR_MODEL_MISALIGNED] = "the model is not 8-byte aligned in memory",
    [TSR_ERROR_SHADER_VERSION] = "a shader was compiled against other headers: compile it again",
    [TSR_ERROR_BAD_PIPELINE] = "a pipeline has a value that is out of range",
};

const char *tsr_status_text(tsr_status status)
{
    return (unsigned)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
