#include "model/problem.h"

#include "model/retouch.h"

const BsKind *const bs_kinds[BS_N_KINDS] = {
  [BS_KIND_DECISION] = &bs_kind_decision,
  [BS_KIND_ESTIMATION] = &bs_kind_estimation,
  [BS_KIND_REGRESSION] = &bs_kind_regression,
};

guint
bs_serial_new (void)
{
  static guint last;

  return g_atomic_int_add (&last, 1) + 1;
}

gpointer
bs_problem_new (const BsKind *kind)
{
  BsProblem *self = g_atomic_rc_box_alloc0 (kind->problem_size);

  self->kind = kind;
  self->figure = bs_retouch_new ();
  self->substance = self->edition = bs_serial_new ();
  return self;
}

gpointer
bs_problem_copy (const BsProblem *self)
{
  BsProblem *copy = memcpy (g_atomic_rc_box_alloc (self->kind->problem_size), self, self->kind->problem_size);

  copy->figure = bs_retouch_ref (self->figure);
  copy->substance = copy->edition = bs_serial_new ();
  copy->caption = g_strdup (self->caption);
  copy->steps = self->steps ? g_array_ref (self->steps) : NULL;
  copy->title = g_strdup (self->title);
  copy->description = g_strdup (self->description);
  copy->notes = g_strdupv (self->notes);
  self->kind->own (copy);
  return copy;
}

BsProblem *
bs_problem_ref (const BsProblem *self)
{
  return self ? g_atomic_rc_box_acquire ((BsProblem *) self) : NULL;
}

static void
clear_problem (gpointer data)
{
  BsProblem *self = data;

  self->kind->clear (self);
  g_free (self->title);
  g_free (self->description);
  g_strfreev (self->notes);
  g_free (self->caption);
  g_clear_pointer (&self->steps, g_array_unref);
  bs_retouch_unref (self->figure);
}

void
bs_problem_unref (BsProblem *self)
{
  if (self)
    g_atomic_rc_box_release_full (self, clear_problem);
}

BsSolution *
bs_problem_solve (const BsProblem *self, const BsSolveRequest *job)
{
  BsSolution *solution = g_atomic_rc_box_alloc0 (self->kind->solution_size);

  solution->problem = bs_problem_ref (self);
  solution->warnings = g_ptr_array_new_with_free_func (g_free);
  for (GStrv note = self->notes; note && *note; note++)
    g_ptr_array_add (solution->warnings, bs_text_flatten (*note));
  self->kind->solve (solution, job);
  for (guint i = 0; i < self->figure->n_pins; i++)
    {
      if (!job->quick)
        bs_pin_finish (self->figure->pins[i], job->progress);
      solution->pending |= bs_pin_get_solution (self->figure->pins[i])->pending;
    }
  return solution;
}

BsSolution *
bs_solution_lend (const BsSolution *self, const BsProblem *problem)
{
  BsSolution *loan = g_atomic_rc_box_alloc0 (problem->kind->solution_size);

  /* The memos are left out, since another thread may be adding one. */
  *loan = (BsSolution){ bs_problem_ref (problem), self->pending, self->warnings,
                        .lender = bs_solution_ref (self->lender ? self->lender : self) };
  memcpy (loan + 1, self + 1, problem->kind->solution_size - sizeof *self);
  return loan;
}

BsSolution *
bs_solution_ref (const BsSolution *self)
{
  return self ? g_atomic_rc_box_acquire ((BsSolution *) self) : NULL;
}

static void
clear_solution (gpointer data)
{
  BsSolution *self = data;

  if (!self->lender)
    {
      g_datalist_clear (&self->memos);
      self->problem->kind->clear_solution (self);
      g_ptr_array_unref (self->warnings);
    }
  bs_solution_unref (self->lender);
  bs_problem_unref (self->problem);
}

void
bs_solution_unref (BsSolution *self)
{
  if (self)
    g_atomic_rc_box_release_full (self, clear_solution);
}

void
bs_solution_warn (BsSolution *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->warnings, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

gconstpointer
bs_solution_memo (const BsSolution *self, const char *key, BsMemoFunc compute, GDestroyNotify destroy)
{
  self = self->lender ? self->lender : self;

  GData **memos = (GData **) &self->memos;
  GQuark quark = g_quark_from_static_string (key);

  if (!g_datalist_id_get_data (memos, quark))
    {
      gpointer value = compute (self);

      /* Another thread may have been first. */
      if (value && !g_datalist_id_replace_data (memos, quark, NULL, value, destroy, NULL))
        destroy (value);
    }
  return g_datalist_id_get_data (memos, quark);
}

void
bs_headline_add (BsHeadline *self, const char *label, const char *value)
{
  g_autofree char *before = self->aside;

  self->aside = g_strconcat (before ? before : "", before ? BS_HEADLINE_SEPARATOR : "", label ? label : "",
                             label ? ": " : "", value, NULL);
}

void
bs_headline_clear (BsHeadline *self)
{
  g_clear_pointer (&self->answer, g_free);
  g_clear_pointer (&self->detail, g_free);
  g_clear_pointer (&self->aside, g_free);
  g_clear_pointer (&self->caution, g_free);
}
