# The renderer for a plain Makefile. Set GFX to this folder and GFX_OUT to one for the objects,
# include this file, and link $(GFX_OBJECTS). Your own CFLAGS apply, with SSE2 switched back on.

include $(GFX)/sources.mk

GFX_CFLAGS = -I$(GFX)/include -msse2 $(GFX_EXACT_FLAGS)

GFX_OBJECTS := $(GFX_SOURCES:%.c=$(GFX_OUT)/plain/%.o) \
               $(foreach set,$(GFX_SETS),$(GFX_VECTOR_SOURCES:%.c=$(GFX_OUT)/$(set)/%.o))

# Every object depends on every header, so that none survives an upgrade of this folder.
gfx_headers := $(wildcard $(GFX)/*/*.h $(GFX)/include/tessera/*.h $(GFX)/include/tessera/*/*.h)

define gfx_rule
$(GFX_OUT)/$(1)/%.o: $(GFX)/%.c $(gfx_headers)
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) $$(GFX_CFLAGS) $$(GFX_$(1)) -c $$< -o $$@
endef
$(foreach set,plain $(GFX_SETS),$(eval $(call gfx_rule,$(set))))
