#pragma once

#include "core/user_kernel/worker/subject.hpp"

namespace clferry::user {

/// The check of one case on small frames, one wide and one tall. On a square frame, a kernel that
/// takes the width for the height gives the right result.
class UnequalSides {
 public:
  /// `launches` are those of the case at its full size.
  UnequalSides(const Setup& setup, Subject& subject, std::span<const Geometry> launches);

  /// Of the first size, for the case to report. Empty if nothing will be checked.
  [[nodiscard]] Parameters parameters() const;

  // Both throw WrongData.
  /// Before the first launch at full size, where such a slip would write past the guard zones.
  void checkGuards(const Frame& frame) const;
  /// After the checks at full size, whose messages and pictures are of the user's own frame.
  void checkAll(const Frame& frame) const;

 private:
  using SizeCheck = void (Subject::*)(Size, const Setup&, const Frame&);

  void tryEachSize(SizeCheck check, const Frame& frame, std::string_view wayOut) const;

  Setup setup_;
  Subject* subject_;
  std::vector<Size> sizes_;
  std::string attempt_;  ///< What is to blame if the worker ends meanwhile.
};

}  // namespace clferry::user
