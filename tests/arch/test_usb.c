#include "arch/x86_64/pure/hid_report.h"
#include "arch/x86_64/pure/xhci_contexts.h"
#include "arch/x86_64/pure/xhci_rings.h"
#include "unit.h"
#include "usb_samples.h"

/* ---- Descriptors ---- */

TEST(a_devices_packet_size_is_known_from_eight_bytes)
{
    uint8_t device[] = {18, 1, 0, 2, 0, 0, 0, 32, 0x34, 0x12, 0x78, 0x56, 0, 1, 1, 2, 0, 1};
    usb_identity identity;
    assert_true(usb_parse_device((byte_view){device, 8}, &identity));
    assert_int_equal(identity.control_packet, 32);
    assert_true(usb_parse_device(VIEW(device), &identity));
    assert_true(identity.vendor == 0x1234 && identity.product == 0x5678);
    assert_false(usb_parse_device((byte_view){device, 7}, &identity));
    device[7] = 0;
    assert_false(usb_parse_device(VIEW(device), &identity));
}

TEST(a_composite_device_gives_each_interface_that_can_be_used)
{
    usb_configuration found;
    assert_true(usb_parse_configuration((byte_view){receiver_configuration, 9}, &found));
    assert_int_equal(found.total_size, sizeof receiver_configuration);
    assert_true(usb_parse_configuration(VIEW(receiver_configuration), &found));
    assert_true(found.value == 1 && found.interface_count == 2);

    const usb_interface *first = &found.interfaces[0], *second = &found.interfaces[1];
    assert_true(first->boot == BOOT_KEYBOARD && first->report_descriptor_size == 59);
    assert_true(first->endpoint.number == 1 && first->endpoint.packet == 8);
    assert_true(second->number == 1 && !second->boot && second->report_descriptor_size == 300);
    assert_true(second->endpoint.number == 2 && second->endpoint.packet == 20);
    assert_true(second->endpoint.interval == 2 && second->endpoint.extra_bursts == 1);
}

TEST(a_descriptor_of_no_length_ends_the_list)
{
    uint8_t damaged[sizeof receiver_configuration];
    memcpy(damaged, receiver_configuration, sizeof damaged);
    damaged[34] = 0;
    usb_configuration found;
    assert_true(usb_parse_configuration(VIEW(damaged), &found));
    assert_int_equal(found.interface_count, 1);
}

TEST(a_hub_has_the_ports_that_a_route_can_name)
{
    uint8_t hub[] = {9, 0x29, 20, 0x49, 0, 50, 100, 0, 0xff};
    usb_hub_traits traits;
    assert_true(usb_parse_hub(VIEW(hub), &traits));
    assert_true(traits.port_count == 15 && traits.think_time == 2 && traits.power_up_ms == 100);
    hub[2] = 0;
    assert_false(usb_parse_hub(VIEW(hub), &traits));
}

/* ---- Reports ---- */

static hid_layout layout;
static key_set held;

#define REPORT(...) hid_read_report(&layout, VIEW(((const uint8_t[]){__VA_ARGS__})), &held)

static void assert_held(const int *keys)
{
    key_set expected = {0};
    while (*keys)
        key_set_put(&expected, *keys++, true);
    assert_memory_equal(&held, &expected, sizeof held);
}

static void start(byte_view descriptor)
{
    held = (key_set){0};
    assert_true(hid_parse_layout(descriptor, &layout));
}

TEST(a_receivers_keyboard_and_mouse_do_not_disturb_each_other)
{
    start(VIEW(receiver_reports));
    assert_true(layout.keyboard && layout.pointer && layout.longest_report == 16);
    REPORT(1, 0x20, 0x1a, 0x52, 0x45, 0, 0, 0);
    assert_held((int[]){TSR_KEY_SHIFT, 'w', TSR_KEY_UP, TSR_KEY_F12, 0});

    pointer_motion motion = REPORT(2, 0x0a, 0xff, 0xfe, 0x3f, 0x12, 0xff);
    assert_true(!motion.absolute && motion.x == -2 && motion.y == 0x123 && motion.wheel == -1);
    assert_held((int[]){TSR_KEY_SHIFT, 'w', TSR_KEY_UP, TSR_KEY_F12, TSR_BUTTON_RIGHT, 0});
    REPORT(1, 0, 0x38, 0, 0, 0, 0, 0);
    assert_held((int[]){'/', TSR_BUTTON_RIGHT, 0});
}

