/* Adding, moving, typing and drawing the points. */
#include "model/numbers.h"
#include "model/regression/edits.h"
#include "model/retouch-edits.h"
#include "model/subject.h"
#include "model/view.h"

#define ROWS_A_PAGE 20
#define USUAL_DRAWS 15

/* Columns after those of x. */
enum
{
  Y_COLUMN = BS_MAX_FEATURES,
  SD_COLUMN,
};

static gboolean
set_cell (BsChange *change, guint column, double value, GError **error)
{
  BsRegression *self = bs_change_problem (change);
  BsRows **rows = column == Y_COLUMN ? &self->y : column == SD_COLUMN ? &self->sd : &self->x;

  if (!(column == SD_COLUMN ? bs_regression_check_sd (value, error) : bs_regression_check_number (value, error)))
    return FALSE;
  bs_regression_replace_rows (rows, bs_rows_new ((*rows)->n_rows, (*rows)->n_columns, (*rows)->values));
  (*rows)->values[(gsize) change->i * (*rows)->n_columns + (column < Y_COLUMN ? column : 0)] = value;
  return TRUE;
}

/* A handle can outlive its row by a frame. */
static gboolean
check_row (const BsChange *change, const BsRows *rows, GError **error)
{
  return (rows && (gsize) change->i < rows->n_rows) || bs_fail (error, _ ("this point is no longer there"));
}

static gboolean
edit_cell (BsChange *change, GError **error)
{
  const BsRegression *base = bs_regression (change->base);

  return check_row (change, change->j == SD_COLUMN ? base->sd : base->y, error)
         && set_cell (change, change->j, change->input.value, error);
}

gboolean
bs_edit_observed (BsChange *change, GError **error)
{
  change->j = Y_COLUMN;
  return edit_cell (change, error);
}

gboolean
bs_edit_move_point (BsChange *change, GError **error)
{
  return check_row (change, bs_regression (change->base)->y, error)
         && set_cell (change, Y_COLUMN, change->input.y, error) && set_cell (change, 0, change->input.value, error);
}

gboolean
bs_edit_error_bar (BsChange *change, GError **error)
{
  const BsRegression *base = bs_regression (change->base);

  if (!check_row (change, base->sd, error))
    return FALSE;

  double sd = change->input.y - base->y->values[change->i];
  return set_cell (change, SD_COLUMN, bs_round_to (sd, sd / 100), error);
}

static guint
rows_a_page (const BsRegression *self)
{
  return self->x->n_columns == 1 ? ROWS_A_PAGE : 1;
}

static void
splice (BsRegression *self, gsize index, gsize n_removed, const double *x, double y, double sd)
{
  bs_regression_replace_rows (&self->x, bs_rows_splice (self->x, index, n_removed, x != NULL, x));
  bs_regression_replace_rows (&self->y, bs_rows_splice (self->y, index, n_removed, x != NULL, &y));
  if (self->sd)
    bs_regression_replace_rows (&self->sd, bs_rows_splice (self->sd, index, n_removed, x != NULL, &sd));
}

gboolean
bs_edit_add_point (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);
  gsize n = self->x->n_rows;
  double x[BS_MAX_FEATURES] = { change->j ? change->input.value : 0 }, y = change->j ? change->input.y : 0;

  if (n == BS_MAX_ROWS)
    return bs_fail (error, _ ("The rows are at the limit of 20 million"));
  if (!change->j)
    {
      change->view.options[BS_REGRESSION_OPEN_POINTS] = 1;
      change->view.options[BS_REGRESSION_FIRST_POINT] = fmax ((double) n + 2 - rows_a_page (self), 1);
    }
  if (!change->j && n)
    {
      memcpy (x, bs_rows_at (self->x, n - 1), self->x->n_columns * sizeof *x);
      y = self->y->values[n - 1];
    }
  change->view.options[BS_REGRESSION_STEP] = NAN;
  splice (self, n, 0, x, y, self->sd && n ? self->sd->values[n - 1] : 1);
  return bs_regression_check_number (*x, error) && bs_regression_check_number (y, error);
}

gboolean
bs_edit_remove_point (BsChange *change, GError **error)
{
  if (!check_row (change, bs_regression (change->base)->y, error))
    return FALSE;
  if (change->i < change->view.options[BS_REGRESSION_STEP])
    change->view.options[BS_REGRESSION_STEP]--;
  splice (bs_change_problem (change), change->i, 1, NULL, 0, 0);
  return TRUE;
}

