#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/trace/layer/common/handles.hpp"

namespace clferry::layer {

/// One T for each context. A T may keep its context alive, so it lasts only while the program holds
/// that, or a queue in it. It is made under the lock, from the context.
template <class T>
class PerContext {
 public:
  static void follow(Table& table) {
    wrap<&Table::clCreateContext, &Table::clCreateContextFromType>(
        table, [](auto next, auto... arguments) {
          cl_context made = next(arguments...);
          if (made != nullptr) shared<Contexts>().add(made, hold(made));
          return made;
        });
    wrap<&Table::clCreateCommandQueue, &Table::clCreateCommandQueueWithProperties>(
        table, [](auto next, cl_context context, auto... rest) {
          cl_command_queue made = next(context, rest...);
          if (made != nullptr) shared<Queues>().add(made, hold(context));
          return made;
        });
    followReferences<Contexts, &Table::clRetainContext, &Table::clReleaseContext>(table);
    followReferences<Queues, &Table::clRetainCommandQueue, &Table::clReleaseCommandQueue>(table);
  }

  /// Null once the program has let it go.
  static std::shared_ptr<T> of(cl_context context) {
    const Lock lock;
    const auto found = shared<Known>().find(context);
    return found == shared<Known>().end() ? nullptr : found->second.lock();
  }

  static std::vector<std::shared_ptr<T>> all() {
    std::vector<std::shared_ptr<T>> living;
    const Lock lock;
    for (const auto& [context, known] : shared<Known>()) {
      if (auto one = known.lock()) living.push_back(std::move(one));
    }
    return living;
  }

 private:
  using Contexts = Handles<cl_context, std::shared_ptr<T>>;
  using Queues = Handles<cl_command_queue, std::shared_ptr<T>>;
  using Known = std::map<cl_context, std::weak_ptr<T>>;

  static std::shared_ptr<T> hold(cl_context context) {
    const Lock lock;
    std::erase_if(shared<Known>(), [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<T>& known = shared<Known>().try_emplace(context).first->second;
    std::shared_ptr<T> one = known.lock();
    if (!one) known = one = std::make_shared<T>(context);
    return one;
  }
};

}  // namespace clferry::layer
