#include "widgets/slider.h"

#include "model/numbers.h"

#define PAUSE_MS 500     /* Key presses closer than this are one step of the history. */
#define PLAY_SECONDS 8.0 /* At most. */
#define STEP_SECONDS 0.5

struct _BsSlider
{
  GtkScale parent_instance;

  BsDocument *document;
  BsEdit edit;
  BsRange range;
  BsScale scale;
  double value;
  gboolean showing, held;
  guint pause;

  GtkToggleButton *play; /* Weak. */
  guint tick;
  gint64 last_tick;
  double played;
};

G_DEFINE_FINAL_TYPE (BsSlider, bs_slider, GTK_TYPE_SCALE)

static gboolean
is_dragging (BsSlider *self)
{
  const BsEdit *drag = bs_document_get_drag (self->document);

  return drag && bs_edit_equal (drag, &self->edit);
}

static void
finish (BsSlider *self)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  if (is_dragging (self))
    bs_document_commit (self->document);
}

static void
on_pause (gpointer self)
{
  BS_SLIDER (self)->pause = 0;
  finish (self);
}

static void
bs_slider_value_changed (GtkRange *range)
{
  BsSlider *self = BS_SLIDER (range);
  double value = bs_scale_value (self->scale, self->range, gtk_range_get_value (range));

  if (self->showing || value == self->value)
    return;
  if (!is_dragging (self))
    bs_document_begin (self->document, self->edit);
  if (bs_document_update (self->document, (BsInput){ value }, NULL))
    self->value = value;
  g_clear_handle_id (&self->pause, g_source_remove);
  if (!self->held && !self->tick)
    self->pause = g_timeout_add_once (PAUSE_MS, on_pause, self);
}

static gboolean
on_event (BsSlider *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN || type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END
      || type == GDK_TOUCH_CANCEL)
    {
      if (self->play)
        gtk_toggle_button_set_active (self->play, FALSE);
      self->held = type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN;
      finish (self);
    }
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  BsSlider *self = BS_SLIDER (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double seconds = self->scale == BS_SCALE_WHOLE
                       ? fmin (PLAY_SECONDS, STEP_SECONDS * (self->range.high - self->range.low))
                       : PLAY_SECONDS;

  if (self->last_tick)
    self->played += (double) (now - self->last_tick) / G_USEC_PER_SEC / seconds;
  self->last_tick = now;

  /* Another edit has taken over. */
  if (is_dragging (self))
    gtk_range_set_value (GTK_RANGE (self), self->played);
  if (!(self->played < 1) || !is_dragging (self))
    gtk_toggle_button_set_active (self->play, FALSE);
  return G_SOURCE_CONTINUE;
}

static void
on_play_toggled (BsSlider *self, GtkToggleButton *button)
{
  gboolean playing = gtk_toggle_button_get_active (button);

  gtk_button_set_icon_name (GTK_BUTTON (button),
                            playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
  if (self->tick)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = 0;
  finish (self);
  if (!playing)
    return;
  self->played = self->value < self->range.high ? gtk_range_get_value (GTK_RANGE (self)) : 0;
  self->last_tick = 0;
  bs_document_begin (self->document, self->edit);
  self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
}

GtkWidget *
bs_slider_new_play_button (BsSlider *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "media-playback-start-symbolic", "has-frame",
                                    FALSE, "tooltip-text", _ ("Play"), "valign", GTK_ALIGN_CENTER, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Play"), -1);
  g_set_weak_pointer (&self->play, GTK_TOGGLE_BUTTON (button));
  g_signal_connect_object (button, "toggled", G_CALLBACK (on_play_toggled), self, G_CONNECT_SWAPPED);
  return button;
}

/* The range holds still in a drag, and afterwards while the knob has room and the problem's scale is about the same,
 * so that the knob stays where it was let go. */
static gboolean
keeps_range (BsSlider *self, const BsControl *control)
{
  double position = bs_scale_position (self->scale, self->range, control->value);
  double ratio = (control->range.high - control->range.low) / (self->range.high - self->range.low);

  if (control->scale != self->scale || isnan (self->range.low))
    return FALSE;
  if (bs_document_get_drag (self->document))
    return TRUE;
  /* A value that did not come from this slider may even be another family's parameter. */
  if (control->value != self->value && self->scale == BS_SCALE_LOG)
    return position > 0.2 && position < 0.8;
  return self->scale <= BS_SCALE_LOG && position > 0.02 && position < 0.98
         && (self->scale == BS_SCALE_LOG || (ratio > 0.5 && ratio < 2));
}

void
bs_slider_show (BsSlider *self, const BsControl *control)
{
  GtkRange *range = GTK_RANGE (self);
  gboolean rescaled = !keeps_range (self, control);

  self->showing = TRUE;
  self->edit = control->edit;
  if (rescaled)
    {
      self->range = control->range;
      self->scale = control->scale;

      double step =
          self->scale == BS_SCALE_WHOLE ? fmax (1 / fmax (self->range.high - self->range.low, 1), 0.01) : 0.01;
      gtk_range_set_increments (range, step, fmax (step, 0.1));
    }
  if (bs_scale_value (self->scale, self->range, gtk_range_get_value (range)) != control->value)
    gtk_range_set_value (range, bs_scale_position (self->scale, self->range, control->value));
  /* GTK would tell a screen reader the knob's place from 0 to 1, and 4.8 does not pass the text on. */
  if (self->value != control->value || is_dragging (self) || rescaled)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, self->range.low,
                                    GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, self->range.high,
                                    GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, control->value,
                                    GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, bs_format (control->value, 6).text, -1);
  self->value = control->value;
  self->showing = FALSE;
}

static void
bs_slider_unmap (GtkWidget *widget)
{
  BsSlider *self = BS_SLIDER (widget);

  if (self->play)
    gtk_toggle_button_set_active (self->play, FALSE);
  finish (self);
  GTK_WIDGET_CLASS (bs_slider_parent_class)->unmap (widget);
}

static void
bs_slider_finalize (GObject *object)
{
  BsSlider *self = BS_SLIDER (object);

  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_weak_pointer (&self->play);
  g_object_unref (self->document);
  G_OBJECT_CLASS (bs_slider_parent_class)->finalize (object);
}

static void
bs_slider_class_init (BsSliderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = bs_slider_finalize;
  GTK_WIDGET_CLASS (klass)->unmap = bs_slider_unmap;
  GTK_RANGE_CLASS (klass)->value_changed = bs_slider_value_changed;
}

static void
bs_slider_init (BsSlider *self)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (self));
  GtkEventController *events = gtk_event_controller_legacy_new ();

  /* The wheel scrolls the sidebar. It must not change whichever value passes under the pointer. */
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
  self->range.low = self->value = NAN;
  self->showing = TRUE;
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);
}

GtkWidget *
bs_slider_new (BsDocument *document)
{
  BsSlider *self = g_object_new (BS_TYPE_SLIDER, "adjustment", gtk_adjustment_new (0, 0, 1, 0.01, 0.1, 0), "hexpand",
                                 TRUE, "digits", -1, NULL);

  self->document = g_object_ref (document);
  return GTK_WIDGET (self);
}
