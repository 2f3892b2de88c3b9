// The fix `tuned`: a launch that an entry fits is made as the entry says.

#include "core/trace/layer/fixes/fix.hpp"
#include "core/trace/layer/fixes/tuned/studying.hpp"

namespace clferry::layer::tuned {
namespace {

enum class Task : std::uint8_t { apply, save, check };

struct Order {
  FixRun run;
  Task task = Task::apply;
  std::filesystem::path folder;
  std::vector<tuning::Entry> entries;
};

Order& order() { return shared<Order>(); }

const tuning::Entry* entryFor(const KernelLaunch& launch, const Kernel& kernel) {
  const tuning::Subject subject = subjectOf(launch, kernel);
  const Lock lock;
  const auto arguments = Arguments::of(lock, launch.kernel);
  const auto holds = [&](const tuning::Assumption& assumed) {
    return assumed.argument < arguments.size() &&
           arguments[assumed.argument].bytes == assumed.bytes;
  };
  const auto found = std::ranges::find_if(order().entries, [&](const tuning::Entry& entry) {
    return entry.subject == subject && std::ranges::all_of(entry.assumptions, holds);
  });
  return found == order().entries.end() ? nullptr : &*found;
}

bool launchChanged(const KernelLaunch& launch, const Kernel& kernel, const tuning::Change& change,
                   cl_event* event) {
  // Several threads may launch one kernel object, so a rewritten one is made for each launch.
  const auto twin = change.rewrites()
                        ? twinFor(change, launch.kernel, kernel, Arguments::of(launch.kernel))
                        : nullptr;
  cl_kernel chosen = change.rewrites() ? twin.get() : launch.kernel;
  return chosen != nullptr && enqueue(launch, chosen, change.shape, event) == CL_SUCCESS;
}

cl_int carryOut(const KernelLaunch& launch, cl_event* event, const std::function<cl_int()>& plain) {
  const Kernel kernel = kernelOf(launch.kernel);
  if (!kernel.code) return plain();
  if (order().task == Task::save) saveLaunch(launch, kernel, order().folder);
  const tuning::Entry* entry = entryFor(launch, kernel);
  if (entry == nullptr) return plain();
  if (order().task == Task::apply) {
    if (!launchChanged(launch, kernel, entry->change, event)) return plain();
    order().run.count(0);
    return CL_SUCCESS;
  }
  cl_int error = CL_SUCCESS;
  const char* word =
      checkLaunch(launch, kernel, entry->change, [&] { return (error = plain()) == CL_SUCCESS; });
  std::ofstream(order().folder / tuning::checksFile, std::ios::app)
      << std::to_string(entry - order().entries.data()) + ' ' + word + '\n';
  return error;
}

}  // namespace
}  // namespace clferry::layer::tuned

void clferry::layer::changeLaunches(Table& table, FixRun run) {
  using namespace tuned;
  const char* folder = std::getenv(tuning::folderVariable);
  if (folder == nullptr) return;
  Order& given = order() = {run, Task::apply, folder, {}};
  given.entries = tuning::load<decltype(given.entries)>(given.folder / tuning::entriesFile)
                      .value_or(given.entries);
  auto names = tuning::load<std::vector<std::string>>(given.folder / tuning::wantedFile);
  if (std::error_code ignored; exists(given.folder / tuning::checksFile, ignored))
    given.task = Task::check;
  if (names) given.task = Task::save;
  if (!names) names.emplace();
  for (const tuning::Entry& entry : given.entries) names->push_back(entry.subject.kernel);

  tuned::driver() = table;
  followCode(table, *names);
  if (given.task != Task::apply) followObjects(table);
  wrapLaunches(table, [](const KernelLaunch& launch, cl_event* event, auto plain) {
    return tuned::carryOut(launch, event, plain);
  });
}
