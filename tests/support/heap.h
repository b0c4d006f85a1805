/* How many bytes the process holds on its heap. */
#pragma once

#include <glib.h>

#if defined(__SANITIZE_ADDRESS__) || g_macro__has_feature(address_sanitizer)
size_t sanitizer_heap_in_use (void) __asm__("__sanitizer_get_current_allocated_bytes");
#define heap_in_use sanitizer_heap_in_use
#elif defined(__GLIBC__)
#include <malloc.h>

static inline gsize
heap_in_use (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return heap.uordblks + heap.hblkhd;
}
#else
static inline gsize
heap_in_use (void)
{
  g_test_skip ("This system does not count the heap.");
  return 0;
}
#endif
