#include "widgets/presenter-bar.h"

#include "model/lesson.h"
#include "plot/readout.h"
#include "widgets/theme.h"

struct _BsPresenterBar
{
  GtkBox parent_instance;

  BsDocument *document;
  BsPlotView *plot;
  guint step;
  BsEdit edit; /* Of the handle that was last in hand, or under the pointer. */
  GStrv names; /* Of its sliders. */

  GtkWidget *steps;
  GtkLabel *counter, *readout;
};

G_DEFINE_FINAL_TYPE (BsPresenterBar, bs_presenter_bar, GTK_TYPE_BOX)

static void
show_readout (BsPresenterBar *self, const char *text)
{
  gtk_widget_remove_css_class (GTK_WIDGET (self->readout), "dim-label");
  bs_label_typeset (self->readout, text, self->document, 1);
}

/* Only a frame that has been drawn knows where its handles are. */
static void
on_painted (BsPresenterBar *self)
{
  const BsCanvas *canvas = bs_plot_view_get_canvas (self->plot);
  const BsEdit *drag = bs_document_get_drag (self->document);
  const BsHandle *handle = bs_handle_find (canvas, drag                    ? drag
                                                   : canvas->hovered.apply ? &canvas->hovered
                                                                           : &self->edit);
  BsScene scene = bs_document_get_scene (self->document);

  if (!handle || canvas->figure != scene.solution->problem->figure)
    {
      if (self->names)
        show_readout (self, "");
      g_clear_pointer (&self->names, g_strfreev);
      return;
    }
  if (!self->names || !bs_edit_equal (&handle->edit, &self->edit))
    {
      g_strfreev (self->names);
      self->names = bs_handle_find_sliders (handle, &scene);
      self->edit = handle->edit;
    }

  g_autofree char *text = bs_handle_read_out (handle, self->names, &scene);
  show_readout (self, text);
}

static void
on_changed (BsPresenterBar *self)
{
  const BsProblem *problem = bs_document_get_problem (self->document);
  g_autofree char *counter = g_strdup_printf ("%u / %u", problem->step + 1, bs_lesson_count (problem));

  gtk_widget_set_visible (self->steps, problem->steps != NULL);
  gtk_label_set_text (self->counter, counter);
  if (problem->step != self->step)
    {
      show_readout (self, "");
      g_clear_pointer (&self->names, g_strfreev);
      self->edit = (BsEdit){ 0 };
    }
  self->step = problem->step;
}

static void
bs_presenter_bar_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (bs_presenter_bar_parent_class)->realize (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "after-paint", G_CALLBACK (on_painted), widget,
                           G_CONNECT_SWAPPED);
}

static void
bs_presenter_bar_finalize (GObject *object)
{
  BsPresenterBar *self = BS_PRESENTER_BAR (object);

  g_object_unref (self->document);
  g_object_unref (self->plot);
  g_strfreev (self->names);
  G_OBJECT_CLASS (bs_presenter_bar_parent_class)->finalize (object);
}

static void
bs_presenter_bar_class_init (BsPresenterBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_presenter_bar_finalize;
  widget_class->realize = bs_presenter_bar_realize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/presenter-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, BsPresenterBar, steps);
  gtk_widget_class_bind_template_child (widget_class, BsPresenterBar, counter);
  gtk_widget_class_bind_template_child (widget_class, BsPresenterBar, readout);
}

static void
bs_presenter_bar_init (BsPresenterBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
bs_presenter_bar_new (BsDocument *document, BsPlotView *plot)
{
  BsPresenterBar *self = g_object_new (BS_TYPE_PRESENTER_BAR, NULL);

  self->document = g_object_ref (document);
  self->plot = g_object_ref (plot);
  self->step = bs_document_get_problem (document)->step;
  g_signal_connect_object (document, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  on_changed (self);
  return GTK_WIDGET (self);
}
