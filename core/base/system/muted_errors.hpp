#pragma once

namespace clferry {

/// While it lives, what any thread writes to standard error is dropped.
class MutedErrors {
 public:
  MutedErrors();
  ~MutedErrors();
  MutedErrors(const MutedErrors&) = delete;
  MutedErrors& operator=(const MutedErrors&) = delete;

 private:
  int original_;
};

}  // namespace clferry
