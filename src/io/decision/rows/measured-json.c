/* What the rows say, in results. */
#include "io/decision/rows/rows-json.h"
#include "io/json.h"
#include "model/decision/rows/results.h"

static json_t *
counts_new (const BsCounted *counted, guint n)
{
  json_t *square = isnan (counted->error) ? json_null () : json_array ();

  for (guint i = 0; i < n && json_is_array (square); i++)
    {
      json_t *row = json_array ();

      for (guint j = 0; j < n; j++)
        json_array_append_new (row, json_integer ((json_int_t) counted->counts[i][j]));
      json_array_append_new (square, row);
    }
  return square;
}

static json_t *
empirical_new (const BsDecision *problem, const BsDataResults *self)
{
  return json_pack ("{so ss? so so so so}", "cut", bs_json_number (self->cut.cut), "below",
                    isnan (self->cut.cut) ? NULL : problem->names[self->cut.below], "auc",
                    bs_json_number (self->empirical->auc), "cut_interval", bs_json_range (self->cut_interval), "error",
                    bs_json_number (self->cut.error), "risk", bs_json_number (self->cut.risk));
}

static void
set_estimate (json_t *object, const char *key, BsEstimate estimate)
{
  g_autofree char *interval_key = g_strconcat (key, "_interval", NULL);

  bs_json_set_number (object, key, estimate.value);
  json_object_set_new (object, interval_key, bs_json_range (estimate.interval));
}

static json_t *
by_feature_new (const BsDecisionSolution *solution)
{
  const BsDecision *problem = bs_decision (solution->parent.problem);
  const BsDataResults *self = solution->data;
  json_t *list = json_array ();
  guint order[BS_MAX_FEATURES];

  bs_data_rank_features (solution, order);
  for (guint i = 0; i < bs_decision_n_inputs (problem); i++)
    {
      json_t *item = json_pack ("{ss so}", "name", bs_input_name (problem, order[i]),
                                bs_data_validates (self) ? "cross_validated_risk" : "training_risk",
                                bs_json_number (self->alone[order[i]]));

      if (self->ranks)
        {
          set_estimate (item, "auc", bs_data_rank (self, order[i])->auc);
          bs_json_set_number (item, "p", bs_data_rank (self, order[i])->p);
        }
      json_array_append_new (list, item);
    }
  return list;
}

static json_t *
part_new (const BsDecisionSolution *solution, BsDataPart part)
{
  static const char *const keys[BS_N_MEASURES] = {
    [BS_MEASURE_SENSITIVITY] = "sensitivity",
    [BS_MEASURE_SPECIFICITY] = "specificity",
    [BS_MEASURE_PPV] = "ppv",
    [BS_MEASURE_NPV] = "npv",
    [BS_MEASURE_LR_POSITIVE] = "lr_positive",
    [BS_MEASURE_LR_NEGATIVE] = "lr_negative",
    [BS_MEASURE_AUC] = "auc",
  };
  const BsCounted *counted = &solution->data->parts[part].counted;
  guint n = bs_decision (solution->parent.problem)->classes.n;
  BsEstimate measures[BS_N_MEASURES];

  if (!solution->data->parts[part].applies)
    return part == BS_PART_TEST ? NULL : json_null ();

  json_t *object = json_pack ("{so}", "counts", counts_new (counted, n));
  set_estimate (object, "error", (BsEstimate){ counted->error, counted->error_interval });
  set_estimate (object, "risk", (BsEstimate){ counted->risk, counted->risk_interval });
  if (n == 2)
    bs_data_measure (solution, part, measures);
  for (BsMeasure measure = 0; n == 2 && measure < BS_N_MEASURES; measure++)
    set_estimate (object, keys[measure], measures[measure]);
  return object;
}

