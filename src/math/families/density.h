/* Families of distributions, and a density: one family with its parameters, immutable and shared by reference. */
#pragma once

#include "math/rows.h"

typedef struct _BsDensity BsDensity;
typedef struct _BsFamilyMethods BsFamilyMethods;

typedef enum
{
  BS_DOMAIN_CONTINUOUS,
  BS_DOMAIN_COUNT,    /* x is 0, 1, 2… */
  BS_DOMAIN_CATEGORY, /* x is the index of an outcome. */
} BsDomain;

/* What a parameter means, which settles the values it may take and the range and scale of its slider. */
typedef enum
{
  BS_ROLE_LOCATION,     /* Any number, in units of x. */
  BS_ROLE_SCALE,        /* Positive, in units of x. */
  BS_ROLE_RATE,         /* Positive, in units of 1/x. */
  BS_ROLE_SHAPE,        /* Positive, without units. */
  BS_ROLE_LOG_LOCATION, /* Any number, in units of log x. */
  BS_ROLE_PROBABILITY,  /* From 0 to 1. */
  BS_ROLE_TRIALS,       /* A whole number, 1 or more. */
} BsRole;

typedef struct
{
  const char *key;   /* In documents. */
  const char *label; /* Marked for translation. */
  BsRole role;
} BsParameter;

/* How a density's `values` are laid out. */
typedef enum
{
  BS_LAYOUT_PARAMETERS, /* One a parameter. The normal with d > 1 features: d means, then the d×d covariance. */
  BS_LAYOUT_COMPONENTS, /* For each component its weight, then the values of a normal. */
  BS_LAYOUT_OUTCOMES,   /* One probability an outcome. */
  BS_LAYOUT_POINTS,     /* For each point its x and its height. */
} BsLayout;

#define BS_MAX_POINTS 256

/* How a family is fitted to rows. */
typedef enum
{
  BS_ESTIMATOR_OWN,         /* By its `fit` method. Without one it cannot be fitted. */
  BS_ESTIMATOR_MOMENTS,     /* Its values are the mean and covariance of x… */
  BS_ESTIMATOR_LOG_MOMENTS, /* …or of log x. */
  BS_ESTIMATOR_EM,
  BS_ESTIMATOR_FREQUENCIES,
} BsEstimator;

typedef struct
{
  const char *key;   /* In documents. */
  const char *label; /* Marked for translation. */
  BsDomain domain;   /* Continuous unless set. */
  BsLayout layout;   /* One value a parameter unless set. */
  guint n_parameters;
  BsParameter parameters[3];
  BsEstimator estimator;
  gboolean one_pass_fit; /* Its fit is a closed form in sums over the rows. */
  gboolean multivariate; /* It takes several features, as normal components. */
  gboolean from_samples; /* A density is made of rows, and cannot exist without them. */
  const BsFamilyMethods *methods;
} BsFamily;

extern const BsFamily bs_family_normal, bs_family_mixture, bs_family_laplace, bs_family_cauchy, bs_family_student_t,
    bs_family_uniform, bs_family_triangular, bs_family_piecewise, bs_family_exponential, bs_family_gamma,
    bs_family_weibull, bs_family_lognormal, bs_family_beta, bs_family_kde, bs_family_poisson, bs_family_binomial,
    bs_family_categorical;

/* Every family, ending in NULL. */
extern const BsFamily *const bs_families[];

const BsFamily *bs_family_find (const char *key);
gboolean bs_family_can_fit (const BsFamily *family);

/* What to fall back on for counts, or for measurements. */
static inline const BsFamily *
bs_plain_family (BsDomain domain)
{
  return domain == BS_DOMAIN_COUNT ? &bs_family_poisson : &bs_family_normal;
}

/* One normal component of a normal or mixture density, in any number of features. */
typedef struct
{
  double weight;
  const double *mean;
  const double *covariance;
  const double *cholesky; /* Lower triangular, d×d. With one feature, the SD. */
  double log_norm;        /* The log density at the mean, without the weight. */
  double log_weight;
} BsComponent;

/* The formulas for a log density, up to a constant, that the solvers can keep exact where doubles would cancel. Here z
 * is (x − location) / scale, and a and b are the density's `end_orders`. */
typedef enum
{
  BS_FORMULA_OTHER,
  BS_FORMULA_FLAT,
  BS_FORMULA_NORMAL,    /* −z²/2 */
  BS_FORMULA_LAPLACE,   /* −|z| */
  BS_FORMULA_STUDENT,   /* −(a + 1)/2 · log (1 + z²/a) */
  BS_FORMULA_LOGNORMAL, /* −z²/2 − log x, with log x in place of x in z */
  BS_FORMULA_GAMMA,     /* (shape − 1) log x − rate · x */
  BS_FORMULA_BETA,      /* (a − 1) log x + (b − 1) log (1 − x) */
} BsFormulaKind;

