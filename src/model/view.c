#include "model/view.h"

static guint32
default_panels (const BsKind *kind)
{
  guint32 panels = 0;

  for (guint i = 0; kind->panels[i].key; i++)
    if (kind->panels[i].shown)
      panels |= 1U << i;
  return panels;
}

void
bs_view_init (BsView *self, const BsKind *kind)
{
  *self = (BsView){ .panels = default_panels (kind), .digits = 4 };
  bs_view_fit (self);
  bs_view_reset_probe (self);
  for (guint i = 0; kind->options[i].key; i++)
    self->options[i] = kind->options[i].initial;
}

void
bs_view_fit (BsView *self)
{
  self->zoom[0] = self->zoom[1] = (BsRange){ NAN, NAN };
}

void
bs_view_reset_probe (BsView *self)
{
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    self->probe[i] = NAN;
}

guint32
bs_problem_panels (const BsProblem *problem)
{
  const BsPanel *all = problem->kind->panels;
  guint traits = problem->kind->traits (problem);
  guint32 panels = 0;

  for (guint i = 0; all[i].key; i++)
    if (!(all[i].needs & ~traits))
      panels |= 1U << i;
  return panels;
}

guint32
bs_view_panels (const BsView *self, const BsProblem *problem)
{
  guint32 possible = bs_problem_panels (problem);

  return possible & ((self->panels & possible) ? self->panels : default_panels (problem->kind));
}

gboolean
bs_scene_shows (const BsScene *scene, guint panel)
{
  return (bs_view_panels (&scene->view, scene->solution->problem) & (1U << panel)) != 0;
}

int
bs_kind_find_panel (const BsKind *kind, guint32 allowed, const char *key, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (int i = 0; kind->panels[i].key; i++)
    {
      if (!(allowed & (1U << i)))
        continue;
      if (g_str_equal (kind->panels[i].key, key))
        return i;
      g_string_append_printf (known, "%s%s", known->len ? ", " : "", kind->panels[i].key);
    }
  bs_fail (error, _ ("there is no panel “%s” here; choose from %s"), key, known->str);
  return -1;
}

gboolean
bs_range_can_zoom (BsRange range)
{
  double size = fmax (fabs (range.low), fabs (range.high));

  return size <= BS_MAX_NUMBER && range.high - range.low > fmax (1e-13 * size, 1e-3 * BS_MIN_SCALE);
}
