/* The mass, mean and variance of a joint, by adaptive Gauss–Kronrod quadrature (Piessens et al. 1983) between the nodes
 * of a survey. The last part of a pole or of a power-law tail is added in closed form. */
#include "math/estimate/private.h"

#include "math/numeric/root.h"

#include <float.h>

/* All relative to the moments so far. The first bounds the 7-point rule's error; the 15-point rule's is far less. */
#define RULE_TOLERANCE 1e-8
#define POWER_TOLERANCE 1e-12
#define NEGLIGIBLE 1e-14
/* Newton's method ends with a step over this share of the mass, which leaves an error of about its square. */
#define LAST_STEP 1e-8
/* Only rounding noise in the log densities could take more splits than these. */
#define MAX_SPLITS 30000
#define MAX_SPLITS_PER_NODE 20
/* A panel over which the log density falls by more than this is split unseen. */
#define MAX_FALL 40

typedef struct
{
  BsSlice panel;
  double logs[2]; /* At its ends. */
  double beyond;  /* The node at its right end, if that is not the anchor and the left end is; else NAN. */
} Task;

typedef struct
{
  BsIntegral *integral;
  BsWide moments[3]; /* So far: the integrals of 1, of |θ| and of the squared distance from the mean. */
  double shift;      /* The mean so far, from the origin. */
  GArray *tasks;
  guint splits_left;
  BsQuadratureRule gauss;
} Work;

typedef struct
{
  double mass[BS_RULE_SIZE], error; /* In units of `unit`. */
  BsWide unit;
  double outermost[2]; /* Log densities. */
} Samples;

/* The mass of a width at a log density. */
static BsWide
mass_of (const BsIntegral *self, double width, double log_density)
{
  return bs_wide_times (bs_wide_exp (log_density - self->level), fabs (width));
}

static void
sample (const BsIntegral *self, const BsQuadratureRule *rule, const BsSlice *panel, Samples *samples)
{
  double half = (panel->to - panel->from) / 2, logs[BS_RULE_SIZE], top = -DBL_MAX;
  double error = 0, odd_error = 0;

  for (guint i = 0; i < rule->size; i++)
    {
      logs[i] = bs_product_log (&self->joint, panel->anchor, panel->from + half + half * rule->nodes[i].x);
      top = MAX (top, logs[i]);
    }
  for (guint i = 0; i < rule->size; i++)
    {
      const BsQuadratureNode *node = &rule->nodes[i];
      double density = exp (logs[i] - top), excess = density * (node->weight - node->gauss_weight);

      samples->mass[i] = density * node->weight;
      error += excess;
      odd_error += excess * node->x;
    }
  samples->unit = mass_of (self, half, top);
  samples->error = fabs (error) + fabs (odd_error);
  samples->outermost[0] = logs[0];
  samples->outermost[1] = logs[rule->size - 1];
}

static void
measure (const BsIntegral *self, const BsQuadratureRule *rule, BsSlice *panel, Samples *samples)
{
  double half = (panel->to - panel->from) / 2;
  double mass = 0, mean = 0, variance = 0;

  sample (self, rule, panel, samples);
  for (guint i = 0; i < rule->size; i++)
    {
      mass += samples->mass[i];
      mean += samples->mass[i] * rule->nodes[i].x;
    }
  mean = mass > 0 ? mean / mass : 0;
  for (guint i = 0; i < rule->size && mass > 0; i++)
    variance += samples->mass[i] / mass * (rule->nodes[i].x - mean) * (rule->nodes[i].x - mean);
  panel->mass = bs_wide_times (samples->unit, mass);
  panel->mean = panel->from + half + half * mean;
  panel->sd = half * sqrt (variance);
}

/* The integral of the squared distance over a mass that lies this far away. */
static BsWide
inertia (BsWide mass, double distance)
{
  return bs_wide_times (bs_wide_times (mass, distance), distance);
}

