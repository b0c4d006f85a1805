/* The sidebar's card on the rows. It lies above the sliders, so no row of it may come or go while one is dragged. */
#include "model/decision/rows/rows.h"
#include "model/decision/rows/words.h"
#include "model/view.h"

#define CARD_DIGITS 3
#define MAX_LISTED_COMPONENTS 8
#define MAX_RANKED 4

static gboolean
refit_with (BsChange *change, BsFitSettings settings, GError **error)
{
  BsDecision *self = bs_change_problem (change);

  if (!bs_data_refit (self, &settings, change->progress, error))
    return FALSE;
  if (bs_decision_domain (self) != bs_decision_domain (bs_decision (change->base)))
    bs_view_reset_probe (&change->view);
  return TRUE;
}

static BsFitSettings
base_settings (const BsChange *change)
{
  return bs_data_fit_settings (bs_decision (change->base));
}

static gboolean
refit (BsChange *change, GError **error)
{
  return refit_with (change, base_settings (change), error);
}

static gboolean
choose_fit_family (BsChange *change, GError **error)
{
  BsFitSettings settings = base_settings (change);
  int skipped = 0;

  for (const BsFamily *const *family = bs_families; *family; family++)
    if (bs_data_can_fit (bs_decision (change->base), *family) && skipped++ == change->input.value)
      {
        settings.family = *family;
        return refit_with (change, settings, error);
      }
  return TRUE;
}

/* i is the family's place among all of them. It is fitted as it was ranked, with the plain settings. */
static gboolean
take_better_family (BsChange *change, GError **error)
{
  return refit_with (change, (BsFitSettings){ bs_families[change->i], .seed = base_settings (change).seed }, error);
}

static gboolean
choose_components (BsChange *change, GError **error)
{
  BsFitSettings settings = base_settings (change);

  settings.components = (guint) CLAMP (change->input.value, 0, BS_MAX_COMPONENTS);
  return refit_with (change, settings, error);
}

static gboolean
choose_covariance (BsChange *change, GError **error)
{
  BsFitSettings settings = base_settings (change);

  settings.covariance = (BsCovariance) CLAMP (change->input.value, 0, BS_COVARIANCE_DIAGONAL);
  return refit_with (change, settings, error);
}

static gboolean
choose_divisor (BsChange *change, GError **error)
{
  BsFitSettings settings = base_settings (change);

  settings.unbiased = change->input.value != 0;
  return refit_with (change, settings, error);
}

static gboolean
set_fit_seed (BsChange *change, GError **error)
{
  BsFitSettings settings = base_settings (change);
  double seed = change->input.value;

  if (!(seed >= 0 && seed <= G_MAXINT32 && seed == floor (seed)))
    return bs_fail (error, _ ("a seed is a whole number from 0 to %d"), G_MAXINT32);
  settings.seed = (guint32) seed;
  return refit_with (change, settings, error);
}

static gboolean
use_sample_shares (BsChange *change, GError **error)
{
  bs_data_reset_priors (bs_change_problem (change));
  return TRUE;
}

static void
add_measure (BsForm *form, const BsDecisionSolution *self, gboolean cost)
{
  BsFigure validated =
      bs_data_estimate_figure (self, bs_counted_loss (&self->data->validated, cost), cost, CARD_DIGITS);

  bs_form_label (form, cost ? _ ("Cost") : _ ("Error"));
  bs_form_column (form, self->data->validates ? validated.digits.text : "–");
  bs_form_column (
      form, bs_data_count_figure (self, bs_counted_loss (&self->data->training, cost), cost, CARD_DIGITS).digits.text);
  bs_form_column (form, bs_data_model_figure (self, cost, CARD_DIGITS).digits.text);
}

static const char *
validation_note (BsForm *form, const BsDecisionSolution *self, gboolean costs)
{
  const BsDataResults *data = self->data;
  g_autofree char *range = bs_data_interval_words (self, costs, CARD_DIGITS);

  if (data->validates)
    return bs_form_printf (form, costs ? _ ("Cross-validated cost, 95%%: %s") : _ ("Cross-validated (CV), 95%%: %s"),
                           range);
  if (bs_decision (self->parent.problem)->rule.kind == BS_RULE_REGIONS)
    return _ ("Your own rule is not cross-validated.");
  return data->state == BS_FIT_EDITED && data->countable ? _ ("Refit to cross-validate.")
                                                         : _ ("No cross-validation: see Working.");
}

static void
add_rule_in_force (BsForm *form, const BsDecisionSolution *self, gboolean costs)
{
  bs_form_label (form, _ ("This rule"));
  /* Translators: column titles of at most six letters. CV is short for cross-validated. */
  bs_form_column (form, _ ("CV"));
  bs_form_column (form, _ ("Rows"));
  bs_form_column (form, _ ("Model"));
  add_measure (form, self, FALSE);
  if (costs)
    add_measure (form, self, TRUE);
  bs_form_note (form, validation_note (form, self, costs));
}

