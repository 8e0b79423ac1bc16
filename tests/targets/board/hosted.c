// Starts an ordinary C program, such as a harness, on a Cortex-M. Newlib's semihosting gives it
// the debugger's or the emulator's arguments, standard streams and exit status.
// Compiled with: --target=arm-none-eabi -mcpu=cortex-m0 -ffreestanding
#include <stdint.h>

extern uint32_t stack_top[], data_start[], data_end[], data_in_flash[];

void _start(void);
void _exit(int status);
void reset(void);

void reset(void) {
#if defined(__ARM_FP)
    *(volatile uint32_t *)0xE000ED88u |= 0xFu << 20; // NOLINT(performance-no-int-to-ptr): CPACR
    __asm__ volatile("dsb; isb");
#endif
    const uint32_t *from = data_in_flash;
    for (uint32_t *to = data_start; to != data_end; to++) {
        *to = *from++;
    }
    _start();
}

static void fault(void) {
    _exit(134);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