TEST(a_game_pad_moves_no_pointer)
{
    start(VIEW(receiver_reports));
    pointer_motion motion = REPORT(3, 200, 200);
    assert_true(!motion.absolute && motion.x == 0 && motion.y == 0);
}

TEST(a_bit_for_each_key_holds_any_number_down)
{
    start(VIEW(receiver_reports));
    REPORT(4, 0xf0, 0x0f, 0, 0, 0, 0x02, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    assert_held((int[]){'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', TSR_KEY_ESCAPE, 0});
}

TEST(too_many_keys_or_a_cut_report_release_nothing)
{
    start(VIEW(receiver_reports));
    REPORT(1, 0, 4, 0, 0, 0, 0, 0);
    REPORT(1, 0, 1, 1, 1, 1, 1, 1);
    REPORT(1);
    assert_held((int[]){'a', 0});
}

TEST(a_pen_gives_a_place_within_its_range)
{
    start(VIEW(pen_reports));
    pointer_motion motion = REPORT(1, 100, 0, 0x34, 0x08);
    assert_true(motion.absolute && motion.x == 0 && motion.y == TABLET_RANGE / 2);
    assert_held((int[]){TSR_BUTTON_LEFT, 0});
    assert_in_range(REPORT(0, 0xff, 0xff, 0, 0).x, TABLET_RANGE - 20, TABLET_RANGE - 1);
}

TEST(the_boot_protocols_need_no_descriptor)
{
    held = (key_set){0};
    layout = hid_boot_layout(BOOT_KEYBOARD);
    REPORT(0x01, 0xff, 0x27, 0, 0, 0, 0, 0x2c);
    assert_held((int[]){TSR_KEY_CONTROL, '0', ' ', 0});
    layout = hid_boot_layout(BOOT_MOUSE);
    pointer_motion motion = REPORT(0xfc, 5, 0xfb, 0x7f);
    assert_true(motion.x == 5 && motion.y == -5 && motion.wheel == 0);
    assert_held((int[]){TSR_KEY_CONTROL, '0', ' ', TSR_BUTTON_MIDDLE, 0});
}

/* ---- What the controller is told ---- */

/* A controller that stops just short of a link, as a real one may. Returns 0 if nothing is its. */
static uint64_t consume(const xhci_ring_memory *memory, uint32_t *at, bool *cycle)
{
    for (;;) {
        uint32_t control = memory->trbs[*at].control;
        if ((control & TRB_CYCLE) != *cycle)
            return 0;
        if (TRB_TYPE_OF(memory->trbs[*at]) != TRB_LINK)
            return memory->trbs[(*at)++].parameter;
        assert_int_equal(memory->trbs[*at].parameter, (uintptr_t)memory->trbs);
        *cycle ^= (control & TRB_TOGGLE_CYCLE) != 0;
        *at = 0;
    }
}

TEST(a_ring_that_is_kept_full_hands_over_everything_once_lap_after_lap)
{
    for (uint64_t ahead = 1; ahead <= XHCI_RING_CAPACITY; ahead++) {
        xhci_ring_memory memory;
        xhci_ring ring = xhci_ring_in(&memory);
        uint32_t at = 0;
        bool cycle = true;
        uint64_t pushed = 0;
        for (uint64_t taken = 0; taken < 100; taken++) {
            while (pushed < taken + ahead)
                xhci_ring_push(&ring, (xhci_trb){++pushed, .control = TRB_TYPE(TRB_NORMAL)});
            assert_int_equal(consume(&memory, &at, &cycle), taken + 1);
        }
        while (consume(&memory, &at, &cycle))
            pushed--;
        assert_int_equal(pushed, 100);
        assert_int_equal(xhci_ring_position(&ring), (uintptr_t)&memory.trbs[at] | cycle);
    }
}

TEST(an_event_of_the_last_lap_is_not_taken_again)
{
    static xhci_trb trbs[XHCI_EVENT_TRBS];
    xhci_ring ring = {trbs, .cycle = true};
    xhci_trb event;
    for (uint32_t i = 0; i < 3 * XHCI_EVENT_TRBS; i++) {
        assert_false(xhci_ring_pop_event(&ring, &event));
        trbs[i % XHCI_EVENT_TRBS] = (xhci_trb){i, .control = !(i / XHCI_EVENT_TRBS % 2)};
        assert_true(xhci_ring_pop_event(&ring, &event));
        assert_int_equal(event.parameter, i);
    }
}

TEST(a_slow_device_names_the_fast_hub_that_translates_for_it)
{
    usb_route fast_hub = {SPEED_HIGH, .root_port = 3};
    usb_route slow_hub = usb_route_through(fast_hub, 7, 4, SPEED_FULL);
    xhci_slot slot = {usb_route_through(slow_hub, 8, 2, SPEED_LOW), .last_endpoint = 3};
    assert_int_equal(usb_route_through(fast_hub, 7, 4, SPEED_HIGH).translator_slot, 0);

    for (uint32_t size = 32; size <= 64; size *= 2) {
        static xhci_input_context input;
        xhci_describe(&input, size, &slot, (usb_endpoint){1, 10, .packet = 8}, 0x12345001);
        const uint32_t slot_words[] = {0x18200024, 0x00030000, 0x00000407, 0};
        const uint32_t endpoint_words[] = {0x00060000, 0x0008003e, 0x12345001, 0, 0x00080008};
        assert_int_equal(input.words[1], 0x9);
        assert_memory_equal(&input.words[size / 4], slot_words, sizeof slot_words);
        assert_memory_equal(&input.words[4 * size / 4], endpoint_words, sizeof endpoint_words);
    }
}

TEST(a_fast_hub_says_so_and_counts_its_interval_in_powers)
{
    static xhci_input_context input;
    xhci_slot slot = {{SPEED_HIGH, .root_port = 1}, 3, {.port_count = 4, .think_time = 3}};
    xhci_describe(&input, 32, &slot, (usb_endpoint){1, 12, .packet = 1}, 1);
    const uint32_t slot_words[] = {0x1c300000, 0x04010000, 0x00030000};
    assert_memory_equal(&input.words[8], slot_words, sizeof slot_words);
    assert_int_equal(input.words[32], 11 << 16);

    xhci_describe(&input, 32, &slot, (usb_endpoint){.packet = 64}, 1);
    assert_int_equal(input.words[1], 0x3);
    assert_int_equal(input.words[17], 0x00400026);
}

TEST(usages_may_mix_pages_or_come_before_theirs)
{
    /* clang-format off */
    static const uint8_t mouse[] = {
        0x05, 0x01, 0x09, 0x02, 0xa1, 0x01, 0x15, 0x81, 0x25, 0x7f, 0x75, 8, 0x95, 3,
        0x09, 0x30, 0x09, 0x31, 0x05, 0x0c, 0x0a, 0x38, 0x02, 0x81, 0x06,
        0x19, 1, 0x29, 3, 0x05, 0x09, 0x15, 0, 0x25, 1, 0x75, 1, 0x81, 0x02,
        0xc0,
    };
    /* clang-format on */
    start(VIEW(mouse));
    pointer_motion motion = REPORT(1, 2, 3, 2);
    assert_true(motion.x == 1 && motion.y == 2 && motion.wheel == 0);
    assert_held((int[]){TSR_BUTTON_RIGHT, 0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_devices_packet_size_is_known_from_eight_bytes),
        cmocka_unit_test(a_composite_device_gives_each_interface_that_can_be_used),
        cmocka_unit_test(a_descriptor_of_no_length_ends_the_list),
        cmocka_unit_test(a_hub_has_the_ports_that_a_route_can_name),
        cmocka_unit_test(a_receivers_keyboard_and_mouse_do_not_disturb_each_other),
        cmocka_unit_test(a_game_pad_moves_no_pointer),
        cmocka_unit_test(a_bit_for_each_key_holds_any_number_down),
        cmocka_unit_test(too_many_keys_or_a_cut_report_release_nothing),
        cmocka_unit_test(a_pen_gives_a_place_within_its_range),
        cmocka_unit_test(the_boot_protocols_need_no_descriptor),
        cmocka_unit_test(a_ring_that_is_kept_full_hands_over_everything_once_lap_after_lap),
        cmocka_unit_test(an_event_of_the_last_lap_is_not_taken_again),
        cmocka_unit_test(a_slow_device_names_the_fast_hub_that_translates_for_it),
        cmocka_unit_test(a_fast_hub_says_so_and_counts_its_interval_in_powers),
        cmocka_unit_test(usages_may_mix_pages_or_come_before_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
