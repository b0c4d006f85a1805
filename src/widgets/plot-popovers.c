/* What pops up over the plot view: the editor of a text, and the menu that adds notes. */
#include "widgets/plot-view-private.h"

#include "model/retouch-edits.h"
#include "plot/figure-form.h"
#include "plot/retouching.h"
#include "widgets/text-editor.h"

#define ARROW_LENGTH 50.0
#define SPAN_LENGTH 160.0

void
bs_plot_view_drop_popover (BsPlotView *self)
{
  GtkWidget *popover = g_steal_pointer (&self->popover);

  if (popover)
    gtk_widget_unparent (popover);
}

static void
pop_up (BsPlotView *self, GtkWidget *popover, BsRect box)
{
  double zoom = self->canvas->style.zoom;

  bs_plot_view_drop_popover (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->popover = popover;
  gtk_widget_set_parent (popover, GTK_WIDGET (self));
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                               &(GdkRectangle){ (int) (zoom * box.x), (int) (zoom * box.y),
                                                (int) (zoom * box.width) + 1, (int) (zoom * box.height) + 1 });
  gtk_popover_popup (GTK_POPOVER (popover));
}

void
bs_plot_view_edit_text (BsPlotView *self, const BsHandle *handle)
{
  bs_plot_view_release (self);
  self->chosen = handle->edit;
  pop_up (self, bs_text_editor_new (self->document, handle), bs_rect_inset (handle->box, -4));
}

static gboolean
forget_menu_point (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  BS_PLOT_VIEW (widget)->menu_point = (BsPoint){ 0 };
  return G_SOURCE_REMOVE;
}

/* A menu closes before its action runs. */
static void
on_menu_closed (GtkWidget *self)
{
  gtk_widget_add_tick_callback (self, forget_menu_point, NULL, NULL);
}

void
bs_plot_view_show_menu (BsPlotView *self, BsPoint at)
{
  g_autoptr (GMenu) menu = g_menu_new (), notes = g_menu_new (), rest = g_menu_new ();

  for (guint shape = 0; shape < BS_N_NOTE_SHAPES; shape++)
    {
      g_autofree char *action = g_strdup_printf (BS_ADD_NOTE_ACTION "(%u)", shape);

      g_menu_append (notes, bs_note_shape_label (shape), action);
    }
  g_menu_append_section (menu, _ ("Add"), G_MENU_MODEL (notes));
  g_menu_append (rest, _ ("Edit Fi_gure"), "win.edit-figure");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (rest));

  GtkWidget *popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  pop_up (self, popover, (BsRect){ at.x, at.y });
  self->menu_point = at;
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (on_menu_closed), self);
}

static BsPoint
in_user_units (const BsAxes *axes, double x, double y)
{
  BsInput input = bs_panel_input (axes, (BsPoint){ x, y });

  return (BsPoint){ bs_axis_to_user (&axes->x, input.value), bs_axis_to_user (&axes->y, input.y) };
}

/* Its editor opens once it has been drawn, which is by the second tick. */
static gboolean
edit_when_drawn (GtkWidget *widget, GdkFrameClock *clock, gpointer drawn)
{
  const BsHandle *handle = bs_handle_find (BS_PLOT_VIEW (widget)->canvas, &BS_PLOT_VIEW (widget)->chosen);

  if (!drawn)
    gtk_widget_add_tick_callback (widget, edit_when_drawn, widget, NULL);
  else if (handle)
    bs_plot_view_edit_text (BS_PLOT_VIEW (widget), handle);
  return G_SOURCE_REMOVE;
}

/* Where the menu was asked for, or else high in the first panel. */
static void
on_add_note (GSimpleAction *action, GVariant *shape, gpointer data)
{
  static const char *const texts[BS_N_NOTE_SHAPES] = { N_ ("note"), "$x^*$", "$y^*$", N_ ("note"), "$R_1$" };
  BsPlotView *self = data;
  BsPoint at = self->menu_point;
  const BsAxes *axes = bs_panel_at (self->canvas, at);
  BsNote note = { .shape = CLAMP (g_variant_get_int32 (shape), 0, BS_N_NOTE_SHAPES - 1) };

  if (!self->canvas->panels->len)
    return;
  if (!axes)
    {
      axes = &g_array_index (self->canvas->panels, BsAxes, 0);
      at = (BsPoint){ axes->area.x + axes->area.width / 4, axes->area.y + axes->area.height / 4 };
    }

  BsPoint away = note.shape == BS_NOTE_ARROW  ? (BsPoint){ ARROW_LENGTH, -ARROW_LENGTH }
                 : note.shape == BS_NOTE_SPAN ? (BsPoint){ -SPAN_LENGTH, 0 }
                                              : (BsPoint){ 0 };
  BsPoint start = in_user_units (axes, at.x + away.x, at.y + away.y), tip = in_user_units (axes, at.x, at.y);

  note = (BsNote){
    bs_retouching_panel_id (self->canvas, axes), note.shape, _ (texts[note.shape]), start.x, start.y, tip.x, tip.y
  };
  self->chosen = BS_EDIT (bs_edit_move_note, bs_document_get_problem (self->document)->figure->notes->len, 0);
  bs_plot_view_apply (self, BS_EDIT (bs_edit_add_note, 0, 0), (BsInput){ .item = &note });
  gtk_widget_add_tick_callback (GTK_WIDGET (self), edit_when_drawn, NULL, NULL);
}

void
bs_plot_view_share_actions (BsPlotView *self, GtkWidget *ancestor)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (group), &(GActionEntry){ "add-note", on_add_note, "i" }, 1, self);
  gtk_widget_insert_action_group (ancestor, "plot", G_ACTION_GROUP (group));
}
