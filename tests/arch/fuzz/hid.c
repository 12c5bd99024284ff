#include "arch/x86_64/pure/hid_report.h"
#include "core/base.h"
#include "target.h"
#include "tests/arch/usb_samples.h"

void fuzz_sample(blob *out)
{
    blob_add_bytes(out, receiver_reports, sizeof receiver_reports);
    blob_add_bytes(out, pen_reports, sizeof pen_reports);
}

/* The input is a report descriptor, and each of its tails is then a report. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static input_queue queue;
    hid_layout layout;
    hid_parse_layout((byte_view){bytes, size}, &layout);
    assert(layout.field_count <= HID_MAX_FIELDS && layout.longest_report <= HID_MAX_REPORT);

    key_set held = {0};
    input_queue_init(&queue, 8192, 8192);
    for (size_t length = 0; length <= MIN(size, HID_MAX_REPORT); length += 1 + length / 4) {
        key_set keys = held;
        input_queue_move(
            &queue, hid_read_report(&layout, (byte_view){bytes + size - length, length}, &keys));
        input_queue_hold(&queue, &held, keys);
        assert(held.words[TSR_KEY_COUNT / 64] >> TSR_KEY_COUNT % 64 == 0);
    }
    for (tsr_input input; input_queue_take(&queue, &input);)
        assert(input.key < TSR_KEY_COUNT && input.x >= 0 && input.x < 8192 && input.y >= 0 &&
               input.y < 8192);
    return 0;
}
