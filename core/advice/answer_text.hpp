#pragma once

#include "core/advice/answer.hpp"

// An answer in words, for the window and the terminal.
namespace clferry::advice {

enum class Heading : std::uint8_t {
  rank,
  route,
  median,
  margin,
  rate,
  latency,
  limit,
  medianShare,
  p99,
  p99Share,
  gain,
  samples
};
constexpr auto namesOf(Heading) {
  return names("#", "Route", "Median time", "Give or take", "Frames/s", "Latency", "Limited by",
               "Of budget", "Slowest 1%", "Of budget", "Gain", "Samples");
}

/// Those of a transfer, or of a whole job.
std::vector<Heading> headingsFor(const Question& question);

/// What a column means, in a sentence.
std::string_view meaningOf(Heading heading);

std::string cellOf(const Ranked& route, Heading heading, Millis budget);

/// "Upload, 1920×1080 f32, linear access, own memory, new objects"
std::string titleOf(const Question& question);

/// Which route to use, what it gains, and whether it keeps up.
std::string verdictOf(const Answer& answer);

/// The routes that failed or went unmeasured, each with its cause.
std::vector<std::string> problemsOf(const Answer& answer);

/// What the reader of the table must know, and the routes that do not apply.
std::vector<std::string> notesOf(const Answer& answer);

/// One line of JSON.
std::string jsonOf(const Answer& answer);

}  // namespace clferry::advice
