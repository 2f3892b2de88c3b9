// Brings the setting into a program whose other files were compiled without it.

#include "tests/extension/weight.hpp"
