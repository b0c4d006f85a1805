/* The sweep holds one action and watches its margin over every rival. A step is halved until each margin is either
 * clear of zero or nearly straight, which is how a double crossing between two nodes comes to light.
 *
 * On a smooth stretch two actions tie everywhere or only at points. So the action changes only when a rival is better
 * by more than rounding, and a rival that has never been worse takes the whole region: ties leave no slivers. */
#include "math/decide/line/scan.h"

#include "math/decide/line/nodes.h"
#include "math/numeric/root.h"

/* Limits on the halving of one step between nodes, reached only where rounding exceeds its estimate. */
#define MAX_DEPTH 120
#define MAX_HALVINGS 2000

typedef struct
{
  double x;
  BsJoint joint;
  guint action; /* Whose margins these are. */
  BsMargin margins[BS_MAX_CLASSES + 1];
} Sample;

typedef struct
{
  const BsField *field;
  const BsWeights *weights;
  BsCuts *cuts;
  guint action, rival;
  double start;   /* Of the action's region. */
  guint64 beaten; /* The rivals that have been clearly worse in that region. */
  int halvings_left;
} Scan;

typedef enum
{
  SHAPE_UNKNOWN, /* It may hide crossings. */
  SHAPE_SIMPLE,  /* It crosses at most once, unless the three samples mislead. */
  SHAPE_CLEAR,   /* It is far from zero. */
} Shape;

static void advance (Scan *self, Sample *left, Sample *right, Shape needed, guint depth);

static void
sample_at (const Scan *self, double x, Sample *sample)
{
  sample->x = x;
  sample->action = G_MAXUINT;
  self->field->joint_at (self->field->data, x, &sample->joint);
}

static const BsMargin *
margins (const Scan *self, Sample *sample)
{
  if (sample->action != self->action)
    for (guint rival = 0; rival < self->weights->n_actions; rival++)
      sample->margins[rival] = rival == self->action || sample->joint.empty
                                   ? (BsMargin){ 0, 0 }
                                   : bs_joint_margin (&sample->joint, self->weights, self->action, rival);
  sample->action = self->action;
  return sample->margins;
}

/* `b` lies `fraction` of the way from `a` to `c`. */
static Shape
margin_shape (BsMargin a, BsMargin b, BsMargin c, double fraction)
{
  double least = MIN (MIN (a.value, b.value), c.value);
  double bend = fabs (b.value - (a.value + fraction * (c.value - a.value)));

  if (least > 1 + 4 * bend || (least > 20 && (a.value <= b.value) == (b.value <= c.value)) || b.value == INFINITY)
    return SHAPE_CLEAR;
  if (least > 4 * bend || fabs (c.value - a.value) > 16 * bend || bend <= MAX (MAX (a.noise, b.noise), c.noise))
    return SHAPE_SIMPLE;
  return SHAPE_UNKNOWN;
}

static Shape
worst_shape (const Scan *self, Sample *left, Sample *middle, Sample *right, double fraction)
{
  const BsMargin *a = margins (self, left), *b = margins (self, middle), *c = margins (self, right);
  Shape worst = SHAPE_CLEAR;

  for (guint rival = 0; rival < self->weights->n_actions && worst != SHAPE_UNKNOWN; rival++)
    if (rival != self->action)
      {
        Shape shape = margin_shape (a[rival], b[rival], c[rival], fraction);

        worst = MIN (worst, shape);
      }
  return worst;
}

/* The rivals that are clearly better, for a sign of −1, or clearly worse. */
static guint64
clear_rivals (const Scan *self, Sample *sample, int sign)
{
  const BsMargin *margin = margins (self, sample);
  guint64 rivals = 0;

  for (guint rival = 0; rival < self->weights->n_actions; rival++)
    if (sign * margin[rival].value > margin[rival].noise)
      rivals |= G_GUINT64_CONSTANT (1) << rival;
  return rivals;
}

static void
take_action (Scan *self, double start, guint action)
{
  self->action = action;
  self->start = start;
  self->beaten = 0;
  bs_cuts_add (self->cuts, start, bs_weights_name (self->weights, action));
}

static double
margin_at (double x, gpointer data)
{
  const Scan *self = data;
  BsJoint joint;
  BsMargin margin;

  self->field->joint_at (self->field->data, x, &joint);
  if (joint.empty)
    return 0;
  margin = bs_joint_margin (&joint, self->weights, self->action, self->rival);
  return fabs (margin.value) < margin.noise / 1024 ? 0 : margin.value;
}

static double
find_crossing (Scan *self, Sample *left, Sample *right, guint rival)
{
  BsRootPoint a = { left->x, margins (self, left)[rival].value }, b = { right->x, margins (self, right)[rival].value };

  if (a.value <= 0)
    return a.x;
  self->rival = rival;
  bs_root_narrow (margin_at, self, &a, &b, 0);
  return bs_root_boundary (a, b);
}

