#include "io/node.h"

#include "model/names.h"
#include "model/numbers.h"

BsNode
bs_node_key (BsNode self, const char *key)
{
  BsNode child = { json_object_get (self.json, key) };

  g_snprintf (child.path, sizeof child.path, "%s%s%s", self.path, *self.path ? "." : "", key);
  return child;
}

BsNode
bs_node_item (BsNode self, gsize index)
{
  BsNode child = { json_array_get (self.json, index) };

  g_snprintf (child.path, sizeof child.path, "%s[%" G_GSIZE_FORMAT "]", self.path, index);
  return child;
}

gboolean
bs_node_blame (BsNode self, GError **error)
{
  if (*self.path)
    g_prefix_error (error, "%s: ", self.path);
  return FALSE;
}

gboolean
bs_node_fail (BsNode self, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BS_ERROR, BS_ERROR_INPUT, format, arguments));
  va_end (arguments);
  return bs_node_blame (self, error);
}

static gboolean
expect (BsNode self, gboolean holds, const char *fault, GError **error)
{
  return holds || bs_node_fail (self, error, "%s", self.json ? fault : _ ("this key is missing"));
}

gboolean
bs_node_object (BsNode self, const char *const *keys, GError **error)
{
  const char *key;
  json_t *value;

  if (!expect (self, json_is_object (self.json), _ ("should be an object, in braces"), error))
    return FALSE;
  json_object_foreach (self.json, key, value)
  {
    if (keys && !g_strv_contains (keys, key))
      {
        g_autofree char *known = g_strjoinv (", ", (char **) keys);

        return bs_node_fail (self, error, _ ("unknown key “%s”; the keys here are %s"), key, known);
      }
  }
  return TRUE;
}

gboolean
bs_node_array (BsNode self, gsize least, gsize most, gsize *length, GError **error)
{
  gsize n = json_array_size (self.json);

  if (!expect (self, json_is_array (self.json), _ ("should be an array, in square brackets"), error))
    return FALSE;
  if (length)
    *length = n;
  if (n != least && least == most)
    return bs_node_fail (self, error, _ ("the number of items should be %u, not %u"), (guint) least, (guint) n);
  if (n < least || n > most)
    return bs_node_fail (self, error, _ ("the number of items should be from %u to %u, not %u"), (guint) least,
                         (guint) most, (guint) n);
  return TRUE;
}

gboolean
bs_node_boolean (BsNode self, gboolean *value, GError **error)
{
  *value = json_is_true (self.json);
  return expect (self, json_is_boolean (self.json), _ ("should be true or false"), error);
}

static gboolean
take_number (const json_t *json, double *value)
{
  *value = json_number_value (json);
  return json_is_number (json) && fabs (*value) <= BS_MAX_NUMBER;
}

gboolean
bs_node_number (BsNode self, double *value, GError **error)
{
  if (take_number (self.json, value))
    return TRUE;
  return expect (
      self, FALSE,
      json_is_number (self.json) ? _ ("is past the limit of 1e100") : _ ("should be a number, without quotes"), error);
}

gboolean
bs_node_within (BsNode self, BsRange range, double *value, GError **error)
{
  if (!bs_node_number (self, value, error))
    return FALSE;
  if (*value >= range.low && *value <= range.high)
    return TRUE;
  return bs_node_fail (self, error, _ ("should be from %s to %s, not %s"), bs_format (range.low, 12).text,
                       bs_format (range.high, 12).text, bs_format (*value, BS_ALL_DIGITS).text);
}

gboolean
bs_node_scale (BsNode self, double *value, GError **error)
{
  return bs_node_within (self, (BsRange){ BS_MIN_SCALE, BS_MAX_NUMBER }, value, error);
}

gboolean
bs_node_whole (BsNode self, guint least, guint most, guint *value, GError **error)
{
  double number;

  if (!bs_node_within (self, (BsRange){ least, most }, &number, error))
    return FALSE;
  *value = (guint) number;
  return expect (self, number == *value, _ ("should be a whole number"), error);
}

gboolean
bs_node_numbers (BsNode self, gsize n, double *values, GError **error)
{
  if (!bs_node_array (self, n, n, NULL, error))
    return FALSE;
  /* A path is built only for the item at fault. */
  for (gsize i = 0; i < n; i++)
    if (!take_number (json_array_get (self.json, i), &values[i]))
      return bs_node_number (bs_node_item (self, i), &values[i], error);
  return TRUE;
}

const char *
bs_node_string (BsNode self, GError **error)
{
  expect (self, json_is_string (self.json), _ ("should be text, in quotes"), error);
  return json_string_value (self.json);
}

gboolean
bs_node_strings (BsNode self, gsize most, GStrv *texts, GError **error)
{
  gsize n;

  if (!bs_node_array (self, 0, most, &n, error))
    return FALSE;
  *texts = g_new0 (char *, n + 1);
  for (gsize i = 0; i < n; i++)
    if (!((*texts)[i] = g_strdup (bs_node_string (bs_node_item (self, i), error))))
      return FALSE;
  return TRUE;
}

gboolean
bs_node_choice (BsNode self, const char *const *choices, guint *index, GError **error)
{
  const char *text = bs_node_string (self, error);

  if (!text)
    return FALSE;
  for (*index = 0; choices[*index]; (*index)++)
    if (g_str_equal (text, choices[*index]))
      return TRUE;

  g_autofree char *known = g_strjoinv (", ", (char **) choices);
  return bs_node_fail (self, error, _ ("“%s” is not one of %s"), text, known);
}

BsRows *
bs_node_rows (BsNode self, guint n_columns, GError **error)
{
  gboolean nested = json_is_array (json_array_get (self.json, 0));
  gsize n, width = n_columns ? n_columns : 1;

  if (!bs_node_array (self, 0, BS_MAX_ROWS, &n, error)
      || (nested && !n_columns && !bs_node_array (bs_node_item (self, 0), 1, BS_MAX_FEATURES, &width, error)))
    return NULL;

  double *values = g_try_new (double, MAX (n * width, 1));
  if (!values)
    {
      bs_node_fail (self, error, _ ("there is not enough memory"));
      return NULL;
    }

  g_autoptr (BsRows) rows = bs_rows_new_take (n, width, values);
  if (!nested && width == 1)
    return bs_node_numbers (self, n, rows->values, error) ? g_steal_pointer (&rows) : NULL;
  for (gsize i = 0; i < n; i++)
    if (!bs_node_numbers ((BsNode){ json_array_get (self.json, i) }, width, rows->values + i * width, NULL))
      {
        bs_node_numbers (bs_node_item (self, i), width, rows->values + i * width, error);
        return NULL;
      }
  return g_steal_pointer (&rows);
}

gboolean
bs_node_new_name (BsNode self, char **names, guint index, GError **error)
{
  const char *text = bs_node_string (self, error);

  return text && (bs_names_set (names, index, index, text, error) || bs_node_blame (self, error));
}

gboolean
bs_node_names (BsNode self, gsize most, GStrv *names, GError **error)
{
  gsize n;

  if (!bs_node_array (self, 1, most, &n, error))
    return FALSE;
  *names = g_new0 (char *, n + 1);
  for (guint i = 0; i < n; i++)
    if (!bs_node_new_name (bs_node_item (self, i), *names, i, error))
      return FALSE;
  return TRUE;
}
