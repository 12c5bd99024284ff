# A higher-half kernel that keeps SSE off, apart from the renderer and the code that feeds it.
# It compiles the renderer from the folder GFX. `make GFX=` links the installed one instead.
GFX ?= ../../../gfx
GFX_OUT = build/gfx
MKRESCUE ?= grub-mkrescue

CFLAGS ?= -O2 -Wall -Wextra
override CFLAGS += -std=gnu11 -ffreestanding -fno-pic -fno-stack-protector -mcmodel=kernel \
                   -mno-red-zone -mno-mmx -mno-sse

OBJECTS = $(addprefix build/,boot.o bytes.o cpus.o cube.o main.o parallel_for.o vector_state.o)

build/cube.iso: build/cube.elf grub.cfg
	$(MKRESCUE) -o $@ /boot/cube.elf=build/cube.elf /boot/grub/grub.cfg=grub.cfg

ifneq ($(GFX),)
include $(GFX)/gfx.mk
override CFLAGS += -I$(GFX)/include
else
GFX_CFLAGS = -msse2
LDLIBS := $(shell pkg-config --libs tessera-kernel)
override CFLAGS += $(shell pkg-config --cflags tessera-kernel)
endif

build/cube.elf: kernel.ld $(OBJECTS) $(GFX_OBJECTS)
	$(LD) -z noexecstack --no-warn-rwx-segments -T $^ $(LDLIBS) -o $@

build/cube.o: override CFLAGS += $(GFX_CFLAGS)

VPATH = ..
build/%.o: %.c kernel.h | build
	$(CC) $(CFLAGS) -c $< -o $@
build/%.o: %.S | build
	$(CC) $(CFLAGS) -c $< -o $@
build:
	mkdir -p $@

run: build/cube.iso
	qemu-system-x86_64 -cpu max -smp 4 -serial stdio -cdrom $<
.PHONY: run
