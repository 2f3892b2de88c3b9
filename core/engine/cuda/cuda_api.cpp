#include "core/engine/cuda/cuda_api.hpp"

#include <map>

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace clferry::cuda {
namespace {

std::optional<int> cardOf(const cl::Device& device) {
  const auto wanted = uuidOf(device);
  int count = 0;
  if (!wanted || api().init.unchecked(0) != 0) return std::nullopt;
  api().deviceCount.unchecked(&count);
  for (int place = 0; place < count; ++place) {
    int card = 0;
    Uuid uuid{};
    api().device.unchecked(&card, place);
    if (api().deviceUuid.unchecked(&uuid, card) == 0 && uuid == *wanted) return card;
  }
  return std::nullopt;
}

}  // namespace

void fail(const char* call, int status) {
  const char* name = "an unknown error";
  api().errorName.unchecked(status, &name);
  throw std::runtime_error(fmt::format("{} failed with {}", call, name == nullptr ? "?" : name));
}

const Api& api() {
  // Never destroyed, since what routes keep is released through it.
  static const Api* const loaded = new Api;  // NOLINT(*-owning-memory)
  return *loaded;
}

bool hasCard(const cl::Device& device) { return cardOf(device).has_value(); }

int useCard(const cl::Device& device) {
  const auto card = cardOf(device);
  if (!card) throw Unsupported(std::string(withoutCuda));
  // A context takes a large part of a second to make, so it is kept.
  thread_local std::map<int, Handle> contexts;
  Handle& context = contexts[*card];
  if (context == nullptr) api().retainContext(&context, *card);
  api().setContext(context);
  return *card;
}

}  // namespace clferry::cuda
