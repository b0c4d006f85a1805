#include "math/base.h"

#define N_CALLERS 3
#define WIDTH 7
#define DEPTH 4
#define N_LEAVES (WIDTH * WIDTH * WIDTH * WIDTH)

typedef struct
{
  guint depth, first;
  guint *visits;
} Branch;

/* When a loop returns, all the leaves under it have been visited, and by no thread twice. */
static void
visit (guint index, gpointer data)
{
  const Branch *parent = data;
  Branch own = { parent->depth + 1, parent->first * WIDTH + index, parent->visits };

  if (own.depth == DEPTH)
    own.visits[own.first]++;
  else
    bs_parallel_for (WIDTH, visit, &own);
  for (guint i = 0; own.depth == DEPTH - 1 && i < WIDTH; i++)
    g_assert_cmpuint (own.visits[own.first * WIDTH + i], ==, 1);
}

static gpointer
visit_trees (gpointer data)
{
  for (guint round = 0; round < 100; round++)
    {
      guint visits[N_LEAVES] = { 0 };

      bs_parallel_for (WIDTH, visit, &(Branch){ 0, 0, visits });
      for (guint i = 0; i < N_LEAVES; i++)
        g_assert_cmpuint (visits[i], ==, 1);
    }
  return NULL;
}

static void
test_loops_within_loops (void)
{
  GThread *callers[N_CALLERS];

  visit_trees (NULL);
  for (guint i = 0; i < N_CALLERS; i++)
    callers[i] = g_thread_new ("caller", visit_trees, NULL);
  for (guint i = 0; i < N_CALLERS; i++)
    g_thread_join (callers[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parallel/loops-within-loops", test_loops_within_loops);
  return g_test_run ();
}
