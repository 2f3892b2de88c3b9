cmake_minimum_required(VERSION 3.22)
project(transpose_frame LANGUAGES CXX)

set(CLFERRY_URL "" CACHE STRING "A git repository to build clferry from, in place of an installed one")
set(CLFERRY_TAG HEAD CACHE STRING "The commit or tag to take from it")

if(CLFERRY_URL)
  include(FetchContent)
  FetchContent_Declare(clferry GIT_REPOSITORY ${CLFERRY_URL} GIT_TAG ${CLFERRY_TAG})
  FetchContent_MakeAvailable(clferry)
else()
  find_package(clferry 0.1 REQUIRED)
endif()
find_package(OpenCL REQUIRED)

add_executable(transpose_frame main.cpp)
target_link_libraries(transpose_frame PRIVATE clferry::clferry OpenCL::OpenCL)
