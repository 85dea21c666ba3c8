# Runs the kernels' C test driver: `make -C tests/c sanitized emulated`.
# `emulated` needs an x86-64 Linux with qemu-user and a cross compiler for 64-bit Arm.
ROOT := ../..
OUT := $(ROOT)/build/c
SOURCES := tests/c/kernels.c $(patsubst $(ROOT)/%,%,$(wildcard $(ROOT)/csrc/kernel/*.c $(ROOT)/csrc/kernel/builds/*.c))
HEADERS := $(wildcard $(ROOT)/csrc/*.h $(ROOT)/csrc/kernel/*.h $(ROOT)/csrc/simd/*.h)
PUZZLES := $(addprefix $(ROOT)/benchmarks/corpora/,easy.txt minimal.txt hard.txt)
STRICT := -std=gnu11 -Wall -Wextra -Werror -I$(ROOT)/csrc

.PHONY: sanitized emulated

sanitized: $(OUT)/sanitized/kernels
	$< any $(PUZZLES)

# Each CPU must choose its best kernel, and never meet an instruction that it lacks.
emulated: $(OUT)/x86/kernels $(OUT)/arm/kernels
	qemu-x86_64 -cpu core2duo $(OUT)/x86/kernels sse2 $(PUZZLES)
	qemu-x86_64 -cpu max,-avx2 $(OUT)/x86/kernels sse2 $(PUZZLES)
	qemu-x86_64 -cpu max,-xsave $(OUT)/x86/kernels sse2 $(PUZZLES)
	qemu-x86_64 -cpu max,-avx512f $(OUT)/x86/kernels avx2 $(PUZZLES)
	qemu-aarch64 $(OUT)/arm/kernels neon $(PUZZLES)

# $(1) names the build, and $(2) is its compiler with its flags.
define build
$(OUT)/$(1)/%.o: $(ROOT)/%.c $(HEADERS)
	@mkdir -p $$(@D)
	@$(2) $(STRICT) -c $$< -o $$@
$(OUT)/$(1)/kernels: $(SOURCES:%.c=$(OUT)/$(1)/%.o)
	@$(2) $$^ -o $$@
endef

$(eval $(call build,sanitized,$(CC) -O1 -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all))
$(eval $(call build,x86,$(CC) -O3))
$(eval $(call build,arm,aarch64-linux-gnu-gcc -O3 -static))
