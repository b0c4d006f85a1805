#include "math/decide/space/chi-square.h"

#include "math/numeric/quadrature.h"
#include "math/numeric/root.h"
#include "math/numeric/svd.h"

#include <complex.h>

/* Ratios of variances are held within this, so that their squares and cubes stay finite. */
#define EXTREME 1e90
/* Below this log, a tail is less than the smallest double. */
#define LOG_UNDERFLOW (-750)
/* A saddle further out than this belongs to a tail that is empty. */
#define MAX_SADDLE 1e120
#define MAX_PATH_STEPS 1000

/* Sets `m` to L⁻¹ transposeᵀ, where L is the component's Cholesky factor. Overwrites `transpose`. */
static void
whiten_columns (const BsComponent *component, guint d, BsSvdMatrix transpose, BsSvdMatrix m)
{
  for (guint j = 0; j < d; j++)
    {
      bs_wide_solve_lower (component->cholesky, d, transpose[j]);
      for (guint i = 0; i < d; i++)
        m[i][j] = transpose[j][i];
    }
}

/* Sets `m` to the difference of the covariances where the other is the identity, and returns its norm. */
static double
whiten_difference (const BsComponent *own, const BsComponent *other, guint d, BsSvdMatrix m)
{
  BsSvdMatrix half;
  double square = 0;

  for (guint i = 0; i < d; i++)
    for (guint j = 0; j < d; j++)
      m[i][j] = bs_wide_difference (own->covariance[i * d + j], other->covariance[i * d + j]);
  whiten_columns (other, d, m, half);
  whiten_columns (other, d, half, m);
  for (guint i = 0; i < d; i++)
    square += bs_wide_value (bs_wide_dot (m[i], m[i], d));
  return sqrt (square);
}

/* Sets `m` to the quotient of the Cholesky factors. */
static void
divide_factors (const BsComponent *own, const BsComponent *other, guint d, BsSvdMatrix m)
{
  BsSvdMatrix transpose;

  for (guint i = 0; i < d; i++)
    for (guint j = 0; j < d; j++)
      transpose[j][i] = bs_wide (own->cholesky[i * d + j]);
  whiten_columns (other, d, transpose, m);
}

static void
append_term (BsChiSquare *self, double excess, double shift, double log_ratio)
{
  self->excess[self->n] = MIN (excess, EXTREME);
  self->shift[self->n++] = MIN (shift, EXTREME * EXTREME);
  self->offset -= log_ratio / 2;
  if (excess > EXTREME || log_ratio < -log (EXTREME))
    self->floor = 100 / sqrt (EXTREME);
}

void
bs_chi_square_init_pair (BsChiSquare ratios[2], const BsComponent *first, const BsComponent *second, guint n_features)
{
  guint d = n_features;
  BsSvdMatrix m;
  BsWide values[BS_MAX_FEATURES], gaps[BS_MAX_FEATURES];
  double norm = whiten_difference (first, second, d, m);
  /* Nearly equal covariances are told apart by their difference, made positive definite by a lift of the diagonal;
   * others by the quotient of their Cholesky factors. */
  gboolean alike = norm < 0.5;

  for (guint i = 0; i < d; i++)
    {
      gaps[i] = bs_wide_difference (first->mean[i], second->mean[i]);
      m[i][i] = bs_wide_add (m[i][i], bs_wide (2 * norm));
    }
  if (!alike)
    divide_factors (first, second, d, m);
  bs_wide_solve_lower (second->cholesky, d, gaps);
  bs_svd (m, d, d, values, gaps);

  ratios[0] = ratios[1] = (BsChiSquare){ 0 };
  for (guint i = 0; i < d; i++)
    {
      /* The ratio of the variances, and a shift, can reach 1e400. */
      double value = bs_wide_value (values[i]), gap = bs_wide_value (gaps[i]);
      double excess = alike ? value - 2 * norm : (value - 1) * (value + 1), root = alike ? sqrt (1 + excess) : value;
      double log_ratio = alike ? log1p (excess) : 2 * log (value), scaled = gap / MAX (root, 1 / sqrt (EXTREME));

      if (fabs (excess) + fabs (gap) < 1 / EXTREME)
        continue;
      append_term (&ratios[0], excess, excess > EXTREME ? scaled * scaled * EXTREME : gap * gap, log_ratio);
      append_term (&ratios[1], expm1 (-log_ratio), scaled * scaled, -log_ratio);
    }
}

void
bs_chi_square_add (BsChiSquare *self, const BsChiSquare *other)
{
  for (guint i = 0; i < other->n; i++)
    append_term (self, other->excess[i], other->shift[i], 0);
  self->offset += other->offset;
}

static void
find_moments (const BsChiSquare *self, double *mean, double *sd)
{
  double variance = 0;

  *mean = self->offset;
  for (guint i = 0; i < self->n; i++)
    {
      *mean += (self->excess[i] + self->shift[i]) / 2;
      variance += self->excess[i] * self->excess[i] / 2 + self->shift[i] * (1 + self->excess[i]);
    }
  *sd = sqrt (variance);
}

/* A tail is the integral of exp φ(s) / 2πi up the complex plane, where φ(s) = K(±s) ∓ s·threshold − log s and
 * K(s) = offset·s + ½ Σ [shift·s(1 + s)/(1 − excess·s) − log(1 − excess·s)] generates the cumulants. */
typedef struct
{
  const BsChiSquare *ratio;
  double sign; /* 1 for the upper tail. */
  double drift;
} Tail;

