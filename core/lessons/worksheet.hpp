#pragma once

#include <memory>

#include "core/lessons/judge.hpp"

namespace clferry {

enum class Origin : std::uint8_t { live, recording };
constexpr auto namesOf(Origin) { return names("live", "recording"); }

/// One run of a lesson, which may be under way.
struct LessonRun {
  LessonRun(const Lesson& lesson, Origin from, std::shared_ptr<const Run> measured,
            OptionValues changed);

  /// "Your run", "Your run with size 512" or "Recorded GPU"
  [[nodiscard]] std::string heading() const;
  /// The device, its driver and, for a recording, its date.
  [[nodiscard]] std::string provenance() const;
  /// A comparison has the lesson's order, which is the same in every run.
  [[nodiscard]] ChartData chart(const LessonChart& wanted) const;

  Origin origin;
  std::shared_ptr<const Run> run;
  OptionValues changes;
  bool edited = false;  ///< It ran a kernel that the student had changed.
  Results results;
  CaseIndices cases;
  std::vector<std::size_t> order;  ///< Those cases, as the lesson lists them.
};

/// A run that has ended, and what it says of each claim.
struct JudgedRun : LessonRun {
  JudgedRun(const Lesson& lesson, Origin from, std::shared_ptr<const Run> measured,
            OptionValues changed = {});

  std::vector<Judgement> judgements;  ///< Of each claim.
};

/// How predictions fared.
struct Score {
  std::size_t made = 0;
  std::size_t decided = 0;  ///< Of those, by a verdict that the claim holds or does not.
  std::size_t right = 0;

  void add(std::optional<Ruling> prediction, std::optional<Ruling> verdict);
};

/// A student's way through a lesson.
struct Worksheet {
  Lesson lesson;
  std::string student{};
  std::vector<std::optional<Ruling>> predictions{};  ///< Of each claim.
  std::vector<JudgedRun> runs{};                     ///< The live ones, then the recordings.
  std::string answer{};  ///< To the question, in the student's own words.

  [[nodiscard]] std::optional<Ruling> prediction(std::size_t claim) const {
    return claim < predictions.size() ? predictions[claim] : std::nullopt;
  }
  /// The first live run stays, since the prediction was made for it; a later one replaces the
  /// second.
  void add(JudgedRun judged);
  /// How the predictions fared in the first run, in a sentence. Empty if none was made.
  [[nodiscard]] std::string score() const;
};

}  // namespace clferry
