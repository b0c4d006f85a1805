#include "app/step-strip.h"

#include "app/dialogs/render.h"
#include "model/lesson.h"
#include "widgets/field.h"
#include "widgets/theme.h"

#define THUMBNAIL_WIDTH 112
#define THUMBNAIL_HEIGHT 56
#define DETAIL 2 /* A thumbnail is drawn this much larger and then reduced, for finer lines. */

/* One place in the strip, whichever step is there. */
typedef struct
{
  GtkWidget *button;
  GtkPicture *picture;
  guint edition; /* What the picture shows, or is about to. 0 for nothing. */
  BsView view;
  BsTheme theme;
} Slot;

struct _BsStepStrip
{
  GtkBox parent_instance;

  BsDocument *document;
  GArray *slots;
  BsJob *drawing;
  guint drawn; /* The slot that the job is for. */
  guint shown; /* The one that was last scrolled to. */

  GtkBox *row, *caption_box;
  GtkWidget *caption;
  GtkAdjustment *scrolling;
};

G_DEFINE_FINAL_TYPE (BsStepStrip, bs_step_strip, GTK_TYPE_BOX)

static void draw_next (BsStepStrip *self);

static Slot *
slot_at (BsStepStrip *self, guint index)
{
  return &g_array_index (self->slots, Slot, index);
}

static void
on_drawn (GtkWidget *owner, const BsRender *render, GBytes *png, const GError *error)
{
  BsStepStrip *self = BS_STEP_STRIP (owner);

  if (self->drawn < self->slots->len)
    bs_picture_show_png (slot_at (self, self->drawn)->picture, png);
  draw_next (self);
}

/* One at a time, from the step on show onwards, and never under a drag. The view holds NaNs, so its bytes are
 * compared. */
static void
draw_next (BsStepStrip *self)
{
  if (self->drawing || bs_document_get_drag (self->document) || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  const BsProblem *problem = bs_document_get_problem (self->document);
  g_autoptr (GArray) steps = bs_lesson_list (problem, bs_document_get_view (self->document));
  BsTheme theme = bs_theme_get_style ().theme;
  BsExport export = { BS_FORMAT_PNG,
                      DETAIL * THUMBNAIL_WIDTH,
                      DETAIL * THUMBNAIL_HEIGHT,
                      (double) gtk_widget_get_scale_factor (GTK_WIDGET (self)) / DETAIL,
                      { .theme = theme, .thumbnail = TRUE } };

  for (guint i = 0; i < MIN (steps->len, self->slots->len) && !self->drawing; i++)
    {
      self->drawn = (problem->step + i) % MIN (steps->len, self->slots->len);

      const BsStep *step = &g_array_index (steps, BsStep, self->drawn);
      Slot *slot = slot_at (self, self->drawn);
      BsScene scene = i ? (BsScene){ .view = step->view } : bs_document_get_scene (self->document);

      if ((slot->edition == step->problem->edition && slot->theme == theme
           && memcmp (&slot->view, &step->view, sizeof (BsView)) == 0)
          || (scene.solution && scene.solution->pending))
        continue;
      slot->edition = step->problem->edition;
      slot->theme = theme;
      memcpy (&slot->view, &step->view, sizeof (BsView));
      bs_render_start (&(BsRender){ step->problem, scene, export }, self, &self->drawing, on_drawn);
    }
}

static guint
index_of (GtkWidget *button)
{
  return g_variant_get_uint32 (gtk_actionable_get_action_target_value (GTK_ACTIONABLE (button)));
}

static void
on_drag_begin (GtkDragSource *source, GdkDrag *drag, GtkPicture *picture)
{
  gtk_drag_source_set_icon (source, gtk_picture_get_paintable (picture), 0, 0);
}

static gboolean
on_drop (GtkWidget *button, const GValue *value)
{
  GtkWidget *dragged = g_value_get_object (value);

  return gtk_widget_get_parent (dragged) == gtk_widget_get_parent (button)
         && gtk_widget_activate_action (button, "win.move-step", "(uu)", index_of (dragged), index_of (button));
}

static GdkContentProvider *
on_drag_prepare (GtkWidget *button)
{
  return gdk_content_provider_new_typed (GTK_TYPE_TOGGLE_BUTTON, button);
}

static void
let_reorder (const Slot *slot)
{
  GtkDragSource *source = gtk_drag_source_new ();
  GtkDropTarget *target = gtk_drop_target_new (GTK_TYPE_TOGGLE_BUTTON, GDK_ACTION_MOVE);

  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (source), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (on_drag_prepare), slot->button);
  g_signal_connect (source, "drag-begin", G_CALLBACK (on_drag_begin), slot->picture);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), slot->button);
  gtk_widget_add_controller (slot->button, GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_controller (slot->button, GTK_EVENT_CONTROLLER (target));
}

