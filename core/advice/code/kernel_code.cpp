#include "core/advice/code/kernel_code.hpp"

#include <QString>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/description/geometry.hpp"

namespace clferry::advice {
namespace {

using namespace user;

constexpr Bytes mostData = Bytes{4} << 20;

/// With its own lines, so that it can be read and edited.
std::string sourceLiteral(const std::string& source, bool python) {
  if (python) {
    const QString escaped =
        QString::fromStdString(source).replace('\\', R"(\\)").replace(R"("")", R"("\")");
    return fmt::format("{0}\\\n{1}{0}", R"(""")", escaped.toStdString());
  }
  std::string mark = "kernel";
  for (int i = 0; source.find(")" + mark + '"') != std::string::npos; ++i)
    mark = fmt::format("kernel{}", i);
  return fmt::format("R\"{0}(\n{1}){0}\"", mark, source);
}

/// Writes the body of the Kernel's constructor.
class SetUpWriter {
 public:
  SetUpWriter(const TunedKernel& kernel, Size frame, bool python, Filling& filling)
      : kernel_(&kernel), frame_(frame), python_(python), facts_(&filling.facts) {}

  std::string text() {
    for (const Buffer& buffer : description().buffers) addBuffer(buffer);
    for (std::size_t i = 0; i < description().launches.size(); ++i) addLaunch(i);
    const std::string indent(python_ ? 8 : 4, ' ');
    return indent + fmt::to_string(fmt::join(lines_, '\n' + indent));
  }

  [[nodiscard]] std::string formatOf(const Buffer& buffer) const {
    if (!buffer.image) return python_ ? "None" : "{}";
    const QStringList parts = QString::fromStdString(describe(*buffer.image)).split('/');
    return fmt::format(
        fmt::runtime(python_ ? "(cl.channel_order.{}, cl.channel_type.{})" : "{{CL_{}, CL_{}}}"),
        parts[0].toStdString(), parts[1].toStdString());
  }

  [[nodiscard]] std::string layoutOf(const Buffer& buffer) const {
    const Extent extent = extentOf(buffer, namesFor(frame_, kernel_->configuration));
    return layoutOf(extent, extent.type.storedLanes(), formatOf(buffer));
  }

  [[nodiscard]] std::string layoutOf(const Extent& extent, std::size_t lanes,
                                     const std::string& format) const {
    const auto& [across, down, deep, type, structure] = extent;
    const std::string depth = countIn(deep) > 1 ? ", " + countOf(deep) : "";
    if (!python_)
      return fmt::format("Layout{{{}, {}, {}, {}{}}}", countOf(across), countOf(down),
                         lanes * bytesOf(type.scalar), format, depth);
    return fmt::format("Layout({}, {}, {}, {}, {}{})", across.python, down.python,
                       numpyType(type.scalar), lanes, format, depth);
  }

 private:
  [[nodiscard]] const Description& description() const { return kernel_->description; }

  static std::string numpyType(Scalar scalar) {
    return fmt::format("np.{}{}",
                       isFloat(scalar)                 ? "float"
                       : name(scalar).starts_with('u') ? "uint"
                                                       : "int",
                       8 * bytesOf(scalar));
  }

  [[nodiscard]] std::string countOf(const Value& value) const {
    return python_ || value.form == Value::Form::constant ? (python_ ? value.python : value.cpp)
                                                          : "size_t(" + value.cpp + ")";
  }

  [[nodiscard]] std::string listOf(std::span<const Value> values) const {
    std::vector<std::string> parts;
    for (const Value& value : values) parts.push_back(countOf(value));
    return fmt::format(fmt::runtime(python_ ? "[{}]" : "{{{}}}"), fmt::join(parts, ", "));
  }

  [[nodiscard]] std::string bytesLiteral(std::span<const std::byte> bytes) const {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 16) {
      const auto row = bytes.subspan(at, std::min<std::size_t>(16, bytes.size() - at));
      if (at > 0) text += "\n            ";
      text += python_ ? fmt::format("\"{:02x}\"", fmt::join(row, ""))
                      : fmt::format("{:#04x},", fmt::join(row, ", "));
    }
    return python_ ? "bytes.fromhex(" + text + ")"
                   : fmt::format("std::array<unsigned char, {}>{{{}}}", bytes.size(), text);
  }

