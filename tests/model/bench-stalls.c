/* How long the main thread is held, on heavy problems with every panel and the working open. Its own CPU time counts,
 * so that work on other threads does not. */
#include "model/report.h"
#include "model/view.h"
#include "plot/figure.h"

#include "support/tables.h"

#include <gsl/gsl_cdf.h>
#include <time.h>

#define WIDTH 1200
#define HEIGHT 800

typedef struct
{
  const char *name, *options;
  guint n_rows, n_classes, n_features;
  double (*shape) (double z);
  const char *rule; /* To choose, or NULL. */
} Case;

static double
plain (double z)
{
  return z;
}

static double
skewed (double z)
{
  return exp (4 * z);
}

static double
cauchy (double z)
{
  return gsl_cdf_cauchy_Pinv (gsl_cdf_ugaussian_P (z), 1);
}

static const Case cases[] = {
  { "kde-skewed", "--family kde", 10000, 2, 1, skewed },
  { "kde-skewed-minimax", "--family kde", 10000, 2, 1, skewed, "Minimax" },
  { "kde-cauchy", "--family kde", 100000, 2, 1, cauchy },
  { "kde-million", "--family kde", 1000000, 2, 1, plain },
  { "kde-32-classes", "--family kde", 100000, 32, 1, plain },
  { "student-t", "--family student_t", 10000, 2, 1, cauchy, "Neyman-Pearson" },
  { "mixtures-of-64", "--components 64", 2000, 2, 1, skewed, "Minimax" },
  { "32-mixtures", "--components 8", 10000, 32, 1, plain },
  { "32-features", "--family normal", 100000, 2, 32, plain, "Minimax" },
  { "plane-mixtures", "--components 10", 5000, 2, 2, plain },
  { "32-classes-32-features", "--family normal", 10000, 32, 32, plain },
};

static BsDocument *
open_case (const Case *self)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("k"), options = g_string_new ("--class k ");

  g_string_append (options, self->options);
  for (guint i = 0; i < self->n_features; i++)
    {
      g_string_append_printf (text, ",f%u", i);
      g_string_append_printf (options, " --feature f%u", i);
    }
  for (guint row = 0; row < self->n_rows; row++)
    {
      guint k = row % self->n_classes;

      g_string_append_printf (text, "\nc%u", k);
      for (guint i = 0; i < self->n_features; i++)
        g_string_append_printf (text, ",%.8g", self->shape (0.3 * k + gsl_cdf_ugaussian_Pinv (g_rand_double (random))));
    }
  return document_from_table (text->str, options->str);
}

static double
thread_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * (double) now.tv_sec + 1e-6 * (double) now.tv_nsec;
}

/* All that the window asks of the model for one frame. */
static double
time_frame (BsDocument *document, BsCanvas *canvas)
{
  double start = thread_ms ();
  BsScene scene = bs_document_get_scene (document);
  g_autoptr (BsForm) form = bs_form_new (&scene);
  g_autoptr (BsReport) working = bs_report_new_working (&scene), probe = bs_report_new_probe (&scene);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  bs_figure_build (canvas, WIDTH, HEIGHT, &scene, &(BsStyle){ .interactive = TRUE, .with_probe = TRUE });
  bs_paint (canvas, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return thread_ms () - start;
}

/* The longest of the frames while the results are pending and once they are in, on opening and after an edit. */
static void
time_case (const Case *self)
{
  g_autoptr (BsDocument) document = open_case (self);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  BsView view = *bs_document_get_view (document);
  double longest = 0;

  view.panels = bs_problem_panels (bs_document_get_problem (document));
  bs_document_set_view (document, &view);
  for (guint edits = 0; edits < 2; edits++)
    {
      if (edits && self->rule)
        choose (document, "choose_rule", 0, self->rule);
      else if (edits)
        use_control (document, "bs_edit_prior", 0, 0, (BsInput){ 0.3 }, NULL);
      longest = fmax (longest, time_frame (document, canvas));
      settle (document);
      longest = fmax (longest, time_frame (document, canvas));
    }
  g_print ("{\"job\": \"longest-stall-%s\", \"ms\": %.0f}\n", self->name, longest);
}

int
main (int argc, char **argv)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (argc < 2 || strstr (cases[i].name, argv[1]))
      time_case (&cases[i]);
  return 0;
}
