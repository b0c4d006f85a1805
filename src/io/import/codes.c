/* Spotting a code for a missing value, such as −200 or 9999, among the numbers that were read. */
#include "io/import/import.h"

#include "model/numbers.h"

#define LEAST_REPEATS 2
#define LEAST_OTHERS 5
/* How far from the nearest other value a code lies, in the SDs of the others. Less will do if none has its sign. */
#define FAR_SDS 4
#define FAR_SDS_ACROSS_ZERO 0.5

/* The values of a column, but for those at one end of their range. */
typedef struct
{
  gsize n_repeats, n_others;
  BsRange range;
  double sd;
} Rest;

static Rest
survey_rest (const BsExtract *rows, guint column, double end)
{
  Rest rest = { 0, 0, { INFINITY, -INFINITY } };
  double origin = 0, sum = 0, squares = 0;

  for (guint k = 0; k < rows->n_groups; k++)
    for (gsize row = 0; row < rows->rows[k]->n_rows; row++)
      {
        double x = bs_rows_at (rows->rows[k], row)[column];

        if (x == end)
          {
            rest.n_repeats++;
            continue;
          }
        origin = rest.n_others++ ? origin : x;
        sum += x - origin;
        squares += (x - origin) * (x - origin);
        rest.range = (BsRange){ MIN (rest.range.low, x), MAX (rest.range.high, x) };
      }
  rest.sd = sqrt ((squares - sum * sum / (double) rest.n_others) / (double) rest.n_others);
  return rest;
}

/* Codes are negative whole numbers, or have one digit over and over as 8888 and −99.9 do, or are round. */
static gboolean
looks_like_code (double value, const char *text)
{
  const char *digits = text + (*text == '-'), first[] = { *digits, '.', '\0' };

  if (value < 0 && value == floor (value))
    return TRUE;
  return digits[1] && (!digits[strspn (digits, first)] || (value >= 1000 && !digits[1 + strspn (digits + 1, "0")]));
}

/* Returns how often the value comes if it is a likely code, and otherwise 0. */
static gsize
count_if_code (const BsExtract *rows, guint column, double end, const char *text)
{
  if (!looks_like_code (end, text))
    return 0;

  Rest rest = survey_rest (rows, column, end);
  double gap = fmax (rest.range.low - end, end - rest.range.high);
  gboolean across_zero = end < 0 && rest.range.low >= 0;

  return rest.n_repeats >= LEAST_REPEATS && rest.n_others >= LEAST_OTHERS && rest.sd > 0 && gap > 1
                 && gap > (across_zero ? FAR_SDS_ACROSS_ZERO : FAR_SDS) * rest.sd
             ? rest.n_repeats
             : 0;
}

char *
bs_import_suspect_code (const BsTable *table, const BsExtract *rows, BsRemedy *remedy)
{
  BsReach reach;

  bs_reach_init (&reach, rows->rows, rows->n_groups);
  for (guint i = 0; i < reach.n_columns; i++)
    {
      if ((i < BS_MAX_FEATURES && rows->outcomes[i]) || bs_table_get_column (table, rows->columns[i])->unit == '%')
        continue;

      BsRange range = bs_reach_without (&reach, i, BS_NO_FOLD);
      const double ends[] = { range.low, range.high };
      for (guint side = 0; side < G_N_ELEMENTS (ends); side++)
        {
          g_autoptr (GString) text = g_string_new (NULL);

          bs_cell_append_number (text, ends[side], '.');

          gsize n = count_if_code (rows, i, ends[side], text->str);
          if (!n)
            continue;
          *remedy = (BsRemedy){ "missing", g_intern_string (text->str) };
          return g_strdup_printf (
              _ ("The value %1$s comes %2$zu times, far from all the others. It may be a code for a missing value."),
              bs_format (ends[side], BS_ALL_DIGITS).text, n);
        }
    }
  return NULL;
}
