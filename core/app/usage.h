/* Describes a program's own options to the launcher, from the very table that parses them. */
#ifndef CORE_APP_USAGE_H
#define CORE_APP_USAGE_H

#include "core/app/state.h"

/* Sends a `demo` report, then an `option` report for each. */
void usage_report(const app_client *subject);

#endif
