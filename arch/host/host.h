/* What the files of the host port share. */
#ifndef ARCH_HOST_H
#define ARCH_HOST_H

#include "core/platform.h"

/* The CPUs that this process may run on. More threads than that can be started. */
uint32_t host_count_cpus(void);

/* These fill in what platform_describe gives, before the program starts. */
void host_load_model(const char *path);
void host_init_machine(const char *command_line, bool with_window, bool saves_each_frame);

/* If it is set before the CPUs start, each new thread calls it first. */
extern void (*host_prepare_thread)(void);

/* Turns a fault into an error that says where it was. */
void host_catch_crashes(void);

/* Names the file for the last frame, once. It fails if the name asks for an unknown format. */
void host_set_output(const char *path, bool with_alpha);

/* Writes that file, if one was named. A failure, such as no picture, leaves it as it was. */
void host_save_picture(const tsr_surface *picture);

/* Writes a file of that name with a dot and a number after it, which counts the calls from 0. */
void host_save_numbered(const tsr_surface *picture);

/* Opens the window that platform_present fills and platform_poll reads, and returns its pixels. */
tsr_surface host_open_window(uint32_t width, uint32_t height);

#endif
