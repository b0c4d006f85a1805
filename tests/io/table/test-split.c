/* Splitting many rows at once, against the scanner, on synthetic text that is mostly plain. */
#include "io/table/split.h"

#define N_COLUMNS 3

static GString *
draw_text (GRand *random, char separator)
{
  static const char *const plain[] = { "a", "-1.5", "\"b\"", "1234567890.1234567890", "농어", "\"c d\"" };
  static const char *const odd[] = { "",         " ",       "\t",     " e",        "f ",   "\"\"",   "\"",
                                     "\" \"",    "\" g\"",  "\"h \"", "\"i\"\"\"", "j\"k", "\"l\" ", " \"m\"",
                                     "\"n\no\"", "#",       "# p",    "```",       "#N/A", "\u00a0", "q\tr",
                                     "s t",      "\"u,;\"", ",",      ";",         "\n",   "\"v\"w" };
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < 60 * N_COLUMNS; i++)
    {
      g_string_append (text, g_rand_int_range (random, 0, 30)
                                 ? plain[g_rand_int_range (random, 0, G_N_ELEMENTS (plain))]
                                 : odd[g_rand_int_range (random, 0, G_N_ELEMENTS (odd))]);
      if ((i + 1) % N_COLUMNS)
        g_string_append_c (text, separator);
      else
        g_string_append (text, line_ends[g_rand_int_range (random, 0, G_N_ELEMENTS (line_ends))]);
    }
  return text;
}

static void
assert_same_row (const BsScanner *got, BsScanner *want)
{
  g_assert_true (bs_scanner_next (want));
  g_assert_true (got->row == want->row && got->row_end == want->row_end);
  g_assert_cmpuint (got->n_cells, ==, want->n_cells);
  for (guint i = 0; i < N_COLUMNS; i++)
    {
      g_assert_cmpmem (got->cells[i].text, got->cells[i].length, want->cells[i].text, want->cells[i].length);
      g_assert_cmpint (got->cells[i].escaped, ==, want->cells[i].escaped);
    }
}

static void
test_like_the_scanner (void)
{
  const BsLineShape shape = { N_COLUMNS, N_COLUMNS, (gboolean[N_COLUMNS]){ 0 } };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_split = 0, n_others = 0;

  for (guint trial = 0; trial < 4000; trial++)
    {
      char separator = ",;\t "[trial % 4];
      g_autoptr (GString) drawn = draw_text (random, separator);
      /* With no byte after it, for a sanitizer to watch. */
      g_autofree char *text = g_memdup2 (drawn->str, drawn->len);
      const char *end = text + drawn->len;
      BsCell cells[2][N_COLUMNS];
      BsScanner fast = { text, end, end, separator, FALSE, cells[0], N_COLUMNS, &shape, .totals = end };
      BsSplit split;

      for (gboolean more = TRUE; more;)
        {
          BsScanner slow = fast;

          slow.cells = cells[1];
          if (!bs_split_rows (&split, &fast))
            {
              n_others += more = bs_scanner_next (&fast);
              continue;
            }
          for (guint row = 0; row < split.n_rows; row++, n_split++)
            {
              bs_split_select (&split, row, &fast);
              assert_same_row (&fast, &slow);
            }
          g_assert_true (fast.at == slow.at);
        }
      g_free (fast.fault.message);
    }
  g_assert_cmpuint (n_split, >, 2 * n_others);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/split/like-the-scanner", test_like_the_scanner);
  return g_test_run ();
}
