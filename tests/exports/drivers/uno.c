/* Runs a program on simavr's ATmega328P. Whenever it prints a question, a line of stdin goes to its
 * serial port. At the end of stdin this prints the most bytes that the stack took. */
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>

static int is_asked, is_over;

static void printed(avr_irq_t *output, uint32_t byte, void *input) {
    char line[32];
    (void)output;
    putchar((int)byte);
    is_asked |= byte == '?';
    if (byte != '\n' || !is_asked) return;
    is_asked = 0;
    is_over = !fgets(line, sizeof line, stdin);
    for (char *next = line; !is_over && *next; next++) avr_raise_irq(input, (uint32_t)*next);
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    uint32_t no_echo = 0;
    avr_t *avr = avr_make_mcu_by_name("atmega328p");
    if (argc != 2 || elf_read_firmware(argv[1], &firmware)) return 1;
    avr_init(avr);
    firmware.frequency = 16000000;
    avr_load_firmware(avr, &firmware);
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo);
    avr_irq_t *port = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), 0);
    avr_irq_register_notify(port + UART_IRQ_OUTPUT, printed, port + UART_IRQ_INPUT);

    /* The stack pointer is written a half at a time, so a value counts only once it has lasted. */
    int deepest = 0, last = 0, lasted = 0;
    while (!is_over && avr_run(avr) == cpu_Running) {
        int depth = avr->ramend - (avr->data[R_SPH] << 8 | avr->data[R_SPL]);
        lasted = depth == last ? lasted + 1 : 0;
        last = depth;
        if (lasted > 3 && depth > deepest) deepest = depth;
    }
    printf("stack %d\n", deepest);
    return !is_over;
}
