#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/run/events.hpp"

// What the user asks advice about, and the routes that can do that job.
namespace clferry::advice {

enum class Direction : std::uint8_t { up, down, roundTrip };
constexpr auto namesOf(Direction) { return names("up", "down", "round-trip"); }

/// How the user's kernel reaches the frame: by a pointer, or as an image.
enum class Access : std::uint8_t { linear, sampled };
constexpr auto namesOf(Access) { return names("linear", "sampled"); }

/// Whether the user chooses the frame's host memory, or is handed it, as by a camera's library.
enum class Allocation : std::uint8_t { own, given };
constexpr auto namesOf(Allocation) { return names("own", "given"); }

/// The user's kernel, in its best configuration.
struct TunedKernel {
  user::Description description;
  user::Data data{};
  user::Configuration configuration{};
  Parameters parameters{};
  Millis time{};
};

struct Question {
  Request request{};  ///< One frame with one layout. Its benchmarks and iterations are not used.
  double framesPerSecond = 30;
  Direction direction = Direction::up;
  Access access = Access::linear;
  Allocation allocation = Allocation::own;
  std::optional<Millis> timeLimit{};
  std::optional<TunedKernel> kernel{};  ///< Without one, the question is about the transfer alone.

  [[nodiscard]] Shape shape() const { return {request.sizes.at(0), request.pixels.at(0)}; }
  /// The frame, with the first value of each setting that says how it lies in memory. Frames differ
  /// unless the request says otherwise.
  [[nodiscard]] Settings layout() const;
  /// The time that one frame may take.
  [[nodiscard]] Millis budget() const { return Millis(1000 / framesPerSecond); }
  /// Unless the user says: 20 s for a frame of up to 32 MiB, and in proportion for a larger one.
  /// A slow kernel gets the time of 400 launches.
  [[nodiscard]] Millis timeAllowed() const;
};

// All three throw InputError.
/// Makes it a round trip, with the access that the kernel has, and reused objects unless it says.
void includeKernel(Question& question, TunedKernel kernel);
double parseFrameRate(std::string_view text);
Millis parseTimeLimit(std::string_view text);

/// A route that is not ranked, and why.
struct LeftOut {
  Case spec;
  std::string reason;
  std::optional<Outcome> outcome{};  ///< None if it does not apply, and so was never tried.

  /// It failed, or went unmeasured.
  [[nodiscard]] bool isProblem() const { return outcome && outcome != Outcome::unsupported; }
};

struct Candidates {
  Plan plan;  ///< Every route that applies. The first is the plain write or read.
  std::vector<LeftOut> leftOut;
};

/// Throws InputError for a question that has no single frame, or that the device cannot serve.
Candidates candidatesFor(const Question& question, const Catalog& catalog, const DeviceInfo& device,
                         Bytes hostMemory);

}  // namespace clferry::advice
