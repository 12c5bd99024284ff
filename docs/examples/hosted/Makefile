CFLAGS ?= -O2 -Wall -Wextra

cube: main.c ../cube.c ../cube.h
	$(CC) $(CFLAGS) -pthread main.c ../cube.c $(shell pkg-config --cflags --libs tessera) -o $@
