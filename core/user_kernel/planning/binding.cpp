#include "core/user_kernel/planning/binding.hpp"

#include <QFileInfo>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/reading/description_toml.hpp"

namespace clferry::user {
namespace {

const Signature& signatureNamed(const std::string& wanted, std::span<const Signature> kernels) {
  const auto found = std::ranges::find(kernels, wanted, &Signature::name);
  if (found != kernels.end()) return *found;
  throw InputError(fmt::format("the source has no kernel '{}'; choose from {}", wanted,
                               fmt::join(kernels | std::views::transform(&Signature::name), ", ")));
}

std::string onlyKernel(const KernelFile& file, std::span<const Signature> kernels) {
  std::vector<std::string> names;
  for (const Signature& each : kernels) {
    if (std::ranges::count(file.description.reference, each.name, &Launch::kernel) == 0)
      names.push_back(each.name);
  }
  if (names.size() == 1) return names.front();
  const std::string path = file.sourcePath.toStdString();
  if (names.empty())
    throw InputError(fmt::format("'{}' has no kernel to run; begin one with 'kernel void'", path));
  throw InputError(fmt::format("'{}' has several kernels; choose with --name from {}", path,
                               fmt::join(names, ", ")));
}

std::string sideNamed(const Parameter& parameter, bool inOneDimension) {
  static const std::map<std::string, std::set<QString>> forms{
      {"width", {"width", "w", "cols", "columns", "nx"}},
      {"height", {"height", "h", "rows", "ny"}},
      {"depth", {"depth", "d", "slices", "nz"}},
      {"width * height", {"n", "pixels", "npixels", "num_pixels", "pixel_count"}}};
  if (!parameter.type || isFloat(parameter.type->scalar) || parameter.type->lanes > 1) return {};
  for (const auto& [side, words] : forms) {
    if (words.contains(QString::fromStdString(parameter.name).toLower()) &&
        (inOneDimension || side.find('*') == std::string::npos))
      return side;
  }
  return {};
}

/// A work-item for each pixel, in as many dimensions as the kernel counts in.
Expressions rangeFor(const Signature& signature, Size frame) {
  const auto dimensions = signature.dimensions;
  if (dimensions == 1U) return {frame.isVolume() ? "width * height * depth" : "width * height"};
  if (!frame.isVolume()) return {"width", "height"};
  if (dimensions != 2U) return {"width", "height", "depth"};
  // One that is told the depth walks through the slices by itself.
  if (std::ranges::any_of(signature.parameters,
                          [](const Parameter& each) { return sideNamed(each, false) == "depth"; }))
    return {"width", "height"};
  throw InputError(
      fmt::format("the kernel '{}' counts in two dimensions, and the frame is a volume; use "
                  "get_global_id(2) for the slice, or take one with --slices N",
                  signature.name));
}

class Binder {
 public:
  Binder(KernelFile& file, Size frame)
      : file_(&file), frame_(frame), buffers_(&file.description.buffers) {}

  /// Where several kernels run in a row, which of them takes the frame cannot be guessed.
  void bind(Launch& launch, const Signature& signature, bool guessesRoles) {
    if (launch.range.empty()) launch.range = rangeFor(signature, frame_);
    launch.usesLocalMemory = signature.localMemory > 0;
    launch.requiresGroup = !signature.requiredGroup.empty();
    std::vector<Argument> bound;
    for (const Parameter& parameter : signature.parameters) {
      checkImage(parameter);
      if (parameter.kind == ArgumentKind::sampler) spellSampler(parameter.typeName);
      std::string& value =
          bound.emplace_back(Argument{parameter, givenFor(parameter, launch)}).value;
      if (isMemory(parameter)) value = bufferFor(parameter, value);
      if (value.empty() && parameter.kind == ArgumentKind::value)
        value = sideNamed(parameter, launch.range.size() == 1);
      if (value == "width * height" && frame_.isVolume() && givenFor(parameter, launch).empty())
        value += " * depth";
      launch.usesLocalMemory = launch.usesLocalMemory || parameter.kind == ArgumentKind::local;
    }
    checkKnown(launch, signature);
    if (guessesRoles) guessRoles(bound);
    for (const auto& [parameter, value] : bound) {
      if (isMemory(parameter)) giveType(value, parameter);
      if (signature.accesses.contains(parameter.name))
        file_->accesses.try_emplace(value, signature.accesses.at(parameter.name));
    }
    launch.arguments = std::move(bound);
  }

