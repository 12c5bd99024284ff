/* Describes a demo's own options to the launcher, from the very table that parses them. */
#ifndef DEMOS_USAGE_H
#define DEMOS_USAGE_H

#include "demos/common/demo.h"

/* Sends a `demo` report, then an `option` report for each. */
void usage_report(const demo *subject);

#endif
