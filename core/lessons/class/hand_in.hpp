#pragma once

#include "core/lessons/worksheet.hpp"

namespace clferry {

/// What a student's page carries for the teacher. A member's name is its key in released files.
struct HandIn {
  struct Time {
    std::string name;  ///< The lesson's, for the case.
    std::string label;
    std::string job;  ///< With the frame, so that only like times share one.
    Outcome outcome = Outcome::cancelled;
    std::optional<Millis> median{};
    bool own = false;  ///< It is the student's kernel.
  };

  struct Measured {
    std::string device;
    std::string settings;
    std::vector<Ruling> verdicts;  ///< Of each claim.
    std::vector<Time> times;       ///< In the lesson's order.
  };

  std::string lesson;
  std::string title;
  std::string question;
  std::vector<std::string> claims;
  std::string student{};
  std::string time{};  ///< When the page was made: ISO 8601, in UTC.
  std::string answer{};
  std::vector<std::optional<Ruling>> predictions{};  ///< Of each claim.
  /// The one that the prediction was made for, then the latest if there was another. None if the
  /// student only read the recordings.
  std::vector<Measured> runs{};

  [[nodiscard]] std::optional<Ruling> verdict(std::size_t claim) const {
    return runs.empty() ? std::nullopt : std::optional(runs.front().verdicts.at(claim));
  }
};

HandIn handInOf(const Worksheet& sheet);

/// "Student 1 - six-ways.html", without the characters that some file system refuses.
QString fileNameOf(const Worksheet& sheet);

/// The page, with the data at its end, where no browser shows it.
std::string withData(std::string page, const HandIn& data);

/// Nothing for a file that is no hand-in. Throws InputError for one that cannot be used.
std::optional<HandIn> dataIn(const QByteArray& page);

}  // namespace clferry
