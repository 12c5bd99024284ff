/* What a call can report. Each misuse has a code of its own. */
#ifndef TESSERA_STATUS_H
#define TESSERA_STATUS_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tsr_status {
    TSR_OK,
    TSR_ERROR_NULL_ARGUMENT,
    TSR_ERROR_MEMORY_TOO_SMALL,
    TSR_ERROR_BAD_LIMITS,
    TSR_ERROR_BAD_SETTINGS,
    TSR_ERROR_SIMD_UNSUPPORTED,
    TSR_ERROR_RENDERER_BUSY,
    TSR_ERROR_NO_TARGET,
    TSR_ERROR_BAD_SURFACE,
    TSR_ERROR_TARGET_TOO_LARGE,
    TSR_ERROR_TARGET_MISMATCH,
    TSR_ERROR_BAD_VIEWPORT,
    TSR_ERROR_BAD_SAMPLE_COUNT,
    TSR_ERROR_TOO_MANY_DRAWS,
    TSR_ERROR_TOO_MUCH_GEOMETRY,
    TSR_ERROR_BAD_MESH,
    TSR_ERROR_BAD_MATERIAL,
    TSR_ERROR_BAD_TEXTURE,
    TSR_ERROR_NOT_A_MODEL,
    TSR_ERROR_MODEL_TOO_NEW,
    TSR_ERROR_MODEL_TRUNCATED,
    TSR_ERROR_MODEL_CHECKSUM,
    TSR_ERROR_MODEL_DAMAGED,
    TSR_ERROR_MODEL_MISALIGNED,
    TSR_ERROR_SHADER_VERSION,
    TSR_ERROR_BAD_PIPELINE,
} tsr_status;

/* A short lower-case sentence that says what went wrong. Never NULL. */
const char *tsr_status_text(tsr_status status);

#ifdef __cplusplus
}
#endif

#endif