  void checkAllUsed() const {
    for (const auto& [name, value] : file_->arguments) {
      if (seen_.contains(name)) continue;
      throw InputError(
          fmt::format("there is no argument '{}'; choose from {}", name, fmt::join(seen_, ", ")));
    }
  }

 private:
  static bool isMemory(const Parameter& parameter) {
    return parameter.kind == ArgumentKind::buffer || parameter.kind == ArgumentKind::image;
  }

  /// PoCL knows a sampler by the name of its type, and crashes over a typedef's.
  void spellSampler(const std::string& typeName) {
    std::string& options = file_->description.options;
    const std::string option = fmt::format("-D{}=sampler_t", typeName);
    if (typeName != "sampler_t" && options.find(option) == std::string::npos)
      options += (options.empty() ? "" : " ") + option;
  }

  void checkImage(const Parameter& parameter) const {
    if (parameter.kind != ArgumentKind::image) return;
    if (!parameter.typeName.ends_with("image2d_t") && !parameter.typeName.ends_with("image3d_t")) {
      throw InputError(fmt::format(
          "the argument '{}' is an image of the type '{}'; write image2d_t or image3d_t, and no "
          "typedef, behind which PoCL would read an image wrongly",
          parameter.name, parameter.typeName));
    }
    if (parameter.typeName.ends_with("image3d_t") && !frame_.isVolume())
      throw InputError(
          fmt::format("the argument '{}' is a 3D image; give a volume, such as --size 256x256x64",
                      parameter.name));
  }

  static void checkKnown(const Launch& launch, const Signature& signature) {
    for (const Argument& given : launch.arguments) {
      if (std::ranges::count(signature.parameters, given.parameter.name, &Parameter::name) > 0)
        continue;
      throw InputError(fmt::format(
          "the kernel '{}' has no argument '{}'; choose from {}", launch.kernel,
          given.parameter.name,
          fmt::join(signature.parameters | std::views::transform(&Parameter::name), ", ")));
    }
  }

  std::string givenFor(const Parameter& parameter, const Launch& launch) {
    seen_.insert(parameter.name);
    if (file_->arguments.contains(parameter.name)) return file_->arguments.at(parameter.name);
    for (const Argument& each : launch.arguments) {
      if (each.parameter.name == parameter.name) return each.value;
    }
    return {};
  }

  /// A buffer's name, for one that is given by its name, its role, its numbers or its file.
  std::string bufferFor(const Parameter& parameter, const std::string& value) {
    const std::string& own = parameter.name;
    const Description& description = file_->description;
    if (value == nullBuffer || description.buffer(value) != nullptr) return value;
    if (value.empty()) return description.buffer(own) == nullptr ? "" : own;
    if (value == "frame" && description.frameBuffer() != nullptr)
      return description.frameBuffer()->name;
    Buffer buffer{own, Holds::input};
    Origins origins;
    if (const auto holds = fromName<Holds>(value); holds && holds != Holds::input) {
      buffer.holds = *holds;
    } else if (value == "zeros") {
      buffer = {.name = own,
                .holds = parameter.readOnly ? Holds::input : Holds::result,
                .start = Start::zeros};
    } else {
      buffer.start = Start::data;
      buffer.size.clear();
      origins = originsOf(parameter, QString::fromStdString(value));
    }
    std::erase_if(*buffers_, [&](const Buffer& each) { return each.name == own; });
    file_->origins[own] = origins;
    return buffers_->emplace_back(buffer).name;
  }

  static Origins originsOf(const Parameter& parameter, const QString& value) {
    if (QFileInfo(value).isFile()) return {value};
    if (!QString("0123456789+-.").contains(value.front())) {
      throw InputError(fmt::format(
          "the argument '{}' cannot be '{}'; name a buffer of the description or a file, list "
          "numbers, or write frame, result, scratch or zeros",
          parameter.name, value.toStdString()));
    }
    Origins origins;
    for (const QString& number : value.split(','))
      origins.values.push_back(number.trimmed().toStdString());
    return origins;
  }

