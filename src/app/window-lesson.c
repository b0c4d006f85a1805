/* The actions on a lesson's steps, the clicker's keys, and the bar at the foot of the window. */
#include "app/window-private.h"

#include "app/dialogs/gallery.h"
#include "app/open.h"
#include "app/step-strip.h"
#include "io/examples.h"
#include "model/lesson.h"
#include "widgets/presenter-bar.h"

static const BsProblem *
shown (BsWindow *self)
{
  return bs_document_get_problem (self->document);
}

/* What is typed or being calculated belongs to the step on show, and has to land first. */
static gboolean
may_leave_step (BsWindow *self)
{
  if (!bs_field_apply_typed (self))
    return FALSE;
  bs_document_commit (self->document);
  if (bs_document_is_busy (self->document))
    bs_window_notify (self, _ ("Wait for the calculation to finish, or stop it"));
  return !bs_document_is_busy (self->document);
}

static void
turn (BsWindow *self, guint index)
{
  if (index < bs_lesson_count (shown (self)) && may_leave_step (self))
    bs_document_turn (self->document, index);
}

static void
on_step (GSimpleAction *action, GVariant *index, gpointer self)
{
  turn (self, g_variant_get_uint32 (index));
}

static void
on_turn (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint step = shown (self)->step;

  turn (self, g_str_equal (g_action_get_name (G_ACTION (action)), "next-step") ? step + 1 : step - 1);
}

/* Takes the list. */
static void
add_steps (BsWindow *self, GArray *steps)
{
  g_autoptr (GArray) added = steps;
  g_autoptr (GError) error = NULL;
  BsView view = *bs_document_get_view (self->document);
  g_autoptr (BsProblem) problem = bs_lesson_add (shown (self), &view, added, &error);

  if (problem)
    bs_document_replace (self->document, problem, &view);
  else
    bs_window_notify (self, error->message);
}

static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BsWindow *self = data;

  if (!may_leave_step (self))
    return;

  GArray *steps = bs_steps_new ();
  bs_steps_insert (steps, 0, shown (self), bs_document_get_view (self->document));
  add_steps (self, steps);
}

static void
add_problem (BsWindow *self, const BsProblem *problem, const BsView *view)
{
  if (may_leave_step (self))
    add_steps (self, bs_lesson_list (problem, view));
}

static void
on_example_chosen (GtkWindow *window, const char *name)
{
  BsView view;
  g_autoptr (BsProblem) example = bs_example_load (name, &view, NULL);

  add_problem (BS_WINDOW (window), example, &view);
}

static void
on_add_example (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_gallery_show (self, on_example_chosen);
}

static void
on_document_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  bs_open_for (BS_WINDOW (window), file, add_problem);
}

static void
on_add_document (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_dialog_open (self, _ ("Add a Document as a Step"), BS_FILES_DOCUMENTS, on_document_chosen, NULL);
}

static void
on_remove (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BsWindow *self = data;

  if (!may_leave_step (self))
    return;

  BsView view = *bs_document_get_view (self->document);
  g_autoptr (BsProblem) problem = bs_lesson_remove (shown (self), &view);
  bs_document_replace (self->document, problem, &view);
}

static void
move (BsWindow *self, guint from, guint to)
{
  if (from == to || MAX (from, to) >= bs_lesson_count (shown (self)) || !may_leave_step (self))
    return;
  bs_document_turn (self->document, from);

  BsView view = *bs_document_get_view (self->document);
  g_autoptr (BsProblem) problem = bs_lesson_move (shown (self), &view, to);
  bs_document_replace (self->document, problem, &view);
}

static void
on_move (GSimpleAction *action, GVariant *places, gpointer self)
{
  guint from, to;

  g_variant_get (places, "(uu)", &from, &to);
  move (self, from, to);
}

static void
on_shift (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint step = shown (self)->step;

  move (self, step, g_str_equal (g_action_get_name (G_ACTION (action)), "move-step-later") ? step + 1 : step - 1);
}

/* Where a key leads, or −1 if it is none of the clicker's. A control in focus keeps all keys but the page keys. */
static int
follow_key (const BsProblem *problem, guint key, GdkModifierType state, gboolean on_plot)
{
  int last = (int) bs_lesson_count (problem) - 1;
  int previous = MAX ((int) problem->step - 1, 0), next = MIN ((int) problem->step + 1, last);

  if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    return key == GDK_KEY_Page_Up ? previous : next;
  switch (on_plot ? key : 0)
    {
    case GDK_KEY_Left:
    case GDK_KEY_Up:
      return previous;
    case GDK_KEY_Right:
    case GDK_KEY_Down:
      return next;
    case GDK_KEY_space:
      return state & GDK_SHIFT_MASK ? previous : next;
    case GDK_KEY_Home:
      return 0;
    case GDK_KEY_End:
      return last;
    default:
      return -1;
    }
}

static gboolean
on_key_pressed (BsWindow *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *plot = GTK_WIDGET (bs_page_get_plot (self->page)), *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (!self->presenting || !shown (self)->steps || state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  int index = follow_key (shown (self), key, state, !focus || focus == plot);
  if (index < 0)
    return GDK_EVENT_PROPAGATE;
  turn (self, index);
  gtk_widget_grab_focus (plot);
  gtk_window_set_focus_visible (GTK_WINDOW (self), FALSE);
  return GDK_EVENT_STOP;
}

static void
show_foot (BsWindow *self)
{
  GtkWidget *foot = adw_bin_get_child (self->foot);

  if (self->presenting && !BS_IS_PRESENTER_BAR (foot))
    adw_bin_set_child (self->foot, bs_presenter_bar_new (self->document, bs_page_get_plot (self->page)));
  else if (!self->presenting && shown (self)->steps && !BS_IS_STEP_STRIP (foot))
    adw_bin_set_child (self->foot, bs_step_strip_new (self->document));
  else if (!self->presenting && !shown (self)->steps)
    adw_bin_set_child (self->foot, NULL);
}

void
bs_window_update_lesson (BsWindow *self)
{
  guint step = shown (self)->step, n = bs_lesson_count (shown (self));

  g_simple_action_set_state (bs_window_enable (self, "step", n > 0), g_variant_new_uint32 (step));
  bs_window_enable (self, "previous-step", step > 0);
  bs_window_enable (self, "next-step", step + 1 < n);
  bs_window_enable (self, "move-step-earlier", step > 0);
  bs_window_enable (self, "move-step-later", step + 1 < n);
  bs_window_enable (self, "remove-step", n > 0);
  show_foot (self);
}

void
bs_window_add_lesson_actions (BsWindow *self)
{
  static const GActionEntry actions[] = {
    { "step", NULL, "u", "uint32 0", on_step },
    { "previous-step", on_turn },
    { "next-step", on_turn },
    { "add-step", on_add },
    { "add-example-step", on_add_example },
    { "add-document-step", on_add_document },
    { "remove-step", on_remove },
    { "move-step", on_move, "(uu)" },
    { "move-step-earlier", on_shift },
    { "move-step-later", on_shift },
  };
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
