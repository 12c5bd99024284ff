# OpenGL for a plain Makefile. After gfx.mk, set GL to this folder and GL_OUT to one for the objects,
# include this file, and link $(GL_OBJECTS) too. GL_HEADERS is the folder that holds GL/ and KHR/.

include $(GL)/sources.mk

GL_HEADERS ?= /usr/include
GL_CFLAGS = -I$(GL)/include -idirafter $(GL_HEADERS) $(GFX_CFLAGS)

GL_OBJECTS := $(GL_SOURCES:%.c=$(GL_OUT)/plain/%.o) \
              $(foreach set,$(GFX_SETS),$(GL_VECTOR_SOURCES:%.c=$(GL_OUT)/$(set)/%.o))

define gl_rule
$(GL_OUT)/$(1)/%.o: $(GL)/%.c $(wildcard $(GL)/*/*.h $(GL)/include/tessera/*.h) $(gfx_headers)
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) $$(GL_CFLAGS) $$(GFX_$(1)) -c $$< -o $$@
endef
$(foreach set,plain $(GFX_SETS),$(eval $(call gl_rule,$(set))))
