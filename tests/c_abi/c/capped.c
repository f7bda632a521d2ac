// With the system's allocator and large inputs, under a cap on the process that rises until each call fits.

#define _DEFAULT_SOURCE

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include "reserving.h"

static rlim_t mapped_bytes(void) {
    char pages[32];
    FILE* file = fopen("/proc/self/statm", "r");
    EXPECT(file && fgets(pages, sizeof pages, file) && fclose(file) == 0);
    return strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static HuddleStatus make_with(rlim_t room, const Call* call) {
    struct rlimit usual;
    malloc_trim(0);
    EXPECT(getrlimit(RLIMIT_AS, &usual) == 0);
    const struct rlimit capped = {mapped_bytes() + room, usual.rlim_max};
    EXPECT(setrlimit(RLIMIT_AS, &capped) == 0);
    const HuddleStatus status = call->make();
    EXPECT(setrlimit(RLIMIT_AS, &usual) == 0);
    return status;
}

int main(void) {
    // Large blocks must go back to the system, or they would be room that the cap does not count.
    EXPECT(mallopt(M_MMAP_THRESHOLD, 1 << 15));
    set_up(20000, 4000);
    int refused_calls = 0;
    for (const Call* call = CALLS; call < CALLS + CALL_COUNT; call++) {
        const uint64_t before = state();
        const rlim_t least_room = 1 << 18;
        rlim_t room = least_room;
        fprintf(stderr, "%s", call->name);
        for (HuddleStatus status; (status = make_with(room, call)) != HUDDLE_OK; room += room / 2) {
            EXPECT(is_shortage(status) && room < (1u << 30));
            EXPECT(state() == before);
        }
        fprintf(stderr, " fits in %lu KB\n", (unsigned long)(room >> 10));
        refused_calls += room > least_room;
    }
    EXPECT(refused_calls >= CALL_COUNT * 3 / 4);
    tear_down();
    return EXIT_SUCCESS;
}