static gboolean
clear_points (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);

  splice (self, 0, self->x->n_rows, NULL, 0, 0);
  bs_problem_drop_example (&self->parent);
  self->dropped = 0;
  g_clear_pointer (&self->parent.notes, g_strfreev);
  return TRUE;
}

/* i is a column of x, or Y_COLUMN. */
static gboolean
edit_name (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);
  char **name = change->i == Y_COLUMN ? &self->response : &self->features[change->i];

  bs_problem_rename (&self->parent);
  g_free (*name);
  *name = bs_name_new (change->input.text, error);
  return *name != NULL;
}

static gboolean
draw (BsRegression *self, gsize n)
{
  g_clear_pointer (&self->x, bs_rows_unref);
  g_clear_pointer (&self->y, bs_rows_unref);
  g_clear_pointer (&self->sd, bs_rows_unref);
  bs_truth_draw (&self->truth, MIN (n ? n : USUAL_DRAWS, BS_MAX_DRAWN_POINTS), &self->x, &self->y);
  self->dropped = 0;
  return TRUE;
}

static gboolean
choose_truth (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);
  gboolean first = self->truth.curve == BS_TRUTH_NONE;

  if (!bs_regression_check_whole (change->input.value, 0, BS_N_TRUTHS - 1, error))
    return FALSE;
  self->truth.curve = (BsTruthCurve) change->input.value;
  if (self->truth.curve == BS_TRUTH_NONE)
    return TRUE;
  bs_view_fit (&change->view);
  if (!first)
    return draw (self, self->x->n_rows);

  /* Synthetic points take the place of the user's, and nothing that was in their units still holds. */
  bs_problem_drop_story (&self->parent);
  self->parent.kind->unname (&self->parent);
  bs_change_forget_places (change);
  self->truth = (BsTruth){ self->truth.curve, 0.2, 1 };
  self->assumptions.noise_sd = self->assumptions.noise_sd > 0 ? self->truth.noise_sd : 0;
  self->has_trial = FALSE;
  g_clear_pointer (&self->parent.notes, g_strfreev);
  if (self->basis.n)
    bs_gaussian_basis_spread (&self->basis, self->basis.n, (BsRange){ 0, 1 });
  return draw (self, USUAL_DRAWS);
}

static gboolean
edit_draws (BsChange *change, GError **error)
{
  return bs_regression_check_whole (change->input.value, 1, BS_MAX_DRAWN_POINTS, error)
         && draw (bs_change_problem (change), (gsize) change->input.value);
}

static gboolean
edit_true_noise (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);

  self->truth.noise_sd = change->input.value;
  return bs_regression_check_sd (change->input.value, error) && draw (self, self->x->n_rows);
}

static gboolean
draw_again (BsChange *change, GError **error)
{
  BsRegression *self = bs_change_problem (change);

  self->truth.seed = self->truth.seed % G_MAXINT32 + 1;
  return draw (self, self->x->n_rows);
}

static void
add_cell (BsForm *form, gsize row, guint column, const char *name, double value, gboolean in_table)
{
  BsControl *cell =
      bs_form_number (form, BS_EDIT (edit_cell, row, column),
                      in_table ? bs_form_printf (form, _ ("%1$s of point %2$u"), name, (guint) row + 1) : name, value);

  cell->beside = cell->bare = in_table;
}

static void
add_row (BsForm *form, const BsRegression *self, gsize row)
{
  gboolean in_table = rows_a_page (self) > 1;

  bs_form_label (form, bs_form_printf (form, in_table ? "%u" : _ ("Point %u"), (guint) row + 1));
  bs_form_icon_button (form, BS_EDIT (bs_edit_remove_point, row, 0),
                       bs_form_printf (form, _ ("Remove point %u"), (guint) row + 1), "window-close-symbolic");
  for (guint j = 0; j < self->x->n_columns; j++)
    add_cell (form, row, j, bs_name_shown (self->features[j]), bs_rows_at (self->x, row)[j], in_table);
  add_cell (form, row, Y_COLUMN, bs_name_shown (self->response), self->y->values[row], in_table);
  if (self->sd)
    add_cell (form, row, SD_COLUMN, _ ("SD"), self->sd->values[row], in_table);
}

