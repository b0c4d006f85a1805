#include "math/fit/calibration.h"

#define LEAST_BIN_ROWS 10

/* Sums over weighted rows. */
typedef struct
{
  double count, weight, squared_weight, posterior, hits;
} Tally;

static void
add_tally (Tally *self, Tally other)
{
  self->count += other.count;
  self->weight += other.weight;
  self->squared_weight += other.squared_weight;
  self->posterior += other.posterior;
  self->hits += other.hits;
}

static void
tally_class (const BsScores *scores, const double *priors, guint positive, guint truth, Tally *tenths)
{
  const BsRows *logs = scores->logs[truth];
  double weight = priors[truth] / (double) logs->n_rows, log_priors[BS_MAX_CLASSES];
  BsJoint joint;

  for (guint k = 0; k < scores->n; k++)
    log_priors[k] = log (priors[k]);
  for (gsize row = 0; row < logs->n_rows && weight > 0; row++)
    {
      guint claimed = positive;

      for (guint k = 0; k < scores->n; k++)
        joint.log[k] = log_priors[k] + fmin (bs_rows_at (logs, row)[k], BS_MAX_NUMBER);
      bs_joint_normalise (&joint, scores->n);
      if (joint.empty)
        continue;
      bs_joint_fill_shares (&joint, scores->n);
      for (guint k = 0; k < scores->n && scores->n > 2; k++)
        claimed = joint.log[k] == 0 ? k : claimed;

      double posterior = joint.share[claimed] / (1 + joint.rest);
      add_tally (&tenths[MIN ((guint) (posterior * BS_MAX_CALIBRATION_BINS), BS_MAX_CALIBRATION_BINS - 1)],
                 (Tally){ 1, weight, weight * weight, weight * posterior, claimed == truth ? weight : 0 });
    }
}

guint
bs_calibrate (const BsScores *scores, const double *priors, guint positive,
              BsCalibrationBin bins[BS_MAX_CALIBRATION_BINS])
{
  Tally tenths[BS_MAX_CALIBRATION_BINS] = { 0 }, joined[BS_MAX_CALIBRATION_BINS] = { 0 };
  guint n = 0;

  for (guint k = 0; k < scores->n; k++)
    tally_class (scores, priors, positive, k, tenths);
  /* From the top, where the rows of a rare class are. */
  for (guint i = BS_MAX_CALIBRATION_BINS; i-- > 0;)
    {
      n += tenths[i].count > 0 && (n == 0 || joined[n - 1].count >= LEAST_BIN_ROWS);
      add_tally (&joined[MAX (n, 1) - 1], tenths[i]);
    }
  for (guint i = 0; i < n; i++)
    {
      const Tally *own = &joined[n - 1 - i];
      /* Kish's effective number of rows. */
      double count = own->weight * own->weight / own->squared_weight;

      bins[i] = (BsCalibrationBin){ own->posterior / own->weight,
                                    bs_measure_share (fmin (own->hits / own->weight, 1) * count, count) };
    }
  return n;
}
