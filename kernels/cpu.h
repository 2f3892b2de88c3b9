// Control of a CPU's caches, where the compiler offers it.
//
// STREAM(value, address) is a non-temporal store to an aligned address. An ordinary store first
// reads the line that it overwrites, which adds half as much traffic again to a copy.
// PREFETCH(address) starts to bring a line into the second-level cache. The first level has too few
// sets to hold many rows that lie a power of two apart.
//
// Defines:
//   CACHED  if defined, STREAM is an ordinary store, which suits frames that fit in the cache

#ifdef __has_builtin
#if __has_builtin(__builtin_nontemporal_store) && !defined(CACHED)
#define STREAM(value, address) __builtin_nontemporal_store(value, address)
#endif
// OpenCL's own prefetch() may do nothing, but only a compiler for a real CPU can lower this one.
#if __has_builtin(__builtin_prefetch) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(address) __builtin_prefetch(address, 0, 2)
#endif
#endif
#ifndef STREAM
#define STREAM(value, address) (*(address) = (value))
#endif
#ifndef PREFETCH
#define PREFETCH(address) prefetch((global const uchar*)(address), 1)
#endif
