# The renderer for a plain Makefile. Set GFX to this folder and GFX_OUT to one for the objects,
# include this file, and link $(GFX_OBJECTS). Your own CFLAGS apply, with SSE2 switched back on.

GFX_CFLAGS = -I$(GFX)/include -msse2 -ffp-contract=off -fwrapv

# Vector code, and any shader of yours, is compiled once with each of these.
GFX_scalar = -DTSR_LANES=1 -fno-tree-vectorize
GFX_sse2 = -DTSR_LANES=4
GFX_avx2 = -DTSR_LANES=8 -mavx2 -mbmi -mpopcnt
GFX_avx512 = -DTSR_LANES=16 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi -mpopcnt
GFX_SETS = scalar sse2 avx2 avx512

gfx_all := $(patsubst $(GFX)/%.c,%,$(wildcard $(GFX)/*.c $(GFX)/*/*.c))
gfx_vector := $(filter-out effects/sun tiles/jobs tiles/sort, \
                $(filter sampler shaders effects/% front/% tiles/%,$(gfx_all)))

GFX_OBJECTS := $(patsubst %,$(GFX_OUT)/plain/%.o,$(filter-out $(gfx_vector),$(gfx_all))) \
               $(foreach set,$(GFX_SETS),$(gfx_vector:%=$(GFX_OUT)/$(set)/%.o))

define gfx_rule
$(GFX_OUT)/$(1)/%.o: $(GFX)/%.c
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) $$(GFX_CFLAGS) $$(GFX_$(1)) -c $$< -o $$@
endef
$(foreach set,plain $(GFX_SETS),$(eval $(call gfx_rule,$(set))))
