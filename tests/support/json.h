/* Comparing documents and results. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <math.h>

/* Fails unless `whole` has all that `part` has. Numbers may differ by `relative`. The message begins with `path`. */
static inline void
assert_json_holds (json_t *whole, json_t *part, double relative, const char *path)
{
  gboolean same = whole && json_typeof (whole) == json_typeof (part);

  if (json_is_real (part))
    same = same && fabs (json_real_value (whole) - json_real_value (part)) <= relative * fabs (json_real_value (part));
  else if (json_is_array (part))
    same = same && json_array_size (whole) == json_array_size (part);
  else if (!json_is_object (part))
    same = json_equal (whole, part);
  if (!same)
    g_error ("%s is %s, expected %s", path, whole ? json_dumps (whole, JSON_ENCODE_ANY) : "missing",
             json_dumps (part, JSON_ENCODE_ANY));

  for (guint i = 0; i < json_array_size (part); i++)
    {
      g_autofree char *inner = g_strdup_printf ("%s/%u", path, i);

      assert_json_holds (json_array_get (whole, i), json_array_get (part, i), relative, inner);
    }
  for (void *at = json_object_iter (part); at; at = json_object_iter_next (part, at))
    {
      const char *key = json_object_iter_key (at);
      g_autofree char *inner = g_strconcat (path, "/", key, NULL);

      assert_json_holds (json_object_get (whole, key), json_object_iter_value (at), relative, inner);
    }
}