typedef struct
{
  BsFormulaKind kind;
  double location, scale, shape, rate;
} BsFormula;

struct _BsDensity
{
  const BsFamily *family;
  guint n_features;
  guint n_values;
  double *values;
  BsRows *samples; /* NULL unless the family is `from_samples`. */

  /* The family's `prepare` fills in those of the rest that apply. */
  BsRange support;
  /* The power laws at the low and the high end of the support. The mass within d of a finite end grows as d^order, so
   * an order below 1 is a pole, and ∞ is a fall to 0 faster than any power. Towards an infinite end, the mass beyond d
   * falls as d^−order. 0 stands for an end at which the density is smooth, and for a light tail. */
  double end_orders[2];
  const double *kinks; /* Where the density, or its slope, jumps. They lie in `values` or `cache`. */
  guint n_kinks;
  BsFormula formula;
  guint n_components; /* 0 unless normal or mixture. */
  BsComponent *components;
  double constants[4]; /* The family's own. */
  gpointer cache;      /* The family's own. */
};

/* Checks the values, and normalises weights and probabilities unless they sum to within 1e-12 of 1. An error names
 * the parameter by its key and gives the cause. */
BsDensity *bs_density_new (const BsFamily *family, guint n_features, const double *values, guint n_values,
                           BsRows *samples, GError **error);
/* The member of a one-feature family that comes nearest to this centre and spread. Never fails; not for a family
 * made of samples or of outcomes. */
BsDensity *bs_density_new_like (const BsFamily *family, double centre, double spread);
/* Both accept NULL. */
BsDensity *bs_density_ref (BsDensity *self);
void bs_density_unref (BsDensity *self);

/* The log density of one component, without its weight. */
double bs_component_log_at (const BsComponent *self, guint n_features, const double *x);
/* Any number of features. −∞ outside the support, +∞ at a pole, never NaN. */
double bs_density_log_at (const BsDensity *self, const double *x);
/* Writes one draw to `x`. */
void bs_density_draw (const BsDensity *self, GRand *random, double *x);
/* The normal or mixture density of the chosen features alone. */
BsDensity *bs_density_marginal (const BsDensity *self, const guint *features, guint n_features);

/* The rest is for one feature. */

double bs_density_log_pdf (const BsDensity *self, double x);
/* P(X ≤ x), or P(X > x) when `upper`. */
double bs_density_cdf (const BsDensity *self, double x, gboolean upper);
/* P(low < X ≤ high), from the tail where it is small. */
double bs_density_mass (const BsDensity *self, double low, double high);
/* The x with probability `p` below it, or above it when `upper`. */
double bs_density_quantile (const BsDensity *self, double p, gboolean upper);
BsRange bs_density_support (const BsDensity *self);
/* The mean and SD, or stand-ins of the same size where those do not exist. */
void bs_density_centre_spread (const BsDensity *self, double *centre, double *spread);
/* The stretch worth plotting: about ±3.5 SD for a normal, and no more than keeps the body visible for a heavy tail. */
BsRange bs_density_extent (const BsDensity *self);
/* Appends, as doubles in no order, the places where the shape changes: peaks, kinks, ends of the support and a ladder
 * of quantiles of each component. Between two neighbours the log density is smooth and nearly quadratic. */
void bs_density_landmarks (const BsDensity *self, GArray *landmarks);

/* As near to a pole at 0 as a density is asked for its value: there is still room to multiply by the least rate. */
#define BS_NEAR_ZERO 1e-200

/* The nearest usable point to `end` on the side of `other`. */
static inline double
bs_just_inside (double end, double other)
{
  return end == 0 ? copysign (MIN (BS_NEAR_ZERO, fabs (other) / 2), other) : nextafter (end, other);
}

/* A curve is dragged by its peak and its shoulder: one pair a component for a mixture, else one pair, or none. */
typedef struct
{
  double peak;     /* The mode, or a central point where the mode is a pole, an end or a flat top. */
  double shoulder; /* About one spread to the side of the peak. NAN if the family has one parameter to drag. */
} BsGrip;

guint bs_density_n_grips (const BsDensity *self);
BsGrip bs_density_grip (const BsDensity *self, guint index);
/* The density whose peak, or shoulder, is as near to `x` as the family allows. Either side of the peak will do for a
 * shoulder. Never fails. */
BsDensity *bs_density_drag_peak (const BsDensity *self, guint index, double x);
BsDensity *bs_density_drag_shoulder (const BsDensity *self, guint index, double x);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsDensity, bs_density_unref)
