#include "app/dialogs/import/check-row.h"

#include <glib/gi18n.h>

/* Past this, the list asks for a search, so that it opens at once however many names there are. */
#define MAX_LISTED 200

struct _BsCheckRow
{
  AdwActionRow parent_instance;

  GtkStringList *names;
  GArray *ticked;
  guint limit;
  BsItemFitFunc fit;
  gpointer fit_data;
  gboolean showing;

  GtkPopover *popover;
  GtkLabel *summary;
  GtkEditable *search;
  GtkBox *list;
  GtkWidget *more;
};

G_DEFINE_FINAL_TYPE (BsCheckRow, bs_check_row, ADW_TYPE_ACTION_ROW)

static int
find_ticked (BsCheckRow *self, guint item)
{
  for (guint i = 0; i < self->ticked->len; i++)
    if (g_array_index (self->ticked, guint, i) == item)
      return (int) i;
  return -1;
}

static BsItemFit
judge (BsCheckRow *self, guint item)
{
  return self->fit ? self->fit (item, self->fit_data) : BS_ITEM_USUAL;
}

static gboolean
can_tick (BsCheckRow *self, guint item)
{
  return self->ticked->len < self->limit && judge (self, item) != BS_ITEM_BARRED;
}

static guint
count_items (BsCheckRow *self)
{
  return self->names ? g_list_model_get_n_items (G_LIST_MODEL (self->names)) : 0;
}

static gboolean
matches (BsCheckRow *self, guint item)
{
  g_autofree char *wanted = g_utf8_casefold (gtk_editable_get_text (self->search), -1);
  g_autofree char *name = g_utf8_casefold (gtk_string_list_get_string (self->names, item), -1);

  return strstr (name, wanted) != NULL;
}

static guint
item_of (gpointer check)
{
  return GPOINTER_TO_UINT (g_object_get_data (check, "item"));
}

static char *
summarise (BsCheckRow *self)
{
  if (self->ticked->len == 0)
    return g_strdup (_ ("None"));
  if (self->ticked->len == 1)
    return g_strdup (gtk_string_list_get_string (self->names, g_array_index (self->ticked, guint, 0)));
  /* Translators: how many items of a list are ticked. */
  return g_strdup_printf (_ ("%1$u of %2$u"), self->ticked->len, count_items (self));
}

static void
show_ticks (BsCheckRow *self)
{
  g_autofree char *summary = summarise (self);

  gtk_label_set_text (self->summary, summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary, -1);
  self->showing = TRUE;
  for (GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->list)); check;
       check = gtk_widget_get_next_sibling (check))
    {
      gboolean ticked = find_ticked (self, item_of (check)) >= 0;

      gtk_check_button_set_active (GTK_CHECK_BUTTON (check), ticked);
      gtk_widget_set_sensitive (check, ticked || can_tick (self, item_of (check)));
    }
  self->showing = FALSE;
}

static void
announce (BsCheckRow *self)
{
  show_ticks (self);
  g_signal_emit_by_name (self, "changed");
}

void
bs_check_row_toggle (BsCheckRow *self, guint item)
{
  int position = find_ticked (self, item);

  if (position >= 0)
    g_array_remove_index (self->ticked, position);
  else if (can_tick (self, item))
    g_array_append_val (self->ticked, item);
  else
    return;
  announce (self);
}

static void
on_toggled (GtkCheckButton *check, BsCheckRow *self)
{
  if (!self->showing)
    bs_check_row_toggle (self, item_of (check));
}

static void
on_all (BsCheckRow *self)
{
  for (guint item = 0; item < count_items (self) && self->ticked->len < self->limit; item++)
    if (judge (self, item) == BS_ITEM_USUAL && find_ticked (self, item) < 0 && matches (self, item))
      g_array_append_val (self->ticked, item);
  announce (self);
}

static void
on_none (BsCheckRow *self)
{
  g_array_set_size (self->ticked, 0);
  announce (self);
}

static void
empty_list (BsCheckRow *self)
{
  for (GtkWidget *check; (check = gtk_widget_get_first_child (GTK_WIDGET (self->list)));)
    gtk_box_remove (self->list, check);
}

static void
fill_list (BsCheckRow *self)
{
  guint n_found = 0;

  empty_list (self);
  for (guint item = 0; item < count_items (self) && n_found <= MAX_LISTED; item++)
    if (matches (self, item) && n_found++ < MAX_LISTED)
      {
        const char *name = gtk_string_list_get_string (self->names, item);
        GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "margin-start", 6, "ellipsize",
                                         PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 40, "single-line-mode", TRUE, NULL);
        GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, NULL);

        gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
        g_object_set_data (G_OBJECT (check), "item", GUINT_TO_POINTER (item));
        g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), self);
        gtk_box_append (self->list, check);
      }
  gtk_widget_set_visible (self->more, n_found > MAX_LISTED);
  show_ticks (self);
}

void
bs_check_row_set_items (BsCheckRow *self, GtkStringList *names, guint limit, BsItemFitFunc fit, gpointer data)
{
  gtk_popover_popdown (self->popover);
  empty_list (self);
  g_set_object (&self->names, names);
  self->limit = limit;
  self->fit = fit;
  self->fit_data = data;
  bs_check_row_set_ticked (self, NULL, 0);
}

void
bs_check_row_set_ticked (BsCheckRow *self, const guint *items, guint n_items)
{
  g_array_set_size (self->ticked, 0);
  g_array_append_vals (self->ticked, items, n_items);
  show_ticks (self);
}

const GArray *
bs_check_row_get_ticked (BsCheckRow *self)
{
  return self->ticked;
}

static void
on_activated (BsCheckRow *self)
{
  fill_list (self);
  gtk_popover_popup (self->popover);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
bs_check_row_finalize (GObject *object)
{
  g_clear_object (&BS_CHECK_ROW (object)->names);
  g_array_unref (BS_CHECK_ROW (object)->ticked);
  G_OBJECT_CLASS (bs_check_row_parent_class)->finalize (object);
}

static void
bs_check_row_class_init (BsCheckRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_check_row_finalize;
  g_signal_new ("changed", BS_TYPE_CHECK_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/import/check-row.ui");
  gtk_widget_class_bind_template_child (widget_class, BsCheckRow, popover);
  gtk_widget_class_bind_template_child (widget_class, BsCheckRow, summary);
  gtk_widget_class_bind_template_child (widget_class, BsCheckRow, search);
  gtk_widget_class_bind_template_child (widget_class, BsCheckRow, list);
  gtk_widget_class_bind_template_child (widget_class, BsCheckRow, more);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_all);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, on_none);
}

static void
bs_check_row_init (BsCheckRow *self)
{
  self->ticked = g_array_new (FALSE, FALSE, sizeof (guint));
  gtk_widget_init_template (GTK_WIDGET (self));
}
