#include "app/worker/serve.hpp"
#include "tests/support/faulty_benchmarks.hpp"

int main(int argc, char** argv) {
  return clferry::serve(clferry::test::withFaultyBenchmarks(),
                        {argv, static_cast<std::size_t>(argc)});
}
