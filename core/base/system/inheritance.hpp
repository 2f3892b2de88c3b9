#pragma once

#include <csignal>
#include <map>
#include <set>
#include <string>

namespace clferry {

using Environment = std::map<std::string, std::string>;

/// What a process was given by the one that started it, and so what the user's program is owed.
struct Inheritance {
  Environment environment;
  std::set<int> descriptors;
  sigset_t blocked{};
  sigset_t ignored{};
};

/// Call it before anything in the process is changed.
void rememberInheritance();

/// As it was remembered, or else as it is now.
Inheritance inheritance();

std::set<int> openDescriptors();

}  // namespace clferry