static inline double
norm2 (double complex z)
{
  return creal (z) * creal (z) + cimag (z) * cimag (z);
}

static inline double complex
reciprocal (double complex z)
{
  return conj (z) * (1 / norm2 (z));
}

/* φ(s) + log s. The factors under the logarithm are multiplied up, counting their turns round the origin. */
static double complex
exponent (const Tail *self, double complex s)
{
  double complex x = self->sign * s, product = 1, sum = 0;
  double log_size = 0;
  int turns = 0;

  for (guint i = 0; i < self->ratio->n; i++)
    {
      double complex factor = 1 - self->ratio->excess[i] * x, next = product * factor;
      sum += self->ratio->shift[i] * reciprocal (factor);
      if (cimag (product) >= 0 && cimag (factor) > 0 && cimag (next) < 0)
        turns++;
      else if (cimag (product) < 0 && cimag (factor) < 0 && cimag (next) >= 0)
        turns--;
      product = next;
      double size = fabs (creal (product)) + fabs (cimag (product));
      if (size > 1e30 || size < 1e-30)
        {
          log_size += log (size);
          product /= size;
        }
    }
  double complex log_product = log_size + log (norm2 (product)) / 2 + I * (carg (product) + 2 * G_PI * turns);
  return self->drift * x + (sum * x * (1 + x) - log_product) / 2;
}

typedef struct
{
  double complex slope, bend; /* φ′ and φ″. */
  double room;                /* The distance to the nearest singularity. */
} Derivatives;

static Derivatives
derivatives_at (const Tail *self, double complex s)
{
  double complex x = self->sign * s, over_s = reciprocal (s), slope = self->drift, bend = over_s * over_s;
  double nearness = norm2 (over_s);

  for (guint i = 0; i < self->ratio->n; i++)
    {
      double excess = self->ratio->excess[i], shift = self->ratio->shift[i];
      double complex q = reciprocal (1 - excess * x), pole = excess * q;
      slope += (pole + shift * q * (x + (1 + x) * q)) / 2;
      bend += pole * pole / 2 + shift * q * q * (q + pole);
      nearness = MAX (nearness, norm2 (pole));
    }
  return (Derivatives){ self->sign * slope - over_s, bend, 1 / sqrt (nearness) };
}

/* Any point gives Chernoff's bound on the tail, which ends the search if it underflows. */
static BsNewtonStep
step_to_saddle (double s, gpointer tail)
{
  Derivatives phi = derivatives_at (tail, s);
  double slope = creal (phi.slope), bend = creal (phi.bend);
  gboolean done = slope * slope < 0.01 * bend || !(creal (exponent (tail, s)) > LOG_UNDERFLOW);

  return (BsNewtonStep){ slope < 0, done ? s : s - slope / bend, done };
}

/* Near the minimum of the convex φ on the positive axis, or 0 if there is none. */
static double
find_saddle (Tail *self, double sd)
{
  double pole = MAX_SADDLE;

  for (guint i = 0; i < self->ratio->n; i++)
    if (self->sign * self->ratio->excess[i] > 0)
      pole = MIN (pole, self->sign / self->ratio->excess[i]);

  /* Up to half-way to the pole K″ is at most 8 sd², so φ still falls at a third of the guess. */
  double guess = MIN (1 / sd, pole / 2),
         saddle = bs_root_newton (step_to_saddle, self, (BsRange){ guess / 3, pole }, guess);
  return saddle < pole ? saddle : 0;
}

/* By Cauchy's theorem any path from the saddle will do. This one follows the steepest descent (Rice 1980) in straight
 * steps, so the integrand neither swings nor cancels, and a tail of 1e-300 is as accurate as one of 0.1. */
static double
integrate_tail (Tail *self, double sd, gboolean rough)
{
  double saddle = find_saddle (self, sd), top = creal (exponent (self, saddle)), sum = 0;
  if (saddle == 0 || !(top > LOG_UNDERFLOW))
    return 0;

  BsQuadratureRule rule = bs_gauss_rule (rough ? 3 : 10);
  double complex s = saddle;
  for (guint step = 0; step < MAX_PATH_STEPS; step++)
    {
      Derivatives phi = derivatives_at (self, s);
      double steepness = sqrt (norm2 (phi.slope));
      double length = MIN (MIN (4 / steepness, 1.5 / sqrt (cabs (phi.bend))), 0.6 * phi.room);
      double complex half = length / 2 * (step == 0 ? I : -conj (phi.slope) / steepness), part = 0;
      for (guint i = 0; i < rule.size; i++)
        {
          double complex at = s + half * (1 + rule.nodes[i].x);
          part += rule.nodes[i].weight * cexp (exponent (self, at) - top) * (half * reciprocal (at));
        }
      sum += cimag (part);
      s += 2 * half;
      if (!(sqrt (norm2 (part)) > (rough ? 1e-4 : 1e-14) * fabs (sum)))
        break;
    }
  return CLAMP (exp (top) * sum / G_PI, 0, 1);
}

BsTails
bs_chi_square_tails (const BsChiSquare *self, double threshold, gboolean rough)
{
  double mean, sd;

  find_moments (self, &mean, &sd);
  Tail tail = { self, threshold >= mean ? 1 : -1, self->offset - threshold };
  double p = self->n == 0 || isinf (threshold) ? 0 : integrate_tail (&tail, sd, rough);
  return tail.sign > 0 ? (BsTails){ 1 - p, p } : (BsTails){ p, 1 - p };
}
