#include "model/digits.h"
#include "model/number-list.h"

static BsCellKind
read_text (const char *text, BsDecimal decimal, double *value)
{
  BsCell cell = bs_cell_from_string (text);
  return bs_cell_read (&cell, decimal, value);
}

/* As one of many in a table, with digits on both sides. */
static double
read_in_column (const char *text, char mark)
{
  g_autofree char *padded = g_strdup_printf ("%0*d%s7", BS_DIGITS_TAIL, 77, text);
  double value;

  bs_digits_read_cells (&(BsCell){ padded + BS_DIGITS_TAIL, strlen (text) }, 1, 1, mark, &value);
  return value;
}

static void
assert_like_strtod (const char *text)
{
  double got, want = g_ascii_strtod (text, NULL);

  if (read_text (text, BS_DECIMAL_POINT, &got) != BS_CELL_NUMBER || got != want || !signbit (got) != !signbit (want))
    g_error ("%s was read as %a, not %a", text, got, want);
  got = read_in_column (text, '.');
  if (got != want || !signbit (got) != !signbit (want))
    g_error ("In a column, %s was read as %a, not %a", text, got, want);
}

/* Averages the first nineteen digits of x and of its neighbour. */
static void
write_halfway (char *text, gsize size, double x)
{
  guint64 sum = 0;
  char digits[32];

  for (int i = 0; i < 2; i++)
    {
      g_snprintf (digits, sizeof digits, "%.18e", fabs (i ? x : nextafter (x, 0)));
      digits[1] = digits[0];
      sum += g_ascii_strtoull (digits + 1, NULL, 10) / 2;
    }
  g_snprintf (text, size, "%s%" G_GUINT64_FORMAT "e%d", x < 0 ? "-" : "", sum,
              (int) g_ascii_strtoll (strchr (digits, 'e') + 1, NULL, 10) - 18);
}

/* Writes such digits with a point instead, where that makes a fraction. */
static void
remove_exponent (char *text, gsize size)
{
  char *e = strchr (text, 'e');
  int n_places = (int) -g_ascii_strtoll (e + 1, NULL, 10);
  g_autoptr (GString) digits = g_string_new_len (text, e - text);

  if (n_places < 0)
    return;
  while ((int) digits->len - (*text == '-') < n_places)
    g_string_insert_c (digits, *text == '-', '0');
  g_strlcpy (text, g_string_insert_c (digits, (gssize) digits->len - n_places, '.')->str, size);
}