static void
keep (Work *work, const BsSlice *panel)
{
  double distance = (panel->anchor - work->integral->origin) + panel->mean - work->shift;
  BsWide *moments = work->moments, before = moments[0];

  if (bs_wide_is_zero (panel->mass))
    return;
  moments[0] = bs_wide_add (before, panel->mass);
  BsWide share = bs_wide_divide (panel->mass, moments[0]);
  moments[1] = bs_wide_add (moments[1], bs_wide_times (panel->mass, fabs (panel->anchor + panel->mean)));
  moments[2] = bs_wide_add (
      moments[2], bs_wide_add (inertia (bs_wide_multiply (share, before), distance), inertia (panel->mass, panel->sd)));
  work->shift += bs_wide_value (bs_wide_times (share, distance));
  g_array_append_val (work->integral->panels, *panel);
}

/* How many of the moments stay within the tolerance if `mass` is misplaced on a panel. The panel's own mass counts
 * too. */
static guint
count_safe_moments (const Work *work, const BsSlice *panel, BsWide mass, double tolerance)
{
  double start = (panel->anchor - work->integral->origin) - work->shift;
  double reach = MAX (fabs (start + panel->from), fabs (start + panel->to));
  double size = MAX (fabs (panel->anchor + panel->from), fabs (panel->anchor + panel->to));
  BsWide excess = bs_wide_subtract (bs_wide_times (mass, 1 / (work->integral->slack * tolerance)), panel->mass);
  guint k = 0;

  if (excess.digits.high <= 0)
    return work->integral->n_moments;
  while (k < work->integral->n_moments
         && bs_wide_is_within (k == 0   ? excess
                               : k == 1 ? bs_wide_times (excess, size)
                                        : inertia (excess, reach),
                               work->moments[k]))
    k++;
  return k;
}

static gboolean
is_small (const Work *work, const BsSlice *panel, BsWide mass, double tolerance)
{
  return count_safe_moments (work, panel, mass, tolerance) == work->integral->n_moments;
}

/* Gives a panel the moments of a density that is a power of the distance from the anchor, and has `log_density` at
 * `offset`. A positive order covers the stretch up to there, and a negative one the stretch beyond. */
static void
follow_power (const BsIntegral *self, BsSlice *panel, double offset, double log_density, double order)
{
  panel->order = order;
  panel->mass = bs_wide_over (mass_of (self, offset, log_density), fabs (order));
  panel->mean = order > 0 || order < -1 ? offset * (order / (order + 1)) : offset;
  panel->sd = order > 0 || order < -2 ? fabs (panel->mean) / sqrt (order * (order + 2)) : 0;
}

static gboolean
finish_pole (Work *work, const Task *task)
{
  BsSlice panel = task->panel;
  double offset = panel.from + panel.to, order = bs_product_order_at (&work->integral->joint, panel.anchor);
  BsLogDensity log_density = bs_product_at (&work->integral->joint, panel.anchor, offset);

  follow_power (work->integral, &panel, offset, log_density.value, order);
  /* If the rest of the joint changes by this share over the panel, no moment about the pole is out by more. */
  double change = fabs (offset * log_density.right - (order - 1)) + fabs (offset / work->integral->joint.prior.spread);
  if (change > work->integral->slack * POWER_TOLERANCE && fabs (offset) > 1 / BS_FAR)
    return FALSE;
  keep (work, &panel);
  return TRUE;
}

/* Returns FALSE if the task has to be split. */
static gboolean
finish (Work *work, const Task *task)
{
  BsSlice panel = task->panel;
  double top = MAX (task->logs[0], task->logs[1]), bottom = MIN (task->logs[0], task->logs[1]);
  double width = panel.to - panel.from;
  gboolean exhausted = width <= 64 * DBL_EPSILON * fabs (panel.from) || width < 1 / BS_FAR;
  Samples samples;

  if (top == INFINITY)
    return isnan (task->beyond) && finish_pole (work, task);
  if (top > -INFINITY && is_small (work, &panel, mass_of (work->integral, width, top), NEGLIGIBLE))
    return TRUE;
  if (top - bottom > MAX_FALL && isfinite (bottom) && !exhausted)
    return FALSE;
  measure (work->integral, &work->integral->kronrod, &panel, &samples);
  /* Next to a fractional power, the larger rule is little better than the smaller. */
  double order = bs_product_order_at (&work->integral->joint, panel.anchor);
  if (!isnan (task->beyond) && order == 1)
    order = bs_product_order_at (&work->integral->joint, task->beyond);
  double tolerance = (panel.from == 0 || panel.to == 0) && order < 4 && order != floor (order) ? RULE_TOLERANCE / 1000
                                                                                               : RULE_TOLERANCE;
  /* A peak at an end can hide from the rule, but not from the log density there. */
  if (!exhausted
      && (task->logs[0] > samples.outermost[0] + 0.5 || task->logs[1] > samples.outermost[1] + 0.5
          || !is_small (work, &panel, bs_wide_times (samples.unit, samples.error), tolerance)))
    return FALSE;
  keep (work, &panel);
  return TRUE;
}

