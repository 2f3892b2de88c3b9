// What Oclgrind sees of the counter.

#include <fstream>

#include <dlfcn.h>
#include <oclgrind/Plugin.h>

#include "core/base/json_line.hpp"
#include "core/user_kernel/counter/counts_json.hpp"
#include "core/user_kernel/counter/launch_counter.hpp"

namespace clferry::user {
namespace {

using oclgrind::Memory;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;

void send(const LaunchCounts& counts) {
  if (const char* path = std::getenv(countsVariable))
    std::ofstream(path, std::ios::app) << jsonLine(counts) << '\n';
}

class Counter final : public oclgrind::Plugin {
 public:
  using Plugin::memoryLoad;
  using Plugin::memoryStore;
  using Plugin::Plugin;

  [[nodiscard]] bool isThreadSafe() const override { return false; }

  void kernelBegin(const oclgrind::KernelInvocation* launch) override { launch_.emplace(*launch); }
  void kernelEnd(const oclgrind::KernelInvocation*) override {
    send(launch_->counts());
    launch_.reset();
  }

  void workGroupBegin(const WorkGroup* group) override { launch_->beginGroup(*group); }
  void workGroupBarrier(const WorkGroup*, std::uint32_t) override { launch_->passBarrier(); }
  void workGroupComplete(const WorkGroup*) override { launch_->endGroup(); }

  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue&) override {
    launch_->executed(*item, instruction);
  }

  void memoryLoad(const Memory* memory, const WorkItem* item, std::size_t address,
                  std::size_t bytes) override {
    launch_->access(*memory, *item, AccessKind::load, address, bytes);
  }
  void memoryStore(const Memory* memory, const WorkItem* item, std::size_t address,
                   std::size_t bytes, const std::uint8_t*) override {
    launch_->access(*memory, *item, AccessKind::store, address, bytes);
  }
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp,
                        std::size_t address, std::size_t bytes) override {
    launch_->access(*memory, *item, AccessKind::atomic, address, bytes);
  }

  /// Its first line names Oclgrind's own source, and its second the cause.
  void log(oclgrind::MessageType, const char* message) override {
    std::string_view text(message);
    if (!launch_ || !text.starts_with("OCLGRIND FATAL ERROR")) return;
    text.remove_prefix(text.find('\n') + 1);
    launch_->fail(std::string(text.substr(0, text.find('\n'))));
  }

 private:
  std::optional<LaunchCounter> launch_;
};

std::map<const oclgrind::Context*, Counter>& counters() {
  static std::map<const oclgrind::Context*, Counter> all;
  return all;
}

/// Oclgrind's classes differ from version to version.
bool isTheOclgrindOfTheBuild() {
  void* library = dlopen(CLFERRY_OCLGRIND_LIBRARY, RTLD_LAZY | RTLD_NOLOAD);
  return library != nullptr && dlclose(library) == 0;
}

}  // namespace
}  // namespace clferry::user

extern "C" [[gnu::visibility("default")]] void initializePlugins(oclgrind::Context* context) {
  using namespace clferry::user;
  if (isTheOclgrindOfTheBuild())
    return context->registerPlugin(&counters().try_emplace(context, context).first->second);
  send({.failure = "clferry's counter was built for " CLFERRY_OCLGRIND_LIBRARY
                   ", and this is another version; install that one, or build clferry here"});
}

extern "C" [[gnu::visibility("default")]] void releasePlugins(oclgrind::Context* context) {
  auto& all = clferry::user::counters();
  if (const auto own = all.find(context); own != all.end()) {
    context->unregisterPlugin(&own->second);
    all.erase(own);
  }
}
