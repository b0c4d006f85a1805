#include "io/json.h"

#include "model/cell.h"

#define NUMBERS_A_LINE 10

json_t *
bs_json_number (double value)
{
  return isfinite (value) ? json_real (value) : json_null ();
}

json_t *
bs_json_numbers (const double *values, gsize n)
{
  json_t *array = json_array ();

  for (gsize i = 0; i < n; i++)
    json_array_append_new (array, bs_json_number (values[i]));
  return array;
}

json_t *
bs_json_strings (char *const *strings, guint n)
{
  json_t *array = json_array ();

  for (guint i = 0; i < n; i++)
    json_array_append_new (array, json_string (strings[i]));
  return array;
}

json_t *
bs_json_point (const double *x, guint n)
{
  return n == 1 ? bs_json_number (*x) : bs_json_numbers (x, n);
}

json_t *
bs_json_rows (const BsRows *rows)
{
  json_t *array = json_array ();

  for (gsize i = 0; i < rows->n_rows; i++)
    json_array_append_new (array, bs_json_point (bs_rows_at (rows, i), rows->n_columns));
  return array;
}

void
bs_json_set_number (json_t *object, const char *key, double value)
{
  json_object_set_new (object, key, bs_json_number (value));
}

static int
append_from_jansson (const char *text, size_t length, void *out)
{
  g_string_append_len (out, text, (gssize) length);
  return 0;
}

static gboolean
is_container (const json_t *json)
{
  return json_is_array (json) || json_is_object (json);
}

static void
break_line (GString *out, int depth)
{
  g_string_append_c (out, '\n');
  for (int i = 0; i < depth; i++)
    g_string_append (out, "  ");
}

static void
append_value (GString *out, json_t *json, int depth)
{
  gboolean flat = depth > 0, object = json_is_object (json);
  gsize n = object ? json_object_size (json) : json_array_size (json);

  /* Jansson would write 0.1 as 0.10000000000000001, and one number a line. */
  if (json_is_real (json))
    bs_cell_append_number (out, json_real_value (json), '.');
  else if (!is_container (json))
    json_dump_callback (json, append_from_jansson, out, JSON_ENCODE_ANY);
  if (!is_container (json))
    return;

  for (void *at = json_object_iter (json); at; at = json_object_iter_next (json, at))
    flat &= n <= 5 && !is_container (json_object_iter_value (at));
  if (!object)
    flat = !is_container (json_array_get (json, 0));

  void *at = json_object_iter (json);
  g_string_append_c (out, object ? '{' : '[');
  for (gsize i = 0; i < n; i++)
    {
      if (i)
        g_string_append_c (out, ',');
      if (!flat || (i && i % NUMBERS_A_LINE == 0))
        break_line (out, depth + 1);
      else if (i)
        g_string_append_c (out, ' ');
      if (object)
        g_string_append_printf (out, "\"%s\": ", json_object_iter_key (at));
      append_value (out, object ? json_object_iter_value (at) : json_array_get (json, i), depth + 1);
      at = json_object_iter_next (json, at);
    }
  if (!flat)
    break_line (out, depth);
  g_string_append_c (out, object ? '}' : ']');
}

GBytes *
bs_json_dump (json_t *root)
{
  GString *out = g_string_new (NULL);

  append_value (out, root, 0);
  return g_string_free_to_bytes (g_string_append_c (out, '\n'));
}
