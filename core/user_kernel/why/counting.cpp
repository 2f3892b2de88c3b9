#include "core/user_kernel/why/counting.hpp"

#include <QDir>

#include <fmt/format.h>

#include "core/base/json_line.hpp"
#include "core/report/document.hpp"
#include "core/run/json.hpp"
#include "core/user_kernel/counter/counts_json.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/rewriting.hpp"
#include "core/user_kernel/running/simulation.hpp"

namespace clferry::user {
namespace {

constexpr std::chrono::seconds countingPatience{10};

/// The least divisor from `wanted` on that a group can have, or else zero.
std::size_t divisorFrom(std::size_t wanted, std::size_t side) {
  for (std::size_t each = std::min(wanted, side); each <= 256; ++each) {
    if (side % each == 0) return each;
  }
  return 0;
}

/// Left to itself, Oclgrind makes groups of one. These are as a GPU's driver might choose them.
/// A width that no group divides is cut short, which a sample of inner groups does not notice.
void assumeGroup(Launch& launch, std::span<const std::size_t> range, bool roundUp) {
  const std::size_t wanted = range.size() == 1 ? 256 : model::neighbours;
  std::size_t across = roundUp ? wanted : divisorFrom(wanted, range[0]);
  if (across == 0) {
    across = range[0] % 64 == 0 ? 64 : model::neighbours;
    launch.range[0] = std::to_string(range[0] / across * across);
  }
  launch.local = {std::to_string(across)};
  if (range.size() == 1) return;
  std::size_t down = std::max<std::size_t>(256 / across, 1);
  while (!roundUp && range[1] % down != 0) --down;
  launch.local.push_back(std::to_string(down));
}

/// Whether any launch needed it.
bool assumeGroups(Description& description, const Case& spec) {
  bool assumed = false;
  for (Launch& launch : description.launches) {
    if (requiresAGroup(launch, description)) continue;
    const Geometry geometry =
        geometryOf(launch, description, spec.configuration.value(), spec.settings.shape.size);
    if (!geometry.local.empty()) continue;
    assumeGroup(launch, countsIn(geometry.range), description.roundUp);
    assumed = true;
  }
  return assumed;
}

}  // namespace

Counting::Counting(const QString& worker, CountOrder order) : order_(std::move(order)) {
  try {
    start(worker);
  } catch (const std::runtime_error& error) {
    counted_.whyNot = report::sentenceOf(fmt::format("nothing is counted: {}", error.what()));
    QTimer::singleShot(0, this, [this] { Q_EMIT finished(counted_); });
  }
}

void Counting::start(const QString& worker) {
  const QString simulator = Simulation::program();
  const QString counter = QFileInfo(worker).dir().filePath("libclferry-counter.so");
  if (!QFileInfo::exists(counter)) {
    throw InputError(
        "this clferry was built without Oclgrind's headers; install liboclgrind-dev and its "
        "LLVM's, and build again");
  }
  Description description = order_.plan.kernel.value();
  counted_.groupsAssumed = assumeGroups(description, order_.spec);
  folder_.emplace(order_.image, order_.data);
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert(countsVariable, folder_->name() + "/counts");
  process_ = std::make_unique<WorkerProcess>(environment);
  connect(process_.get(), &WorkerProcess::sent, this, [this](const std::string& line) {
    try {
      end_ = std::get<CaseFinished>(decodeEvent(line));
    } catch (const std::exception& error) {
      process_->abandon({Outcome::error, std::string("the worker sent nonsense: ") + error.what()});
    }
  });
  // Queued, since this object may be dropped in response.
  connect(process_.get(), &WorkerProcess::ended, this, [this](const WorkerProcess::End& end) {
    QTimer::singleShot(0, this, [this, end] { finish(end); });
  });
  const DeviceInfo& device = order_.plan.device;
  const QString room = QString::number(device.globalMemory);
  const Assignment assignment{
      {{}, {}, order_.spec.settings.shape, {order_.spec}, std::move(description)}};
  process_->start(simulator,
                  {"--plugins", counter, "--quick", "--max-errors", "1", "--log",
                   folder_->name() + "/log", "--global-mem-size", room, "--constant-mem-size", room,
                   "--local-mem-size", QString::number(device.localMemory), "--max-wgsize",
                   QString::number(device.maxWorkGroup), worker, "once", folder_->name()},
                  encode(assignment) + '\n', countingPatience);
}

// Gives the reason for which they are of no use, if there is one.
std::string Counting::readCounts() {
  QFile file(folder_.value().name() + "/counts");
  if (!file.open(QIODevice::ReadOnly))
    return "it did not load clferry's counter, which was built for another version of it";
  try {
    while (!file.atEnd()) {
      const LaunchCounts& launch = counted_.launches.emplace_back(
          decodeLine(file.readLine().toStdString(),
                     [](const nlohmann::json& line) { return line.get<LaunchCounts>(); }));
      if (!launch.failure.empty()) return launch.failure;
    }
  } catch (const std::invalid_argument&) {
    return "its counts were cut short; make room in " + QDir::tempPath().toStdString();
  }
  return {};
}

void Counting::finish(const WorkerProcess::End& end) {
  std::string reason = end_ ? end_->reason : end.reason;
  if (end_ && end_->outcome == Outcome::ok) reason = readCounts();
  if (!end_ && end.outcome == Outcome::timedOut) {
    reason = fmt::format("it took over {} s; try smaller groups, or a smaller frame",
                         countingPatience.count());
  }
  if (!reason.empty()) {
    counted_ = {.whyNot = report::sentenceOf(
                    "nothing is counted, since Oclgrind could not run the kernel: " + reason)};
  } else {
    const KernelFacts facts = factsOf(order_.plan.kernel.value(), order_.spec.configuration.value(),
                                      order_.spec.settings.shape.size, order_.plan.device);
    counted_.onGpu = causesOnGpu(counted_.launches, facts);
    if (order_.plan.device.type == DeviceType::cpu)
      counted_.onCpu = causesOnCpu(counted_.launches, facts);
  }
  Q_EMIT finished(counted_);
}

}  // namespace clferry::user
