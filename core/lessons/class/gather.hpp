#pragma once

#include "core/lessons/class/hand_in.hpp"

namespace clferry {

struct Student {
  HandIn work;
  std::string file;  ///< From the folder.
};

/// Those who took one lesson, with the same claims. There is at least one.
struct Room {
  std::vector<Student> students;

  /// For what all of them share: the lesson, its question and its claims.
  [[nodiscard]] const HandIn& lesson() const { return students.front().work; }
};

struct SkippedFile {
  std::string file;
  std::string reason;
  std::string instead{};  ///< The file that counts in its place, if any.
};

struct Gathering {
  std::vector<Room> rooms;  ///< The fullest first. In each, students are in the order of names.
  std::vector<SkippedFile> skipped;
};

/// Reads the hand-ins in and under a folder. Of those for one lesson under one name, the latest
/// counts. Throws InputError if there is no such folder.
Gathering gather(const QString& folder);

/// For a folder that gave no room.
std::string whyNoClass(const std::string& folder);

/// Students and files get numbers, in an order that says nothing of their names.
Gathering withoutNames(Gathering gathering);

}  // namespace clferry
