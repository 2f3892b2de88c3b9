#include "core/trace/reading/format1.hpp"

#include "core/trace/layer/functions.hpp"

namespace clferry::trace {
namespace {

struct OldDevice {
  format::Head head;
  std::uint64_t type;
  Id id;
  std::uint32_t sharesHostMemory;
};

/// Text: the path of its module.
struct OldSite {
  format::Head head;
  std::uint64_t address;
  std::uint64_t caller;
  Id id;
  std::uint32_t unused;
};

struct OldCall {
  format::Head head;
  Id function;
  Id site;
  std::uint32_t process;
  std::uint32_t thread;
  Id queue;
  Id device;
  Id subject;  ///< An object, or the Text of a kernel.
  Id source;
  std::uint64_t bytes;
  std::uint64_t offset;
  std::uint64_t hostAddress;
  std::uint32_t flags;
  HostMemory host;
  std::uint8_t blocking;
  std::uint8_t image;
  std::uint8_t staged;
  std::array<std::uint32_t, 3> range;
  std::array<std::uint16_t, 3> group;
  std::int16_t error;
  std::uint32_t changes;
  std::uint64_t hash;
  std::uint64_t checking;  ///< How long the layer read the object back, at the call's start.
  std::uint64_t start;
  std::uint64_t end;
  std::uint64_t queued;
  std::uint64_t deviceStart;
  std::uint64_t deviceEnd;
};
static_assert(sizeof(OldCall) == 152);

}  // namespace

std::optional<std::string> Format1::migrated(format::Kind kind, RawBytes record) {
  using format::Kind;
  switch (kind) {
    case Kind::text:
      if (const auto text = valueAt<format::Text>(record))
        texts_[text->id] = textAfter<format::Text>(record);
      [[fallthrough]];
    case Kind::process:
    case Kind::note: return std::string(record.begin(), record.end());
    case Kind::deviceOfFormat1:
      if (const auto old = valueAt<OldDevice>(record)) {
        return bytesOf(format::Device{.type = old->type,
                                      .id = old->id,
                                      .sharesHostMemory =
                                          static_cast<std::uint16_t>(old->sharesHostMemory != 0)},
                       textAfter<OldDevice>(record));
      }
      break;
    case Kind::siteOfFormat1:
      if (const auto old = valueAt<OldSite>(record)) {
        return bytesOf(format::Text{.id = old->id}, textAfter<OldSite>(record)) +
               bytesOf(format::Frame{.address = old->address, .id = old->id, .module = old->id});
      }
      break;
    case Kind::callOfFormat1: return migratedCall(record);
    default: break;
  }
  return std::nullopt;
}

std::optional<std::string> Format1::migratedCall(RawBytes record) {
  const auto old = valueAt<OldCall>(record);
  if (!old) return std::nullopt;
  const std::string& function = texts_[old->function];
  const Action action = format::actionOf(function).value_or(Action::other);
  std::string all;
  if (threads_.insert(old->thread).second)
    all += bytesOf(format::Thread{.id = old->thread, .process = old->process});
  if (action == Action::launch && old->subject != 0 && kernels_.insert(old->subject).second)
    all += bytesOf(format::Kernel{.id = old->subject, .name = old->subject});

  all += bytesOf(format::Call{.start = old->start + old->checking,
                              .end = old->end,
                              .function = old->function,
                              .frame = old->site,
                              .thread = old->thread,
                              .device = old->device,
                              .error = old->error,
                              .action = action});
  all += bytesOf(format::Command{.queue = old->queue,
                                 .blocking = old->blocking,
                                 .queued = old->queued,
                                 .start = old->deviceStart,
                                 .end = old->deviceEnd});
  if (action == Action::build) return all + bytesOf(format::Build{.hash = old->hash});
  if (action == Action::launch) {
    const auto [x, y, z] = old->group;
    return all +
           bytesOf(format::Launch{.kernel = old->subject, .range = old->range, .group = {x, y, z}});
  }
  // Which buffer a sub-buffer lies in was not recorded.
  const Id source = function == "clCreateSubBuffer" ? ~Id{0} : old->source;
  return all + bytesOf(format::Data{.object = old->subject,
                                    .source = source,
                                    .bytes = old->bytes,
                                    .offset = old->offset,
                                    .hostAddress = old->hostAddress,
                                    .hash = old->hash,
                                    .pixels = old->range,
                                    .flags = old->flags,
                                    .host = old->host,
                                    .image = old->image});
}

}  // namespace clferry::trace
