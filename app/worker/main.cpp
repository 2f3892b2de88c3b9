#include "app/worker/serve.hpp"
#include "core/benchmarks/list.hpp"

int main(int argc, char** argv) {
  return clferry::serve(clferry::allBenchmarks(), {argv, static_cast<std::size_t>(argc)});
}
