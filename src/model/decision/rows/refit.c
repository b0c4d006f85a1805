#include "model/decision/rows/refit.h"

#include "model/density-form.h"

const char *const bs_covariance_keys[] = {
  [BS_COVARIANCE_FULL] = "full",
  [BS_COVARIANCE_SHARED] = "shared",
  [BS_COVARIANCE_DIAGONAL] = "diagonal",
  NULL,
};

gboolean
bs_data_can_fit (const BsDecision *self, const BsFamily *family)
{
  return bs_family_can_fit (family) && (self->n_features == 1 || family->multivariate)
         && (family->domain == BS_DOMAIN_CATEGORY) == (self->outcomes != NULL);
}

BsFitSettings
bs_data_fit_settings (const BsDecision *self)
{
  BsFitSettings settings = { .seed = BS_DEFAULT_FIT_SEED };

  if (self->fit.family && bs_data_can_fit (self, self->fit.family))
    return self->fit;
  for (guint k = 0; k < self->classes.n; k++)
    {
      const BsFamily *own = self->classes.densities[k]->family;

      if (bs_data_class_rows (self, k))
        settings.family = !settings.family || settings.family == own ? own : bs_plain_family (own->domain);
    }
  if (!settings.family)
    settings.family = self->classes.densities[0]->family;
  if (!bs_family_can_fit (settings.family))
    settings.family = bs_plain_family (settings.family->domain);
  return settings;
}

BsTraining
bs_data_training (const BsDecision *self)
{
  BsTraining training = { .n_outcomes = self->outcomes ? g_strv_length (self->outcomes) : 0 };

  for (guint k = 0; k < self->classes.n; k++)
    if (bs_data_class_rows (self, k))
      {
        training.rows[training.n] = self->samples[k];
        training.names[training.n++] = bs_class_name (self, k);
      }
  return training;
}

gboolean
bs_data_refit (BsDecision *self, const BsFitSettings *settings, BsProgress *progress, GError **error)
{
  BsTraining training = bs_data_training (self);
  BsDensity *fitted[BS_MAX_CLASSES];

  if (!training.n)
    return bs_fail (error, _ ("There are no rows to fit."));
  if (!bs_data_can_fit (self, settings->family))
    return bs_fail (error, _ ("The family “%s” does not suit these rows."), settings->family->key);
  if (!bs_fit (&training, settings, fitted, progress, error))
    return FALSE;

  for (guint k = 0, next = 0; k < self->classes.n; k++)
    if (bs_data_class_rows (self, k))
      bs_decision_set_density (self, k, fitted[next++]);
    else if (self->classes.densities[k]->family->domain != settings->family->domain)
      bs_decision_set_density (
          self, k, bs_density_with_family (self->classes.densities[k], bs_plain_family (settings->family->domain)));
  self->fit = *settings;
  return TRUE;
}

void
bs_data_set_rows (BsDecision *self, guint k, BsRows *rows, BsProgress *progress)
{
  gboolean follow = bs_data_priors_are_shares (self);
  BsDensity *alone;

  bs_rows_unref (self->samples[k]);
  self->samples[k] = rows;

  BsFitSettings settings = bs_data_fit_settings (self);
  BsTraining one = { 1, { rows }, { bs_class_name (self, k) }, bs_data_training (self).n_outcomes };
  if (!bs_data_refit (self, &settings, progress, NULL) && bs_data_class_rows (self, k)
      && bs_fit (&one, &settings, &alone, progress, NULL))
    bs_decision_set_density (self, k, alone);
  /* A class whose last point has gone would otherwise vanish from the picture. */
  if (follow && bs_data_training (self).n == self->classes.n)
    bs_data_reset_priors (self);
}

gboolean
bs_data_priors_are_shares (const BsDecision *self)
{
  double total = (double) bs_decision_count_rows (&self->parent);

  for (guint k = 0; k < self->classes.n; k++)
    if (!(fabs (self->classes.priors[k] - (double) bs_data_class_rows (self, k) / total) <= 1e-12))
      return FALSE;
  return TRUE;
}

void
bs_data_reset_priors (BsDecision *self)
{
  double total = (double) bs_decision_count_rows (&self->parent);

  for (guint k = 0; k < self->classes.n; k++)
    self->classes.priors[k] = (double) bs_data_class_rows (self, k) / total;
}
