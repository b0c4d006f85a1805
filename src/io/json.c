#include "io/json.h"

#include "model/cell.h"

#define NUMBERS_A_LINE 10
#define MAX_KEYS_ON_A_LINE 5
#define PIECE_SIZE (1 << 16)

static _Thread_local enum { BUILDING, PARSING, OUT_OF_MEMORY } state;

/* Jansson's parser passes over some failures, and cuts a token short. So after one failure it gets nothing more. */
static void *
allocate (size_t size)
{
  if (state == BUILDING)
    return g_malloc (size);

  void *block = state == PARSING ? malloc (size) : NULL;
  if (!block)
    state = OUT_OF_MEMORY;
  return block;
}

__attribute__ ((constructor)) static void
watch_jansson (void)
{
  json_set_alloc_funcs (allocate, free);
}

json_t *
bs_json_parse (const char *text, gsize size, GError **error)
{
  json_error_t fault;

  state = PARSING;

  json_t *root = json_loadb (text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
  gboolean out_of_memory = state == OUT_OF_MEMORY;
  state = BUILDING;
  if (out_of_memory)
    {
      json_decref (root);
      bs_fail (error, _ ("there is not enough memory"));
      return NULL;
    }
  if (root)
    return root;

  g_autofree char *cause = g_utf8_make_valid (fault.text, -1);
  if (json_error_code (&fault) == json_error_invalid_utf8)
    bs_fail (error, _ ("line %d: this is not UTF-8 text; save the document as UTF-8"), fault.line);
  else
    bs_fail (error, _ ("line %d, column %d: this is not valid JSON: %s"), fault.line, fault.column, cause);
  return NULL;
}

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
bs_json_range (BsRange range)
{
  return isnan (range.low) ? json_null () : bs_json_numbers ((double[]){ range.low, range.high }, 2);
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

/* Jansson has no type of value for its users. This travels as a string, which no text is like: it begins with NUL. */
typedef struct
{
  gsize zero;
  BsRows rows;
} Borrowed;

json_t *
bs_json_rows (const BsRows *rows)
{
  Borrowed borrowed = { 0, *rows };

  return json_stringn_nocheck ((const char *) &borrowed, sizeof borrowed);
}

static gboolean
is_rows (const json_t *json)
{
  return json_string_length (json) == sizeof (Borrowed) && !*json_string_value (json);
}

void
bs_json_set_number (json_t *object, const char *key, double value)
{
  json_object_set_new (object, key, bs_json_number (value));
}

typedef struct
{
  GString *text;
  BsOutput *output; /* Takes the text whenever there is a piece of it. May be NULL. */
} Writer;

static void
flush (Writer *self)
{
  bs_output_write (self->output, self->text->str, self->text->len);
  g_string_truncate (self->text, 0);
}

static void
break_line (Writer *self, int depth)
{
  if (self->output && self->text->len >= PIECE_SIZE)
    flush (self);
  g_string_append_c (self->text, '\n');
  for (int i = 0; i < 2 * depth; i++)
    g_string_append_c (self->text, ' ');
}

/* What comes before item `i` of a container at this depth. A flat one has several items on a line. */
static void
begin_item (Writer *self, gsize i, gboolean flat, int depth)
{
  if (i)
    g_string_append_c (self->text, ',');
  if (!flat || (i && i % NUMBERS_A_LINE == 0))
    break_line (self, depth + 1);
  else if (i)
    g_string_append_c (self->text, ' ');
}

static void
append_numbers (Writer *self, const double *values, gsize n, int depth)
{
  g_string_append_c (self->text, '[');
  for (gsize i = 0; i < n; i++)
    {
      begin_item (self, i, TRUE, depth);
      if (isfinite (values[i]))
        bs_cell_append_number (self->text, values[i], '.');
      else
        g_string_append (self->text, "null");
    }
  g_string_append_c (self->text, ']');
}

static void
append_rows (Writer *self, const json_t *json, int depth)
{
  Borrowed borrowed;
  const BsRows *rows = &borrowed.rows;

  memcpy (&borrowed, json_string_value (json), sizeof borrowed);
  if (rows->n_columns == 1 || rows->n_rows == 0)
    {
      append_numbers (self, rows->values, rows->n_rows, depth);
      return;
    }
  g_string_append_c (self->text, '[');
  for (gsize i = 0; i < rows->n_rows; i++)
    {
      begin_item (self, i, FALSE, depth);
      append_numbers (self, bs_rows_at (rows, i), rows->n_columns, depth + 1);
    }
  break_line (self, depth);
  g_string_append_c (self->text, ']');
}

static gboolean
is_container (const json_t *json)
{
  return json_is_array (json) || json_is_object (json) || is_rows (json);
}

static void append_value (Writer *self, json_t *json, int depth);

static void
append_container (Writer *self, json_t *json, int depth)
{
  gboolean flat = depth > 0, object = json_is_object (json);
  gsize n = object ? json_object_size (json) : json_array_size (json);

  for (void *at = json_object_iter (json); at; at = json_object_iter_next (json, at))
    flat &= n <= MAX_KEYS_ON_A_LINE && !is_container (json_object_iter_value (at));
  if (!object)
    flat = !is_container (json_array_get (json, 0));

  void *at = json_object_iter (json);
  g_string_append_c (self->text, object ? '{' : '[');
  for (gsize i = 0; i < n; i++)
    {
      begin_item (self, i, flat, depth);
      if (object)
        g_string_append_printf (self->text, "\"%s\": ", json_object_iter_key (at));
      append_value (self, object ? json_object_iter_value (at) : json_array_get (json, i), depth + 1);
      at = json_object_iter_next (json, at);
    }
  if (!flat)
    break_line (self, depth);
  g_string_append_c (self->text, object ? '}' : ']');
}

static int
append_from_jansson (const char *text, size_t length, void *out)
{
  /* Jansson escapes the first block of control characters, but a terminal obeys the second too. */
  for (const char *at = text; at < text + length; at++)
    if (at + 1 < text + length && (guchar) at[0] == 0xc2 && (guchar) at[1] < 0xa0)
      g_string_append_printf (out, "\\u%04x", (guchar) * ++at);
    else
      g_string_append_c (out, *at);
  return 0;
}

/* Jansson would write 0.1 as 0.10000000000000001, and one number a line. */
static void
append_value (Writer *self, json_t *json, int depth)
{
  if (json_is_real (json))
    bs_cell_append_number (self->text, json_real_value (json), '.');
  else if (is_rows (json))
    append_rows (self, json, depth);
  else if (is_container (json))
    append_container (self, json, depth);
  else
    json_dump_callback (json, append_from_jansson, self->text, JSON_ENCODE_ANY);
}

GBytes *
bs_json_dump (json_t *root)
{
  Writer writer = { g_string_new (NULL) };

  append_value (&writer, root, 0);
  return g_string_free_to_bytes (g_string_append_c (writer.text, '\n'));
}

void
bs_json_write (json_t *root, BsOutput *output)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Writer writer = { text, output };

  append_value (&writer, root, 0);
  g_string_append_c (text, '\n');
  flush (&writer);
}
