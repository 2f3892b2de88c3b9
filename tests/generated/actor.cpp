#include "tests/generated/actor.hpp"

namespace generated {

Actor::Actor(Cast cast, std::uint64_t seed, Log& log)
    : cast_(std::move(cast)), dice_(seed), log_(log) {
  for (Queue& queue : std::exchange(cast_.sharedQueues, {})) {
    queues_.push_back(std::make_shared<Queue>(std::move(queue)));
  }
}

std::vector<std::future<void>> Actor::play() && {
  struct Step {
    const char* name;
    void (Actor::*take)();
    std::size_t weight;
    bool possible = true;
  };
  const bool kernels = cast_.kernels != nullptr;
  const std::initializer_list<Step> steps{
      {"add an object", &Actor::addObject, 6},
      {"add a sub-buffer", &Actor::addSubBuffer, 3},
      {"release an object", &Actor::releaseObject, 3},
      {"replace an object", &Actor::replaceObject, 6},
      {"build again", &Actor::buildAgain, 1, kernels},
      {"retain and release", &Actor::retainAndRelease, 2},
      {"add a queue", &Actor::addQueue, 2},
      {"release a queue", &Actor::releaseQueue, 2},
      {"ask about a queue", &Actor::observeQueue, 2},
      {"write", &Actor::writeSome, 14},
      {"read", &Actor::readSome, 14},
      {"fill", &Actor::fillSome, 4},
      {"copy", &Actor::copySome, 4},
      {"map", &Actor::mapSome, 4},
      {"launch", &Actor::launchOne, 8, kernels},
      {"launch many", &Actor::launchMany, 1, kernels},
      {"replay", &Actor::replayCommandBuffer, 2, kernels && cast_.device->commandBuffers},
      {"mark or bar", &Actor::markOrBar, 3},
      {"add a user event", &Actor::addUserEvent, 6, cast_.hasUserEvents},
      {"wait for one", &Actor::waitForOne, 4},
      {"settle", &Actor::settle, 3},
      {"enqueue in a callback", &Actor::enqueueInCallback, 2},
      {"create in a callback", &Actor::createInCallback, 2},
      {"release in a callback", &Actor::releaseInCallback, 2},
      {"read against a thread", &Actor::readAgainstThread, 1},
      {"read against callbacks", &Actor::readAgainstCallbacks, 1},
      {"call wrongly", &Actor::callWrongly, 4}};
  // Leaving some steps out makes the others meet more often.
  std::vector<const Step*> urn;
  for (const Step& step : steps) {
    if (dice_.oneIn(4) || !step.possible || !cast_.allows(step.name)) continue;
    urn.insert(urn.end(), step.weight, &step);
  }

  log_.begin("start");
  contextHandle_ = context().get();
  addQueue();
  addObject();
  for (std::size_t left = dice_.between(5, 40); left > 0 && !urn.empty(); --left) {
    const Step& step = *dice_.among(urn);
    log_.begin(step.name);
    (this->*step.take)();
  }
  log_.begin("verify all");
  settle();
  for (const Object& object : std::vector(objects_)) verify(object);
  settle();
  log_.begin("release all");
  // The last command is still in flight, and no later call waits for it.
  if (dice_.oneIn(2)) fillSome();
  // NVIDIA's driver hangs when a queue goes in a callback.
  if (dice_.oneIn(4) && cast_.allows("release in a callback") && !cast_.device->isGpu)
    releaseAllInCallback();
  if (dice_.oneIn(2)) cast_.context = nullptr;
  if (dice_.oneIn(2)) objects_.clear();
  for (const auto& queue : queues_) queue->held = nullptr;
  return std::move(destructions_);
}

}  // namespace generated
