/* The .tsm validator. */
#ifndef GFX_ASSETS_MODEL_CHECK_H
#define GFX_ASSETS_MODEL_CHECK_H

#include "model_file.h"

/* Checks the header and the section table, and the checksum too if asked. */
tsr_status tsr_model_find_sections(model_file *file, const void *bytes, size_t size, bool checksum);

/* Whether every offset, count and index in the records may be used. */
bool tsr_model_records_valid(const model_file *file);

#endif
