#include "core/analysis/findings/explanations.hpp"

#include <map>

namespace clferry::topic {

Explanation settingOf(AnySetting setting) {
  static const std::map<AnySetting, Explanation> known{
      {setting::pages,
       {"Fresh pages",
        {},
        {"The system has to find and clear each page on its first use.",
         "Allocate your host arrays once, and keep them."}}},
      {setting::hostOffset,
       {"Memory off a page boundary",
        {},
        {"Drivers share or pin memory in whole, aligned pieces.",
         "Allocate your frames with aligned_alloc(4096, size)."}}},
      {setting::pitch,
       {"Padded rows",
        {},
        {"Padded rows cannot be moved as one block.",
         "Pack the rows, or give the device's buffer the same padding."}}},
      {setting::context,
       {"A context with every device",
        {},
        {"The driver does not know which device will need the object.",
         "Make the context for the one device that you use."}}},
      {setting::slab,
       {"Slabs",
        {"A slab can stay in a cache, or travel while another is worked on.",
         "Ask Advice for the best slab, and for the code."},
        {"Each slab is a call of its own.", "Move more slices at a time."}}},
      {setting::frames,
       {"Frames that differ",
        {},
        {"One frame stays in the CPU's cache. Frames from a camera or a disk come from main "
         "memory.",
         "Plan a stream by the figures of different frames, as Advice does."}}}};
  const auto found = known.find(setting);
  return found == known.end() ? Explanation{setting->name, {}, {}} : found->second;
}

}  // namespace clferry::topic
