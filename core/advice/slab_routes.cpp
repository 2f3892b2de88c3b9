#include "core/advice/slab_routes.hpp"

#include <set>

namespace clferry::advice {
namespace {

std::set<std::uint32_t> slabsToTry(const Question& question) {
  const Shape shape = question.shape();
  std::vector slabs = question.request[setting::slab];
  if (slabs.empty()) {
    for (const Bytes mebibytes : {0U, 4U, 32U})
      slabs.push_back(static_cast<std::uint32_t>((mebibytes << 20) / shape.sliceBytes()));
  }
  std::set<std::uint32_t> distinct;
  for (const std::uint32_t slab : slabs) distinct.insert(std::clamp(slab, 1U, shape.size.depth));
  return distinct;
}

}  // namespace

bool streamsSlabs(const Question& question) {
  return question.shape().size.isVolume() && question.direction == Direction::roundTrip &&
         question.access == Access::linear && !question.kernel;
}

void addSlabRoutes(Plan& plan, const Question& question) {
  if (!question.shape().size.isVolume()) return;
  std::vector<Case> inSlabs;
  for (Case spec : plan.cases) {
    if (spec.role == Role::reference || !spec.benchmark.has(setting::slab)) continue;
    const bool stream = spec.benchmark.path == Path::stream;
    if (stream) {
      const bool pinned = !spec.benchmark.has(setting::pitch);
      spec.benchmark.technique = pinned ? Technique::pinned : Technique::write;
      spec.benchmark.label = pinned ? "Overlapped: pinned" : "Overlapped: write and read";
      spec.benchmark.sentence =
          "Keep three slabs on their way, with a queue for each of upload, kernel and download";
      spec.settings.set(setting::object, ObjectUse::reused);
      spec.settings.set(setting::frames, question.layout()[setting::frames]);
    }
    for (const std::uint32_t slab : slabsToTry(question)) {
      spec.settings.set(setting::slab, slab);
      if (stream || slab < question.shape().size.depth) inSlabs.push_back(spec);
    }
  }
  std::erase_if(plan.cases, [](const Case& each) { return each.benchmark.path == Path::stream; });
  plan.cases.insert(plan.cases.end(), inSlabs.begin(), inSlabs.end());
}

}  // namespace clferry::advice
