/* The observations' cards and their edits: typing, clicking, stepping and drawing from a true θ. */
#include "model/estimation/edits.h"
#include "model/number-list.h"
#include "model/numbers.h"
#include "model/subject.h"
#include "model/view.h"

#define LEAST_FOR_TRACE 20
#define MAX_LISTED 500
#define MAX_TEXT 65000 /* Bytes. A text field cuts off what is pasted soon after this. */
#define MAX_QUICK_DRAWS 20000
#define UNIFORM_STEPS 1e6 /* The top of a uniform is known to θ/n, so its draws need many digits. */

static gboolean
splice (BsChange *change, gsize index, gsize n_removed, gsize n_added, const double *added, GError **error)
{
  BsEstimation *self = bs_change_problem (change);
  g_autoptr (BsRows) old = self->observations;

  self->observations = bs_rows_splice (old, index, n_removed, n_added, added);
  return bs_estimation_check_count (self->observations->n_rows, error);
}

static gsize
old_count (const BsChange *change)
{
  return bs_estimation (change->base)->observations->n_rows;
}

static gboolean
append (BsChange *change, gsize n, const double *values, GError **error)
{
  change->view.options[BS_ESTIMATION_STEP] = NAN;
  return splice (change, old_count (change), 0, n, values, error);
}

static double
nearest_observable (const BsChange *change)
{
  const BsLikelihood *likelihood = bs_estimation (change->base)->likelihood;
  double x = likelihood->domain == BS_DOMAIN_COUNT ? round (change->input.value) : change->input.value;

  return fmin (fmax (x, fmax (likelihood->support.low, -BS_MAX_NUMBER)), fmin (likelihood->support.high, BS_MAX_NUMBER))
         + 0.0;
}

gboolean
bs_edit_add_observation (BsChange *change, GError **error)
{
  return append (change, 1, (double[]){ nearest_observable (change) }, error);
}

gboolean
bs_edit_move_observation (BsChange *change, GError **error)
{
  double x = nearest_observable (change);

  return (gsize) change->i >= old_count (change) || x == bs_estimation (change->base)->observations->values[change->i]
         || splice (change, change->i, 1, 1, &x, error);
}

gboolean
bs_edit_remove_observation (BsChange *change, GError **error)
{
  double *step = &change->view.options[BS_ESTIMATION_STEP];

  if (*step >= 1)
    (*step)--;
  return (gsize) change->i >= old_count (change) || splice (change, change->i, 1, 0, NULL, error);
}

static gboolean
add_toss (BsChange *change, GError **error)
{
  return append (change, 1, (double[]){ change->i }, error);
}

/* Takes over `rows`. */
static gboolean
replace (BsChange *change, BsRows *rows, gsize dropped, GError **error)
{
  BsEstimation *self = bs_change_problem (change);

  /* A list that still begins as it did was only corrected. */
  if (!rows->n_rows || !self->observations->n_rows || rows->values[0] != self->observations->values[0])
    bs_problem_drop_example (&self->parent);
  bs_rows_unref (self->observations);
  self->observations = rows;
  self->dropped = dropped;
  g_clear_pointer (&self->parent.notes, g_strfreev);
  change->view.options[BS_ESTIMATION_STEP] = NAN;
  return bs_estimation_check_observations (self->likelihood, rows, error);
}

static gboolean
clear_observations (BsChange *change, GError **error)
{
  return replace (change, bs_rows_new (0, 1, NULL), 0, error);
}

static gboolean
type_observations (BsChange *change, GError **error)
{
  gsize missing;

  if (strlen (change->input.text) > MAX_TEXT)
    return bs_fail (error, _ ("That is too long for this field. Open it as a table instead."));

  BsRows *rows = bs_number_list_read (change->input.text, &missing, error);
  return rows && replace (change, rows, missing, error);
}

static gboolean
name_variable (BsChange *change, GError **error)
{
  BsEstimation *self = bs_change_problem (change);

  bs_problem_rename (&self->parent);
  g_free (self->variable);
  self->variable = bs_name_new (change->input.text, error);
  return self->variable != NULL;
}

gboolean
bs_edit_step (BsChange *change, GError **error)
{
  double step = round (change->i ? pow (10, change->input.value) : change->input.value);

  change->view.options[BS_ESTIMATION_STEP] = step < (double) old_count (change) ? fmax (step, 0) : NAN;
  return TRUE;
}

gboolean
bs_edit_truth (BsChange *change, GError **error)
{
  BsEstimation *self = bs_change_problem (change);

  self->truth = change->input.value;
  return bs_estimation_check_theta (self->likelihood, self->truth, error);
}

gboolean
bs_edit_forget_truth (BsChange *change, GError **error)
{
  ((BsEstimation *) bs_change_problem (change))->truth = NAN;
  return TRUE;
}

/* Until a true θ is set, the coin is fair, and anything else is about where the posterior now stands. */
static double
true_theta (const BsEstimation *self, const BsSolution *solution)
{
  const BsPosterior *posterior = bs_estimation_solution (solution)->posterior;

  if (!isnan (self->truth))
    return self->truth;
  if (self->likelihood == &bs_likelihood_bernoulli)
    return 0.5;

  double theta = bs_round_to (posterior->map, (posterior->range.high - posterior->range.low) / 20);
  return theta > self->likelihood->theta_range.low && fabs (theta) <= BS_MAX_NUMBER ? theta : 1;
}