/* Another rule than the one in force, so it has rows of its own. */
static void
add_best_cut (BsForm *form, const BsDecisionSolution *self, gboolean costs)
{
  const BsEmpiricalCut *cut = &self->data->cut;
  g_autofree char *range = bs_data_cut_range_words (self, CARD_DIGITS + 1);

  bs_form_label (form, _ ("Best cut on the rows"));
  bs_form_column (form, bs_data_cut_figure (self, CARD_DIGITS + 1).digits.text);
  bs_form_label (form, costs ? _ ("Its cost on the rows") : _ ("Its error on the rows"));
  bs_form_column (form, bs_data_count_figure (self, cut->risk, costs, CARD_DIGITS).digits.text);
  bs_form_note (form, self->data->surveyed && isnan (cut->cut)
                          ? _ ("No cut beats one decision for all.")
                          : bs_form_printf (form, _ ("The cut, 95%% bootstrap: %s"), range));
}

static void
add_offer (BsForm *form, const BsDataResults *data)
{
  const BsFamily *better = data->better;
  g_autofree char *misfit = bs_data_misfit_words (data);
  guint index = 0;

  if (!better)
    return;
  while (bs_families[index] != better)
    index++;
  bs_form_note (form, misfit);
  bs_form_button (form, BS_SLOW_EDIT (take_better_family, index, 0),
                  bs_form_printf (form, _ ("Fit “%s” Instead"), _ (better->label)));
}

static void
add_settings (BsForm *form, const BsDecision *problem, const BsFitSettings *settings)
{
  BsControl *choice = bs_form_choice (form, BS_SLOW_EDIT (choose_fit_family, 0, 0), _ ("Family to fit"), 0);
  gboolean several = problem->n_features > 1;

  for (const BsFamily *const *family = bs_families; *family; family++)
    {
      if (*family == settings->family)
        choice->value = choice->choices->len;
      if (bs_data_can_fit (problem, *family))
        bs_form_add_choice (form, choice, _ ((*family)->label));
    }
  if (settings->family->layout == BS_LAYOUT_COMPONENTS)
    {
      choice = bs_form_choice (form, BS_SLOW_EDIT (choose_components, 0, 0), _ ("Components"), settings->components);
      for (guint n = 0; n <= MAX (settings->components, MAX_LISTED_COMPONENTS); n++)
        bs_form_add_choice (form, choice, n ? bs_form_printf (form, "%u", n) : _ ("By BIC"));
      bs_form_number (form, BS_SLOW_EDIT (set_fit_seed, 0, 0), _ ("Seed of the fit"), settings->seed);
    }
  /* With one feature a diagonal covariance is a full one. */
  if (bs_fit_has_covariance (settings->family))
    bs_form_choice_of (
        form, BS_SLOW_EDIT (choose_covariance, 0, 0), several ? _ ("Covariance") : _ ("Spread"),
        several ? settings->covariance : settings->covariance == BS_COVARIANCE_SHARED,
        (const char *[]){ several ? _ ("Full") : _ ("Separate"), _ ("Shared"), several ? _ ("Diagonal") : NULL, NULL });
  if (bs_fit_has_divisor (settings->family))
    bs_form_choice_of (form, BS_SLOW_EDIT (choose_divisor, 0, 0), _ ("Divisor"), settings->unbiased,
                       (const char *[]){ "n", bs_data_unbiased_divisor (settings), NULL });
}

static void
add_ranking (BsForm *form, const GArray *ranking, const BsFamily *chosen)
{
  if (!ranking || ranking->len < 2)
    return;

  const BsFamilyScore *scores = &g_array_index (ranking, BsFamilyScore, 0);
  bs_form_note (form, _ ("The families that fit best"));
  bs_form_column (form, "ΔBIC");
  for (guint i = 0; i < ranking->len; i++)
    if (i < MAX_RANKED || scores[i].family == chosen)
      {
        bs_form_label (form, bs_form_printf (form, "%u. %s", i + 1, _ (scores[i].family->label)));
        bs_form_column (form, bs_format (round (scores[i].bic - scores[0].bic), 6).text);
      }
}

void
bs_data_controls (const BsScene *scene, BsForm *form)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  const BsDataResults *data = self->data;
  g_autofree char *rows = bs_data_rows_words (problem), *fit = bs_data_fit_words (&data->settings);

  bs_form_heading (form, bs_form_printf (form, _ ("Data: %s"), rows));
  bs_form_card (form, "data", 0, NULL, BS_INK);
  add_rule_in_force (form, self, bs_decision_has_costs (problem));
  if (bs_data_has_cut (problem))
    add_best_cut (form, self, bs_decision_has_costs (problem));
  add_offer (form, data);
  if (bs_form_disclosure (form, &scene->view, BS_OPTION_OPEN_FIT, _ ("Fit"), fit))
    {
      add_settings (form, problem, &data->settings);
      add_ranking (form, data->ranking, data->settings.family);
    }
  bs_form_button (form, BS_SLOW_EDIT (refit, 0, 0), _ ("Refit"))->disabled =
      data->state == BS_FIT_CURRENT || data->state == BS_FIT_PENDING;
  bs_form_action (form, "win.classify", _ ("Classify…"))->beside = TRUE;
  bs_form_note (form, _ ("The priors start at the sample's shares. Type the field's prevalence below instead, and the "
                         "costs under Decision."));
  bs_form_icon_button (form, BS_EDIT (use_sample_shares, 0, 0), _ ("Set the priors back to the sample's shares"),
                       "edit-undo-symbolic")
      ->disabled = bs_data_priors_are_shares (problem);
}
