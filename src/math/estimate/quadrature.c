/* The mass, mean and variance of a joint, by adaptive Gauss–Kronrod quadrature (Piessens et al. 1983) between the nodes
 * of a survey. The last part of a pole or of a power-law tail is added in closed form. */
#include "math/estimate/private.h"

#include "math/numeric/root.h"

#include <float.h>

/* All relative to the moments so far. The first bounds the 7-point rule's error; the 15-point rule's is far less. */
#define RULE_TOLERANCE 1e-8L
#define POWER_TOLERANCE 1e-12L
#define NEGLIGIBLE 1e-14L
/* Newton's method ends with a step over this share of the mass, which leaves an error of about its square. */
#define LAST_STEP 1e-8L
/* Only rounding noise in the log densities could take more splits than these. */
#define MAX_SPLITS 30000
#define MAX_SPLITS_PER_NODE 20
/* A panel over which the log density falls by more than this is split unseen. */
#define MAX_FALL 40

typedef struct
{
  BsSlice panel;
  BsReal logs[2]; /* At its ends. */
  BsReal beyond;  /* The node at its right end, if that is not the anchor and the left end is; else NAN. */
} Task;

typedef struct
{
  BsIntegral *integral;
  BsReal moments[3]; /* So far: the integrals of 1, of |θ| and of the squared distance from the mean. */
  BsReal shift;      /* The mean so far, from the origin. */
  GArray *tasks;
  guint splits_left;
  BsQuadratureRule gauss;
} Work;

typedef struct
{
  double mass[BS_RULE_SIZE]; /* In units of `unit`. */
  BsReal unit, error;
  BsReal outermost[2]; /* Log densities. */
} Samples;

static void
sample (const BsIntegral *self, const BsQuadratureRule *rule, const BsSlice *panel, Samples *samples)
{
  BsReal half = (panel->to - panel->from) / 2, logs[BS_RULE_SIZE], top = -LDBL_MAX;
  double error = 0, odd_error = 0;

  for (guint i = 0; i < rule->size; i++)
    {
      logs[i] = bs_product_at (&self->joint, panel->anchor, panel->from + half + half * rule->nodes[i].x).value;
      top = MAX (top, logs[i]);
    }
  for (guint i = 0; i < rule->size; i++)
    {
      const BsQuadratureNode *node = &rule->nodes[i];
      double density = exp ((double) (logs[i] - top)), excess = density * (node->weight - node->gauss_weight);

      samples->mass[i] = density * node->weight;
      error += excess;
      odd_error += excess * node->x;
    }
  samples->unit = half * expl (top - self->level);
  samples->error = samples->unit * (fabs (error) + fabs (odd_error));
  samples->outermost[0] = logs[0];
  samples->outermost[1] = logs[rule->size - 1];
}

static void
measure (const BsIntegral *self, const BsQuadratureRule *rule, BsSlice *panel, Samples *samples)
{
  BsReal half = (panel->to - panel->from) / 2;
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
  panel->mass = samples->unit * mass;
  panel->mean = panel->from + half + half * mean;
  panel->variance = half * half * variance;
}

static void
keep (Work *work, const BsSlice *panel)
{
  BsReal distance = (panel->anchor - work->integral->origin) + panel->mean - work->shift, before = work->moments[0];

  if (panel->mass == 0)
    return;
  work->moments[0] += panel->mass;
  work->moments[1] += panel->mass * fabsl (panel->anchor + panel->mean);
  work->moments[2] += panel->mass * (before / work->moments[0] * distance * distance + panel->variance);
  work->shift += panel->mass / work->moments[0] * distance;
  g_array_append_val (work->integral->panels, *panel);
}

/* Whether misplacing `mass` on a panel keeps every moment within the tolerance. The panel's own mass counts too. */
static gboolean
is_small (const Work *work, const BsSlice *panel, BsReal mass, BsReal tolerance)
{
  BsReal start = (panel->anchor - work->integral->origin) - work->shift;
  BsReal reach = MAX (fabsl (start + panel->from), fabsl (start + panel->to));
  BsReal weights[] = { 1, MAX (fabsl (panel->anchor + panel->from), fabsl (panel->anchor + panel->to)), reach * reach };

  for (guint k = 0; k < work->integral->n_moments; k++)
    if (!(mass * weights[k] <= work->integral->slack * tolerance * (work->moments[k] + panel->mass * weights[k])))
      return FALSE;
  return TRUE;
}

/* Gives a panel the moments of a density that is a power of the distance from the anchor, and has `log_density` at
 * `offset`. A positive order covers the stretch up to there, and a negative one the stretch beyond. */
