#include "bridge.h"

char *bridge_error(void) {
    static _Thread_local char message[ERROR_BYTES];
    return message;
}

const char *pixcl_error(void) { return bridge_error(); }

void bridge_progress(const pixcl_options *options, double done) {
    options->progress(done, options->user);
}