/* Each half of a stretch between nodes is measured from its own end. The higher half is done first. */
static void
split (Work *work, const Task *task)
{
  Task halves[] = { *task, *task };
  double width = task->panel.to - task->panel.from, middle = task->panel.from + width / 2;

  if (isnan (task->beyond) && task->logs[0] == INFINITY)
    middle = task->panel.to / 4;
  else if (isnan (task->beyond) && task->logs[1] == INFINITY)
    middle = task->panel.from / 4;
  halves[0].panel.to = halves[1].panel.from = middle;
  halves[0].logs[1] = halves[1].logs[0] = bs_product_log (&work->integral->joint, task->panel.anchor, middle);
  halves[0].beyond = halves[1].beyond = NAN;
  if (!isnan (task->beyond))
    halves[1].panel = (BsSlice){ task->beyond, -middle, 0 };

  gboolean left_first = task->logs[0] > task->logs[1];
  g_array_append_val (work->tasks, halves[left_first]);
  g_array_append_val (work->tasks, halves[!left_first]);
  work->splits_left--;
}

static void
run (Work *work, Task task)
{
  while (work->splits_left > 0)
    {
      if (!finish (work, &task))
        split (work, &task);
      if (work->tasks->len == 0)
        return;
      task = g_array_index (work->tasks, Task, work->tasks->len - 1);
      g_array_set_size (work->tasks, work->tasks->len - 1);
    }
}

/* If the origin is a zero at an end, the peak is too near it for a node of its own, and the end stands in for it. */
static double
end_log (const Work *work, const BsSurveyNode *node)
{
  return node->at == work->integral->origin && node->log.value == -INFINITY ? work->integral->level + 1
                                                                            : node->log.value;
}

static void
add_stretch (Work *work, const BsSurveyNode *low)
{
  const BsSurveyNode *high = low + 1;
  const BsProduct *joint = &work->integral->joint;
  BsSlice panel = { low->at, 0, high->at - low->at };
  Samples samples;

  if (low->negligible)
    return;
  /* Between the many kinks of a Laplace likelihood the log density is nearly straight, and four points give 1e-12. */
  if (joint->likelihood.kernel == BS_KERNEL_LAPLACE_SUM && fabs (low->log.right) * panel.to < 0.5
      && fabs (low->log.right - high->log.left) * panel.to < 1e-3
      && (joint->prior.spread == 0 || panel.to < joint->prior.spread / 50))
    {
      measure (work->integral, &work->gauss, &panel, &samples);
      keep (work, &panel);
    }
  else
    run (work, (Task){ panel, { end_log (work, low), end_log (work, high) }, high->at });
}

/* Whether what lies beyond `offset` is negligible, or close enough to a power law to be added as one. */
static gboolean
finish_tail (Work *work, double anchor, double offset, BsLogDensity log_density)
{
  const BsIntegral *self = work->integral;
  BsSlice panel = { anchor, offset, offset };
  BsWide mass = mass_of (self, offset, log_density.value);
  double order = 1 - self->joint.tail, fall = -offset * log_density.right;

  if (isinf (order) && fabs (offset) < BS_FAR)
    return fall > self->n_moments + 1 && is_small (work, &panel, mass, NEGLIGIBLE);
  if (isinf (order))
    {
      /* A moment that still grows at the end of the doubles is not known. */
      guint safe = count_safe_moments (work, &panel, mass, NEGLIGIBLE);

      work->integral->n_moments = (guint) fmin (safe, fmax (ceil (fall) - 1, 0));
      return TRUE;
    }

  BsWide error = bs_wide_times (mass, fabs (fall - self->joint.tail) / (self->joint.tail - self->n_moments));
  follow_power (self, &panel, offset, log_density.value, order);
  if (!is_small (work, &panel, error, POWER_TOLERANCE) && fabs (offset) < BS_FAR)
    return FALSE;
  keep (work, &panel);
  return TRUE;
}

