#pragma once

#include <cstdio>

#include "model/time.h"

namespace gpuwhy {

/// This machine's local time.
Stamp now();
/// The cores that this process may run on.
unsigned usable_cores();
/// Empty where it is not set.
std::string environment(const char* variable);
bool is_terminal(std::FILE* stream);
/// A terminal that shows colour, and NO_COLOR is not set.
bool wants_colour(std::FILE* stream);
/// Columns of the terminal; `otherwise` where it is none.
int terminal_width(std::FILE* stream, int otherwise);

}  // namespace gpuwhy
