/* Preloaded into a program, this refuses locks on files under REFUSE_LOCKS_IN, as some network shares do. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_on_share(int descriptor) {
  char link[64], path[4096] = "";
  const char *share = getenv("REFUSE_LOCKS_IN");
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return readlink(link, path, sizeof path - 1) > 0 && strncmp(path, share, strlen(share)) == 0;
}

int fcntl(int descriptor, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void *argument = va_arg(rest, void *);
  va_end(rest);
  if ((command == F_GETLK || command == F_SETLK || command == F_SETLKW) && is_on_share(descriptor)) {
    errno = ENOLCK;
    return -1;
  }
  return syscall(SYS_fcntl, descriptor, command, argument);
}

int fcntl64(int descriptor, int command, ...) __attribute__((alias("fcntl")));
