//   plug-in-host PLUG-IN ROUNDS
//
// In each round it opens the plug-in, calls it and closes it.

#include <iostream>
#include <span>
#include <string>

#include <dlfcn.h>
#include <sys/mman.h>

int main(int argc, char** argv) {
  const std::span words(argv, static_cast<std::size_t>(argc));
  if (words.size() != 3) return 2;
  for (int round = 1; round <= std::stoi(words[2]); ++round) {
    void* plugIn = dlopen(words[1], RTLD_NOW);
    if (plugIn == nullptr) {
      std::cerr << dlerror() << '\n';
      return 1;
    }
    // NOLINTNEXTLINE(*-reinterpret-cast)
    const auto throughDevice = reinterpret_cast<int (*)(int)>(dlsym(plugIn, "throughDevice"));
    std::cout << throughDevice(round) << '\n' << std::flush;
    dlclose(plugIn);
    if (dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_NOLOAD) == nullptr)
      std::cerr << "the loader is unloaded\n";
    // Other memory takes the loader's place, so that it comes back at another address.
    for (int i = 0; i < 256; ++i) {
      if (mmap(nullptr, 1 << 16, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED)
        return 1;
    }
  }
}