static void
add_tail (Work *work, const BsSurveyNode *last, int side, double span)
{
  double near = 0, far = side * MIN (span, BS_FAR), near_log = last->log.value;

  for (;;)
    {
      BsLogDensity log_density = bs_product_at (&work->integral->joint, last->at, far);

      if (side > 0)
        run (work, (Task){ { last->at, near, far }, { near_log, log_density.value }, NAN });
      else
        run (work, (Task){ { last->at, far, near }, { log_density.value, near_log }, NAN });
      if (work->splits_left == 0 || finish_tail (work, last->at, far, log_density))
        return;
      near = far;
      far *= 4;
      near_log = log_density.value;
    }
}

static int
compare_panels (gconstpointer first, gconstpointer second)
{
  const BsSlice *a = first, *b = second;
  double lead = a->anchor != b->anchor ? a->anchor - b->anchor : (a->from + a->to) - (b->from + b->to);

  return (lead > 0) - (lead < 0);
}

static void
add_up (BsIntegral *self)
{
  const BsSlice *panels = (const BsSlice *) self->panels->data;
  BsWide moment = { 0 }, square = { 0 }, heaviest = { 0 };
  double base = 0;

  for (guint i = 0; i < self->panels->len; i++)
    if (!bs_wide_is_within (panels[i].mass, heaviest))
      {
        heaviest = panels[i].mass;
        base = panels[i].anchor;
      }
  for (guint i = 0; i < self->panels->len; i++)
    {
      self->mass = bs_wide_add (self->mass, panels[i].mass);
      moment = bs_wide_add (moment, bs_wide_times (panels[i].mass, (panels[i].anchor - base) + panels[i].mean));
    }

  double shift = bs_wide_ratio (moment, self->mass);
  for (guint i = 0; i < self->panels->len; i++)
    {
      double distance = (panels[i].anchor - base) + panels[i].mean - shift;
      square = bs_wide_add (square,
                            bs_wide_add (inertia (panels[i].mass, distance), inertia (panels[i].mass, panels[i].sd)));
    }
  self->mean = bs_exact_sum (base, shift);
  self->sd = bs_wide_value (bs_wide_sqrt (bs_wide_divide (square, self->mass)));
}

/* Whether a lognormal prior leaves mass that matters nearer to 0 than any panel can go. */
static gboolean
slips_under (const BsIntegral *self)
{
  if (self->joint.prior.kernel != BS_KERNEL_LOGNORMAL || self->joint.support.low > 0)
    return FALSE;
  BsWide mass = mass_of (self, 1 / BS_FAR, bs_product_log (&self->joint, 0, 1 / BS_FAR));
  return bs_wide_ratio (mass, self->mass) > self->slack * POWER_TOLERANCE;
}

BsIntegral
bs_integral_make (const BsProduct *joint, const GArray *survey, double slack)
{
  BsIntegral self = { *joint, .slack = slack, .kronrod = bs_kronrod_rule (BS_RULE_SIZE),
                      .panels = g_array_new (FALSE, FALSE, sizeof (BsSlice)) };
  guint origin;
  g_autoptr (GArray) nodes = bs_product_recentre (&self.joint, survey, &origin, &self.level);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (Task));
  Work work = { &self, .tasks = tasks, .splits_left = MAX_SPLITS + MAX_SPLITS_PER_NODE * nodes->len,
                .gauss = bs_gauss_rule (4) };
  const BsSurveyNode *node = (const BsSurveyNode *) nodes->data;
  guint last = nodes->len - 1;

  joint = &self.joint;
  self.origin = node[origin].at;
  if (!bs_product_is_proper (joint))
    return self;
  self.n_moments = isfinite (joint->support.high - joint->support.low) || joint->tail > 3 ? 3 : joint->tail > 2 ? 2 : 1;

  /* Outwards from the bulk, so that the rest is soon seen to be small. */
  for (guint step = 0; step <= last; step++)
    {
      if (origin + step < last)
        add_stretch (&work, &node[origin + step]);
      if (step < origin)
        add_stretch (&work, &node[origin - step - 1]);
    }
  double span = MAX (node[last].at - node[0].at, MAX (joint->prior.spread, joint->likelihood.spread));
  if (isinf (joint->support.low))
    add_tail (&work, &node[0], -1, span);
  if (isinf (joint->support.high))
    add_tail (&work, &node[last], 1, span);
  g_array_sort (self.panels, compare_panels);
  add_up (&self);
  if (work.splits_left == 0 || self.n_moments == 0 || !isfinite (self.mass.digits.high) || slips_under (&self))
    self.mass = bs_wide (0);
  return self;
}

