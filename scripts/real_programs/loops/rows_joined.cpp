// rows.cpp, with one call for all rows.

#include "rows.hpp"

namespace {

void scale(cl_command_queue queue, cl_mem matrix, std::size_t rows, std::size_t columns) {
  const float alpha = 0.5F;
  check(clblast::Scal(rows * columns, alpha, matrix, 0, 1, &queue));
}

}  // namespace

int main(int argc, char** argv) { return runFrames({argv, static_cast<std::size_t>(argc)}, scale); }
