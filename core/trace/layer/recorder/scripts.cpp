#include "core/trace/layer/recorder/scripts.hpp"

#include <dlfcn.h>

#include "core/trace/layer/python_stacks.hpp"
#include "core/trace/layer/recorder/threads.hpp"

// A thread's frames stay as they are while it is in a call, whether or not it holds the
// interpreter's lock. So they are read as they lie, and no Python code runs.
namespace clferry::layer::recorder {
namespace {

namespace python = trace::python;

struct Python {
  std::optional<python::Layout> layout;
  // None of these takes a lock.
  void* (*ownThread)() = nullptr;
  void* (*lockHolder)() = nullptr;
  int (*isInitialized)() = nullptr;

  // Under the layer's lock.
  python::FrameIds frames;
  std::unordered_map<std::uint64_t, Id> stacks;  ///< By both of their frames.
};

struct ScriptRecords {
  const Lock* lock;

  [[nodiscard]] Id text(std::string_view text) const { return writer().addText(*lock, text); }
  [[nodiscard]] Id frame(format::ScriptFrame frame) const {
    frame.id = writer().newId();
    writer().add(*lock, frame);
    return frame.id;
  }
};

template <class Function>
bool findFunction(Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));  // NOLINT(*-reinterpret-cast)
  return function != nullptr;
}

}  // namespace

void findPython() {
  auto& found = shared<Python>();
  if (findFunction(found.ownThread, "PyGILState_GetThisThreadState") &&
      findFunction(found.isInitialized, "Py_IsInitialized") &&
      (findFunction(found.lockHolder, "PyThreadState_GetUnchecked") ||
       findFunction(found.lockHolder, "_PyThreadState_UncheckedGet"))) {
    found.layout =
        python::layoutOf([](const char* name) { return addressOf(dlsym(RTLD_DEFAULT, name)); },
                         trace::ProcessMemory::trusted());
  }
  dlerror();  // The program must not find an error that is not its own.
}

Id withScript(Id native) {
  auto& found = shared<Python>();
  const void* state = found.layout ? found.ownThread() : nullptr;
  if (state == nullptr) return native;
  // As Python ends, its first thread frees the frames of all that do not hold the lock.
  const Thread& thread = thisThread();
  const bool lasts =
      thread.isFirst() || (found.lockHolder() == state && found.isInitialized() != 0);
  const auto memory =
      lasts ? trace::ProcessMemory::trusted() : trace::ProcessMemory(thread.systemId());
  std::vector<python::Level> stack;
  stack.reserve(16);
  if (!python::readStack(addressOf(state), *found.layout, memory, stack)) return native;

  const Lock lock;
  const ScriptRecords records{&lock};
  const Id script = found.frames.idOf(stack, *found.layout, memory, records).value_or(0);
  if (script == 0) return native;
  Id& id = found.stacks[std::uint64_t{script} << 32U | native];
  if (id == 0) {
    id = writer().newId();
    writer().add(lock, format::Stack{.id = id, .native = native, .script = script});
  }
  return id;
}

}  // namespace clferry::layer::recorder
