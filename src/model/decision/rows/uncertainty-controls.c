/* The Data card's disclosure on uncertainty: plugging in against averaging, and how many rows are used. */
#include "model/decision/rows/results.h"
#include "model/decision/rows/uncertainty.h"

/* As many as can be fitted again and again in a drag, times the square of the number of features. */
#define MAX_SLID_ROWS 20000
#define MAX_SLID_AUTOMATIC_ROWS 2000

typedef struct
{
  gsize used, all;           /* Over all the classes. */
  gsize most_used, most_all; /* Of the class with the most. */
} RowCounts;

static gsize
count_spare (const BsDecision *self, guint k)
{
  return self->spare[k] ? self->spare[k]->n_rows : 0;
}

static RowCounts
count_rows (const BsDecision *self)
{
  RowCounts counts = { 0 };

  for (guint k = 0; k < self->classes.n; k++)
    {
      gsize used = bs_data_class_rows (self, k), all = used + count_spare (self, k);

      counts =
          (RowCounts){ counts.used + used, counts.all + all, MAX (counts.most_used, used), MAX (counts.most_all, all) };
    }
  return counts;
}

/* Class k keeps its first rows, and sets the rest aside. */
static void
split_rows (BsDecision *self, guint k, gsize most)
{
  g_autoptr (BsRows) used = g_steal_pointer (&self->samples[k]), spare = g_steal_pointer (&self->spare[k]);
  g_autoptr (BsRows) all = used && spare ? bs_rows_splice (used, used->n_rows, 0, spare->n_rows, spare->values)
                                         : bs_rows_ref (used ? used : spare);

  if (!all || all->n_rows <= most)
    self->samples[k] = bs_rows_ref (all);
  else
    {
      self->samples[k] = bs_rows_new (most, all->n_columns, all->values);
      self->spare[k] = bs_rows_new (all->n_rows - most, all->n_columns, bs_rows_at (all, most));
    }
}

/* The priors stay as they are, so that only what is known of the densities changes. */
static gboolean
use_first_rows (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);
  BsFitSettings settings = bs_data_fit_settings (self);
  double most = change->input.value;

  if (!(most >= 1 && most == floor (most)))
    return bs_fail (error, _ ("the number of rows is a whole number, 1 or more"));
  for (guint k = 0; k < self->classes.n; k++)
    split_rows (self, k, (gsize) fmin (most, BS_MAX_ROWS));
  bs_data_keep_scales (self, &settings);
  return bs_data_refit (self, &settings, change->progress, error);
}

static gboolean
choose_predictive (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);
  BsFitSettings settings = bs_data_fit_settings (self);

  settings.predictive = change->input.value != 0;
  if (settings.predictive && settings.automatic)
    {
      settings.automatic = FALSE;
      bs_data_keep_scales (self, &settings);
    }
  return bs_data_refit (self, &settings, change->progress, error);
}

static void
add_predictive_choice (BsForm *form, const BsFitSettings *settings)
{
  BsControl *choice =
      bs_form_choice (form, BS_SLOW_EDIT (choose_predictive, 0, 0), _ ("Densities"), bs_fit_is_predictive (settings));

  bs_form_add_choice (form, choice,
                      settings->automatic || settings->unbiased ? _ ("Plug in the fit") : _ ("Plug in the MLE"));
  bs_form_add_choice (form, choice, _ ("Posterior average"));
}

static void
add_rows_slider (BsForm *form, const BsDecision *self, const BsFitSettings *settings, RowCounts counts)
{
  gsize d = self->n_features, least = d + 2;
  const char *label = C_ ("how many", "Rows");
  gboolean slides = counts.all * d * d <= (settings->automatic ? MAX_SLID_AUTOMATIC_ROWS : MAX_SLID_ROWS)
                    && settings->family->one_pass_fit && counts.most_all > least;

  if (slides)
    bs_form_slider (form, BS_EDIT (use_first_rows, 0, 0), label, (double) counts.most_used,
                    (BsRange){ (double) least, (double) counts.most_all }, BS_SCALE_WHOLE_LOG)
        ->playable = TRUE;
  else
    bs_form_number (form, BS_SLOW_EDIT (use_first_rows, 0, 0), label, (double) counts.most_used);
  bs_form_name (form, _ ("Rows of each class"), "rows");
  bs_form_note (form, _ ("Each class uses its first rows, up to this many."));
}

void
bs_uncertainty_controls (const BsScene *scene, BsForm *form)
{
  const BsDecision *self = bs_scene_decision (scene);
  const BsDataResults *data = bs_decision_solution (scene->solution)->data;
  const BsFitSettings *settings = &data->settings;
  gboolean applies = bs_uncertainty_applies (self);
  RowCounts counts = count_rows (self);

  /* Rows that were set aside can always be brought back. */
  if (!applies && counts.used == counts.all)
    return;
  if (!bs_form_disclosure (form, &scene->view, BS_OPTION_UNCERTAINTY, _ ("Uncertainty"),
                           counts.used < counts.all ? bs_form_printf (form, _ ("%1$'u of %2$'u rows"),
                                                                      (guint) counts.used, (guint) counts.all)
                                                    : ""))
    return;
  if (applies && self->n_features == 1)
    add_predictive_choice (form, settings);
  add_rows_slider (form, self, settings, counts);
  if (data->uncertainty_error)
    bs_form_note (form, data->uncertainty_error->message);
}
