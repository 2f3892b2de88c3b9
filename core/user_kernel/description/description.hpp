#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/frames/frame.hpp"
#include "core/base/opencl/image_format.hpp"

// The user's kernel as data: all that host code would otherwise say. Sizes and values are
// expressions, so that one description serves every frame.
namespace clferry::user {

using Expressions = std::vector<std::string>;

/// An `input` is only read. A `result` is checked, and `scratch` is not.
enum class Holds : std::uint8_t { frame, input, result, scratch };
constexpr auto namesOf(Holds) { return names("frame", "input", "result", "scratch"); }

/// What a buffer holds before each launch.
enum class Start : std::uint8_t { nothing, zeros, frame, data };
constexpr auto namesOf(Start) { return names("nothing", "zeros", "frame", "data"); }

/// What a result must be, where that is known without running a kernel.
enum class Expect : std::uint8_t { nothing, frame, transpose, data };
constexpr auto namesOf(Expect) { return names("nothing", "frame", "transpose", "data"); }

/// A buffer or an image on the device.
struct Buffer {
  std::string name;
  Holds holds = Holds::scratch;
  std::optional<Element> type{};  ///< Every buffer has one by the time that it is run.
  std::optional<ClImageFormat> image{};
  Expressions size{"width", "height"};  ///< In elements: across, down and deep.
  Start start = Start::nothing;
  Expect expect = Expect::nothing;
  std::optional<StructLayout> structure{};  ///< Where the kernel takes it as structs.

  [[nodiscard]] bool isWritten() const { return holds == Holds::result || holds == Holds::scratch; }
  /// Its key in `Data`. Its own name is that of its start.
  [[nodiscard]] std::string expectedName() const { return name + ".expected"; }
};

enum class ArgumentKind : std::uint8_t { value, buffer, image, local, sampler };
constexpr auto namesOf(ArgumentKind) {
  return names("value", "buffer", "image", "local", "sampler");
}

/// One argument of a kernel, as its source declares it.
struct Parameter {
  std::string name;
  ArgumentKind kind = ArgumentKind::value;
  std::string typeName{};
  std::optional<Element> type{};  ///< Of a value, or of what a pointer points to.
  bool readOnly = false;
  bool constant = false;                    ///< It points to constant memory, as a table does.
  std::optional<StructLayout> structure{};  ///< In place of a type, for a struct.
};

struct Argument {
  Parameter parameter;
  /// An expression, a buffer's name, a number of bytes, or a sampler's words.
  std::string value;
};

struct Launch {
  std::string kernel;
  Expressions range{};
  Expressions offset{};
  Expressions local{};  ///< Empty where it is tuned.
  std::vector<Argument> arguments{};
  bool usesLocalMemory = false;
  bool requiresGroup = false;  ///< Its kernel has reqd_work_group_size.
};

struct Description {
  std::string name;
  std::string source;
  std::string options{};
  std::vector<Buffer> buffers{};
  std::vector<Launch> launches{};
  std::vector<Launch> reference{};  ///< Plain kernels that give the right results.
  bool roundUp = false;
  std::optional<double> tolerance{};
  bool fixedSize = false;  ///< It may be right for frames of one size only.

  /// Null if there is none.
  [[nodiscard]] const Buffer* buffer(std::string_view wanted) const;
  [[nodiscard]] std::vector<const Buffer*> buffersThatHold(Holds holds) const;
  /// The buffer that the frame is put into. Null if there is none.
  [[nodiscard]] const Buffer* frameBuffer() const;
  /// Whether a result is held against data, which is right for one frame only.
  [[nodiscard]] bool expectsData() const;
};

/// How far a result's values may be off, as a share of their size, unless the user says otherwise.
double usualTolerance(Scalar scalar);

/// The bytes of tables and of expected results, by name.
using Data = std::map<std::string, Frame>;

struct Define {
  std::string name;
  std::string value;

  bool operator==(const Define&) const = default;
};

/// One way to build and launch the kernel.
struct Configuration {
  std::vector<std::size_t> local{};  ///< Empty for the driver's choice, or the launch's own.
  std::vector<Define> defines{};

  bool operator==(const Configuration&) const = default;
};

/// "16x16", or "driver".
std::string localOf(const Configuration& configuration);
/// "TILE=16 UNROLL=2"
std::string definesOf(const Configuration& configuration);
/// What the compiler is given.
std::string optionsFor(const Description& description, const Configuration& configuration);

}  // namespace clferry::user
