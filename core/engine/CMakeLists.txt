clferry_library(engine
  PUBLIC clferry_model OpenCL::HeadersCpp OpenCL::OpenCL Threads::Threads
  PRIVATE spdlog::spdlog)
