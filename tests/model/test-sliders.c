#include "io/examples.h"
#include "model/glide.h"
#include "model/sliders.h"
#include "support/close.h"
#include "support/drive.h"

static double
value_of (const BsScene *scene, const char *name)
{
  g_autoptr (BsForm) sliders = bs_form_new_for_sliders (scene);
  g_autoptr (GError) error = NULL;
  const BsControl *slider = bs_slider_find (sliders, name, &error);

  g_assert_no_error (error);
  return slider->value;
}

static BsDocument *
with_value (BsDocument *document, const char *name, double value)
{
  BsScene scene = settle (document);
  g_autoptr (GError) error = NULL;
  BsView view;
  g_autoptr (BsProblem) problem = bs_slider_set (&scene, name, value, &view, &error);

  g_assert_no_error (error);
  return bs_document_new (problem, &view);
}

/* A name leads to its own slider, and to no other. */
static void
test_names (void)
{
  guint n_sliders = 0;

  for (const char *const *name = bs_example_names; *name; name++)
    {
      g_autoptr (BsDocument) document = document_from_example (*name);
      BsScene scene = settle (document);
      g_autoptr (BsForm) sliders = bs_form_new_for_sliders (&scene);

      n_sliders += sliders->controls->len;
      for (guint i = 0; i < sliders->controls->len; i++)
        {
          const BsControl *slider = sliders->controls->pdata[i];
          double value = bs_scale_is_whole (slider->scale) ? slider->value + (slider->value > 1 ? -1 : 1)
                                                           : 0.99 * slider->value + 0.001;
          g_autoptr (BsDocument) changed = with_value (document, slider->name, value);
          BsScene after = bs_document_get_scene (changed);

          g_assert_true (bs_slider_find (sliders, slider->name, NULL) == slider);
          assert_close (value_of (&after, slider->name), value, 1e-12);
        }
    }
  g_assert_cmpuint (n_sliders, >, 200);
}

static void
test_folded (void)
{
  g_autoptr (GString) json = g_string_new ("{'format': 1, 'kind': 'decision', 'classes': [");

  for (int k = 0; k < 8; k++)
    g_string_append_printf (json,
                            "%s{'name': 'c%d', 'prior': 0.125, 'density': {'family': 'normal', 'mean': %d, 'sd': 1}}",
                            k ? "," : "", k, 2 * k);

  g_autoptr (BsDocument) document = document_from_text (g_string_append (json, "]}")->str);
  g_autoptr (BsDocument) moved = with_value (document, "c7.mean", 20);
  g_autoptr (BsDocument) costly = with_value (moved, "cost.c6.when.c7", exp (4));
  assert_close (result (moved, "boundaries/6"), 16, 1e-12);
  assert_close (result (costly, "boundaries/6"), 16 - 4.0 / 8, 1e-9);
}

/* Equal normals of log x, about 0 and 2, cross at e. */
static void
test_boundary_on_a_scale (void)
{
  g_autoptr (BsDocument) document =
      document_from_text ("{'format': 1, 'kind': 'decision', 'scales': [{'kind': 'log'}], 'classes': ["
                          "{'name': 'a', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 0, 'sd': 1}},"
                          "{'name': 'b', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 2, 'sd': 1}}]}");
  g_autoptr (BsDocument) moved = with_value (document, "boundary.1", 1);
  BsScene scene = settle (document);

  assert_close (value_of (&scene, "boundary.1"), G_E, 1e-12);
  assert_close (result (moved, "confusion/0/0"), 0.5, 1e-12);
}

static void
assert_sweep (double from, double to, BsScale scale, guint n, double second, double last_but_one)
{
  g_autoptr (GArray) values = bs_sweep_values (&(BsSweep){ "", from, to }, &(BsControl){ .scale = scale });
  const double *value = (const double *) values->data;

  g_assert_cmpuint (values->len, ==, n);
  g_assert_cmpfloat (value[0], ==, from);
  g_assert_cmpfloat (value[1], ==, second);
  g_assert_cmpfloat (value[n - 2], ==, last_but_one);
  g_assert_cmpfloat (value[n - 1], ==, to);
}

static void
test_sweeps (void)
{
  assert_sweep (0.1, 0.9, BS_SCALE_LINEAR, 41, 0.12, 0.88);
  assert_sweep (0.05, 0.95, BS_SCALE_LINEAR, 47, 0.06, 0.94);
  assert_sweep (0, 1, BS_SCALE_LINEAR, 51, 0.02, 0.98);
  assert_sweep (3, -2, BS_SCALE_LINEAR, 51, 2.9, -1.9);
  assert_sweep (0, 9, BS_SCALE_WHOLE, 10, 1, 8);
  assert_sweep (1e-8, 1e32, BS_SCALE_LOG, 41, 1e-7, 1e31);
  assert_sweep (1, 1 + 2.3e-16, BS_SCALE_LINEAR, 2, 1 + 2.3e-16, 1);
}

static void
assert_glides (BsDocument *from, BsDocument *to, double t, const char *path, double expected)
{
  BsScene first = settle (from), second = settle (to);
  g_autoptr (BsGlide) glide = bs_glide_new (&first, &second);
  BsView view;
  g_autoptr (BsProblem) problem = bs_glide_at (glide, t, &view);
  g_autoptr (BsDocument) between = bs_document_new (problem, &view);

  assert_close (result (between, path), expected, 1e-12);
}

static void
test_glide (void)
{
  g_autoptr (BsDocument) start = document_from_example ("equal-priors");
  g_autoptr (BsDocument) moved = with_value (start, "salmon.mean", 9), end = with_value (moved, "salmon.prior", 0.9);
  g_autoptr (BsDocument) own = with_value (start, "boundary.1", 13), other = document_from_example ("two-bumps");
  BsScene first = settle (start), unlike = settle (other);

  /* A quarter of the way, the means are 13 and 10.5 and the odds are 6 to 4. */
  assert_glides (start, end, 0.25, "boundaries/0", 11.75 + log (1.5) / 2.5);
  assert_glides (start, own, 0.25, "boundaries/0", 12.25);
  assert_glides (own, start, 0.25, "boundaries/0", 12.75);
  g_assert_null (bs_glide_new (&first, &first));
  g_assert_null (bs_glide_new (&first, &unlike));
}

/* The slider of a true θ that is not set follows the posterior. Gliding must not set it. */
static void
test_glide_of_observations (void)
{
  g_autoptr (BsDocument) all = document_from_example ("noisy-measurement"), none = with_value (all, "observations", 0);
  BsScene first = settle (none), second = settle (all);
  g_autoptr (BsGlide) glide = bs_glide_new (&first, &second);
  BsView view;
  g_autoptr (BsProblem) problem = bs_glide_at (glide, 0.35, &view);

  g_assert_true (problem == bs_document_get_problem (all));
  assert_glides (none, all, 0.35, "mle", (51.3 + 50.2) / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sliders/names", test_names);
  g_test_add_func ("/sliders/folded", test_folded);
  g_test_add_func ("/sliders/boundary-on-a-scale", test_boundary_on_a_scale);
  g_test_add_func ("/sliders/sweeps", test_sweeps);
  g_test_add_func ("/sliders/glide", test_glide);
  g_test_add_func ("/sliders/glide-of-observations", test_glide_of_observations);
  return g_test_run ();
}
