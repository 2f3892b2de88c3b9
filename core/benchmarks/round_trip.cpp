// Up, through a kernel and down, timed as one. Each direction has an object of its own.

#include "core/benchmarks/parts/transfer_info.hpp"
#include "core/benchmarks/parts/transfers.hpp"

namespace clferry {

void addRoundTrip(Benchmarks& list) {
  using namespace transfers;
  constexpr Path both = Path::roundTrip;
  addForBufferAndImage<RoundTrip<Write<Storage::ordinary>, Read<Storage::ordinary>>>(
      list, both,
      {Technique::write, "write and read",
       "Write one {}, run a kernel into another and read that"});
  addForBufferAndImage<RoundTrip<UseHostPtr, MapAndRead<CL_MEM_USE_HOST_PTR>>>(
      list, both,
      {.technique = Technique::useHostPtr,
       .label = "USE_HOST_PTR twice",
       .sentence = "Run a kernel between two {}s that use the program's own memory",
       .flag = HostFlag::useHostPtr,
       .mayShareMemory = true});
  addForBufferAndImage<RoundTrip<MapAndFill<0, CL_MAP_WRITE_INVALIDATE_REGION>, MapAndRead<0>>>(
      list, both,
      {Technique::map, "map twice",
       "Map and fill one {}, run a kernel into another, and map and read that"});
  addForBufferAndImage<RoundTrip<Write<Storage::pinned>, Read<Storage::pinned>>>(
      list, both,
      {.technique = Technique::pinned,
       .label = "pinned twice",
       .sentence = "Write one {} from pinned memory, run a kernel, and read into pinned memory"});
  addForBufferAndImage<RoundTrip<StagedUp, StagedDown>>(
      list, both,
      {Technique::staged, "staged twice",
       "Stage ordinary memory to one {}, run a kernel, and stage the result back"});
}

}  // namespace clferry