  /// The first that is only read is the frame, and the first other one is the result. A kernel with
  /// one buffer changes the frame in place.
  void guessRoles(std::vector<Argument>& arguments) {
    const auto memories = std::ranges::count_if(arguments, isMemory, &Argument::parameter);
    for (const Holds role : {Holds::frame, Holds::result}) {
      const auto existing = file_->description.buffersThatHold(role);
      const std::string taken = existing.empty() ? "" : existing.front()->name;
      if (!taken.empty() && std::ranges::count(arguments, taken, &Argument::value) > 0) continue;
      const auto first = std::ranges::find_if(arguments, [role](const Argument& each) {
        return isMemory(each.parameter) && each.value.empty() && !each.parameter.constant &&
               each.parameter.readOnly == (role == Holds::frame);
      });
      if (first == arguments.end()) continue;
      first->value = taken.empty() ? first->parameter.name : taken;
      if (!taken.empty()) continue;
      const bool inPlace =
          role == Holds::result && memories == 1 && first->parameter.kind == ArgumentKind::buffer;
      buffers_->push_back(
          {.name = first->value, .holds = role, .start = inPlace ? Start::frame : Start::nothing});
    }
  }

  /// An image's type waits until the frame's is known.
  void giveType(const std::string& name, const Parameter& parameter) {
    const auto buffer = std::ranges::find(*buffers_, name, &Buffer::name);
    if (buffer == buffers_->end() || parameter.kind == ArgumentKind::image) return;
    if (!buffer->structure) buffer->structure = parameter.structure;
    if (buffer->type) return;
    if (parameter.structure && !file_->origins[name].values.empty()) {
      throw InputError(fmt::format(
          "the argument '{}' points to structs, so it takes no list of numbers; name a file of "
          "their bytes",
          parameter.name));
    }
    buffer->type = parameter.structure ? Element{Scalar::u8} : parameter.type;
    if (buffer->type) return;
    throw InputError(fmt::format(
        "the type '{}' of the argument '{}' cannot be resolved; use a built-in type, or add "
        "type = \"uchar\" and a size in bytes under [buffer.{}] in a description",
        parameter.typeName, parameter.name, name));
  }

  KernelFile* file_;
  Size frame_;
  std::vector<Buffer>* buffers_;
  std::set<std::string> seen_;
};

}  // namespace

void bindArguments(KernelFile& file, std::span<const Signature> kernels, Size frame) {
  Description& description = file.description;
  if (description.launches.empty()) description.launches = {{onlyKernel(file, kernels)}};
  description.name = description.launches.size() == 1
                         ? description.launches.front().kernel
                         : QFileInfo(file.path).completeBaseName().toStdString();
  Binder binder(file, frame);
  for (auto* launches : {&description.launches, &description.reference}) {
    for (Launch& launch : *launches)
      binder.bind(launch, signatureNamed(launch.kernel, kernels), launches->size() == 1);
  }
  binder.checkAllUsed();
}

void checkBound(const KernelFile& file) {
  const Description& description = file.description;
  for (const auto* launches : {&description.launches, &description.reference}) {
    for (const Launch& launch : *launches) {
      std::vector<std::string> names;
      std::vector<std::string> options;
      std::vector<std::string> lines;
      for (const auto& [parameter, value] : launch.arguments) {
        if (!value.empty()) continue;
        const std::string example = exampleFor(parameter);
        const bool plain = example.find_first_of(" *") == std::string::npos;
        names.push_back(fmt::format("'{}'", parameter.name));
        options.push_back(
            fmt::format("--arg {0}{1}={2}{0}", plain ? "" : "'", parameter.name, example));
        lines.push_back(argumentLine(parameter.name, example));
      }
      if (names.empty()) continue;
      throw InputError(fmt::format(
          "the kernel '{}' needs a value for {}; {}add one such as {}, or in a description, under "
          "[{}.arguments]: {}",
          launch.kernel, fmt::join(names, ", "),
          description.frameBuffer() == nullptr ? "make the frame's pointer const, or " : "",
          fmt::join(options, " "), launches == &description.launches ? "launch" : "reference",
          fmt::join(lines, "; ")));
    }
  }
  if (!description.buffersThatHold(Holds::result).empty()) return;
  throw InputError(
      "the kernel has no result to check; give it a global pointer that is not const, "
      "or describe a buffer with holds = \"result\"");
}

}  // namespace clferry::user