double
bs_integral_log_mass (const BsIntegral *self)
{
  double log_mass =
      self->joint.prior.constant + self->joint.likelihood.constant + self->level + bs_wide_log (self->mass);

  return log_mass > -BS_FAR ? log_mass : NAN;
}

double
bs_integral_log_density (const BsIntegral *self, double theta)
{
  if (!isfinite (theta) || theta < self->joint.support.low || theta > self->joint.support.high)
    return -INFINITY;

  double log_joint = bs_product_log (&self->joint, theta, 0);
  return log_joint <= -BS_FAR ? -INFINITY
                              : log_joint - self->level - (bs_integral_exists (self) ? bs_wide_log (self->mass) : 0);
}

typedef struct
{
  const BsIntegral *integral;
  const BsSlice *panel;
  BsWide mass;
} Target;

/* Offsets are searched as multiples of the panel's width. */
static BsNewtonStep
step_to_mass (double widths, gpointer data)
{
  const Target *target = data;
  const BsIntegral *self = target->integral;
  const BsSlice *panel = target->panel;
  double width = panel->to - panel->from;
  BsSlice part = { panel->anchor, panel->from, widths * width };
  Samples samples;

  measure (self, &self->kronrod, &part, &samples);
  BsWide excess = bs_wide_subtract (part.mass, target->mass);
  BsWide rate = mass_of (self, width, bs_product_log (&self->joint, panel->anchor, part.to));
  return (BsNewtonStep){ excess.digits.high <= 0, widths - bs_wide_ratio (excess, rate),
                         fabs (bs_wide_ratio (excess, target->mass)) < self->slack * LAST_STEP };
}

/* The offset with `mass` between it and the panel's left end. */
static double
invert (const BsIntegral *self, const BsSlice *panel, BsWide mass)
{
  double share = fmin (bs_wide_ratio (mass, panel->mass), 1), width = panel->to - panel->from;

  if (panel->order != 0)
    {
      double reach = panel->order > 0 ? panel->from + panel->to : panel->from;
      return reach * pow ((reach > 0) == (panel->order > 0) ? share : 1 - share, 1 / panel->order);
    }
  BsRange bracket = { panel->from / width, panel->to / width };
  return width * bs_root_newton (step_to_mass, &(Target){ self, panel, mass }, bracket, bracket.low + share);
}

double
bs_integral_quantile (const BsIntegral *self, double p)
{
  if (!bs_integral_exists (self))
    return NAN;

  const BsSlice *panel = (const BsSlice *) self->panels->data, *last = panel + self->panels->len - 1;
  BsWide mass = bs_wide_times (self->mass, p);

  for (; panel < last && !bs_wide_is_within (mass, panel->mass); panel++)
    mass = bs_wide_abs (bs_wide_subtract (mass, panel->mass));
  return bs_real_or_nan (panel->anchor + invert (self, panel, mass));
}

void
bs_integral_atoms (const BsIntegral *self, const BsSlice *panel, double *theta, double *probability)
{
  Samples samples;

  sample (self, &self->kronrod, panel, &samples);
  double unit = bs_wide_ratio (samples.unit, self->mass);
  for (guint i = 0; i < BS_RULE_SIZE; i++)
    {
      theta[i] = panel->anchor + (panel->from + (panel->to - panel->from) * (1 + self->kronrod.nodes[i].x) / 2);
      probability[i] = samples.mass[i] * unit;
    }
}
