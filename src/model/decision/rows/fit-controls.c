/* The sidebar's controls for how the rows are fitted. */
#include "math/fit/scales.h"
#include "model/decision/edits.h"
#include "model/decision/rows/rows.h"
#include "model/decision/rows/words.h"
#include "model/view.h"

#define MAX_LISTED_COMPONENTS 8
#define MAX_RANKED 4
#define SCORE_DIGITS 3

/* A zoom is on the scales, and a probe in the domain. */
static gboolean
adapt_view (BsChange *change)
{
  const BsDecision *before = bs_decision (change->base), *now = bs_decision (change->result);

  if (bs_decision_domain (now) != bs_decision_domain (before))
    bs_view_reset_probe (&change->view);
  for (guint i = 0; i < now->n_features; i++)
    if (!bs_transform_equal (now->inputs.scales[i], before->inputs.scales[i]))
      bs_view_fit (&change->view);
  return TRUE;
}

gboolean
bs_edit_take_rows (BsChange *change, GError **error)
{
  change->result = bs_problem_ref (change->input.problem);
  return adapt_view (change);
}

static gboolean
refit_with (BsChange *change, BsFitSettings settings, GError **error)
{
  return bs_data_refit (bs_change_problem (change), &settings, change->progress, error) && adapt_view (change);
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
  int skipped = 1;

  if (change->input.value == 0)
    return refit_with (change, bs_data_automatic_settings (bs_decision (change->base)->outcomes != NULL, settings.seed),
                       error);
  settings.automatic = FALSE;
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

/* The scales on offer for a feature: the automatic one, and those that suit its rows. Returns how many. */
static guint
list_scales (const BsDecision *problem, guint feature, guint8 *kinds)
{
  guint n = 0;

  kinds[n++] = BS_TRANSFORM_AUTO;
  for (BsTransformKind kind = 0; kind < BS_N_TRANSFORMS; kind++)
    if (bs_scale_suits (kind, problem->inputs.reach[feature]))
      kinds[n++] = kind;
  return n;
}

/* i is the feature. */
static gboolean
choose_scale (BsChange *change, GError **error)
{
  BsFitSettings settings = base_settings (change);
  guint8 kinds[BS_N_TRANSFORMS + 1];
  guint n = list_scales (bs_decision (change->base), change->i, kinds);

  settings.scales[change->i] = kinds[(guint) CLAMP (change->input.value, 0, n - 1.0)];
  return refit_with (change, settings, error);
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

  bs_form_add_choice (form, choice, _ ("Automatic"));
  for (const BsFamily *const *family = bs_families; *family; family++)
    {
      if (*family == settings->family && !settings->automatic)
        choice->value = choice->choices->len;
      if (bs_data_can_fit (problem, *family))
        bs_form_add_choice (form, choice, _ ((*family)->label));
    }
  if (settings->automatic)
    return;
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
  if (bs_fit_has_divisor (settings->family) && !bs_fit_is_predictive (settings))
    bs_form_choice_of (form, BS_SLOW_EDIT (choose_divisor, 0, 0), _ ("Divisor"), settings->unbiased,
                       (const char *[]){ "n", bs_data_unbiased_divisor (settings), NULL });
}

/* Those of the features on the axes. */
static void
add_scales (BsForm *form, const BsScene *scene, const BsFitSettings *settings)
{
  const BsDecision *problem = bs_scene_decision (scene);
  guint shown[2] = { 0 };
  guint8 kinds[BS_N_TRANSFORMS + 1];

  if (problem->n_features > 1)
    bs_decision_find_pair (problem, &scene->view, shown);
  for (guint axis = 0; axis < MIN (problem->n_features, 2) && bs_fit_has_scales (settings->family); axis++)
    {
      guint feature = shown[axis], n = list_scales (problem, feature, kinds);
      const char *label = problem->n_features > 1
                              ? bs_form_printf (form, _ ("Scale of %s"), bs_feature_name (problem, feature))
                              : _ ("Scale");
      BsControl *choice = bs_form_choice (form, BS_SLOW_EDIT (choose_scale, feature, 0), label, 0);

      for (guint i = 0; i < n; i++)
        {
          choice->value = kinds[i] == settings->scales[feature] ? i : choice->value;
          bs_form_add_choice (form, choice, bs_scale_label (kinds[i]));
        }
    }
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

static void
add_runners_up (BsForm *form, const BsDecision *problem, const BsChoice *choice)
{
  bs_form_note (form, _ ("On rows held out; lower is better"));
  /* Translators: the Brier score. */
  bs_form_column (form, _ ("Brier"));
  for (guint i = 0; i < MIN (choice->n_tried, MAX_RANKED); i++)
    {
      g_autofree char *words = bs_data_candidate_words (&choice->tried[i], problem->n_features);

      bs_form_note (form, words);
      bs_form_column (form, bs_format (choice->tried[i].score, SCORE_DIGITS).text);
    }
  if (choice->tried->family != choice->chosen.family || choice->tried->unscaled != choice->chosen.unscaled)
    bs_form_note (form, _ ("The first is not clearly better, so it was not taken."));
}

void
bs_data_fit_controls (const BsScene *scene, BsForm *form)
{
  const BsDecision *problem = bs_scene_decision (scene);
  const BsDataResults *data = bs_decision_solution (scene->solution)->data;
  g_autofree char *fit = bs_data_fit_words (&data->settings), *chosen = bs_data_chosen_words (problem, data);

  add_offer (form, data);
  if (bs_form_disclosure (form, &scene->view, BS_OPTION_OPEN_FIT, _ ("Fit"), fit))
    {
      if (chosen)
        bs_form_note (form, chosen);
      add_settings (form, problem, &data->settings);
      add_scales (form, scene, &data->settings);
      add_ranking (form, data->ranking, data->settings.family);
      if (data->fitted && data->fitted->choice.n_tried)
        add_runners_up (form, problem, &data->fitted->choice);
    }
  bs_form_button (form, BS_SLOW_EDIT (refit, 0, 0), _ ("Refit"))->disabled =
      data->state == BS_FIT_CURRENT || data->state == BS_FIT_PENDING;
}