static void
add_slot (BsStepStrip *self)
{
  g_autofree char *number = g_strdup_printf ("%u", self->slots->len + 1);
  GtkOverlay *frame =
      g_object_new (GTK_TYPE_OVERLAY, "width-request", THUMBNAIL_WIDTH, "height-request", THUMBNAIL_HEIGHT, NULL);
  Slot slot = { g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", frame, NULL),
                g_object_new (GTK_TYPE_PICTURE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL) };

  gtk_actionable_set_action_target (GTK_ACTIONABLE (slot.button), "u", self->slots->len);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (slot.button), "win.step");
  gtk_overlay_add_overlay (frame, GTK_WIDGET (slot.picture));
  gtk_overlay_add_overlay (frame, g_object_new (GTK_TYPE_LABEL, "label", number, "halign", GTK_ALIGN_START, "valign",
                                                GTK_ALIGN_START, NULL));
  let_reorder (&slot);
  gtk_box_append (self->row, slot.button);
  g_array_append_val (self->slots, slot);
}

static void
name_slot (const Slot *slot, guint index, const char *caption)
{
  g_autofree char *flat = bs_text_flatten (caption ? caption : "");
  g_autofree char *name = g_strdup_printf (_ ("Step %u. %s"), index + 1, flat);

  if (g_strcmp0 (gtk_widget_get_tooltip_text (slot->button), g_strchomp (name)) == 0)
    return;
  gtk_widget_set_tooltip_text (slot->button, name);
  bs_widget_set_accessible_name (slot->button, name);
}

/* The slots are all as wide, and a new one has no place yet. */
static void
scroll_to_shown (BsStepStrip *self)
{
  int width;

  gtk_widget_measure (GTK_WIDGET (self->row), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);

  double pitch = (double) width / MAX (self->slots->len, 1);
  gtk_adjustment_clamp_page (self->scrolling, (self->shown - 0.5) * pitch, (self->shown + 1.5) * pitch);
}

static void
update (BsStepStrip *self)
{
  const BsProblem *problem = bs_document_get_problem (self->document);
  const char *caption = problem->caption ? problem->caption : "";
  guint n = bs_lesson_count (problem);

  if (!n || bs_document_get_drag (self->document))
    return;
  while (self->slots->len < n)
    add_slot (self);
  for (; self->slots->len > n; g_array_set_size (self->slots, self->slots->len - 1))
    gtk_box_remove (self->row, slot_at (self, self->slots->len - 1)->button);
  for (guint i = 0; i < n; i++)
    name_slot (slot_at (self, i), i, bs_lesson_problem (problem, i)->caption);
  bs_field_set_value (BS_FIELD (self->caption), caption, caption);
  if (self->shown != problem->step)
    {
      self->shown = problem->step;
      scroll_to_shown (self);
    }
  draw_next (self);
}

static gboolean
apply_caption (const char *text, gpointer self, GError **error)
{
  return bs_document_apply (BS_STEP_STRIP (self)->document, BS_EDIT (bs_edit_caption, 0, 0), (BsInput){ .text = text },
                            error);
}

static void
bs_step_strip_unrealize (GtkWidget *widget)
{
  bs_job_cancel (&BS_STEP_STRIP (widget)->drawing);
  g_signal_handlers_disconnect_by_data (BS_STEP_STRIP (widget)->document, widget);
  GTK_WIDGET_CLASS (bs_step_strip_parent_class)->unrealize (widget);
}

static void
bs_step_strip_finalize (GObject *object)
{
  g_object_unref (BS_STEP_STRIP (object)->document);
  g_array_unref (BS_STEP_STRIP (object)->slots);
  G_OBJECT_CLASS (bs_step_strip_parent_class)->finalize (object);
}

static void
bs_step_strip_class_init (BsStepStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_step_strip_finalize;
  widget_class->unrealize = bs_step_strip_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/step-strip.ui");
  gtk_widget_class_bind_template_child (widget_class, BsStepStrip, row);
  gtk_widget_class_bind_template_child (widget_class, BsStepStrip, caption_box);
  gtk_widget_class_bind_template_child (widget_class, BsStepStrip, scrolling);
}

static void
bs_step_strip_init (BsStepStrip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  self->caption = bs_field_new (apply_caption, self);
  g_object_set (self->caption, "placeholder-text", _ ("Caption"), "hexpand", TRUE, NULL);
  bs_widget_set_accessible_name (self->caption, _ ("Caption"));
  gtk_box_prepend (self->caption_box, self->caption);
}

GtkWidget *
bs_step_strip_new (BsDocument *document)
{
  BsStepStrip *self = g_object_new (BS_TYPE_STEP_STRIP, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->scrolling, "changed", G_CALLBACK (scroll_to_shown), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (draw_next), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (draw_next), NULL);
  update (self);
  return GTK_WIDGET (self);
}