static void
add_table (BsForm *form, const BsRegression *self, const BsView *view)
{
  gsize n = self->x->n_rows, page = MIN (rows_a_page (self), n);
  gsize first = MIN ((gsize) view->options[BS_REGRESSION_FIRST_POINT] - 1, n - page);

  for (guint j = 0; j < self->x->n_columns; j++)
    bs_form_text (form, BS_EDIT (edit_name, j, 0), self->x->n_columns == 1 ? "x" : bs_form_printf (form, "x%u", j + 1),
                  self->features[j]);
  bs_form_text (form, BS_EDIT (edit_name, Y_COLUMN, 0), "y", self->response);
  if (n > page)
    bs_form_slider (form, BS_EDIT (bs_edit_option, BS_REGRESSION_FIRST_POINT, 0), _ ("Go to"), (double) first + 1,
                    (BsRange){ 1, (double) (n - page + 1) }, BS_SCALE_WHOLE);
  if (n && rows_a_page (self) > 1)
    {
      bs_form_label (form, "");
      bs_form_column (form, "x");
      bs_form_column (form, "y");
      if (self->sd)
        bs_form_column (form, _ ("SD"));
    }
  for (gsize row = first; row < first + page; row++)
    add_row (form, self, row);
  if (n)
    bs_form_button (form, BS_EDIT (clear_points, 0, 0), _ ("Remove All Points"));
}

static void
add_truth (BsForm *form, const BsRegression *self)
{
  bs_form_card (form, "truth", 0, NULL, BS_INK);

  BsControl *choice = bs_form_choice (form, BS_EDIT (choose_truth, 0, 0), _ ("Draw from"), self->truth.curve);
  for (BsTruthCurve curve = 0; curve < BS_N_TRUTHS; curve++)
    bs_form_add_choice (form, choice, bs_truth_label (curve));
  if (self->truth.curve == BS_TRUTH_NONE)
    return;
  bs_form_slider (form, BS_EDIT (edit_draws, 0, 0), _ ("Points"), (double) self->x->n_rows, (BsRange){ 2, 1e5 },
                  BS_SCALE_WHOLE_LOG);
  bs_form_name (form, NULL, "truth.points");
  bs_form_slider (form, BS_EDIT (edit_true_noise, 0, 0), _ ("True σ"), self->truth.noise_sd, (BsRange){ 0.01, 2 },
                  BS_SCALE_LOG);
  bs_form_name (form, NULL, "truth.noise_sd");
  bs_form_button (form, BS_EDIT (draw_again, 0, 0), _ ("Draw Again"));
}

static gboolean
edit_step (BsChange *change, GError **error)
{
  double step = fmax (round (change->input.value), 0);

  change->view.options[BS_REGRESSION_STEP] = step < (double) bs_regression (change->base)->x->n_rows ? step : NAN;
  return TRUE;
}

static void
add_steps (BsForm *form, const BsScene *scene)
{
  gsize n = bs_scene_regression (scene)->x->n_rows, count = bs_regression_solution (scene->solution)->seen->x->n_rows;

  if (!bs_form_disclosure (form, &scene->view, BS_REGRESSION_OPEN_STEPS, _ ("One point at a time"),
                           count < n ? bs_form_printf (form, _ ("%1$zu of %2$zu"), count, n) : ""))
    return;

  bs_form_steps (form, BS_EDIT (edit_step, 0, 0), _ ("Points so far"), count, n);
  if (bs_regression_is_curve (scene->solution->problem))
    bs_form_switch (form, BS_EDIT (bs_edit_option, BS_REGRESSION_SHOW_DRAWS, 0), _ ("Curves drawn from the posterior"),
                    scene->view.options[BS_REGRESSION_SHOW_DRAWS] != 0);
}

void
bs_regression_point_controls (const BsScene *scene, BsForm *form)
{
  const BsRegression *self = bs_scene_regression (scene);
  gboolean curve = bs_regression_is_curve (&self->parent);
  guint n = (guint) self->x->n_rows;

  bs_form_heading (form, _ ("Points"));
  bs_form_icon_button (form, BS_EDIT (bs_edit_add_point, 0, 0), _ ("Add a point"), "list-add-symbolic");
  if (curve)
    add_truth (form, self);
  bs_form_card (form, "points", 0, NULL, BS_INK);
  add_steps (form, scene);
  if (bs_form_disclosure (form, &scene->view, BS_REGRESSION_OPEN_POINTS, _ ("Names and values"),
                          bs_form_printf (form, ngettext ("%u point", "%u points", n), n)))
    add_table (form, self, &scene->view);
  if (self->dropped)
    bs_form_note (form, bs_form_printf (form,
                                        ngettext ("%u row with a missing value was left out.",
                                                  "%u rows with a missing value were left out.", self->dropped),
                                        self->dropped));
  else if (curve)
    bs_form_note (form, _ ("Click the plot to add a point. Drag one to move it, and right-click to remove it."));
}
