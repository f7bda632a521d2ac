// Prints the hash of a whole huddle. With any argument, subnormal numbers are flushed to zero first.

#include <inttypes.h>

#include "camp.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
static void flush_to_zero(void) { _mm_setcsr(_mm_getcsr() | 0x8040); }
#elif defined(__wasm__)
static void flush_to_zero(void) {}  // WebAssembly has no such mode.
#else
static void flush_to_zero(void) { __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24)); }
#endif

int main(int argc, char** argv) {
    (void)argv;
    if (argc > 1) flush_to_zero();
    volatile float least_normal = 1.17549435e-38f;
    EXPECT((least_normal / 2 == 0) == (argc > 1));

    Camp camp;
    const HuddleSimulation simulation = camp_simulation(&camp);
    HuddleRoster* roster = camp_roster();
    HuddleHuddle* huddle = camp_huddle(roster);
    HuddleReport* report;
    OK(huddle_huddle_learn, huddle, &simulation, &report);
    printf("%016" PRIx64 "\n", camp_hash(huddle, report));
    OK(huddle_report_free, report);
    OK(huddle_huddle_free, huddle);
    OK(huddle_roster_free, roster);
    return EXIT_SUCCESS;
}
