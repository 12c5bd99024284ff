/* The system calls on files. The assets are the only ones, and can only be read. Errors are
 * negative. */
#ifndef ARCH_LIBC_FILES_H
#define ARCH_LIBC_FILES_H

#include <sys/stat.h>
#include <sys/uio.h>

long files_open(const char *path, int flags);
long files_close(int descriptor);
long files_read(int descriptor, const struct iovec *parts, int count);
long files_write(int descriptor, const struct iovec *parts, int count);
long files_seek(int descriptor, long offset, int whence);
long files_status(int descriptor, struct stat *status);
long files_status_of(const char *path, struct stat *status);

/* Whether it is standard input, output or error, which pass for a terminal. */
long files_is_terminal(int descriptor);

#endif
