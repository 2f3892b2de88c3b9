# A target for each folder, lowest first, with all that it may use.

clferry_folder(base PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
clferry_folder(system PUBLIC clferry_base PRIVATE ${CMAKE_DL_LIBS})
clferry_folder(description PUBLIC clferry_base)
clferry_folder(run PUBLIC clferry_description)
clferry_folder(analysis PUBLIC clferry_run)

clferry_folder(engine
  PUBLIC clferry_run clferry_system Threads::Threads OpenCL::OpenCL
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

clferry_folder(kernel_routes PUBLIC clferry_benchmarks)

clferry_folder(charts PUBLIC clferry_analysis)

clferry_folder(files PUBLIC clferry_charts clferry_system Qt6::Core)
file(GLOB shown CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.c[lu] ${PROJECT_SOURCE_DIR}/kernels/*.h)
qt_add_resources(clferry_files source PREFIX /source BASE ${PROJECT_SOURCE_DIR} FILES ${shown})

file(RELATIVE_PATH helpers_from_bin
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/clferry)

clferry_folder(formats PUBLIC clferry_base PRIVATE clferry_system image_formats)

clferry_folder(images PUBLIC clferry_files PRIVATE Qt6::Gui TIFF::TIFF ZLIB::ZLIB ${CLFERRY_LIB_nifti2})
target_include_directories(clferry_images SYSTEM PRIVATE ${CLFERRY_NIFTI_HEADERS})
target_compile_definitions(clferry_images
  PRIVATE CLFERRY_READER_FROM_BIN="${helpers_from_bin}/clferry-reader")

clferry_folder(supervisor PUBLIC clferry_analysis clferry_system Qt6::Core
  PRIVATE clferry_files spdlog::spdlog)
target_compile_definitions(clferry_supervisor
  PUBLIC CLFERRY_VERSION="${PROJECT_VERSION}"
  PRIVATE CLFERRY_WORKER_FROM_BIN="${helpers_from_bin}/clferry-worker")

clferry_folder(doctor PUBLIC clferry_system)
clferry_folder(devices PUBLIC clferry_doctor clferry_supervisor)
set_target_properties(clferry_supervisor clferry_devices PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)

clferry_folder(kernel PUBLIC clferry_images clferry_supervisor PRIVATE tomlplusplus::tomlplusplus)
set_target_properties(clferry_kernel PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
file(GLOB starters CONFIGURE_DEPENDS ${resources}/starters/*)
qt_add_resources(clferry_kernel starters PREFIX / BASE ${resources} FILES ${starters})

clferry_folder(advice PUBLIC clferry_kernel)
# Embeds the templates of advice's programs, and the text that they share with the benchmarks.
file(GLOB templates CONFIGURE_DEPENDS ${resources}/programs/*.in staging/*.hpp)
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

add_subdirectory(layer)
clferry_folder(trace PUBLIC clferry_files clferry_supervisor PRIVATE clferry_devices PkgConfig::libdw)
set_target_properties(clferry_trace PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)

clferry_folder(lessons PUBLIC clferry_kernel PRIVATE tomlplusplus::tomlplusplus)
file(GLOB lessons CONFIGURE_DEPENDS ${resources}/lessons/*.toml ${resources}/recordings/*.jsonl)
qt_add_resources(clferry_lessons lessons PREFIX / BASE ${resources} FILES ${lessons})
