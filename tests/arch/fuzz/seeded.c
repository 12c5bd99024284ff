/*
 * Runs a fuzz target on every truncation of its sample and on a fixed series of mutations. Given a
 * file name, it writes the sample there instead, to start libFuzzer's corpus.
 */
#include "target.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 20000
};

static void mutate(uint8_t *bytes, size_t size)
{
    assert(size > 0);
    static const uint8_t edges[] = {0, 1, 7, 8, 0x7f, 0x80, 0xff, ' ', '"', '=', '%', '9'};
    size_t at = random() % size, from = random() % size;
    size_t room = size - (at > from ? at : from), run = 1 + random() % (room < 8 ? room : 8);
    switch (random() % 4) {
    case 0:
        bytes[at] ^= 1 << random() % 8;
        break;
    case 1:
        bytes[at] = random();
        break;
    case 2:
        memset(bytes + at, edges[random() % sizeof edges], run);
        break;
    default:
        memmove(bytes + at, bytes + from, run);
    }
}

int main(int argc, char **argv)
{
    static blob sample, input;
    fuzz_sample(&sample);
    if (argc > 1) {
        FILE *file = fopen(argv[1], "wb");
        assert(file && fwrite(sample.bytes, sample.size, 1, file) == 1 && fclose(file) == 0);
        return 0;
    }

    for (size_t size = 0; size <= sample.size; size++)
        LLVMFuzzerTestOneInput(sample.bytes, size);
    srandom(1);
    for (int round = 0; round < ROUNDS; round++) {
        memcpy(input.bytes, sample.bytes, sample.size);
        for (int edits = 1 + round % 8; edits > 0; edits--)
            mutate(input.bytes, sample.size);
        LLVMFuzzerTestOneInput(input.bytes, sample.size);
    }
    return 0;
}
