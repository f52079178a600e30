/* Reading numbers out of text, the same in every locale. */
#pragma once

#include <stdbool.h>

void scan_spaces(const char **cursor);
/* Skips white space with at most one comma in it. */
void scan_separator(const char **cursor);
/* Reads a finite decimal and moves past it. It stops where the number does, so that "1-2",
 * ".5.5" and "2em" each give their first. */
bool scan_number(const char **cursor, double *number);
/* The same for text that holds one number and nothing else but white space. */
bool scan_only_number(const char *text, double *number);
