clferry_library(engine
  PUBLIC clferry_model clferry_system OpenCL::HeadersCpp OpenCL::OpenCL Threads::Threads
  PRIVATE spdlog::spdlog)
