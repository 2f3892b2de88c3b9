clferry_library(engine
  SOURCES device device_frame device_query host_memory image_format kernel opencl pattern
          pinned_memory round runner staged_transfer step thread_pool verifier
  PUBLIC clferry_model OpenCL::HeadersCpp OpenCL::OpenCL Threads::Threads
  PRIVATE spdlog::spdlog)
