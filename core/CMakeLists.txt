# A target for each folder, lowest first, with all that it may use.

clferry_precompile(clferry_plain_headers)
clferry_folder(base PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE ${CMAKE_DL_LIBS})
clferry_folder(user_kernel/description PUBLIC clferry_base)
clferry_folder(run WITHOUT supervisor PUBLIC clferry_user_kernel_description)
clferry_folder(report WITHOUT forms PUBLIC clferry_base)
clferry_folder(analysis PUBLIC clferry_report clferry_run)

clferry_folder(engine
  PUBLIC clferry_run Threads::Threads OpenCL::OpenCL
  PRIVATE spdlog::spdlog)
target_include_directories(clferry_engine SYSTEM PUBLIC ${CLFERRY_OPENCL_CPP_HEADERS})
set(wrapped ${CMAKE_CURRENT_SOURCE_DIR}/engine/calls/wrapped_calls.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${wrapped})
file(STRINGS ${wrapped} functions REGEX "^WRAP")
list(TRANSFORM functions REPLACE "^WRAP.([A-Za-z]+).*" "LINKER:--wrap=\\1")
# The first option takes the file out of the archive, wherever that stands among the libraries.
target_link_options(clferry_engine INTERFACE LINKER:--undefined=__wrap_clFinish ${functions})

clferry_folder(benchmarks PUBLIC clferry_engine clferry_kernels)
if(CLFERRY_CLBLAST)
  find_package(CLBlast REQUIRED)
  target_link_libraries(clferry_benchmarks PRIVATE clblast)
  target_compile_definitions(clferry_benchmarks PRIVATE CLFERRY_CLBLAST)
else()
  set_source_files_properties(benchmarks/peer_clblast.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

# The library needs no more.
if(NOT CLFERRY_PROGRAM)
  return()
endif()
set(resources ${PROJECT_SOURCE_DIR}/resources)

clferry_folder(user_kernel/worker PUBLIC clferry_benchmarks)

clferry_folder(trace/replay PUBLIC clferry_engine)

clferry_folder(devices/doctor PUBLIC clferry_base)

clferry_folder(images/formats PUBLIC clferry_base PRIVATE image_formats)

clferry_precompile(clferry_qt_core_headers LIBRARIES Qt6::Core
  HEADERS QDir QFileInfo QProcess QRegularExpression QTimer)
clferry_folder(storage PUBLIC clferry_analysis Qt6::Core)
file(GLOB shown CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.c[lu] ${PROJECT_SOURCE_DIR}/kernels/*.h)
qt_add_resources(clferry_storage source PREFIX /source BASE ${PROJECT_SOURCE_DIR} FILES ${shown})

clferry_folder(report/forms PUBLIC clferry_storage)
target_compile_definitions(clferry_report_forms PUBLIC CLFERRY_VERSION="${PROJECT_VERSION}")

file(RELATIVE_PATH helpers_from_bin
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/clferry)

clferry_folder(images WITHOUT formats
  PUBLIC clferry_storage PRIVATE Qt6::Gui TIFF::TIFF ZLIB::ZLIB ${CLFERRY_LIB_nifti2})
target_include_directories(clferry_images SYSTEM PRIVATE ${CLFERRY_NIFTI_HEADERS})
target_compile_definitions(clferry_images
  PRIVATE CLFERRY_READER_FROM_BIN="${helpers_from_bin}/clferry-reader")

clferry_folder(run/supervisor PUBLIC clferry_analysis Qt6::Core
  PRIVATE clferry_storage spdlog::spdlog)
target_compile_definitions(clferry_run_supervisor
  PUBLIC CLFERRY_VERSION="${PROJECT_VERSION}"
  PRIVATE CLFERRY_WORKER_FROM_BIN="${helpers_from_bin}/clferry-worker")

clferry_folder(devices WITHOUT doctor PUBLIC clferry_devices_doctor clferry_run_supervisor)
set_target_properties(clferry_run_supervisor clferry_devices PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)

add_subdirectory(user_kernel/counter)
clferry_folder(user_kernel WITHOUT counter description worker
  PUBLIC clferry_images clferry_run_supervisor PRIVATE tomlplusplus::tomlplusplus)
set_target_properties(clferry_user_kernel PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
file(GLOB starters CONFIGURE_DEPENDS ${resources}/starters/* ${resources}/why/*)
qt_add_resources(clferry_user_kernel starters PREFIX / BASE ${resources} FILES ${starters})

clferry_folder(advice PUBLIC clferry_user_kernel)
# Embeds the templates of advice's programs, and the text that they share with the benchmarks.
file(GLOB templates CONFIGURE_DEPENDS ${resources}/programs/*.in engine/staging/*.hpp)
foreach(kernel read_buffer read_image copy_pixels copy_image)
  list(APPEND templates ${PROJECT_SOURCE_DIR}/kernels/${kernel}.cl)
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
foreach(template IN LISTS templates)
  get_filename_component(name ${template} NAME)
  file(READ ${template} text)
  string(REGEX REPLACE ".*\nnamespace clferry {\n\n(.*)\n}  // namespace clferry\n" "\\1" text "${text}")
  string(APPEND entries "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
configure_file(advice/code/templates.cpp.in advice_templates.cpp @ONLY)
target_sources(clferry_advice PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/advice_templates.cpp)

add_subdirectory(trace/layer)
clferry_folder(trace WITHOUT layer replay
  PUBLIC clferry_storage clferry_run_supervisor PRIVATE clferry_devices PkgConfig::libdw
  tomlplusplus::tomlplusplus)
file(GLOB remedies CONFIGURE_DEPENDS ${resources}/remedies/*.toml)
qt_add_resources(clferry_trace remedies PREFIX / BASE ${resources} FILES ${remedies})
set_target_properties(clferry_trace PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)

clferry_folder(lessons PUBLIC clferry_user_kernel PRIVATE tomlplusplus::tomlplusplus)
file(GLOB lessons CONFIGURE_DEPENDS ${resources}/lessons/*.toml ${resources}/recordings/*.jsonl)
qt_add_resources(clferry_lessons lessons PREFIX / BASE ${resources} FILES ${lessons})

clferry_optimise(2 clferry_run clferry_analysis clferry_storage clferry_trace
                 clferry_user_kernel_description)
clferry_optimise(1 clferry_report_forms clferry_run_supervisor clferry_devices clferry_user_kernel
                 clferry_devices_doctor clferry_advice clferry_lessons clferry_trace_replay)
