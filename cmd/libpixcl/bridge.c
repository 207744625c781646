#include "bridge.h"

#include <pthread.h>
#include <stdlib.h>

/*
 * Not _Thread_local: Go puts all such variables in the small static block, where a
 * library that is loaded with dlopen has no room for a message.
 */
static pthread_key_t message_key;
static pthread_once_t message_key_once = PTHREAD_ONCE_INIT;

static void make_message_key(void) {
    if (pthread_key_create(&message_key, free) != 0) {
        abort(); /* as Go's runtime does without a key of its own */
    }
}

char *bridge_error(void) {
    static char without_memory[ERROR_BYTES];
    pthread_once(&message_key_once, make_message_key);
    char *message = pthread_getspecific(message_key);
    if (message == NULL) {
        message = calloc(1, ERROR_BYTES);
        if (message == NULL || pthread_setspecific(message_key, message) != 0) {
            free(message);
            return without_memory;
        }
    }
    return message;
}

const char *pixcl_error(void) { return bridge_error(); }

void bridge_progress(const pixcl_options *options, double done) {
    options->progress(done, options->user);
}