  /// Declares an object that holds this start, and gives its name.
  std::string addObject(const std::string& variable, const Buffer& buffer, Start start) {
    facts_->insert("buffers");
    const std::string layout = layoutOf(buffer);
    std::string data;
    if (start == Start::data) {
      const auto bytes = kernel_->data.at(buffer.name).bytes();
      written_ += bytes.size();
      if (written_ > mostData) {
        throw InputError(fmt::format(
            "the kernel's data is over {}, which is too much to write as code; use smaller tables",
            formatBytes(mostData)));
      }
      data = bytesLiteral(bytes);
    }
    if (python_) {
      if (start == Start::zeros) data = "bytes(" + layout + ".bytes)";
      lines_.push_back(fmt::format("{} = self._keep(context, {}{}{})", variable, layout,
                                   data.empty() ? "" : ", ", data));
    } else if (data.empty()) {
      lines_.push_back(fmt::format("[[maybe_unused]] cl_mem {} = {}(context, {});", variable,
                                   start == Start::zeros ? "zeros" : "keep", layout));
    } else {
      lines_.push_back(fmt::format("static const auto {}_bytes = {};", variable, data));
      lines_.push_back(fmt::format(
          "[[maybe_unused]] cl_mem {0} = keep(context, {1}, {0}_bytes.data(), {0}_bytes.size());",
          variable, layout));
    }
    return variable;
  }

  static bool isFrame(const Buffer& buffer) {
    return buffer.holds == Holds::frame || (!buffer.isWritten() && buffer.start == Start::frame);
  }

  void addBuffer(const Buffer& buffer) {
    if (buffer.image) facts_->insert("image");
    if (isFrame(buffer)) return;
    const std::string none = python_ ? "None" : "nullptr";
    const std::string own = buffer.holds == Holds::result
                                ? none
                                : addObject(buffer.name + "_object", buffer,
                                            buffer.isWritten() ? Start::nothing : buffer.start);
    if (!buffer.isWritten() || buffer.start == Start::nothing) return;
    facts_->insert("restores");
    const std::string from = buffer.start == Start::frame
                                 ? none
                                 : addObject(buffer.name + "_start", buffer, buffer.start);
    lines_.push_back(fmt::format(fmt::runtime(python_ ? "self._starts.append(({}, {}, {}))"
                                                      : "starts_.push_back({{{}, {}, {}}});"),
                                 from, own, layoutOf(buffer)));
  }

  [[nodiscard]] std::string valueOf(const Argument& argument, const Names& names) const {
    const auto& [parameter, text] = argument;
    if (text.starts_with(rawMark) || parameter.type.value().scalar == Scalar::f16)
      return bytesLiteral(bytesOf(argument, names));
    const Element type = parameter.type.value();
    std::vector<std::string> lanes;
    for (const Value& lane : lanesOf(text, type, names)) {
      const char* suffix =
          lane.form == Value::Form::constant && type.scalar == Scalar::u64 ? "U" : "";
      lanes.push_back(python_ ? lane.python
                              : fmt::format("cl_{}({}{})", name(type.scalar), lane.cpp,
                                            lane.whole ? suffix : ""));
    }
    if (type.lanes == 1)
      return python_ ? fmt::format("{}({})", numpyType(type.scalar), lanes[0]) : lanes[0];
    lanes.resize(type.storedLanes(), "0");
    return python_ ? fmt::format("np.array([{}], {}).tobytes()", fmt::join(lanes, ", "),
                                 numpyType(type.scalar))
                   : fmt::format("std::array<cl_{}, {}>{{{}}}", name(type.scalar), lanes.size(),
                                 fmt::join(lanes, ", "));
  }

  std::string samplerOf(const std::string& text) {
    facts_->insert("samplers");
    const auto [normalized, addressing, linear] = parseSampler(text);
    const std::string mode =
        QString::fromUtf8(name(addressing).data()).toUpper().replace('-', '_').toStdString();
    return fmt::format(
        fmt::runtime(python_ ? "cl.Sampler(context, {}, cl.addressing_mode.{}, cl.filter_mode.{})"
                             : "sampler(context, {}, CL_ADDRESS_{}, CL_FILTER_{})"),
        python_ ? (normalized ? "True" : "False") : (normalized ? "CL_TRUE" : "CL_FALSE"), mode,
        linear ? "LINEAR" : "NEAREST");
  }

