#include "core/trace/layer/common/own_threads.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <thread>

#include <pthread.h>

#include "core/trace/layer/common/wrapper.hpp"

namespace clferry::layer {
namespace {

struct OwnThreads {
  // This comes after the driver's own handlers, and so runs before them.
  OwnThreads() {
    pthread_atfork(nullptr, nullptr, [] { shared<OwnThreads>().running = 0; });
    std::ignore = std::atexit([] {
      auto& threads = shared<OwnThreads>();
      threads.exiting = true;
      for (int waited = 0; threads.running > 0 && waited < 1000; ++waited)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
  }

  std::atomic<int> running = 0;
  std::atomic<bool> exiting = false;
};

}  // namespace

void withoutSignals(const std::function<void()>& start) {
  sigset_t all{};
  sigset_t before{};
  sigfillset(&all);
  for (const int fault : {SIGSEGV, SIGBUS}) sigdelset(&all, fault);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  start();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void onOwnThread(std::function<void()> work) {
  auto* kept = new std::function(std::move(work));
  const auto run = [](void* data) -> void* {
    (*std::unique_ptr<std::function<void()>>(static_cast<std::function<void()>*>(data)))();
    --shared<OwnThreads>().running;
    return nullptr;
  };
  ++shared<OwnThreads>().running;
  withoutSignals([&] {
    pthread_t thread{};
    if (!isExiting() && pthread_create(&thread, nullptr, run, kept) == 0) {
      pthread_detach(thread);
    } else {
      --shared<OwnThreads>().running;
    }
  });
}

bool isExiting() { return shared<OwnThreads>().exiting; }

}  // namespace clferry::layer
