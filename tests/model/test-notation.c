/* Mathematics in labels, and numbers that stay live in them. */
#include "model/live-text.h"
#include "model/notation.h"

/* The plain text, with / before what is italic, ^ and _ before what is raised and lowered, and < for a step back. */
static char *
spell (const char *text, char *const *verbatim)
{
  g_auto (BsNotation) notation = bs_notation_read (text, verbatim);
  GString *spelt = g_string_new (notation.text->str);

  for (guint i = notation.runs->len; i-- > 0;)
    {
      const BsNotationRun *run = &g_array_index (notation.runs, BsNotationRun, i);

      g_string_insert (spelt, run->start, run->italic ? "/" : run->backs_over ? "<" : "");
      g_string_insert (spelt, run->start, run->rise > 0 ? "^" : run->rise < 0 ? "_" : "");
    }
  g_string_replace (spelt, "\u2060", "", 0);
  return g_string_free (spelt, FALSE);
}

static void
test_reading (void)
{
  static const char *const cases[][2] = {
    { "decide $\\omega_1$ now", "decide /ω_1 now" },
    { "$x^*$", "/x^*" },
    { "$\\theta$ is", "/θ\u200a is" },
    { "$\\hat\\theta_1$", "/θˆ_1" },
    { "$\\sigma^2$", "/σ^2" },
    { "$\\sigma_{ML}^2$", "/σ^2<_/M_/L" },
    { "$\\Sigma=-a+1$", "Σ = −/a + 1" },
    { "$N(0,5, b)$", "/N(0,5, /b)" },
    { "$\\mathcal{R}_1 \\text{ is a-b}$", "ℛ_1 is a-b" },
    { "$\\frac{a+b}{2}$", "(/a + /b)/2" },
    { "$\\max_i p \\log(x)$", "max_/i\u2009/p\u2009log(/x)" },
    { "$5 to $10", "$5 to $10" },
    { "$5-$10", "$5-$10" },
    { "P($) and P($)", "P($) and P($)" },
    { "\\$x\\$", "$x$" },
    { "$\\nosuch$ $x$", "$\\nosuch$ /x" },
    { "$x_$ ${x$ $x}$", "$x_$ ${x$ $x}$" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *spelt = spell (cases[i][0], NULL);

      g_assert_cmpstr (spelt, ==, cases[i][1]);
    }
}

static void
test_verbatim (void)
{
  g_autofree char *spelt =
      spell ("$x_1$ or $x_2$, $a and b$ \\$", (char *[]){ (char *) "$x_1$", (char *) "$a", (char *) "\\$", NULL });

  g_assert_cmpstr (spelt, ==, "$x_1$ or /x_2, $a and b$ \\$");
}

static void
test_faults (void)
{
  g_autofree char *braces = g_strnfill (400, '{'), *deep = g_strdup_printf ("$%sx$", braces);
  const char *const cases[][2] = {
    { "$\\omga_1$", "\\omga" }, { "$x^$", "too soon" }, { "$x^{2$", "brace" }, { deep, "deeply" }
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (bs_notation_check (cases[i][0], NULL, &error));
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
  g_assert_true (bs_notation_check ("$5 to $10, $x$", NULL, NULL));
}

/* Whatever is typed, the runs lie in order inside valid text. */
static void
test_any_text (void)
{
  static const char *const pieces[] = { "$", "$", "\\",    "{",      "}",      "_",  "^", "x",
                                        "θ", " ", "\\hat", "\\frac", "\\text", "\n", "*" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < 20000; trial++)
    {
      g_autoptr (GString) text = g_string_new ("$");
      guint end = 0;

      for (guint i = 0; i < 8; i++)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);

      g_auto (BsNotation) notation = bs_notation_read (g_string_append_c (text, '$')->str, NULL);
      g_assert_true (g_utf8_validate (notation.text->str, (gssize) notation.text->len, NULL));
      for (guint i = 0; i < notation.runs->len; i++)
        {
          const BsNotationRun *run = &g_array_index (notation.runs, BsNotationRun, i);

          g_assert_true (run->start >= end && run->end <= notation.text->len && run->backs_over <= i);
          g_assert_true (!run->accent || (i >= 2 && i + 1 < notation.runs->len));
          end = run->end;
        }
    }
}

static void
test_live_numbers (void)
{
  /* What the label said, what was typed, what it would say later, and what it then shows. */
  static const char *const cases[][4] = {
    { "a taken for b: 8.94% of all", "miss: 8.94%", "1.2e-7 of all", "miss: 1.2e-7" },
    { "1 taken for 0: 5%", "$\\omega_1$, $x^{0}$: 5%", "7% of all", "$\\omega_1$, $x^{0}$: 7%" },
    { "−1.5", "$x^* = −1.5$, not 2 or #1", "3,25", "$x^* = 3,25$, not 2 or #1" },
    { "50% found, 50% false", "50% of 50%", ">99.9% found, 4% false", ">99.9% of 4%" },
    { "from 1 to 2", "2 above 1", "from 3 to ∞", "∞ above 3" },
    { "from 1 to 2", "1", "none", "–" },
    { "AUC = 0.9", "넓이0.9", "AUC = …", "넓이…" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *pattern = bs_live_text_bind (cases[i][1], cases[i][0]);
      g_autofree char *now = bs_live_text_fill (pattern, cases[i][0]),
                      *later = bs_live_text_fill (pattern, cases[i][2]);

      g_assert_cmpstr (now, ==, cases[i][1]);
      g_assert_cmpstr (later, ==, cases[i][3]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/notation/reading", test_reading);
  g_test_add_func ("/notation/verbatim", test_verbatim);
  g_test_add_func ("/notation/faults", test_faults);
  g_test_add_func ("/notation/any-text", test_any_text);
  g_test_add_func ("/notation/live-numbers", test_live_numbers);
  return g_test_run ();
}
