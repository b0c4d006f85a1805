/* A Gaussian basis in place of the polynomial: its controls and their edits. */
#include "model/number-list.h"
#include "model/numbers.h"
#include "model/regression/edits.h"

#define USUAL_GAUSSIANS 7

void
bs_gaussian_basis_spread (BsGaussianBasis *self, guint n, BsRange range)
{
  double span = bs_regression_span (range), gap = span / MAX (n - 1, 2);

  *self = (BsGaussianBasis){ n, .width = bs_regression_round_scale (gap) };
  for (guint j = 0; j < n; j++)
    {
      double centre = bs_round_to ((range.low + range.high) / 2 + gap * (j - (n - 1) / 2.0), gap / 20);

      self->centres[j] = CLAMP (centre, -BS_MAX_NUMBER, BS_MAX_NUMBER);
    }
}

static gboolean
edit_count (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);

  if (!bs_regression_check_whole (change->input.value, 1, BS_MAX_FEATURES, error))
    return FALSE;
  bs_gaussian_basis_spread (
      &self->basis, (guint) change->input.value,
      self->truth.curve != BS_TRUTH_NONE ? (BsRange){ 0, 1 } : bs_regression_solution (change->solution)->x_extents[0]);
  return TRUE;
}

static gboolean
choose_basis (BsChange *change, GError **error)
{
  if ((change->input.value != 0) == (bs_regression (change->base)->basis.n > 0))
    return TRUE;

  BsRegression *self = bs_change_problem (change);
  self->basis = (BsGaussianBasis){ 0 };
  self->has_trial = FALSE;
  if (change->input.value == 0)
    return TRUE;
  self->degree = MAX (self->degree, 1);
  change->input.value = USUAL_GAUSSIANS;
  return edit_count (change, error);
}

static gboolean
edit_width (BsChange *change, GError **error)
{
  ((BsRegression *) bs_change_problem (change))->basis.width = change->input.value;
  return bs_regression_check_sd (change->input.value, error);
}

gboolean
bs_edit_basis_centre (BsChange *change, GError **error)
{
  ((BsRegression *) bs_change_problem (change))->basis.centres[change->i] = change->input.value;
  return bs_regression_check_number (change->input.value, error);
}

static gboolean
type_centres (BsChange *change, GError **error)
{
  g_autoptr (BsRows) centres = bs_number_list_read (change->input.text, NULL, error);

  if (!centres)
    return FALSE;
  if (centres->n_rows < 1 || centres->n_rows > BS_MAX_FEATURES)
    return bs_fail (error, _ ("there can be from 1 to %d centres"), BS_MAX_FEATURES);

  BsGaussianBasis *basis = &((BsRegression *) bs_change_problem (change))->basis;
  basis->n = (guint) centres->n_rows;
  memcpy (basis->centres, centres->values, basis->n * sizeof (double));
  return TRUE;
}

void
bs_regression_basis_controls (const BsScene *scene, BsForm *form)
{
  const BsGaussianBasis *basis = &bs_scene_regression (scene)->basis;
  double span = bs_regression_span (bs_regression_solution (scene->solution)->x_extents[0]);
  g_autofree char *centres = bs_number_list_write (basis->centres, basis->n);

  bs_form_choice_of (form, BS_EDIT (choose_basis, 0, 0), _ ("Basis"), basis->n > 0,
                     (const char *[]){ _ ("Powers of x"), _ ("Gaussians"), NULL });
  if (!basis->n)
    return;
  bs_form_slider (form, BS_EDIT (edit_count, 0, 0), _ ("Number"), basis->n, (BsRange){ 1, BS_MAX_FEATURES },
                  BS_SCALE_WHOLE);
  bs_form_name (form, _ ("Number of basis functions"), "basis.number");
  bs_form_slider (form, BS_EDIT (edit_width, 0, 0), _ ("Width s"), basis->width,
                  (BsRange){ fmin (span / 100, basis->width), fmax (span, basis->width) }, BS_SCALE_LOG);
  bs_form_name (form, NULL, "basis.width");
  bs_form_text (form, BS_EDIT (type_centres, 0, 0), _ ("Centres"), centres);
}