static void
follow_power (const BsIntegral *self, BsSlice *panel, BsReal offset, BsReal log_density, BsReal order)
{
  panel->order = order;
  panel->mass = expl (log_density - self->level) * fabsl (offset / order);
  panel->mean = order > 0 || order < -1 ? offset * order / (order + 1) : offset;
  panel->variance = order > 0 || order < -2 ? panel->mean * panel->mean / (order * (order + 2)) : 0;
}

static gboolean
finish_pole (Work *work, const Task *task)
{
  BsSlice panel = task->panel;
  BsReal offset = panel.from + panel.to, order = bs_product_order_at (&work->integral->joint, panel.anchor);
  BsLogDensity log_density = bs_product_at (&work->integral->joint, panel.anchor, offset);

  follow_power (work->integral, &panel, offset, log_density.value, order);
  /* If the rest of the joint changes by this share over the panel, no moment about the pole is out by more. */
  BsReal change =
      fabsl (offset * log_density.right - (order - 1)) + fabsl (offset / work->integral->joint.prior.spread);
  if (change > work->integral->slack * POWER_TOLERANCE && fabsl (offset) > 1 / BS_FAR)
    return FALSE;
  keep (work, &panel);
  return TRUE;
}

/* Returns FALSE if the task has to be split. */
static gboolean
finish (Work *work, const Task *task)
{
  BsSlice panel = task->panel;
  BsReal top = MAX (task->logs[0], task->logs[1]), bottom = MIN (task->logs[0], task->logs[1]);
  BsReal width = panel.to - panel.from;
  gboolean exhausted = width <= 64 * LDBL_EPSILON * fabsl (panel.from) || width < 1 / BS_FAR;
  Samples samples;

  if (top == INFINITY)
    return isnan (task->beyond) && finish_pole (work, task);
  if (top > -INFINITY && is_small (work, &panel, width * expl (top - work->integral->level), NEGLIGIBLE))
    return TRUE;
  if (top - bottom > MAX_FALL && isfinite (bottom) && !exhausted)
    return FALSE;
  measure (work->integral, &work->integral->kronrod, &panel, &samples);
  /* Next to a fractional power, the larger rule is little better than the smaller. */
  BsReal order = bs_product_order_at (&work->integral->joint, panel.anchor);
  if (!isnan (task->beyond) && order == 1)
    order = bs_product_order_at (&work->integral->joint, task->beyond);
  BsReal tolerance =
      panel.from * panel.to == 0 && order < 4 && order != floorl (order) ? RULE_TOLERANCE / 1000 : RULE_TOLERANCE;
  /* A peak at an end can hide from the rule, but not from the log density there. */
  if (!exhausted
      && (task->logs[0] > samples.outermost[0] + 0.5 || task->logs[1] > samples.outermost[1] + 0.5
          || !is_small (work, &panel, samples.error, tolerance)))
    return FALSE;
  keep (work, &panel);
  return TRUE;
}

