#include "core/advice/code/code.hpp"

#include <QFileInfo>
#include <QStringList>

#include <fmt/format.h>

#include "core/advice/code/default_kernel.hpp"
#include "core/advice/code/kernel_code.hpp"
#include "core/base/system/host.hpp"
#include "core/base/wording.hpp"
#include "core/storage/save_file.hpp"

namespace clferry::advice {
namespace {

/// "12, 2 << 20": the threads and the chunk of one direction of a staged route.
std::string stagingOf(const Parameters& parameters, const std::string& direction) {
  if (!parameters.contains(direction + "-threads")) return {};
  const Bytes chunk = parameters.at(direction + "-chunk-bytes");
  const int shift = chunk % (1 << 20) == 0 ? 20 : 10;
  return fmt::format("{}, {} << {}", parameters.at(direction + "-threads"), chunk >> shift, shift);
}

std::set<std::string_view> factsOf(const Case& spec, const Question& question) {
  using enum Technique;
  const Technique way = spec.benchmark.technique.value();
  const ObjectUse object = spec.settings[setting::object].value();
  const Direction direction = question.direction;
  std::set facts{name(way), name(direction), name(object)};
  const auto add = [&](std::string_view fact, bool holds) {
    if (holds) facts.insert(fact);
  };
  const auto among = [way](std::initializer_list<Technique> ways) {
    return std::ranges::count(ways, way) > 0;
  };
  add("image", spec.benchmark.memory == Memory::image);
  add("float", isFloat(spec.settings.shape.pixel));
  add("kernel", question.kernel.has_value());
  add("volume", spec.settings.shape.size.isVolume());
  add("overlapped", spec.benchmark.path == Path::stream && question.kernel);
  add("slab-stream", spec.benchmark.path == Path::stream && !question.kernel);
  add("in-slabs", spec.benchmark.path != Path::stream && spec.settings[setting::slab]);
  add("reads", direction != Direction::up && !question.kernel);
  add("maps", direction != Direction::up && among({map, useHostPtr}));
  add("fills", direction != Direction::down && among({map, mapInvalidate, allocHostPtr}));
  add("writes", direction != Direction::down &&
                    (among({write, pinned}) || (way == useHostPtr && object == ObjectUse::reused)));
  return facts;
}

void addFlags(Filling& filling, const BenchmarkInfo& benchmark, const Question& question,
              bool python) {
  const auto flags = [&](std::string_view access, bool withHostFlag) {
    const char* prefix = python ? "Flags." : "CL_MEM_";
    return fmt::format("{}{}", prefix, access) +
           (benchmark.flag && withHostFlag ? fmt::format(" | {}{}", prefix, name(*benchmark.flag))
                                           : "");
  };
  const bool keeps = question.direction == Direction::up && benchmark.technique == Technique::map;
  const bool pinned = benchmark.technique == Technique::pinned;
  filling.values.insert(
      {{"INPUT_FLAGS", flags("READ_ONLY", true)},
       {"OUTPUT_FLAGS", flags(question.kernel ? "READ_WRITE" : "WRITE_ONLY", true)},
       {"MAP_MODE", std::string(python ? "cl.map_flags." : "CL_MAP_") +
                        (keeps ? "WRITE" : "WRITE_INVALIDATE_REGION")},
       {"ALLOCATE", pinned ? "allocatePinned" : "allocate"},
       {"PINNED", pinned ? "True" : "False"}});
}

/// The two high bytes of a float that lies between 0.5 and 1, but for their last four bits.
void addPattern(Filling& filling, PixelType pixel) {
  const std::size_t bytes = bytesPerChannel(pixel);
  filling.values.insert({{"CHANNEL_BYTES", std::to_string(bytes)},
                         {"TOP_BYTE", bytes == 2 ? "0x39" : "0x3f"},
                         {"NEXT_BYTE", bytes == 8 ? "0xe0" : "0x20"}});
}

}  // namespace

CodeForm codeFormOf(const QString& path) {
  const QString ending = QFileInfo(path).suffix();
  const auto among = [&](const QStringList& endings) { return endings.contains(ending.toLower()); };
  // To a compiler, .C is C++ and .c is not.
  if (ending == "C" || among({"", "txt", "cpp", "cc", "cxx", "c++"})) return CodeForm::program;
  if (among({"h", "hh", "hpp", "hxx"})) return CodeForm::header;
  if (among({"py"})) return CodeForm::python;
  throw writeError(path,
                   "the code is C++ or Python, and the name asks for something else; end the name "
                   "with .hpp, .cpp or .py");
}

std::optional<std::string> whyNotIn(CodeForm form, const Ranked& route) {
  if (form != CodeForm::python || route.spec.benchmark.technique != Technique::staged)
    return std::nullopt;
  return inQuotes(route.label) +
         " cannot be had from Python, whose threads take turns; 'clferry boost' stages a Python "
         "program's plain transfers";
}

const Ranked* bestIn(CodeForm form, const Answer& answer) {
  const auto best = std::ranges::find_if(
      answer.routes, [form](const Ranked& each) { return !whyNotIn(form, each); });
  return best == answer.routes.end() ? nullptr : &*best;
}

std::string codeFor(const Ranked& route, const Answer& answer, CodeForm form) {
  if (const auto reason = whyNotIn(form, route)) throw InputError(*reason);
  const Question& question = answer.question;
  const BenchmarkInfo& benchmark = route.spec.benchmark;
  const Settings& settings = route.spec.settings;
  const auto [size, pixel] = settings.shape;
  const bool python = form == CodeForm::python;
  const std::string offset = std::to_string(settings[setting::hostOffset]);
  Filling filling{factsOf(route.spec, question),
                  {{"KEY", benchmark.key},
                   {"SENTENCE", benchmark.sentence},
                   {"FRAME", fmt::format("{} {}", spell(size), name(pixel))},
                   {"OBJECT", std::string(name(settings[setting::object].value()))},
                   {"MEDIAN", formatNumber(route.timing.estimate.median.count()) + " ms"},
                   {"PLATFORM", literalOf(answer.device.platform.name, python)},
                   {"DEVICE", literalOf(answer.device.name, python)},
                   {"CORES", std::to_string(answer.cores)},
                   {"SIDES", size.isVolume() ? "width, height, depth" : "width, height"},
                   {"SIZE", QString::fromStdString(spell(size)).replace("x", ", ").toStdString()},
                   {"SLAB", std::to_string(settings[setting::slab].value_or(size.depth))},
                   {"PIXEL_BYTES", std::to_string(bytesPerPixel(pixel))},
                   {"PITCH", std::to_string(settings[setting::pitch].value_or(0))},
                   {"OFFSET", offset},
                   {"RESULT_OFFSET", question.kernel ? "0" : offset},
                   {"UP_STAGING", stagingOf(route.parameters, "up")},
                   {"DOWN_STAGING", stagingOf(route.parameters, "down")}}};
  filling.values["ROTATION"] =
      std::to_string(settings[setting::frames] == Frames::same ? 0 : bytesBeyondCaches() >> 20);
  filling.values["COPY"] = filling.facts.contains("in-slabs") ? "copy_slabs" : "copy";
  if (form == CodeForm::program) filling.facts.insert("program");
  if (const auto reason =
          answer.routes.empty() ? std::nullopt : whyNotIn(form, answer.routes.front())) {
    filling.facts.insert("second-best");
    filling.values["SECOND_BEST"] = "The advised route " + *reason + ".";
  }
  addFlags(filling, benchmark, question, python);
  addPattern(filling, pixel);
  addKernelCode(filling,
                question.kernel ? *question.kernel
                                : defaultKernelFor(route.spec, question.direction, answer.device),
                settings.shape, python);
  return expand(programTemplates(), python ? "module.py.in" : "header.hpp.in", filling);
}

}  // namespace clferry::advice
