#include "model/form.h"
#include "model/numbers.h"
#include "support/close.h"

static void
test_format (void)
{
  static const struct
  {
    double value;
    int digits;
    const char *plain, *percent;
  } cases[] = {
    { 0.15909060391469232, 4, "0.1591", "15.91%" },
    { 0.5, 4, "0.5", "50%" },
    { 0.50001, 4, "0.5000", "50.00%" },
    { 0.07, BS_ALL_DIGITS, "0.07", "7%" },
    { 0, 4, "0", "0%" },
    { -8.66612, 3, "−8.67", "−867%" },
    { -0.25, BS_ALL_DIGITS, "-0.25", "-25%" },
    { 0.99999, 4, "1.000", ">99.99%" },
    { 0.9999999999999999, 4, "1", "100%" },
    { 7.619853e-24, 3, "7.62e-24", "7.62e-24" },
    { 90271.08, 4, "90271", "9027108%" },
    { 1e17, 4, "1e17", "1e17" },
    { 1.0 / 3, BS_ALL_DIGITS, "0.3333333333333333", "33.33333333333333%" },
    { NAN, 4, "–", "–" },
    { -INFINITY, 4, "−∞", "−∞" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      BsDigits plain = bs_format (cases[i].value, cases[i].digits),
               percent = bs_format_percent (cases[i].value, cases[i].digits);

      g_assert_cmpstr (plain.text, ==, cases[i].plain);
      g_assert_cmpstr (percent.text, ==, cases[i].percent);
    }

  BsDigits far = bs_format_position (1000000001.2375839, 20, 4);
  g_assert_cmpstr (far.text, ==, "1000000001.2");
}

static void
test_parse (void)
{
  static const struct
  {
    const char *text;
    double value;
  } good[] = {
    { "2/3", 2.0 / 3 }, { "0.8%", 0.008 },
    { "0.7 %", 0.007 }, { "1e-6", 1e-6 },
    { " −2.5 ", -2.5 }, { "1 / 4", 0.25 },
    { "+.5", 0.5 },     { "sqrt(2)", G_SQRT2 },
    { "1/√4", 0.5 },    { "1 - 1/4", 0.75 },
    { "-2^2", -4 },     { "2^-1", 0.5 },
    { "1.5²", 2.25 },   { "2*(1 + π)", 2 * (1 + G_PI) },
    { "ln(e)", 1 },     { "Exp(0)", 1 },
    { "1/2%", 0.005 },  { "-0.7%", -0.007 },
  };
  static const char *const bad[] = {
    "",     "abc",   "1/0",    "inf",      "nan",
    "0x10", "1,5",   "1 2",    "1e101",    "1e999",
    "%",    "1/2/3", "1/2*pi", "sqrt(-1)", "sqrt(2",
    "2pi",  "x^0",   "1+",     "ln(0)",    "((((((((((((((((((((((((((((((((((1))))))))))))))))))))))))))))))))))"
  };
  double value, pair[2];

  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_assert_true (bs_parse_number (good[i].text, &value, NULL));
      g_assert_cmpfloat (value, ==, good[i].value);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (bs_parse_number (bad[i], &value, NULL));
  g_assert_true (bs_parse_numbers ("(1.5, -2)", 2, pair, NULL) && pair[0] == 1.5 && pair[1] == -2);
  g_assert_true (bs_parse_numbers ("{sqrt(1 + 3), 1/(2*2)}", 2, pair, NULL) && pair[0] == 2 && pair[1] == 0.25);
  g_assert_false (bs_parse_numbers ("1,2,3", 2, pair, NULL));
}

static void
test_every_digit_reads_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 5000; i++)
    {
      double value = g_rand_double_range (random, -1, 1) * pow (10, g_rand_int_range (random, -30, 30)), read;

      g_assert_true (bs_parse_number (bs_format (value, BS_ALL_DIGITS).text, &read, NULL));
      g_assert_cmpfloat (read, ==, value);
    }
}

static void
test_sliders_give_short_numbers (void)
{
  g_assert_cmpfloat (bs_scale_value (BS_SCALE_LINEAR, (BsRange){ 0, 1 }, 0.123456), ==, 0.123);
  g_assert_cmpfloat (bs_scale_value (BS_SCALE_LOG, (BsRange){ 0.1, 10 }, 0.75), ==, 3.16);
  g_assert_cmpfloat (bs_scale_value (BS_SCALE_WHOLE, (BsRange){ 0, 20 }, 0.52), ==, 10);
  assert_close (bs_scale_position (BS_SCALE_LOG, (BsRange){ 0.1, 10 }, 1), 0.5, 1e-15);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/numbers/format", test_format);
  g_test_add_func ("/numbers/parse", test_parse);
  g_test_add_func ("/numbers/every-digit-reads-back", test_every_digit_reads_back);
  g_test_add_func ("/numbers/sliders-give-short-numbers", test_sliders_give_short_numbers);
  return g_test_run ();
}
