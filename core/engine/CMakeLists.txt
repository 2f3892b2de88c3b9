clferry_library(engine
  PUBLIC clferry_model clferry_system OpenCL::OpenCL Threads::Threads
  PRIVATE spdlog::spdlog)
target_include_directories(clferry_engine SYSTEM PUBLIC ${CLFERRY_OPENCL_CPP_HEADERS})
