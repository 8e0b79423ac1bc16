// Start-up and serial port of the BBC micro:bit v1, whose nRF51822 has a Cortex-M0.
// Compiled with: --target=arm-none-eabi -mcpu=cortex-m0 -ffreestanding
#include "board.h"

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address)) // NOLINT(performance-no-int-to-ptr)
#define UART_START_RX REGISTER(0x40002000u)
#define UART_START_TX REGISTER(0x40002008u)
#define UART_RX_READY REGISTER(0x40002108u)
#define UART_TX_READY REGISTER(0x4000211Cu)
#define UART_ENABLE REGISTER(0x40002500u)
#define UART_TX_PIN REGISTER(0x4000250Cu)
#define UART_RX_PIN REGISTER(0x40002514u)
#define UART_RX REGISTER(0x40002518u)
#define UART_TX REGISTER(0x4000251Cu)
#define RESET_CONTROL REGISTER(0xE000ED0Cu)

enum { UART_ON = 4, USB_TX_PIN = 24, USB_RX_PIN = 25, RESET_REQUEST = 0x05FA0004 };

extern uint32_t stack_top[], data_start[], data_end[], data_in_flash[], bss_end[];

char board_read(void) {
    while (!UART_RX_READY) {
    }
    UART_RX_READY = 0;
    return (char)UART_RX;
}

void board_write(const char *text) {
    for (; *text; text++) {
        UART_TX_READY = 0;
        UART_TX = (uint8_t)*text;
        while (!UART_TX_READY) {
        }
    }
}

static void restart(void) {
    RESET_CONTROL = RESET_REQUEST;
    for (;;) {
    }
}

static void start(void) {
    // Volatile keeps the compiler from calling memcpy and memset, which are not linked.
    volatile uint32_t *to = data_start;
    for (const uint32_t *from = data_in_flash; to != data_end;) {
        *to++ = *from++;
    }
    while (to != bss_end) {
        *to++ = 0;
    }
    UART_TX_PIN = USB_TX_PIN;
    UART_RX_PIN = USB_RX_PIN;
    UART_ENABLE = UART_ON;
    UART_START_TX = 1;
    UART_START_RX = 1;
    firmware_main();
    restart();
}

// The stack, then the handlers of reset, NMI and hard fault.
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {start, restart, restart}};
