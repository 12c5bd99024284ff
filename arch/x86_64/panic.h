/* Stopping the machine after a failure. platform_fail is here too. */
#ifndef ARCH_PANIC_H
#define ARCH_PANIC_H

/* Any CPU. It returns on the first to call it, once the others have stopped or had their time to.
 */
void panic_take_over(void);

#endif