static json_t *
candidate_new (const BsCandidate *candidate)
{
  json_t *object = json_pack ("{ss}", "family", candidate->family->key);

  if (candidate->family->layout == BS_LAYOUT_COMPONENTS)
    json_object_set_new (object, "covariance", json_string (bs_covariance_keys[candidate->covariance]));
  else if (bs_fit_has_covariance (candidate->family))
    {
      bs_json_set_number (object, "pooling", candidate->regularisation.pooling);
      bs_json_set_number (object, "shrinkage", candidate->regularisation.shrinkage);
    }
  return object;
}

static json_t *
choice_new (const BsChoice *choice)
{
  json_t *object = candidate_new (&choice->chosen), *tried = json_array ();

  for (guint i = 0; i < choice->n_tried; i++)
    {
      json_t *item = candidate_new (&choice->tried[i]);

      json_object_set_new (item, "unscaled", json_boolean (choice->tried[i].unscaled));
      bs_json_set_number (item, "brier", choice->tried[i].score);
      json_array_append_new (tried, item);
    }
  json_object_set_new (object, "tried", tried);
  return object;
}

static json_t *
boundary_ranges_new (const BsDecision *problem, const GArray *ranges)
{
  BsTransform scale = problem->inputs.scales[0];
  json_t *list = json_array ();

  for (guint i = 0; i < ranges->len; i++)
    {
      const BsBoundaryRange *boundary = &g_array_index (ranges, BsBoundaryRange, i);
      json_t *item = json_object ();

      set_estimate (item, "boundary",
                    (BsEstimate){ bs_transform_invert (scale, boundary->at),
                                  { bs_transform_invert (scale, boundary->range.low),
                                    bs_transform_invert (scale, boundary->range.high) } });
      bs_json_set_number (item, "share", boundary->share);
      json_array_append_new (list, item);
    }
  return list;
}

void
bs_data_write_results (const BsDecisionSolution *solution, json_t *root)
{
  const BsDecision *problem = bs_decision (solution->parent.problem);
  const BsDataResults *self = solution->data;
  const BsCounted *training = &self->parts[BS_PART_TRAINING].counted;
  const BsCounted *validated = &self->parts[BS_PART_VALIDATED].counted;
  json_t *data = json_pack ("{sI sI}", "rows", (json_int_t) bs_decision_count_rows (&problem->parent), "dropped",
                            (json_int_t) problem->dropped);

  for (guint k = 0; k < problem->classes.n; k++)
    json_object_set_new (json_array_get (json_object_get (root, "classes"), k), "count",
                         json_integer ((json_int_t) bs_data_class_rows (problem, k)));
  bs_json_set_number (data, "training_error", training->error);
  bs_json_set_number (data, "training_risk", training->risk);
  json_object_set_new (data, "training_counts", counts_new (training, problem->classes.n));
  bs_json_set_number (data, "cross_validated_error", validated->error);
  bs_json_set_number (data, "cross_validated_risk", validated->risk);
  bs_json_set_number (data, "cross_validated_reject_rate", validated->reject_rate);
  json_object_set_new (data, "cross_validated_error_interval", bs_json_range (validated->error_interval));
  json_object_set_new (data, "cross_validated_risk_interval", bs_json_range (validated->risk_interval));
  json_object_set_new (data, "cross_validated_counts", counts_new (validated, problem->classes.n));
  if (self->countable)
    json_object_set_new (data, "measured",
                         json_pack ("{so so so*}", "training", part_new (solution, BS_PART_TRAINING), "cross_validated",
                                    part_new (solution, BS_PART_VALIDATED), "test", part_new (solution, BS_PART_TEST)));
  if (self->state == BS_FIT_CURRENT && self->fitted->choice.n_tried)
    json_object_set_new (data, "chosen", choice_new (&self->fitted->choice));
  if (self->boundary_ranges)
    json_object_set_new (data, "uncertainty", boundary_ranges_new (problem, self->boundary_ranges));
  if (self->empirical)
    json_object_set_new (data, "empirical", empirical_new (problem, self));
  if (self->countable && bs_decision_n_inputs (problem) > 1)
    json_object_set_new (data, "by_feature", by_feature_new (solution));
  json_object_set_new (root, "data", data);
}
