/* Tells frame/ how much memory the merge stage needs, and readies it for a pass. */
#include "state.h"

size_t merge_stage_size(void)
{
    return sizeof(merge_stage);
}

void merge_begin_pass(merge_stage *merge, const stage_context *context)
{
    merge->context = *context;
}
