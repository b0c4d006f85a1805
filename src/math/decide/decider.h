/* A rule applied to classes: what it decides, and how well it does. Any number of features. */
#pragma once

#include "math/decide/joint.h"
#include "math/decide/line/regions.h"
#include "math/decide/space/vacancies.h"

typedef enum
{
  BS_RULE_BAYES,
  BS_RULE_PRIOR,
  BS_RULE_LIKELIHOOD,
  BS_RULE_MINIMAX,
  BS_RULE_NEYMAN_PEARSON,
  /* Cuts among the rows of two classes on one feature. A decider takes them only once they are regions. */
  BS_RULE_BEST_CUT,
  BS_RULE_YOUDEN,
  BS_RULE_SENSITIVITY,
  BS_RULE_SPECIFICITY,
  BS_RULE_REGIONS,
} BsRuleKind;

static inline gboolean
bs_rule_is_cut (BsRuleKind kind)
{
  return kind >= BS_RULE_BEST_CUT && kind <= BS_RULE_SPECIFICITY;
}

/* A cut for a sensitivity or a specificity, which is not after the least risk. */
static inline gboolean
bs_rule_is_cut_for_rate (BsRuleKind kind)
{
  return kind == BS_RULE_SENSITIVITY || kind == BS_RULE_SPECIFICITY;
}

/* Whether the rule is to reach a rate. */
static inline gboolean
bs_rule_has_rate (BsRuleKind kind)
{
  return kind == BS_RULE_NEYMAN_PEARSON || bs_rule_is_cut_for_rate (kind);
}

/* Minimax and Neyman-Pearson, which take two classes and search for a threshold on their likelihood ratio. */
static inline gboolean
bs_rule_searches_threshold (BsRuleKind kind)
{
  return kind == BS_RULE_MINIMAX || kind == BS_RULE_NEYMAN_PEARSON;
}

/* A plain value that borrows its regions. */
typedef struct
{
  BsRuleKind kind;
  guint positive;     /* Two classes: which is the positive one. */
  double rate;        /* The false alarms for Neyman-Pearson, or the least sensitivity or specificity. */
  BsRegions *regions; /* For BS_RULE_REGIONS. */
} BsRule;

/* Holds its own references to the densities. */
typedef struct
{
  BsClasses classes;
  BsRule rule;
  BsClasses weighed;  /* The priors and costs under which the rule is the Bayes rule. Not for BS_RULE_REGIONS. */
  BsRegions *regions; /* One feature, else NULL. */
  /* Two classes: the positive is decided where log p(x|positive)/p(x|negative) exceeds this. NAN when the rule is no
   * such threshold. */
  double log_threshold;
  /* Minimax and Neyman-Pearson on counts and categories: by how much tossing a coin at the threshold would lower the
   * worst risk, or raise the sensitivity. Else 0. */
  double coin_gain;
  gboolean stops_short; /* No threshold just meets the rule's rates. */
  /* Where the threshold comes from samples: how far that may move the error. Else 0. */
  double threshold_tolerance;
  /* With several features, identical classes are split as if the positive one were this shifted copy. Else NULL. */
  BsDensity *shifted;
  BsWeights weights; /* `weighed`, ready for bs_decider_decide. */
  /* Of a rule that keeps to rows of two features, or NULL. bs_decider_decide and the performance take no heed of them.
   */
  BsVacancies *vacancies;
  /* With factors, what such a rule has found of their combinations so far, or NULL. Only this changes once the decider
   * is shared, under the lock. */
  GHashTable *combinations;
  GRWLock lock;
} BsDecider;

/* Amends the regions that densities of one feature give under the weighed classes, and returns new ones. */
typedef struct
{
  BsRegions *(*amend) (const BsRegions *regions, const BsClasses *weighed, gconstpointer data);
  gconstpointer data;
} BsAmendment;

/* Integrates only where the rule needs it: minimax and Neyman-Pearson. NULL when cancelled. */
BsDecider *bs_decider_new (const BsClasses *classes, const BsRule *rule, BsProgress *progress);
/* The same with amended regions. A threshold is searched for among those, so that they keep to the rule's rates. */
BsDecider *bs_decider_new_amended (const BsClasses *classes, const BsRule *rule, const BsAmendment *amendment,
                                   BsProgress *progress);
void bs_decider_free (BsDecider *self);
/* Puts these regions in place of those that the densities give. */
void bs_decider_take_regions (BsDecider *self, BsRegions *regions);

/* The action at `x`, with ties and zero densities as in BsClassPosterior. */
int bs_decider_decide (const BsDecider *self, const double *x);
/* Another action that the rule finds exactly as good at `x`, or BS_NO_DECISION. A rule that is given by a threshold or
 * by regions weighs no actions, and has none. */
int bs_decider_rival (const BsDecider *self, const double *x);

typedef struct
{
  double confusion[BS_MAX_CLASSES][BS_MAX_CLASSES]; /* [i][j] is P(decide i | class j). */
  double rejected[BS_MAX_CLASSES];                  /* P(reject | class j). */
  double error, risk, reject_rate;
  double tolerance;   /* Errs on the large side of the absolute numerical error in `error`. */
  gboolean estimated; /* By quasi-Monte Carlo: print only the digits that the tolerance supports. */
} BsPerformance;

/* FALSE when cancelled. */
gboolean bs_decider_performance (const BsDecider *self, BsPerformance *out, BsProgress *progress);
/* Fills in error, risk and reject_rate from confusion and rejected. */
void bs_performance_total (BsPerformance *self, const BsClasses *classes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsDecider, bs_decider_free)
