#include "model/number-list.h"

#include "model/expression.h"
#include "model/numbers.h"

/* Finds the next item from `*at` on. A comma at its end is never part of it. */
static gboolean
next_item (const char **at, gboolean commas_part, BsCell *item)
{
  const char *separators = commas_part ? " \t\r\n;," : " \t\r\n;";

  while (*(*at += strspn (*at, separators)))
    {
      *item = (BsCell){ *at, strcspn (*at, separators), FALSE };
      *at += item->length;
      while (item->length && item->text[item->length - 1] == ',')
        item->length--;
      bs_cell_trim (item);
      if (item->length)
        return TRUE;
    }
  return FALSE;
}

static gboolean
refuse (const BsCell *item, BsCellKind kind, gsize position, GError **error)
{
  g_autofree char *excerpt = bs_cell_excerpt (item);

  if (kind == BS_CELL_AMBIGUOUS)
    g_set_error (error, BS_ERROR, BS_ERROR_AMBIGUOUS,
                 _ ("Item %zu, “%s”, can be read in two ways. Put spaces between numbers, and no marks between "
                    "thousands."),
                 position, excerpt);
  else if (kind == BS_CELL_TOO_LARGE)
    bs_fail (error, _ ("Item %zu, “%s”, is larger in size than the limit of 1e100."), position, excerpt);
  else
    bs_fail (error, _ ("Item %zu, “%s”, is not a number."), position, excerpt);
  return FALSE;
}

/* A sum is not taken, since 1-3 is more likely a range, and 2027-01 a month. */
static gboolean
read_expression (const BsCell *item, double *value)
{
  g_autofree char *text = g_strndup (item->text, item->length);
  const char *sign = strpbrk (text + 1, "+-"), *bracket = strchr (text, '(');

  return (!sign || (bracket && bracket < sign)) && !strchr (text, '%') && g_ascii_strcasecmp (text, "e") != 0
         && bs_parse_number (text, value, NULL);
}

/* Settles the decimal mark, and whether commas between digits part numbers. */
static gboolean
settle (const char *text, BsDecimal *decimal, gboolean *commas_part, GError **error)
{
  BsDecimalVotes votes = { 0 };
  BsCell item, first = { 0 };
  gsize n_items = 0;
  double value;

  *commas_part = FALSE;
  for (const char *at = text; next_item (&at, FALSE, &item); n_items++)
    {
      first = n_items ? first : item;
      bs_cell_vote (&item, &votes);
      *commas_part |= memchr (item.text, ',', item.length) && bs_cell_read (&item, *decimal, &value) == BS_CELL_TEXT;
    }
  if (*decimal == BS_DECIMAL_COMMA)
    {
      /* Someone who writes decimal commas still pastes decimal points. */
      if (*commas_part || (votes.point && !votes.comma))
        *decimal = BS_DECIMAL_POINT;
      return TRUE;
    }

  if (n_items == 1 && memchr (first.text, ',', first.length))
    {
      if (votes.doubtful_comma || (votes.point && (strstr (text, ",0") || strchr (text, '.'))))
        return refuse (&first, BS_CELL_AMBIGUOUS, 1, error);
      *commas_part = TRUE;
    }
  if (*decimal == BS_DECIMAL_AUTO && !*commas_part && (votes.point || votes.comma || votes.doubtful_comma))
    *decimal = bs_decimal_votes_winner (&votes);
  else
    *decimal = BS_DECIMAL_POINT;
  return TRUE;
}

BsRows *
bs_number_list_parse (const char *text, BsDecimal decimal, gsize *n_missing, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1), *bare = bs_blank_brackets (valid);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  gboolean commas_part;
  gsize missing = 0;
  BsCell item;

  if (!settle (bare, &decimal, &commas_part, error))
    return NULL;
  for (const char *at = bare; next_item (&at, commas_part, &item);)
    {
      double value;
      BsCellKind kind = bs_cell_read (&item, decimal, &value);

      if (kind == BS_CELL_MISSING)
        missing++;
      else if (kind != BS_CELL_NUMBER && !(kind == BS_CELL_TEXT && read_expression (&item, &value)))
        {
          refuse (&item, kind, values->len + missing + 1, error);
          return NULL;
        }
      else if (g_array_append_val (values, value)->len > BS_MAX_ROWS)
        {
          bs_fail (error, _ ("There are more numbers than the limit of 20 million."));
          return NULL;
        }
    }
  if (n_missing)
    *n_missing = missing;
  return bs_rows_new (values->len, 1, (const double *) values->data);
}

BsRows *
bs_number_list_read (const char *text, gsize *n_missing, GError **error)
{
  gboolean comma = strchr (bs_format (0.5, 2).text, ',') != NULL;

  return bs_number_list_parse (text, comma ? BS_DECIMAL_COMMA : BS_DECIMAL_AUTO, n_missing, error);
}

char *
bs_number_list_write (const double *values, gsize n)
{
  GString *list = g_string_new (NULL);

  for (gsize i = 0; i < n; i++)
    g_string_append_printf (list, "%s%s", i ? " " : "", bs_format (values[i], BS_ALL_DIGITS).text);
  return g_string_free (list, FALSE);
}
