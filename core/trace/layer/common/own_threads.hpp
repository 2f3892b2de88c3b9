#pragma once

#include <functional>

namespace clferry::layer {

/// Threads that `start` makes take no signal that is meant for the program's own.
void withoutSignals(const std::function<void()>& start);

/// For a release that may be an object's last. In a callback it could hang, since NVIDIA's driver
/// then waits for the very thread that runs callbacks. The process's exit waits a moment for the
/// work, which should end once `isExiting`. If no thread can be made, the work is never done.
void onOwnThread(std::function<void()> work);
bool isExiting();

}  // namespace clferry::layer
