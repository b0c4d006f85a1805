/* A change of a mean, a solve and a labelled figure at 1200x800. "Dragged" leaves out what the window leaves pending.
 */
#include "model/decision/decision.h"
#include "scenes.h"

static void
time_document (const char *job, BsDocument *document, gboolean quick)
{
  bench_frames (job, document, "bs_edit_mean", 0, 0, quick);
  g_object_unref (document);
}

static BsDocument *
with_rows (gsize n_rows)
{
  g_autoptr (BsDocument) model = document_from_example ("two-features");
  g_autoptr (BsProblem) problem = bs_problem_copy (bs_document_get_problem (model));
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  BsDecision *decision = (BsDecision *) problem;

  for (guint k = 0; k < decision->classes.n; k++)
    {
      decision->samples[k] = bs_rows_new (n_rows / decision->classes.n, 2, NULL);
      for (gsize row = 0; row < decision->samples[k]->n_rows; row++)
        bs_density_draw (decision->classes.densities[k], random, decision->samples[k]->values + 2 * row);
    }
  return bs_document_new (problem, NULL);
}

int
main (void)
{
  time_document ("three normals, solved", document_from_example ("two-features"), FALSE);
  time_document ("three normals and 150 rows, solved", with_rows (150), FALSE);
  time_document ("three normals, posterior, solved", scattered_classes (3, 1, ", 'view': {'shading': 1}"), FALSE);
  time_document ("three normals with reject, dragged", scattered_classes (3, 1, ", 'reject_cost': 0.2"), TRUE);
  time_document ("three normals and a million rows, dragged", with_rows (1000000), TRUE);
  time_document ("thirty normals, dragged", scattered_classes (30, 1, ""), TRUE);
  time_document ("two mixtures of 10, dragged", scattered_classes (2, 10, ""), TRUE);
  time_document ("two mixtures of 10, errors, dragged", scattered_classes (2, 10, ", 'view': {'shading': 2}"), TRUE);
  time_document ("four mixtures of 50, dragged", scattered_classes (4, 50, ""), TRUE);
  return 0;
}
