/* What the storms of random actions share. */
#pragma once

#include <glib.h>

/* A number from the environment. */
static inline guint
storm_setting (const char *name, guint usual)
{
  return g_getenv (name) ? (guint) g_ascii_strtoull (g_getenv (name), NULL, 10) : usual;
}

static inline guint
pick (GRand *random, guint n)
{
  return g_rand_int_range (random, 0, (int) n);
}