  /// In Python, an entry of a list. In C++, a call of one of the launch's members.
  std::string argumentOf(const Argument& argument, std::size_t index, const Names& names) {
    std::string value;
    if (argument.parameter.kind == ArgumentKind::local) {
      const std::string bytes = countOf(evaluateCount(argument.value, names));
      return python_ ? "cl.LocalMemory(" + bytes + ")"
                     : fmt::format("setLocal({}, {})", index, bytes);
    }
    if (argument.parameter.kind == ArgumentKind::value) {
      value = valueOf(argument, names);
    } else if (argument.parameter.kind == ArgumentKind::sampler) {
      value = samplerOf(argument.value);
    } else if (const Buffer* buffer = description().buffer(argument.value); buffer == nullptr) {
      value = python_ ? "None" : "cl_mem{}";
    } else if (isFrame(*buffer) || buffer->holds == Holds::result) {
      const char* end = isFrame(*buffer) ? "frame" : "result";
      return python_ ? fmt::format("\"{}\"", end) : fmt::format("{}At.push_back({})", end, index);
    } else {
      value = buffer->name + "_object";
    }
    return python_ ? value : fmt::format("set({}, {})", index, value);
  }

  void addLaunch(std::size_t number) {
    const Launch& launch = description().launches[number];
    const Geometry geometry = geometryOf(launch, description(), kernel_->configuration, frame_,
                                         launchedGroup(kernel_->parameters, number));
    std::vector<Value> local;
    local.reserve(geometry.local.size());
    for (const std::size_t side : geometry.local) local.push_back(constantOf(side));
    const bool needsGroups =
        launch.usesLocalMemory || launch.requiresGroup || !launch.local.empty();
    const std::string opening =
        fmt::format("\"{}\", {}, {}, {}, {}", launch.kernel, listOf(geometry.range),
                    listOf(geometry.offset), listOf(local),
                    python_ ? (needsGroups ? "True" : "False") : (needsGroups ? "true" : "false"));
    lines_.push_back(python_ ? "self._add(" + opening + ", ["
                             : fmt::format("Launch& launch{} = add({});", number, opening));
    for (std::size_t index = 0; const Argument& argument : launch.arguments) {
      const std::string code = argumentOf(argument, index++, geometry.names);
      lines_.push_back(
          python_ ? fmt::format("    {},  # {}", code, argument.parameter.name)
                  : fmt::format("launch{}.{};  // {}", number, code, argument.parameter.name));
    }
    if (python_) lines_.emplace_back("])");
  }

  const TunedKernel* kernel_;
  Size frame_;
  bool python_;
  std::set<std::string_view>* facts_;
  std::vector<std::string> lines_;
  Bytes written_ = 0;
};

}  // namespace

// In C++, `?` could begin a trigraph. Python's source is UTF-8, and its escapes are not bytes.
std::string literalOf(std::string_view text, bool python) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    const bool safe =
        (c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?') || (python && code > 0x7f);
    literal += safe ? std::string(1, c) : fmt::format("\\{:03o}", code);
  }
  return literal + '"';
}

void addKernelCode(Filling& filling, const TunedKernel& kernel, Shape frame, bool python) {
  const Description& description = kernel.description;
  SetUpWriter writer(kernel, frame.size, python, filling);
  const Buffer in{"",
                  Holds::frame,
                  elementOf(frame.pixel),
                  description.frameBuffer()->image,
                  {"width", "height", "depth"}};
  const std::string layout = writer.layoutOf(extentOf(in, namesFor(frame.size)),
                                             channelCount(frame.pixel), writer.formatOf(in));
  const bool ownResult = filling.facts.contains("kernel");
  filling.values.insert(
      {{"KERNEL_SOURCE", sourceLiteral(description.source, python)},
       {"KERNEL_OPTIONS", literalOf(optionsFor(description, kernel.configuration), python)},
       {"KERNEL_SET_UP", writer.text()},
       {"FRAME_FORMAT", writer.formatOf(in)},
       {"FRAME_LAYOUT", layout},
       {"RESULT_LAYOUT",
        ownResult ? writer.layoutOf(*description.buffersThatHold(Holds::result).at(0)) : layout}});
}

}  // namespace clferry::advice
