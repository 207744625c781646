/* What the Go files need of C besides the public interface. */
#ifndef PIXCL_BRIDGE_H
#define PIXCL_BRIDGE_H

#include "pixcl.h"

/* With these, cgo declares each export as pixcl.h does, and the compiler compares the two. */
typedef const char const_char;
typedef const pixcl_image const_image;
typedef const pixcl_file const_file;
typedef const pixcl_options const_options;

enum { ERROR_BYTES = 2048 };

/* Returns the calling thread's ERROR_BYTES. */
char *bridge_error(void);

/* The user's pointer may be any number, which Go's collector must not see. */
void bridge_progress(const pixcl_options *options, double done);

#endif
