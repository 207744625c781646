/*
 * process CACHE compiles and runs through OpenCL, and checks that its signals are still
 * its own. It prints its environment's new variables.
 */
#include "host.h"
#include <setjmp.h>
#include <signal.h>

extern char **environ;

enum { SIGNALS = 32, VARIABLES = 1024 };

static volatile sig_atomic_t caught;
static sigjmp_buf after_fault;

static void note(int number) { caught = number; }

static void leave_fault(int number) { siglongjmp(after_fault, number); }

static void (*handlers[SIGNALS])(int) = {
    [SIGINT] = note,    [SIGUSR1] = note,        [SIGPIPE] = note,       [SIGURG] = note,
    [SIGHUP] = SIG_IGN, [SIGSEGV] = leave_fault, [SIGFPE] = leave_fault,
};

static void install_handlers(void) {
    for (int number = 1; number < SIGNALS; number++) {
        sigaction(number, &(struct sigaction){.sa_handler = handlers[number]}, NULL);
    }
}

/* This runs before the library is started, as in a program that loads it later. */
__attribute__((section(".preinit_array"), used)) static void (*early)(void) = install_handlers;

static int go_stands_before(int number) {
    return number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGPIPE ||
           number == SIGURG;
}

static void expect_own_signals(void) {
    static void (*first_seen[SIGNALS])(int);
    for (int number = 1; number < SIGNALS; number++) {
        struct sigaction action;
        EXPECT(sigaction(number, NULL, &action) == 0);
        if (first_seen[number] == NULL) {
            first_seen[number] = go_stands_before(number) ? action.sa_handler : handlers[number];
        }
        expect(action.sa_handler == first_seen[number], __LINE__, strsignal(number));
        if (handlers[number] == note && number != SIGURG) {
            expect(raise(number) == 0 && caught == number, __LINE__, strsignal(number));
        }
    }
    pixcl_plane forbidden = guarded(1);
    protect(forbidden, PROT_NONE);
    if (sigsetjmp(after_fault, 1) == 0) {
        *(volatile char *)forbidden.data = 1;
        EXPECT(!"the fault was lost");
    }
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    char *before[VARIABLES] = {0};
    for (size_t i = 0; environ[i]; i++) {
        EXPECT(i + 1 < VARIABLES);
        before[i] = environ[i];
    }
    expect_own_signals();

    OK(pixcl_set_cache_dir(argv[1]));
    pixcl_device_info list[8];
    size_t count = 0;
    OK(pixcl_devices(list, 8, &count));
    EXPECT(count >= 2);
    expect_own_signals();

    pixcl_report report;
    pixcl_options options = {.device = device_named(list[1].id), .report = &report};
    pixcl_image picture = noise(64, 64);
    OK(pixcl_run(pipeline_of(INVERT), &picture, &picture, &options));
    EXPECT(strcmp(report.device, list[1].name) == 0);
    expect_own_signals();
    OK(pixcl_free(options.device));
    expect_own_signals();

    for (size_t i = 0; environ[i] || before[i]; i++) {
        EXPECT(before[i] == NULL || before[i] == environ[i]);
        if (before[i] == NULL) {
            puts(environ[i]);
        }
    }
    return EXIT_SUCCESS;
}
