// Halves frames with CLBlast, one row at a time.

#include "rows.hpp"

namespace {

void scale(cl_command_queue queue, cl_mem matrix, std::size_t rows, std::size_t columns) {
  const float alpha = 0.5F;
  for (std::size_t row = 0; row < rows; ++row)
    check(clblast::Scal(columns, alpha, matrix, row * columns, 1, &queue));
}

}  // namespace

int main(int argc, char** argv) { return runFrames({argv, static_cast<std::size_t>(argc)}, scale); }
