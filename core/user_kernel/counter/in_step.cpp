#include "core/user_kernel/counter/in_step.hpp"

#include <utility>

namespace clferry::user {
namespace {

class Neighbours {
 public:
  Neighbours(std::span<const Way> ways, std::span<LineCounts> lines, MemoryTally& memory)
      : ways_(ways), lines_(lines), memory_(&memory) {}

  /// False once all have reached their ends.
  bool step() {
    chooseGoing();
    if (going_.empty()) return false;
    const Stretch& stretch = *next(going_.front())->stretch;
    count(stretch);
    makeRequests();
    for (const std::size_t each : going_) ++done_.at(each);
    notePartings(stretch.lastLine);
    return true;
  }

 private:
  /// Null at the end of its way.
  [[nodiscard]] const Way::Step* next(std::size_t neighbour) const {
    const std::span steps = ways_[neighbour].steps();
    return done_.at(neighbour) < steps.size() ? &steps[done_.at(neighbour)] : nullptr;
  }

  [[nodiscard]] const Stretch* nextStretch(std::size_t neighbour) const {
    return next(neighbour) == nullptr ? nullptr : next(neighbour)->stretch;
  }

  void chooseGoing() {
    const Way::Step* first = nullptr;
    for (std::size_t each = 0; each < ways_.size(); ++each) {
      const Way::Step* own = next(each);
      if (own != nullptr && (first == nullptr || own->turn < first->turn)) first = own;
    }
    going_.clear();
    waiting_.clear();
    for (std::size_t each = 0; first != nullptr && each < ways_.size(); ++each)
      (nextStretch(each) == first->stretch ? going_ : waiting_).push_back(each);
  }

  void count(const Stretch& stretch) {
    for (const auto& [line, cost] : stretch.costs) {
      lines_[line].slots += cost.slots;
      lines_[line].operations += cost.operations * going_.size();
      if (cost.inDouble) lines_[line].doubleOperations += cost.operations * going_.size();
    }
    for (const std::size_t each : waiting_) {
      if (const auto line = partedAt_.at(going_.front()).at(each))
        lines_[*line].waits += stretch.slots;
    }
  }

  /// An instruction's accesses to one buffer are one request. A built-in function may make several.
  void makeRequests() {
    std::map<std::tuple<const Site*, MemoryTally::Key, std::size_t>, MemoryRequest> requests;
    for (const std::size_t each : going_) {
      const Site* site = nullptr;
      std::size_t repeat = 0;
      for (const Way::Access& access : ways_[each].accessesIn(*next(each))) {
        repeat = std::exchange(site, access.site) == access.site ? repeat + 1 : 0;
        MemoryRequest& request = requests[{site, access.key, repeat}];
        request.bytes = std::max(request.bytes, access.bytes);
        request.offsets.resize(ways_.size());
        request.offsets[each] = access.offset;
      }
    }
    for (const auto& [origin, request] : requests)
      memory_->addRequest(std::get<1>(origin), request);
  }

  void notePartings(std::size_t line) {
    const auto withFirst = [this](std::size_t each) {
      return nextStretch(each) == nextStretch(going_.front());
    };
    if (std::ranges::all_of(going_, withFirst)) return;
    for (const std::size_t one : going_) {
      for (const std::size_t other : going_) {
        if (nextStretch(one) != nextStretch(other)) partedAt_.at(one).at(other) = line;
      }
    }
  }

  template <class T>
  using Each = std::array<T, model::neighbours>;

  std::span<const Way> ways_;
  std::span<LineCounts> lines_;
  MemoryTally* memory_;
  Each<std::size_t> done_{};
  Each<Each<std::optional<std::size_t>>> partedAt_{};
  std::vector<std::size_t> going_;
  std::vector<std::size_t> waiting_;
};

}  // namespace

void Way::finish(const Stretch& stretch) {
  const Step* before = steps_.empty() ? nullptr : &steps_.back();
  const bool cameBack =
      before != nullptr && before->stretch->deepens == 0 && before->stretch->order >= stretch.order;
  const std::size_t firstAccess = before == nullptr ? 0 : before->endAccess;
  steps_.push_back({&stretch,
                    {-depth_, cameBack ? stretch.orderInLoop : stretch.order},
                    firstAccess,
                    accesses_.size()});
  depth_ += stretch.deepens;
}

void Way::clear() {
  steps_.clear();
  accesses_.clear();
}

void goInStep(std::span<const Way> neighbours, std::span<LineCounts> lines, MemoryTally& memory) {
  for (Neighbours all(neighbours, lines, memory); all.step();) {
  }
}

}  // namespace clferry::user
