#pragma once

// A library for tests that makes a real OpenCL driver misbehave. It is preloaded over the ICD
// loader, and CLFERRY_FAULTS steers it:
//
//   LD_PRELOAD=build/tests/libdriver-faults.so CLFERRY_FAULTS='clEnqueueWriteImage slow=30' clferry
//
// Rules are separated by ';'. Each is a call's name or a glob, then words. These choose the calls:
//
//   kernel=GLOB    launches of such kernels
//   options=GLOB   builds with such options
//   unaligned      calls whose host pointer is off a page boundary
//   from=N  to=N   the Nth such call of a process and later ones; the Nth and earlier ones
//
// These say what happens to them:
//
//   delay=MS       the call takes this much longer
//   slow=PERCENT   it waits for its command, and then takes this share of that time again
//   invented       with delay or defer: the process's clock jumps by that time, and nothing waits
//   hold=FILE      the call waits for as long as this file exists
//   fail           it fails with CL_OUT_OF_RESOURCES
//   wreck          so does it, and every later command, until a context is created
//   crash  hang    the process is killed; the call never returns
//   print          it prints a line to standard output that looks like one of the worker's events
//   drop           a command reports success and does nothing
//   halve  shift   a read, write or copy moves only its first half; lands 4 bytes or a row late
//   defer=MS       clEnqueueWriteBuffer moves nothing until another command, which takes MS longer
//   reject         clBuildProgram says that the kernel did not build, and its log is empty
//   zero  backwards   clGetEventProfilingInfo gives zeroes; gives an end before the start
//
// The name `device` changes what the device claims, and refuses what it then lacks:
//
//   no-images  no-single-channel  no-doubles  no-svm  group=ITEMS  allocation=BYTES  name=TEXT
//   language=VERSION, of OpenCL C
//
// These hold a program to what other drivers ask:
//
//   whole-lines    a CL_MEM_USE_HOST_PTR buffer must be a multiple of 64 bytes
//   guarded-maps   unmapping a buffer fails if the host has written to a CL_MAP_READ mapping
//   embedded       kernels are of the embedded profile, without 64-bit integers

#include <map>
#include <string>

namespace clferry::faults {

using Words = std::map<std::string, std::string, std::less<>>;

/// What a rule may choose a call by.
struct Call {
  const char* name;
  std::string kernel{};
  const void* host = nullptr;
  std::string options{};
};

/// Counts the call, and gives the words of every rule that applies to it. A word that is not
/// listed above aborts the process, so that a misspelt fault cannot pass for a survived one.
Words wordsFor(const Call& call);

/// The word's value, or `otherwise` if it is not there.
double numberOf(const Words& words, std::string_view word, double otherwise = 0);

}  // namespace clferry::faults
