# make install [PREFIX=/usr/local] [DESTDIR=...]   the libraries, the header and the pkg-config file
# make check                                       a C program against both libraries, under sanitizers

PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= $(abspath ../../target)
# The folder of the manual whose example is checked.
MANUAL ?= ../..
BUILT := $(CARGO_TARGET_DIR)/release
STAGE := $(CARGO_TARGET_DIR)/c-check
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' ../../Cargo.toml)
SYSTEM ?= $(shell uname)
SHARED := libnqueens.$(if $(filter Darwin,$(SYSTEM)),dylib,so)
STRICT := -std=c11 -g -Wall -Wextra -Wpedantic -Werror -fsanitize=address,undefined -fno-sanitize-recover=all -pthread
PKG_CONFIG := PKG_CONFIG_PATH="$(STAGE)/lib/pkgconfig" pkg-config

.PHONY: all install check

all:
	cargo build --release --locked -p n-queens-c

# After `make`, `sudo make install` needs no cargo.
install: $(if $(shell command -v cargo),all)
	install -d "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/lib/pkgconfig"
	install -m 644 include/nqueens.h "$(DESTDIR)$(PREFIX)/include"
	install -m 644 "$(BUILT)/$(SHARED)" "$(BUILT)/libnqueens.a" "$(DESTDIR)$(PREFIX)/lib"
ifeq ($(SYSTEM),Darwin)
# Programs record this name, which would else be a path in the build folder.
	install_name_tool -id "$(PREFIX)/lib/$(SHARED)" "$(DESTDIR)$(PREFIX)/lib/$(SHARED)"
endif
	sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@VERSION@|$(VERSION)|' nqueens.pc.in > "$(DESTDIR)$(PREFIX)/lib/pkgconfig/nqueens.pc"

check:
	$(MAKE) --dry-run install SYSTEM=Darwin | grep -o 'libnqueens\.[a-z]*' | sort -u | xargs | grep -x 'libnqueens.a libnqueens.dylib'
	$(MAKE) install PREFIX="$(STAGE)" DESTDIR=
	$(CC) $(STRICT) tests/api.c -o "$(STAGE)/shared" $$($(PKG_CONFIG) --cflags --libs nqueens) -Wl,-rpath,"$(STAGE)/lib"
	$(CC) $(STRICT) tests/api.c -o "$(STAGE)/static" $$($(PKG_CONFIG) --static --cflags --libs nqueens | sed 's|-lnqueens|$(STAGE)/lib/libnqueens.a|')
	"$(STAGE)/shared"
	"$(STAGE)/static"
	awk '/^```/ { inside = ($$0 == "```c"); next } inside' "$(MANUAL)/docs/embedding.md" > "$(STAGE)/docs.c"
	$(CC) $(STRICT) "$(STAGE)/docs.c" -o "$(STAGE)/docs" $$($(PKG_CONFIG) --cflags --libs nqueens) -Wl,-rpath,"$(STAGE)/lib"
	"$(STAGE)/docs"