/* Read off as from a fine instrument, so that it is a short number to list and to work with by hand. */
static double
draw_one (const BsEstimation *self, double scale, GRand *random)
{
  double x = bs_likelihood_draw (self->likelihood, self->truth, scale, random);

  if (self->likelihood == &bs_likelihood_uniform)
    x = fmin (bs_round_to (x, self->truth / UNIFORM_STEPS), self->truth);
  else if (self->likelihood->domain == BS_DOMAIN_CONTINUOUS)
    x = bs_round_to (x, (self->likelihood->scale_key ? scale : x) / 1000);
  return CLAMP (x, -BS_MAX_NUMBER, BS_MAX_NUMBER);
}

/* One if i is 0, else as many as the view says. Each draw takes the next seed, so that a document repeats itself. */
static gboolean
draw_observations (BsChange *change, GError **error)
{
  BsEstimation *self = bs_change_problem (change);
  double *options = change->view.options, scale = bs_estimation_guess_noise (self, &change->view);
  gsize n = change->i ? (gsize) options[BS_ESTIMATION_BATCH] : 1;
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) options[BS_ESTIMATION_SEED]);

  if (!bs_estimation_check_count (old_count (change) + n, error))
    return FALSE;

  g_autofree double *values = g_new (double, n);
  /* Once there are enough to see the estimates close on the truth, the trace comes out. */
  if (change->i && old_count (change) + n >= LEAST_FOR_TRACE && old_count (change) < LEAST_FOR_TRACE)
    change->view.panels = bs_view_panels (&change->view, change->base) | 1U << BS_ESTIMATION_TRACE;
  self->truth = true_theta (self, change->solution);
  if (self->likelihood->scale_optional)
    options[BS_ESTIMATION_TRUE_SD] = scale;
  for (gsize i = 0; i < n; i++)
    {
      if (i % 4096 == 0 && !bs_progress_report (change->progress, (double) i / (double) n))
        return bs_fail (error, _ ("The drawing was cancelled."));
      values[i] = draw_one (self, scale, random);
    }
  options[BS_ESTIMATION_SEED] = fmod (floor (options[BS_ESTIMATION_SEED]) + 1, G_MAXINT32);
  return append (change, n, values, error);
}

static void
add_drawing (const BsScene *scene, BsForm *form)
{
  const BsEstimation *self = bs_scene_estimation (scene);
  BsRange range = bs_estimation_solution (scene->solution)->posterior->range;
  double theta = true_theta (self, scene->solution), batch = floor (scene->view.options[BS_ESTIMATION_BATCH]);
  BsEdit many = BS_EDIT (draw_observations, 1, batch > MAX_QUICK_DRAWS);

  bs_form_card (form, "truth", 0, NULL, BS_INK);
  if (!bs_form_disclosure (form, &scene->view, BS_ESTIMATION_OPEN_DRAW, _ ("Draw from a true θ"),
                           isnan (self->truth) ? "" : bs_format (self->truth, scene->view.digits).text))
    return;
  bs_form_slider (form, BS_EDIT (bs_edit_truth, 0, 0), _ ("True θ"), theta,
                  (BsRange){ fmin (range.low, theta), fmax (range.high, theta) }, BS_SCALE_LINEAR);
  bs_form_name (form, NULL, "true_theta")->derived = isnan (self->truth);
  if (bs_estimation_lacks_sd (self))
    {
      double sd = bs_estimation_guess_noise (self, &scene->view);

      bs_form_slider (form, BS_EDIT (bs_edit_option, BS_ESTIMATION_TRUE_SD, 0), _ ("True SD"), sd,
                      (BsRange){ sd / 10, sd * 10 }, BS_SCALE_LOG);
    }
  bs_form_slider (form, BS_EDIT (bs_edit_option, BS_ESTIMATION_BATCH, 0), _ ("Number"), batch,
                  (BsRange){ 1, fmax (100000, batch) }, BS_SCALE_WHOLE_LOG);
  /* A widget keeps the edit that it was made with, so the slow one has an index of its own. */
  many.slow = many.j;
  bs_form_button (form, many, _ ("Draw"));
  if (!isnan (self->truth))
    bs_form_icon_button (form, BS_EDIT (bs_edit_forget_truth, 0, 0), _ ("Forget the true θ"), "edit-clear-symbolic");
}

void
bs_estimation_observation_controls (const BsScene *scene, BsForm *form)
{
  const BsEstimation *self = bs_scene_estimation (scene);
  gsize n = self->observations->n_rows;
  g_autofree char *list = bs_number_list_write (self->observations->values, n <= MAX_LISTED ? n : 0);

  bs_form_heading (form, _ ("Observations"));
  bs_form_icon_button (form, BS_EDIT (clear_observations, 0, 0), _ ("Remove all the observations"),
                       "edit-clear-all-symbolic")
      ->disabled = n == 0;
  bs_form_card (form, "observations", 0, NULL, BS_INK);
  bs_form_text (form, BS_EDIT (name_variable, 0, 0), _ ("Name"), self->variable ? self->variable : "x");
  bs_form_text (form, BS_EDIT (type_observations, 0, 0), n <= MAX_LISTED ? _ ("Values") : _ ("Replace"), list);
  if (self->likelihood == &bs_likelihood_bernoulli)
    {
      bs_form_button (form, BS_EDIT (add_toss, 0, 0), _ ("Add 0"));
      bs_form_button (form, BS_EDIT (add_toss, 1, 0), _ ("Add 1"))->beside = TRUE;
      bs_form_button (form, BS_EDIT (draw_observations, 0, 0), _ ("Toss"))->beside = TRUE;
    }

  bs_form_steps (form, BS_EDIT (bs_edit_step, 0, 0), _ ("Observations"),
                 bs_estimation_solution (scene->solution)->count, n);
  bs_form_note (form, n <= MAX_LISTED
                          ? _ ("Click in their panel to add one. Drag one to move it, or right-click to remove it.")
                          : _ ("There are too many to list. What you type or paste replaces them."));
  add_drawing (scene, form);
}
