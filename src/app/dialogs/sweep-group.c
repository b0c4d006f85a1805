#include "app/dialogs/sweep-group.h"

#include "model/numbers.h"
#include "widgets/theme.h"

#define MAX_OFFERED 200
#define TITLE_CHARS 60
#define SHARE_MARGIN 0.05 /* At a probability of 0 or 1 there is little to see. */

struct _BsSweepGroup
{
  AdwPreferencesGroup parent_instance;

  BsForm *sliders;
  AdwComboRow *choice;
  GtkWidget *range_row;
  GtkEditable *ends[2];
};

G_DEFINE_FINAL_TYPE (BsSweepGroup, bs_sweep_group, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;

static const BsControl *
chosen (BsSweepGroup *self)
{
  guint index = adw_combo_row_get_selected (self->choice);

  return self->sliders && index > 0 && index <= self->sliders->controls->len ? self->sliders->controls->pdata[index - 1]
                                                                             : NULL;
}

static void
emit_changed (BsSweepGroup *self)
{
  g_signal_emit (self, changed_signal, 0);
}

/* A number that is only typed, such as a cost, has no range of its own. */
static double
usual_end (const BsControl *slider, guint end)
{
  if (slider->is_share)
    return end ? 1 - SHARE_MARGIN : SHARE_MARGIN;
  if (slider->type != BS_CONTROL_SLIDER)
    return end * fmax (2 * slider->value, 10);
  return bs_scale_value (slider->scale, slider->range, end);
}

static void
on_chosen (BsSweepGroup *self)
{
  const BsControl *slider = chosen (self);

  gtk_widget_set_sensitive (self->range_row, slider != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (self->ends); i++)
    gtk_editable_set_text (self->ends[i], slider ? bs_format (usual_end (slider, i), BS_MAX_DIGITS).text : "");
  emit_changed (self);
}

void
bs_sweep_group_set_scene (BsSweepGroup *self, const BsScene *scene)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new ((const char *[]){ C_ ("slider", "None"), NULL });

  g_clear_pointer (&self->sliders, bs_form_free);
  self->sliders = bs_form_new_for_sliders (scene);
  for (guint i = 0; i < MIN (self->sliders->controls->len, MAX_OFFERED); i++)
    gtk_string_list_append (titles, ((const BsControl *) self->sliders->controls->pdata[i])->title);
  adw_combo_row_set_model (self->choice, G_LIST_MODEL (titles));
  adw_combo_row_set_selected (self->choice, self->sliders->controls->len && !scene->solution->problem->steps);
}

gboolean
bs_sweep_group_get (BsSweepGroup *self, const BsScene *scene, BsSweep *sweep, GError **error)
{
  *sweep = (BsSweep){ chosen (self) ? chosen (self)->name : NULL };
  return !sweep->name
         || (bs_parse_number (gtk_editable_get_text (self->ends[0]), &sweep->from, error)
             && bs_parse_number (gtk_editable_get_text (self->ends[1]), &sweep->to, error)
             && bs_sweep_check (sweep, scene, error));
}

/* The row's own list would cut the titles short, just where two costs differ. */
static void
show_title (GtkListItemFactory *factory, GtkListItem *item)
{
  const char *title = gtk_string_object_get_string (gtk_list_item_get_item (item));

  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", TITLE_CHARS, NULL));
}

static void
bs_sweep_group_finalize (GObject *object)
{
  g_clear_pointer (&BS_SWEEP_GROUP (object)->sliders, bs_form_free);
  G_OBJECT_CLASS (bs_sweep_group_parent_class)->finalize (object);
}

static void
bs_sweep_group_class_init (BsSweepGroupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = bs_sweep_group_finalize;
  changed_signal =
      g_signal_new ("changed", BS_TYPE_SWEEP_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
bs_sweep_group_init (BsSweepGroup *self)
{
  const char *names[] = { _ ("From"), _ ("To") };
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "bind", G_CALLBACK (show_title), NULL);
  self->choice = g_object_new (ADW_TYPE_COMBO_ROW, "title", _ ("Slider"), "list-factory", factory, NULL);
  self->range_row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("From, to"), "sensitive", FALSE, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (self->ends); i++)
    {
      self->ends[i] =
          g_object_new (GTK_TYPE_ENTRY, "valign", GTK_ALIGN_CENTER, "width-chars", 7, "max-width-chars", 7, NULL);
      bs_widget_set_accessible_name (GTK_WIDGET (self->ends[i]), names[i]);
      adw_action_row_add_suffix (ADW_ACTION_ROW (self->range_row), GTK_WIDGET (self->ends[i]));
      g_signal_connect_swapped (self->ends[i], "changed", G_CALLBACK (emit_changed), self);
    }
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), GTK_WIDGET (self->choice));
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), self->range_row);
  g_signal_connect_swapped (self->choice, "notify::selected", G_CALLBACK (on_chosen), self);
}
