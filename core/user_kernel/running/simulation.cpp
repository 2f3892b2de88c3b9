#include "core/user_kernel/running/simulation.hpp"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>
#include <numeric>

#include <fmt/format.h>

#include "core/base/numbers.hpp"
#include "core/base/wording.hpp"
#include "core/run/json.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/includes.hpp"

namespace clferry::user {
namespace {

constexpr const char* oclgrind = "oclgrind";

std::span<const std::size_t> requiredGroupOf(const PreparedKernel& kernel, const Launch& launch) {
  return std::ranges::find(kernel.signatures, launch.kernel, &Signature::name)->requiredGroup;
}

/// A few groups each way, with the same remainder as the real side, so that edges fall alike.
Size smallFrame(const PreparedKernel& kernel, const Case& spec) {
  const Description& description = kernel.file.description;
  const Launch& launch = description.launches.front();
  const Geometry geometry = geometryOf(launch, description, spec.configuration.value(),
                                       kernel.shape.size, requiredGroupOf(kernel, launch));
  const auto shrunk = [&](std::uint32_t side, std::size_t dimension) {
    std::size_t step = 4;
    if (geometry.local.size() > std::max<std::size_t>(dimension, 1)) {
      const std::size_t pixelsAnItem =
          std::bit_ceil(std::max<std::size_t>(side / countIn(geometry.range[dimension]), 1));
      step = std::lcm(step, geometry.local[dimension] * pixelsAnItem);
    } else if (!geometry.local.empty() && dimension == 0) {
      step = std::lcm(step, geometry.local[0]);
    }
    step *= divideUp(dimension < 2 ? 32 : 4, step);
    return static_cast<std::uint32_t>(
        std::min<std::size_t>(side, side % step + step * (dimension == 0 ? 2 : 1)));
  };
  const auto [width, height, depth] = kernel.shape.size;
  const Size small{shrunk(width, 0), shrunk(height, 1), shrunk(depth, 2)};
  // A square would hide a width in place of a height.
  return small.width == small.height ? Size{2 * small.width, small.height, small.depth} : small;
}

std::string inPlainWords(const QString& heading, const QStringList& lines) {
  const std::string memory = heading.contains("local")     ? "local"
                             : heading.contains("private") ? "private"
                                                           : "global";
  const std::string others =
      lines.size() > 1 && lines[1] != lines[0] ? " and on line " + lines[1].toStdString() : "";
  if (heading.contains("data race")) {
    return fmt::format(
        "a race in {} memory: two work-items {} the same place, here{}. {}", memory,
        heading.startsWith("Write-write") ? "write" : "read and write", others,
        memory == "local"
            ? "Put barrier(CLK_LOCAL_MEM_FENCE) between the two, or give each its own place"
            : "Give each its own place, or use an atomic function");
  }
  if (heading.startsWith("Invalid read") || heading.startsWith("Invalid write")) {
    return fmt::format("a {} out of bounds, in {} memory. Check the index, at the edges above all",
                       heading.startsWith("Invalid read") ? "read" : "write", memory);
  }
  if (heading.contains("divergence"))
    return "not every work-item of a group reaches this barrier. Return only after the last "
           "barrier";
  return heading.toStdString();
}

}  // namespace

std::vector<Diagnostic> faultsIn(const QString& log, const std::string& file) {
  static const QRegularExpression message(R"(^(\S.*)\n((?:\t.*\n)+))",
                                          QRegularExpression::MultilineOption);
  static const QRegularExpression place(R"(At line (\d+) \(column (\d+)\) of (.+):)");
  std::vector<Diagnostic> faults;
  for (const QRegularExpressionMatch& each : message.globalMatch(log)) {
    Diagnostic fault{file, 0, 0, {}};
    QStringList lines;
    for (const QRegularExpressionMatch& at : place.globalMatch(each.captured(2))) {
      lines << at.captured(1);
      if (lines.size() > 1) continue;
      fault.line = at.captured(1).toULong();
      fault.column = at.captured(2).toULong();
      if (at.captured(3) != "input.cl")
        fault.file = QFileInfo(at.captured(3)).fileName().toStdString();
    }
    fault.text = inPlainWords(each.captured(1), lines);
    const auto same = [&](const Diagnostic& other) {
      return other.line == fault.line && other.text == fault.text;
    };
    if (std::ranges::none_of(faults, same)) faults.push_back(fault);
  }
  return faults;
}

bool Simulation::isCalledFor(const Tuning& tuning) {
  const auto chosen = tuning.worthSimulating();
  if (!chosen || QStandardPaths::findExecutable(oclgrind).isEmpty()) return false;
  const auto outcome = tuning.at(*chosen).outcome;
  return outcome == Outcome::crashed || outcome == Outcome::wrongData;
}

QString Simulation::program() {
  QString found = QStandardPaths::findExecutable(oclgrind);
  if (found.isEmpty())
    throw InputError(
        "Oclgrind is not installed; on Debian or Ubuntu, run 'sudo apt install oclgrind'");
  return found;
}

void Simulation::start(const PreparedKernel& kernel, Case spec, Nanos patience) {
  const bool shrinks = !kernel.file.description.fixedSize;
  Shape shape = kernel.shape;
  try {
    if (shrinks) shape.size = smallFrame(kernel, spec);
  } catch (const Unsupported& lack) {
    throw InputError(lack.what());
  }
  file_ = nameInLog(QFileInfo(kernel.file.sourcePath).fileName().toStdString());
  scope_ = inQuotes(spec.benchmark.label) + (shrinks ? " on a " + describe(shape.size) + " phantom"
                                                     : ", in its first and last group only");
  folder_.emplace(shrinks ? Frame() : kernel.image, kernel.data);
  QStringList arguments{"--data-races",           "--max-errors", "20000", "--log",
                        folder_->name() + "/log", worker_,        "once",  folder_->name()};
  if (!shrinks) arguments.prepend("--quick");
  connect(&process_, &WorkerProcess::sent, this, [this](const std::string& line) {
    try {
      end_ = std::get<CaseFinished>(decodeEvent(line));
    } catch (const std::exception& error) {
      process_.abandon({Outcome::error, std::string("the worker sent nonsense: ") + error.what()});
    }
  });
  connect(&process_, &WorkerProcess::ended, this, &Simulation::finish);
  const Assignment assignment{{{}, {}, shape, {std::move(spec)}, kernel.file.description}};
  process_.start(program(), arguments, encode(assignment) + '\n', patience);
  running_ = true;
}

void Simulation::stop() { process_.abandon({Outcome::cancelled, "it was stopped"}); }

void Simulation::finish(const WorkerProcess::End& end) {
  QFile log(folder_.value().name() + "/log");
  if (log.open(QIODevice::ReadOnly))
    report_.faults = faultsIn(QString::fromUtf8(log.read(1 << 25)), file_);
  const bool ran = end_ && end_->outcome == Outcome::ok;
  report_.clean = ran && report_.faults.empty();
  if (!report_.faults.empty()) {
    report_.summary =
        fmt::format("Oclgrind found {} in {}.", countOf(report_.faults.size(), "fault"), scope_);
  } else if (ran) {
    report_.summary =
        fmt::format("Oclgrind found no race and no access out of bounds in {}.", scope_);
  } else {
    report_.summary =
        fmt::format("Oclgrind could not run {}: {}.", scope_, end_ ? end_->reason : end.reason);
  }
  running_ = false;
  Q_EMIT finished();
}

}  // namespace clferry::user