/* Moves on to `right`, given that no margin crosses zero twice on the way. */
static void
step (Scan *self, Sample *left, Sample *right, guint depth)
{
  guint64 better = clear_rivals (self, right, -1);
  Sample crossing;
  guint rival;

  self->beaten |= clear_rivals (self, left, 1);
  if (better == 0 || depth > 2 * MAX_DEPTH)
    return;

  rival = bs_joint_best (&right->joint, self->weights, better);
  if (!(self->beaten >> rival & 1))
    {
      guint64 beaten = self->beaten;

      take_action (self, self->start, rival);
      self->beaten = beaten;
      advance (self, left, right, SHAPE_SIMPLE, depth + 1);
      return;
    }

  sample_at (self, find_crossing (self, left, right, rival), &crossing);
  if (crossing.x > left->x && crossing.x < right->x
      && (clear_rivals (self, &crossing, -1) & ~(G_GUINT64_CONSTANT (1) << rival)) != 0)
    step (self, left, &crossing, depth + 1);
  else
    {
      guint64 previous = G_GUINT64_CONSTANT (1) << self->action;

      take_action (self, crossing.x, rival);
      /* Within rounding of the crossing the old action may still look better. */
      if (clear_rivals (self, &crossing, -1) & previous)
        crossing.margins[__builtin_ctzll (previous)].value = 0;
    }
  advance (self, &crossing, right, SHAPE_SIMPLE, depth + 1);
}

/* Moves on to `right`, halving the step until the margins have the `needed` shape. A simple shape counts only when it
 * is seen twice running, since three samples cannot tell a cubic from a straight line. */
static void
advance (Scan *self, Sample *left, Sample *right, Shape needed, guint depth)
{
  gboolean in_logs = self->field->logarithmic && bs_nodes_step_is_wide (left->x, right->x);
  double x = bs_nodes_middle (left->x, right->x, in_logs);
  Sample middle;
  Shape shape;

  if (x <= left->x || x >= right->x || depth > MAX_DEPTH || self->halvings_left-- <= 0)
    {
      step (self, left, right, depth);
      return;
    }

  sample_at (self, x, &middle);
  shape = worst_shape (self, left, &middle, right, in_logs ? 0.5 : (x - left->x) / (right->x - left->x));
  if (shape >= needed)
    {
      guint action = self->action;

      step (self, left, &middle, depth);
      if (self->action == action && !in_logs)
        step (self, &middle, right, depth);
      else
        advance (self, &middle, right, SHAPE_SIMPLE, depth + 1);
      return;
    }
  needed = shape == SHAPE_SIMPLE ? SHAPE_SIMPLE : SHAPE_CLEAR;
  advance (self, left, &middle, needed, depth + 1);
  advance (self, &middle, right, needed, depth + 1);
}

void
bs_scan_stretch (const BsField *field, double start, const double *nodes, guint n_nodes, BsCuts *cuts)
{
  Scan self = { .field = field, .weights = field->weights, .cuts = cuts };
  Sample samples[2], *left = NULL;

  for (guint i = 0; i < n_nodes; i++)
    {
      Sample *right = left == samples ? samples + 1 : samples;

      sample_at (&self, nodes[i], right);
      if (right->joint.empty)
        continue;
      self.halvings_left = MAX_HALVINGS;
      if (left == NULL)
        take_action (&self, start, bs_joint_best (&right->joint, self.weights, BS_ALL_ACTIONS));
      else
        advance (&self, left, right, SHAPE_CLEAR, 0);
      left = right;
    }
  if (left == NULL)
    bs_cuts_add (cuts, start, BS_NO_DECISION);
}

/* Each count is decided on its own, so a tie at one count goes to the later class. */
static void
advance_counts (Scan *self, Sample *left, Sample *right, Shape needed)
{
  double x = floor (left->x / 2 + right->x / 2);
  int action = bs_joint_action (&right->joint, self->weights);
  Sample middle;

  if (x <= left->x || x >= right->x || self->halvings_left-- <= 0)
    {
      bs_cuts_add (self->cuts, left->x / 2 + right->x / 2, action);
      return;
    }

  sample_at (self, x, &middle);
  if (action == bs_joint_action (&left->joint, self->weights)
      && action == bs_joint_action (&middle.joint, self->weights))
    {
      Shape shape;

      if (action == BS_NO_DECISION)
        return;
      self->action = action == BS_REJECT ? self->weights->n : (guint) action;
      shape = worst_shape (self, left, &middle, right, (x - left->x) / (right->x - left->x));
      if (shape >= needed)
        return;
      needed = shape == SHAPE_SIMPLE ? SHAPE_SIMPLE : SHAPE_CLEAR;
    }
  advance_counts (self, left, &middle, needed);
  advance_counts (self, &middle, right, needed);
}

void
bs_scan_counts (const BsField *field, const double *nodes, guint n_nodes, BsCuts *cuts)
{
  Scan self = { .field = field, .weights = field->weights, .cuts = cuts };
  Sample samples[2];

  sample_at (&self, nodes[0], &samples[0]);
  bs_cuts_add (cuts, nodes[0] - 0.5, bs_joint_action (&samples[0].joint, self.weights));
  for (guint i = 1; i < n_nodes; i++)
    {
      sample_at (&self, nodes[i], &samples[i % 2]);
      self.halvings_left = 4 * MAX_HALVINGS;
      advance_counts (&self, &samples[(i - 1) % 2], &samples[i % 2], SHAPE_CLEAR);
    }
}