static void
test_rounding (void)
{
  static const char *const hard[] = { "9007199254740993",
                                      "9007199254740993.001",
                                      "4503599627370496.5",
                                      "4503599627370497.5",
                                      "1e23",
                                      "-0.0",
                                      "9999999999999999999",
                                      "18446744073709551617",
                                      "0.000000000000000000000000001",
                                      "0000000000000000000000.",
                                      "1e-400",
                                      "5e-324",
                                      "0e99999999999999999999",
                                      "1.00000000000000011102230246251565404236316680908203126" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char text[80];

  for (gsize i = 0; i < G_N_ELEMENTS (hard); i++)
    assert_like_strtod (hard[i]);
  for (guint i = 0; i < 200000; i++)
    {
      double x = g_rand_double_range (random, -1, 1) * pow (10, g_rand_int_range (random, -14, 30));
      int digits = g_rand_int_range (random, 0, 21);

      g_snprintf (text, sizeof text, i % 2 ? "%.*e" : "%.*f", digits, x);
      assert_like_strtod (text);
      /* Nineteen digits of the point halfway to the next double are as near to a tie as the fast path gets. */
      write_halfway (text, sizeof text, x);
      assert_like_strtod (text);
      remove_exponent (text, sizeof text);
      assert_like_strtod (text);
    }
}

/* Any string of these is the same number in a column as alone, or no number in both. */
static void
test_columns (void)
{
  static const char alphabet[] = "0001234567899.,-+e /:\xb0\xff";
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_numbers = 0;

  for (guint trial = 0; trial < 100000; trial++)
    {
      char text[32] = { 0 }, mark = trial % 2 ? '.' : ',';
      int length = g_rand_int_range (random, 0, sizeof text);

      for (int i = 0; i < length; i++)
        text[i] =
            alphabet[g_rand_int_range (random, 0, g_rand_int_range (random, 0, length) > 2 ? 13 : sizeof alphabet - 1)];

      double got = read_in_column (text, mark), want = bs_digits_read (text, text + length, mark);
      g_assert_true (got == want || (isnan (got) && isnan (want)));
      n_numbers += !isnan (want);
    }
  g_assert_cmpuint (n_numbers, >, 10000);
}

static void
test_spellings (void)
{
  static const struct
  {
    const char *text;
    double point, comma; /* NaN if it is no number under that mark. */
  } cases[] = {
    { "+.5", 0.5, NAN },
    { "5.", 5, NAN },
    { "−1,5E+2", NAN, -150 },
    { "1,395", 1395, 1.395 },
    { "0,395", NAN, 0.395 },
    { "1234,567", NAN, 1234.567 },
    { "1.234.567", NAN, 1234567 },
    { "1,234.5", 1234.5, NAN },
    { "1\u202f234,5", NAN, 1234.5 },
    { "1’234.5", 1234.5, NAN },
    { "1,395e3", NAN, 1395 },
    { "1,23,4", NAN, NAN },
    { "1,234 567", NAN, NAN },
    { "12 34", NAN, NAN },
    { "Infant", NAN, NAN },
    { "inf", NAN, NAN },
    { "0x10", NAN, NAN },
    { "1e", NAN, NAN },
    { "1e+", NAN, NAN },
    { "-", NAN, NAN },
    { "10²", NAN, NAN },
    { "5%", NAN, NAN },
    { "2024-01-02", NAN, NAN },
    { "0.1234567:", NAN, NAN },
  };
  static const char *const missing[] = { "", "NA", "n/a", "#N/A", "nan", "NULL", "#NULL!", "#NV", "?", "." };
  double value;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (BsDecimal mark = BS_DECIMAL_POINT; mark <= BS_DECIMAL_COMMA; mark++)
      {
        double want = mark == BS_DECIMAL_POINT ? cases[i].point : cases[i].comma;
        BsCellKind kind = read_text (cases[i].text, mark, &value);
        if (isnan (want) ? kind != BS_CELL_TEXT : kind != BS_CELL_NUMBER || value != want)
          g_error ("%s was misread under mark %d", cases[i].text, mark);
      }
  for (gsize i = 0; i < G_N_ELEMENTS (missing); i++)
    g_assert_cmpint (read_text (missing[i], BS_DECIMAL_AUTO, &value), ==, BS_CELL_MISSING);
}

static void
test_lists (void)
{
  static const struct
  {
    const char *text, *pattern;
    BsDecimal decimal;
  } cases[] = {
    { "1 0 1", "1 0 1 " },
    { "1, 0, 1,", "1 0 1 " },
    { "[1,0,1]", "1 0 1 " },
    { "1,0,1", "1 0 1 ", BS_DECIMAL_COMMA },
    { "1,0", "1 0 " },
    { "1,5", "1.5 ", BS_DECIMAL_COMMA },
    { "1.5 2", "1.5 2 ", BS_DECIMAL_COMMA },
    { "1,5\r\n−2\r\nNA\r\n", "1.5 -2 missing" },
    { "1,5; 2,5", "1.5 2.5 " },
    { "1.5,2.5\n3,4", "1.5 2.5 3 4 " },
    { "100,200,300", "100 200 300 " },
    { "1.395 2", "1.395 2 " },
    { "1,395\n0.5", "1395 0.5 " },
    { "1,395", "*two ways*" },
    { "1,000,000", "*two ways*" },
    { "1,395\n2", "*two ways*" },
    { "{2.1, 3.4}", "2.1 3.4 " },
    { "(2.1,3.4)", "2.1 3.4 " },
    { "{1/4, sqrt(1 + 3), -√9}", "0.25 2 -3 " },
    { "1 1-3", "Item 2, “1-3”*" },
    { "1/2/2027", "Item 1*" },
    { "1 oops", "Item 2, “oops”*" },
    { " ", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      gsize n_missing = 0;
      g_autoptr (BsRows) rows = bs_number_list_parse (cases[i].text, cases[i].decimal, &n_missing, &error);
      g_autoptr (GString) got = g_string_new (error ? error->message : "");

      for (gsize row = 0; rows && row < rows->n_rows; row++)
        g_string_append_printf (got, "%g ", rows->values[row]);
      if (!g_pattern_match_simple (cases[i].pattern, g_string_append (got, n_missing ? "missing" : "")->str))
        g_error ("%s gave %s", cases[i].text, got->str);
    }
}

static void
check_written (double value)
{
  g_autoptr (GString) got = g_string_new (NULL);
  char want[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (value))
    return;
  if (g_ascii_strtod (g_ascii_formatd (want, sizeof want, "%.15g", value), NULL) != value
      && g_ascii_strtod (g_ascii_formatd (want, sizeof want, "%.16g", value), NULL) != value)
    g_ascii_formatd (want, sizeof want, "%.17g", value);
  bs_cell_append_number (got, value, ',');
  g_assert_cmpstr (got->str, ==, g_strdelimit (want, ".", ','));
}

static void
test_writing (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  check_written (-0.0);
  for (int exponent = -1074; exponent < 1024; exponent++)
    for (guint i = 0; i < 2; i++)
      {
        double power = pow (i ? 10 : 2, exponent);

        check_written (-power);
#ifndef __MINGW32__ /* Its strtod, which is the judge here, reads some of these as the power itself. */
        check_written (nextafter (power, 0));
#endif
        check_written (nextafter (power, INFINITY));
      }
  for (guint i = 0; i < (g_test_slow () ? 3000000 : 30000); i++)
    {
      check_written (ldexp (g_rand_double (random), g_rand_int_range (random, -1074, 1024)));
      check_written (ldexp (g_rand_double (random), g_rand_int_range (random, -40, 64)));
      check_written (g_rand_int_range (random, -1000000, 1000000) / pow (10, i % 12));
    }
}

static void
test_excerpt (void)
{
  const char *text = "a \"\"b\"\"\r\nc\td\x1b";
  g_autofree char *excerpt = bs_cell_excerpt (&(BsCell){ text, strlen (text), TRUE });

  g_assert_cmpstr (excerpt, ==, "a \"b\" c d\ufffd");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cell/rounding", test_rounding);
  g_test_add_func ("/cell/columns", test_columns);
  g_test_add_func ("/cell/spellings", test_spellings);
  g_test_add_func ("/cell/lists", test_lists);
  g_test_add_func ("/cell/writing", test_writing);
  g_test_add_func ("/cell/excerpt", test_excerpt);
  return g_test_run ();
}