/* Each half of a stretch between nodes is measured from its own end. The higher half is done first. */
static void
split (Work *work, const Task *task)
{
  Task halves[] = { *task, *task };
  BsReal width = task->panel.to - task->panel.from, middle = task->panel.from + width / 2;

  if (isnan (task->beyond) && task->logs[0] == INFINITY)
    middle = task->panel.to / 4;
  else if (isnan (task->beyond) && task->logs[1] == INFINITY)
    middle = task->panel.from / 4;
  halves[0].panel.to = halves[1].panel.from = middle;
  halves[0].logs[1] = halves[1].logs[0] = bs_product_at (&work->integral->joint, task->panel.anchor, middle).value;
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
static BsReal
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
  if (joint->likelihood.kernel == BS_KERNEL_LAPLACE_SUM && fabsl (low->log.right) * panel.to < 0.5
      && fabsl (low->log.right - high->log.left) * panel.to < 1e-3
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
finish_tail (Work *work, BsReal anchor, BsReal offset, BsLogDensity log_density)
{
  const BsIntegral *self = work->integral;
  BsSlice panel = { anchor, offset, offset };
  BsReal order = 1 - (BsReal) self->joint.tail, mass = expl (log_density.value - self->level) * fabsl (offset);
  BsReal fall = -offset * log_density.right;

  if (isinf (order))
    return fabsl (offset) > BS_FAR || (fall > self->n_moments + 1 && is_small (work, &panel, mass, NEGLIGIBLE));

  BsReal error = mass * fabsl (fall - self->joint.tail) / (self->joint.tail - self->n_moments);
  follow_power (self, &panel, offset, log_density.value, order);
  if (!is_small (work, &panel, error, POWER_TOLERANCE) && fabsl (offset) < BS_FAR)
    return FALSE;
  keep (work, &panel);
  return TRUE;
}

static void
add_tail (Work *work, const BsSurveyNode *last, int side, BsReal span)
{
  BsReal near = 0, far = side * span, near_log = last->log.value;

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
  BsReal lead = a->anchor != b->anchor ? a->anchor - b->anchor : (a->from + a->to) - (b->from + b->to);

  return (lead > 0) - (lead < 0);
}

static void
add_up (BsIntegral *self)
{
  const BsSlice *panels = (const BsSlice *) self->panels->data;
  BsReal shift = 0, heaviest = 0, base = 0;

  for (guint i = 0; i < self->panels->len; i++)
    if (panels[i].mass > heaviest)
      {
        heaviest = panels[i].mass;
        base = panels[i].anchor;
      }
  for (guint i = 0; i < self->panels->len; i++)
    {
      self->mass += panels[i].mass;
      shift += panels[i].mass * ((panels[i].anchor - base) + panels[i].mean);
    }
  shift /= self->mass;
  self->mean = base + shift;
  for (guint i = 0; i < self->panels->len; i++)
    {
      BsReal distance = (panels[i].anchor - base) + panels[i].mean - shift;
      self->variance += panels[i].mass / self->mass * (distance * distance + panels[i].variance);
    }
}

BsIntegral
bs_integral_make (const BsProduct *joint, const GArray *survey, BsReal slack)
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
  BsReal span = MAX (node[last].at - node[0].at, MAX (joint->prior.spread, joint->likelihood.spread));
  if (isinf (joint->support.low))
    add_tail (&work, &node[0], -1, span);
  if (isinf (joint->support.high))
    add_tail (&work, &node[last], 1, span);
  g_array_sort (self.panels, compare_panels);
  add_up (&self);
  if (work.splits_left == 0 || !isfinite (self.mass))
    self.mass = 0;
  return self;
}

BsReal
bs_integral_log_mass (const BsIntegral *self)
{
  return self->joint.prior.constant + self->joint.likelihood.constant + self->level + logl (self->mass);
}

typedef struct
{
  const BsIntegral *integral;
  const BsSlice *panel;
  BsReal mass;
} Target;

/* Offsets are searched as multiples of the panel's width, which a double can hold. */
static BsNewtonStep
step_to_mass (double widths, gpointer data)
{
  const Target *target = data;
  const BsIntegral *self = target->integral;
  const BsSlice *panel = target->panel;
  BsReal width = panel->to - panel->from;
  BsSlice part = { panel->anchor, panel->from, widths * width };
  Samples samples;

  measure (self, &self->kronrod, &part, &samples);
  BsReal excess = part.mass - target->mass;
  BsReal density = expl (bs_product_at (&self->joint, panel->anchor, part.to).value - self->level);
  return (BsNewtonStep){ excess <= 0, (double) (widths - excess / (density * width)),
                         fabsl (excess) < self->slack * LAST_STEP * MIN (target->mass, panel->mass) };
}

/* The offset with `mass` between it and the panel's left end. */
static BsReal
invert (const BsIntegral *self, const BsSlice *panel, BsReal mass)
{
  BsReal share = CLAMP (mass / panel->mass, 0, 1), width = panel->to - panel->from;

  if (panel->order != 0)
    {
      BsReal reach = panel->order > 0 ? panel->from + panel->to : panel->from;
      return reach * powl ((reach > 0) == (panel->order > 0) ? share : 1 - share, 1 / panel->order);
    }
  BsRange bracket = { (double) (panel->from / width), (double) (panel->to / width) };
  return width * bs_root_newton (step_to_mass, &(Target){ self, panel, mass }, bracket, bracket.low + (double) share);
}

double
bs_integral_quantile (const BsIntegral *self, double p)
{
  if (!(self->mass > 0))
    return NAN;

  const BsSlice *panel = (const BsSlice *) self->panels->data, *last = panel + self->panels->len - 1;
  BsReal mass = p * self->mass;

  for (; panel < last && mass > panel->mass; panel++)
    mass -= panel->mass;
  return bs_real_or_nan (panel->anchor + invert (self, panel, mass));
}

void
bs_integral_atoms (const BsIntegral *self, const BsSlice *panel, double *theta, double *probability)
{
  Samples samples;

  sample (self, &self->kronrod, panel, &samples);
  for (guint i = 0; i < BS_RULE_SIZE; i++)
    {
      theta[i] =
          (double) (panel->anchor + (panel->from + (panel->to - panel->from) * (1 + self->kronrod.nodes[i].x) / 2));
      probability[i] = (double) (samples.unit * samples.mass[i] / self->mass);
    }
}
