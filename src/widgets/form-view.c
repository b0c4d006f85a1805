#include "widgets/form-view.h"

#include "widgets/control-view.h"

/* A form is blocks (cards, and rows outside any card), a card is rows, and a row is controls. Each card and row carries
 * a key as its widget name, which says what it was built for. */
typedef struct
{
  GtkBox *box;
  GtkWidget *last; /* The children up to here are in step. */
} Cursor;

static const BsControl *
control_at (const BsForm *form, guint index)
{
  return form->controls->pdata[index];
}

/* Moves the child with this key to the cursor, or puts a new box there. */
static GtkWidget *
advance (Cursor *cursor, const char *key, GtkOrientation orientation, const char *style)
{
  GtkWidget *parent = GTK_WIDGET (cursor->box);
  GtkWidget *next = cursor->last ? gtk_widget_get_next_sibling (cursor->last) : gtk_widget_get_first_child (parent),
            *child = next;

  while (child && !g_str_equal (gtk_widget_get_name (child), key))
    child = gtk_widget_get_next_sibling (child);
  if (!child)
    {
      child = g_object_new (GTK_TYPE_BOX, "name", key, "orientation", orientation, NULL);
      gtk_widget_add_css_class (child, style);
      gtk_box_insert_child_after (cursor->box, child, cursor->last);
    }
  else if (child != next)
    gtk_box_reorder_child_after (cursor->box, child, cursor->last);
  return cursor->last = child;
}

static void
remove_rest (Cursor *cursor)
{
  GtkWidget *child;

  while (cursor->box && (child = gtk_widget_get_last_child (GTK_WIDGET (cursor->box))) != cursor->last)
    {
      GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (child));

      /* GTK would pass the focus on and scroll to it, which helps only someone who is using the keys. */
      if (window && gtk_widget_get_focus_child (child) && !gtk_window_get_focus_visible (window))
        gtk_window_set_focus (window, NULL);
      gtk_box_remove (cursor->box, child);
    }
}

/* Returns the index after the row. */
static guint
show_row (Cursor *cursor, BsDocument *document, const BsForm *form, guint start)
{
  g_autoptr (GString) key = g_string_new (NULL);
  gboolean buttons = TRUE;
  guint end = start;

  do
    {
      const BsControl *c = control_at (form, end++);

      buttons &= c->type == BS_CONTROL_BUTTON && !c->icon;

      g_string_append_printf (key, "%d %d%d %s %s %p %d %d;", c->type, c->bare, c->playable, c->icon ? c->icon : "",
                              c->edit.key, (gpointer) c->edit.apply, c->edit.i, c->edit.j);
    }
  while (end < form->controls->len && control_at (form, end)->beside);

  GtkWidget *row = advance (cursor, key->str, GTK_ORIENTATION_HORIZONTAL, "form-row");
  gtk_box_set_homogeneous (GTK_BOX (row), buttons);
  if (!gtk_widget_get_first_child (row))
    for (guint i = start; i < end; i++)
      gtk_box_append (GTK_BOX (row), bs_control_view_new (document, control_at (form, i)));
  for (GtkWidget *child = gtk_widget_get_first_child (row); child; child = gtk_widget_get_next_sibling (child))
    bs_control_view_show (BS_CONTROL_VIEW (child), control_at (form, start++));
  return end;
}

void
bs_form_view_show (GtkBox *box, BsDocument *document, const BsForm *form)
{
  Cursor blocks = { box }, rows = { 0 };

  for (guint i = 0; i < form->controls->len;)
    {
      const BsControl *control = control_at (form, i);

      if (control->type == BS_CONTROL_CARD || control->type == BS_CONTROL_HEADING)
        {
          remove_rest (&rows);
          rows = (Cursor){ 0 };
        }
      if (control->type != BS_CONTROL_CARD)
        {
          i = show_row (rows.box ? &rows : &blocks, document, form, i);
          continue;
        }

      g_autofree char *key = g_strdup_printf ("%s %d", control->edit.key, control->edit.i);
      g_autofree char *colour = g_strdup_printf ("colour-%d", control->colour);
      rows.box = GTK_BOX (advance (&blocks, key, GTK_ORIENTATION_VERTICAL, "form-card"));
      if (!gtk_widget_has_css_class (GTK_WIDGET (rows.box), colour))
        gtk_widget_set_css_classes (GTK_WIDGET (rows.box), (const char *[]){ "vertical", "form-card", colour, NULL });
      i++;
    }
  remove_rest (&rows);
  remove_rest (&blocks);
}
