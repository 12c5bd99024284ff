/* Tells frame/ how much memory the ordering stage needs, and readies it for a pass. */
#include "state.h"

size_t order_stage_size(void)
{
    return sizeof(order_stage);
}

void order_begin_pass(order_stage *order, const stage_context *context)
{
    order->context = *context;
}
